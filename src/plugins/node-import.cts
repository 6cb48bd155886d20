/** Node's own `import()`. A test runner rewrites that call in the modules that it loads, but not in a required one. */
module.exports = (url: string): Promise<unknown> => import(url);
