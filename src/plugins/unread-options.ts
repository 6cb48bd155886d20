/** Refuses to set an option of a rules file that nothing reads, for then the change would seem to make no difference. */
import { readFileSync } from 'node:fs';
import { InputError } from '../base/errors.js';
import { listFiles } from './file-refs.js';
import type { GameFile } from './load-game.js';

/** The kit itself reads these in a race. */
const RACE_OPTIONS = ['turnMs', 'tieMs', 'ties'];
/** Code that picks an option by a name that it works out, or goes through them all. */
const READS_ANY_OPTION = /options\s*\[|Object\.(entries|keys|values)\([\w.]*options\)/;

/** An option is unread if its name stands nowhere in the files but in its declaration. */
export function refuseUnreadOptions(file: GameFile): void {
  const isRacing = file.strategies?.family === 'snap';
  const changed = file.changed.filter((key) => !(isRacing && RACE_OPTIONS.includes(key)));
  if (changed.length === 0) return;
  const source = listFiles(file)
    .map((path) => readFileSync(path, 'utf8'))
    .join('\n');
  const unread = changed.find((key) => source.match(new RegExp(`\\b${key}\\b`, 'gi'))?.length === 1);
  if (unread === undefined || READS_ANY_OPTION.test(source)) return;
  const byName = isRacing ? `; a race heeds only the names ${RACE_OPTIONS.join(', ')}` : '';
  throw new InputError(
    `the rule ${unread} would change nothing, since the rules file never reads it${byName}; use options.${unread} there, or leave the rule out`,
  );
}
