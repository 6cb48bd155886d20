import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { takeThread } from '../../src/workers/threads/start-thread.js';

test('piscina gets every task without requiring an ES module, during which stopping a thread aborts Node 20', async () => {
  const { piscina } = takeThread(100);
  const entry = piscina.options.filename;
  await piscina.destroy();
  const script = `
    const entry = require(${JSON.stringify(entry)});
    import(new URL('worker.js', require('node:url').pathToFileURL(${JSON.stringify(entry)}))).then(async (worker) => {
      for (const name of Object.keys(worker)) console.log(name, (await entry[name]) === worker[name]);
    });`;
  const inThread = `new (require('node:worker_threads').Worker)(${JSON.stringify(script)}, { eval: true })`;
  const output = execFileSync(process.execPath, ['--no-experimental-require-module', '-e', inThread], {
    encoding: 'utf8',
  });
  expect(output).toBe('default true\nrelease true\n');
});
