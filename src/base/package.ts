import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const require = createRequire(import.meta.url);
const manifest = require.resolve('snaplab/package.json');

export const VERSION: string = require(manifest).version;

/** The path of a file that ships with the package, such as "dist/src/workers/threads/worker.js". */
export function packageFile(path: string): string {
  return join(dirname(manifest), path);
}
