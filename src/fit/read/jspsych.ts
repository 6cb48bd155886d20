/** jsPsych times every screen in one column, instructions too, however few of them there are. */

import type { Reading } from './cells.js';
import type { GroupFinder, Split } from './groups.js';
import { foldColumn } from './names.js';

/** Columns that tell screens apart, folded: those that experimenters commonly add, then the plugin's name. */
const KIND_COLUMNS = ['task', 'testpart', 'trialpart', 'phase', 'screen', 'trialtype'];
const OWN_COLUMNS = ['trialindex', 'timeelapsed', 'internalnodeid'];
const PLUGIN = /^instructions$|^survey|-response$/i;

/** For a file from jsPsych, the columns that name kinds of screen, each with its groups. Null for any other file. */
export function findScreens(
  columns: readonly string[],
  finder: GroupFinder,
  toMs: (reading: Reading) => number,
): Split[] | null {
  const folded = columns.map(foldColumn);
  const kinds = finder
    .listGroups(
      KIND_COLUMNS.map((name) => folded.indexOf(name)),
      toMs,
    )
    .map((kind) => ({ ...kind, isSeparate: true }));
  const hasOwnColumns = OWN_COLUMNS.filter((name) => folded.includes(name)).length > 1;
  return hasOwnColumns || kinds.some(({ groups }) => groups.some(({ label }) => PLUGIN.test(label))) ? kinds : null;
}
