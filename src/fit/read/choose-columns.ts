/** Which columns hold the times. */

import { InputError } from '../../base/errors.js';
import { plural, quote } from '../../base/text.js';
import { MIN_TIMES } from '../sample.js';
import { advice, columnsNamed, findColumns, shortList, type TimeChoices, typedColumns } from './choices.js';
import { TimeColumn } from './column.js';
import { isTimeName, mentionsTime } from './names.js';
import type { Row, Sheet } from './sheet.js';

/** No name, or what pandas and R write for none. */
const NAMELESS = /^(?:Unnamed: \d+|\.\.\.\d+)?$/;

/** Visits the rows that were chosen, once more. */
export type Rescan = (visit: (row: Row) => void) => Promise<unknown>;

/** The columns of which one is meant. */
export interface Candidates {
  readonly columns: readonly TimeColumn[];
  readonly isByNumber: boolean;
}

/** One entry for each column that the user asked for, or else one with every column that is named like a time. */
export function findCandidates({ columns }: Sheet, choices: TimeChoices): Candidates[] {
  const create = (indices: readonly number[], isByNumber = false): Candidates => ({
    columns: indices.map((index) => new TimeColumn(index, columns[index] || String(index + 1), columns, choices.lists)),
    isByNumber,
  });
  // A strategy's parameter joins several columns with &, which a name may also hold.
  const typed = typedColumns(choices).flatMap((text) =>
    findColumns(text, columns).length > 0 ? text : text.split('&'),
  );
  const asked = typed.map((text) => {
    const index = Number(text) - 1;
    const isByNumber = index in columns && findColumns(text, columns).length === 0;
    return create(isByNumber ? [index] : columnsNamed(text, columns), isByNumber);
  });
  const firsts = asked.map(({ columns: [first] }) => first.index);
  if (asked.length > 0) return asked.filter((_, i) => firsts.indexOf(firsts[i]) === i);
  const named = [...columns.keys()].filter((index) => columns.length === 1 || isTimeName(columns[index]));
  if (named.length > 0) return [create(named)];
  if (columns.length === 0) throw new InputError('there are no trials; export the data again');
  const names = shortList(columns.filter((name) => name !== '').map(quote), 'or');
  throw new InputError(
    `no column is named like a reaction time; add ${advice(choices, 'column', 'NAME')} with ${names}`,
  );
}

/** A name that two of them share is offered by number. */
function offerColumns(columns: readonly TimeColumn[], choices: TimeChoices): string {
  const options = columns.map(({ index, name, count }) => {
    const hasTwin = columns.some((other) => other.name === name && other.index !== index);
    return `${advice(choices, 'column', hasTwin ? String(index + 1) : name)} (${plural(count, 'value')})`;
  });
  return shortList(options, 'or');
}

/** The one column that can be meant. Empty columns, constants and copies of another do not count. */
export function chooseColumn(candidates: readonly TimeColumn[], choices: TimeChoices): TimeColumn {
  const filled = candidates.filter(({ count }) => count > 0);
  const varying = filled.filter(({ varies }) => varies);
  const plausible = (varying.length > 0 ? varying : filled)
    .toSorted(
      (a, b) => b.count - a.count || a.name.length - b.name.length || Number(a.name > b.name) - Number(a.name < b.name),
    )
    .filter((column, i, all) => all.findIndex((other) => other.sameAs(column)) === i);
  if (plausible.length <= 1) return plausible[0] ?? candidates[0];
  const several = choices.advise === 'params' ? 'join them with &' : 'repeat the flag';
  throw new InputError(
    `ambiguous: ${plausible.length} columns hold reaction times; add ${offerColumns(plausible, choices)}; to take several, ${several}`,
  );
}

async function readColumns(indices: readonly number[], { columns }: Sheet, rescan: Rescan): Promise<TimeColumn[]> {
  const read = indices.map((index) => new TimeColumn(index, columns[index], columns));
  if (read.length === 0) return read;
  await rescan((row) => {
    for (const column of read) column.add(row);
  });
  return read;
}

/** A column with the right name but next to no times may be a stray key press, with the trials under a vaguer name. */
export async function askAboutRivals(
  chosen: TimeColumn,
  sheet: Sheet,
  rescan: Rescan,
  choices: TimeChoices,
): Promise<string | undefined> {
  if (typedColumns(choices).length > 0 || (chosen.varies && chosen.count >= MIN_TIMES)) return undefined;
  const others = sheet.columns.flatMap((name, index) =>
    index !== chosen.index && mentionsTime(name) && !isTimeName(name) ? [index] : [],
  );
  const rivals = (await readColumns(others, sheet, rescan)).filter(
    ({ count, ascends }) => !ascends && count > (chosen.varies ? 2 * chosen.count : 1),
  );
  if (rivals.length === 0) return undefined;
  const offer = offerColumns(chosen.count > 0 ? [...rivals, chosen] : rivals, choices);
  return `column ${quote(chosen.name)} has too few different times to fit; add ${offer}`;
}

/** PsychoPy's summaries, and a spreadsheet's merged cells, put one name over several columns. */
export async function askAboutNameless(
  { index, name }: TimeColumn,
  sheet: Sheet,
  rescan: Rescan,
  choices: TimeChoices,
): Promise<string | undefined> {
  const nameless: number[] = [];
  for (let at = index + 1; at in sheet.columns && NAMELESS.test(sheet.columns[at]); at++) nameless.push(at);
  const filled = (await readColumns(nameless, sheet, rescan)).filter(({ count }) => count > 0);
  if (filled.length === 0) return undefined;
  const numbers = [index, ...filled.map((column) => column.index)].map((at) => String(at + 1));
  return (
    `column ${quote(name)} is followed by numbers in ${plural(filled.length, 'column')} without a name; ` +
    `add ${advice(choices, 'column', ...numbers)} to take them all, or ${advice(choices, 'column', numbers[0])} for the first alone`
  );
}
