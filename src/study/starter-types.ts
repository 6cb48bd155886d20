/** Lets an editor and `tsc` find snaplab's types from the folder of a new file. Playing the file needs none of this. */
import { existsSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { writeWhole, writing } from '../base/files.js';
import { packageFile } from '../base/package.js';

const LINK = join('node_modules', 'snaplab');
const CONFIG = 'tsconfig.json';
const COMPILER_OPTIONS = {
  strict: true,
  noEmit: true,
  skipLibCheck: true,
  target: 'es2023',
  module: 'preserve',
  allowImportingTsExtensions: true,
};

function isInOrAbove(folder: string, name: string): boolean {
  return existsSync(join(folder, name)) || (dirname(folder) !== folder && isInOrAbove(dirname(folder), name));
}

/** Adds a link to this snaplab and a tsconfig.json, each unless the folder has one or lies under one. Returns what it added. */
export function provideTypes(folder: string): string[] {
  const missing = [LINK, CONFIG].filter((name) => !isInOrAbove(resolve(folder), name));
  const [link, config] = [join(folder, LINK), join(folder, CONFIG)];
  if (missing.includes(CONFIG))
    writeWhole(config, `${JSON.stringify({ compilerOptions: COMPILER_OPTIONS }, null, 2)}\n`);
  if (missing.includes(LINK)) {
    writing(link, () => {
      mkdirSync(dirname(link), { recursive: true });
      // All that can be there is a link to a snaplab that has since moved.
      rmSync(link, { force: true });
      symlinkSync(packageFile('.'), link, 'junction');
    });
  }
  return missing.map((name) => join(folder, name));
}
