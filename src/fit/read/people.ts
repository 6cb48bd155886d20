/** Sorts the times of a file by the person who gave them. */

import { InputError } from '../../base/errors.js';
import { plural, quote } from '../../base/text.js';
import type { TimeChoices } from './choices.js';
import { advice, columnsNamed, shortList } from './choices.js';
import type { Rescan } from './choose-columns.js';
import { foldColumn } from './names.js';
import type { Row, Sheet } from './sheet.js';
import { foldLabel, labelCell } from './where.js';

/** As `foldColumn` spells them: participant, Subject_ID, subject_nr, workerId and the like. */
const PERSON =
  /^(?:(?:participant|subject|subj|sub|person|player|child|worker|observer|user|pp)(?:id|nr|no|num|number|code|name)?|(?:prolific)?pid|submissionid)$/;

/** Each person's times, in milliseconds. */
export interface People {
  readonly column: string;
  readonly times: readonly Float64Array[];
}

/** The columns that may say whose time each row holds. */
export function findPersonColumns({ columns }: Sheet, { person, pool }: TimeChoices): number[] {
  if (person !== undefined && pool)
    throw new InputError("--pool takes all times as one person's; leave out it or --person");
  if (person !== undefined) return columnsNamed(person, columns).slice(0, 1);
  return pool ? [] : columns.flatMap((name, at) => (PERSON.test(foldColumn(name)) ? at : []));
}

/** `readRow` gives the times of a row. The result is null unless there are several people, and some have several times. */
export async function sortByPerson(
  sheet: Sheet,
  candidates: readonly number[],
  rescan: Rescan,
  readRow: (row: Row) => number[],
  choices: TimeChoices,
): Promise<People | null> {
  const sorted = candidates.map((at) => ({ at, column: sheet.columns[at], byName: new Map<string, number[]>() }));
  await rescan((row) => {
    for (const ms of readRow(row)) {
      for (const { at, byName } of sorted) {
        const name = foldLabel(labelCell(row, at));
        byName
          .set(name, byName.get(name) ?? [])
          .get(name)
          ?.push(ms);
      }
    }
  });
  const crowds = sorted.filter(
    ({ byName }) =>
      [...byName.keys()].filter(Boolean).length > 1 && [...byName.values()].some(({ length }) => length > 1),
  );
  if (crowds.length === 0) {
    if (choices.person === undefined) return null;
    throw new InputError(
      `column ${quote(choices.person)} does not name several people who have several times; leave out --person`,
    );
  }
  if (new Set(crowds.map(({ byName }) => byName.size)).size > 1) {
    const options = crowds.map(({ column }) => advice(choices, 'person', column));
    throw new InputError(`ambiguous: several columns may name the person; add ${shortList(options, 'or')}`);
  }
  const [{ column, byName }] = crowds;
  if (byName.has('')) {
    throw new InputError(
      `ambiguous: column ${quote(column)} names nobody for ${plural(Number(byName.get('')?.length), 'time')}; fill it in, or take all as one person's with --pool`,
    );
  }
  return { column, times: Array.from(byName.values(), (times) => Float64Array.from(times)) };
}
