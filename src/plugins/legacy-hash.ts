/**
 * The hash by which snaplab 0.1.0 knew a file: its bytes, and for a module also those of the files that a regular
 * expression took for its imports. It is kept only to recognise the files in folders which that release wrote.
 */
import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';

const RELATIVE_IMPORT = /\b(?:from|import|require)\s*\(?\s*['"](\.{1,2}\/[^'"\n]+)['"]/g;

function findImport(specifier: string, importer: string): string | undefined {
  const path = resolve(dirname(importer), specifier);
  const endings = ['.ts', '.js', '/index.ts', '/index.js'];
  return [path, path.replace(/\.(m?)js$/, '.$1ts'), ...endings.map((ending) => path + ending)].find((candidate) =>
    statSync(candidate, { throwIfNoEntry: false })?.isFile(),
  );
}

/** Whether the file at `path` had this hash in 0.1.0, as it is or with the other line ending. */
export function hasLegacyHash(path: string, sha256: string): boolean {
  const sources = new Map([[path, readFileSync(path, 'latin1')]]);
  for (const [file, source] of /\.m?[jt]s$/i.test(path) ? sources : []) {
    for (const [, specifier] of Buffer.from(source, 'latin1').toString().matchAll(RELATIVE_IMPORT)) {
      const found = findImport(specifier, file);
      if (found !== undefined && !sources.has(found)) sources.set(found, readFileSync(found, 'latin1'));
    }
  }
  const text = [...sources.values()].join('');
  return [text, text.replace(/\r?\n/g, '\n'), text.replace(/\r?\n/g, '\r\n')].some(
    (variant) => createHash('sha256').update(variant, 'latin1').digest('hex') === sha256,
  );
}
