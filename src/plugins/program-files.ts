/** The files that decide how a program plays, as far as they can be told without knowing its language. */
import { readFileSync, realpathSync } from 'node:fs';
import { dirname, extname, join, resolve } from 'node:path';
import { createFileRef, createModuleRef, type FileRef, isHashable } from './file-refs.js';

const SCRIPT = /\.(?:py|[cm]?[jt]s|rb|r|jl|lua|pl|php|sh)$/i;
const IMPORT_LINE = /^.*\b(?:import|from|require|require_relative|source|include|dofile|use)\b.*$/gm;

/** A script, the scripts around it that its lines of imports name, and so on from those. */
function listScripts(entry: string): Set<string> {
  const type = extname(entry);
  const found = new Set([entry]);
  for (const script of found) {
    const lines = readFileSync(script, 'utf8').match(IMPORT_LINE) ?? [];
    for (const word of new Set(lines.join(' ').match(/[\p{L}\p{N}_./-]+/gu))) {
      // Python writes a path with dots.
      const stem = type === '.py' ? word.replaceAll('.', '/') : word.replace(SCRIPT, '');
      const places = [script, entry].flatMap((file) =>
        [stem + type, `${stem}/__init__.py`].map((name) => join(dirname(file), name)),
      );
      for (const path of places.filter(isHashable)) found.add(realpathSync(path));
    }
  }
  return found;
}

/** The words of a program's command that name files, with a reference to each. */
export function findProgramFiles(words: readonly string[], folder: string): Record<string, FileRef> {
  const refer = (path: string): FileRef =>
    SCRIPT.test(path) ? createModuleRef(path, listScripts(realpathSync(path)), 'file') : createFileRef(path, 'file');
  const names = words.filter((word) => isHashable(resolve(folder, word)));
  return Object.fromEntries(names.map((name) => [name, refer(resolve(folder, name))]));
}
