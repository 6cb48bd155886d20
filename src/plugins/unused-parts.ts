/** Refuses a part of a rules file that nothing uses, for then it would seem to make no difference to the game. */

import { readFileSync } from 'node:fs';
import { InputError } from '../base/errors.js';
import { isInPackage } from '../base/stack.js';
import { gameHasRaces } from '../games/strategy-fit.js';
import { listFiles } from './file-refs.js';
import type { GameFile } from './load-game.js';

/** The kit itself reads these in a race. */
const RACE_OPTIONS = ['turnMs', 'tieMs', 'ties'];
/** Code that picks an option by a name that it works out, or goes through them all. */
const READS_ANY_OPTION = /options\s*\[|Object\.(entries|keys|values)\([\w.]*options\)/;
const COMMENT = /(?<=^|\s)(?:\/\/.*|\/\*[\s\S]*?\*\/)/g;

/** A name is unused if it stands nowhere in the code but in its declaration. */
export function refuseUnusedParts(file: GameFile): void {
  const paths = listFiles(file);
  // Only the entry of a package is listed, so its code cannot be searched.
  if (paths.some(isInPackage)) return;
  const code = paths.map((path) => readFileSync(path, 'utf8').replace(COMMENT, '')).join('\n');
  const count = (name: string): number => code.match(new RegExp(`\\b${name}\\b`, 'gi'))?.length ?? 0;
  const isRacing = gameHasRaces(file);
  if (isRacing && count('wrongCall') > 0 && count('allowWrongCalls') === 0) {
    throw new InputError(
      'the rules have a "wrongCall", but never give the chance of one; call table.allowWrongCalls() at each look with no match, or take "wrongCall" out',
    );
  }
  const unread = file.changed.find(
    (key) => count(key) === 1 && key !== 'turnMs' && !(isRacing && RACE_OPTIONS.includes(key)),
  );
  if (unread === undefined || READS_ANY_OPTION.test(code)) return;
  const byName = isRacing ? `; a race heeds only the names ${RACE_OPTIONS.join(', ')}` : '';
  throw new InputError(
    `the rule ${unread} would change nothing, since the rules file never reads it${byName}; use options.${unread} there, or leave the rule out`,
  );
}
