/** Reads reaction times from a file as a lab saved it, and asks where it would have to guess. */

import { labelOf } from '../../base/csv/cells.js';
import { InputError } from '../../base/errors.js';
import { readText } from '../../base/files.js';
import { LIMITS } from '../../base/limits.js';
import { grouped, plural, quote } from '../../base/text.js';
import { areManyBlank, askAboutBlanks, createTrialTest, isTime } from './blanks.js';
import type { Reading } from './cells.js';
import { readCell, type Unit, unitNamed } from './cells.js';
import { advice, checkChoices, shortList, type TimeChoices } from './choices.js';
import { askAboutNameless, askAboutRivals, chooseColumn, findCandidates, type Rescan } from './choose-columns.js';
import type { Settled, TimeColumn } from './column.js';
import { readDelimited } from './delimited.js';
import { isEprimeLog, readEprimeLog } from './eprime-log.js';
import { describeSplit } from './groups.js';
import { isJson, readJson } from './json.js';
import type { People } from './people.js';
import { findPersonColumns, sortByPerson } from './people.js';
import type { Row, Sheet } from './sheet.js';
import { Where } from './where.js';

export interface MeasuredTimes extends Settled {
  readonly format: string;
  /** Several are joined by &. */
  readonly column: string;
  /** What gave no time, by cause. */
  readonly skipped: { readonly noResponse: number; readonly unreadable: number; readonly notChosen: number };
  /** How many of those were trials that count as missed. It is 0 unless `blanks` is "miss". */
  readonly misses: number;
  /** Null unless the times were to be sorted by person, and are of several. */
  readonly people: People | null;
}

/** A value past an hour is a clock reading or a code, and would overflow a fit. */
const MAX_MS = 3_600_000;
/** Such as % and -, which fill a row of units where there is none to name. */
const SIGNS_ONLY = /^[^\p{L}\p{N}]+$/u;
/** Workbooks, archives and E-Prime's own .edat files begin with control characters that no text has. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is looked for
const BINARY = /[\x01-\x08\x0e-\x1a]/;

function openSheet(text: string, path: string, choices: TimeChoices): Sheet {
  if (text.trim() === '') throw new InputError('the file is empty; export the data again');
  if (BINARY.test(text.slice(0, 200))) {
    throw new InputError('this is not a text file; export the data as CSV or as tab-separated text');
  }
  if (isEprimeLog(text)) return readEprimeLog(text);
  return isJson(text, path) ? readJson(text) : readDelimited(text, choices);
}

function parseUnit(typed: string | undefined): Unit | undefined {
  const unit = typed === undefined ? undefined : unitNamed(typed.trim());
  if (typed !== undefined && !unit) throw new InputError(`the unit must be ms or s, not ${quote(typed)}`);
  return unit;
}

function isUnitRow(row: Row, { columns }: Sheet): boolean {
  const labels = columns.map((_, column) => labelOf(row.cell(column))).filter((label) => label !== '');
  if (labels.some((label) => typeof readCell(label) === 'object')) return false;
  return labels.some(unitNamed) || (labels.length > 1 && labels.every((label) => SIGNS_ONLY.test(label)));
}

/** Gives each of `columns` its cells in the rows that were chosen. */
async function gather(
  sheet: Sheet,
  columns: readonly TimeColumn[],
  choices: TimeChoices,
  asks: boolean,
): Promise<{ remarks: string[]; notChosen: number; rescan: Rescan }> {
  const where = new Where(choices.where ?? [], sheet.columns);
  let firstRow: number | undefined;
  let notChosen = 0;
  const remarks = await sheet.scan((row) => {
    if (firstRow === undefined && isUnitRow(row, sheet)) {
      for (const column of columns) column.addUnit(row);
      return;
    }
    firstRow ??= row.number;
    if (where.passes(row)) for (const column of columns) column.add(row);
    else notChosen++;
  });
  if (firstRow === undefined) throw new InputError('there are no rows of data below the header; export the data again');
  where.checkValues();
  if (asks && !choices.pool) ask(where.askAboutNumbers());
  const rescan: Rescan = (visit) =>
    sheet.scan((row) => {
      if (row.number >= Number(firstRow) && where.passes(row)) visit(row);
    });
  return { remarks, notChosen, rescan };
}

/** A few cells of text are skipped, with a note. Many mean that this is not a column of times. */
function checkValues(column: TimeColumn, { rowNoun }: Sheet, choices: TimeChoices): string[] {
  const { name, count, unreadable, firstUnreadable } = column;
  const example = firstUnreadable && `${quote(firstUnreadable.text)} in ${rowNoun} ${grouped(firstUnreadable.row)}`;
  const another = `choose another with ${advice(choices, 'column', 'NAME')}`;
  if (unreadable > count) {
    throw new InputError(
      `column ${quote(name)} holds more text than times, such as ${example}; correct it, or ${another}`,
    );
  }
  if (count === 0) {
    const rows = choices.where?.length ? ' in the rows chosen' : '';
    throw new InputError(`column ${quote(name)} holds no time above 0${rows}; ${another}`);
  }
  return example ? [`Skipped ${plural(unreadable, 'cell')} that could not be read as a time, first ${example}.`] : [];
}

function settle(column: TimeColumn, unit: Unit | undefined, choices: TimeChoices): Settled {
  const settled = column.settle(unit, choices);
  const longest = settled.times[column.count - 1];
  if (longest <= MAX_MS) return settled;
  throw new InputError(
    `column ${quote(column.name)} holds ${grouped(longest)} ms, over an hour; correct that value, the unit or the column`,
  );
}

function ask(question: string | undefined): void {
  if (question !== undefined) throw new InputError(`ambiguous: ${question}`);
}

/** Refuses times of several kinds, and returns notes on groups that merely differ. */
function checkGroups(column: TimeColumn, unit: Unit, choices: TimeChoices): string[] {
  if (choices.pool) return [];
  const toMs = column.createConverter(unit);
  const split = column.groups.findSplit(toMs);
  const screens = column.groups.findScreens(toMs);
  const mixed = screens?.find(({ groups }) => groups.length > 1);
  const takeAll = `or take them all with ${choices.advise === 'params' ? 'pool=true' : '--pool'}`;
  const lookalikes = column.groups.findLookalikes(toMs);
  if (lookalikes) {
    const labels = shortList(
      lookalikes.groups.map(({ label }) => quote(label)),
      'and',
    );
    ask(
      `${labels} in column ${quote(lookalikes.column)} count as one label, but their times are unlike; rename one, ${takeAll}`,
    );
  }
  if (split?.isSeparate) ask(`column ${describeSplit(split, choices)}, ${takeAll}`);
  if (mixed)
    ask(`column ${describeSplit(mixed, choices, 'kinds of screen, and jsPsych times instructions too')}, ${takeAll}`);
  const notes = split ? [`Column ${describeSplit(split, choices)}.`] : [];
  if (screens === null || choices.where?.length) return notes;
  return [
    ...notes,
    `jsPsych times instruction screens too; if there are any, add ${advice(choices, 'where', 'KEY=VALUE')}.`,
  ];
}

async function countBlankTrials(columns: readonly TimeColumn[], sheet: Sheet, rescan: Rescan): Promise<number> {
  const tests = columns.map(({ index, groups }) => createTrialTest(sheet.columns, index, groups.sampledRows));
  let blanks = 0;
  await rescan((row) => {
    for (const [i, column] of columns.entries()) {
      const lacking = column.cellsIn(row).filter((cell) => !isTime(cell)).length;
      if (lacking > 0 && tests[i](row)) blanks += lacking;
    }
  });
  return blanks;
}

function createRowReader(column: TimeColumn, unit: Unit): (row: Row) => number[] {
  const toMs = column.createConverter(unit);
  return (row) =>
    column
      .cellsIn(row)
      .filter(isTime)
      .map((cell) => toMs(readCell(cell) as Reading));
}

function joinTimes(parts: readonly Settled[]): Float64Array {
  if (parts.length === 1) return parts[0].times;
  return Float64Array.from(parts.flatMap(({ times }) => [...times])).sort();
}

/**
 * As `readTimes`, from text. `path` only serves to recognise a JSON file by its name.
 *
 * A file that was read once must give the same times for ever, or stored runs would replay as other games. So a newly
 * found doubt becomes a question, never another reading; and with `asks` false, as for a replay, none is put.
 */
export async function parseTimes(
  text: string,
  given: TimeChoices = {},
  path = '',
  asks = true,
  byPerson = false,
): Promise<MeasuredTimes> {
  const choices = checkChoices(given);
  const unit = parseUnit(choices.unit);
  const sheet = openSheet(text, path, choices);
  const candidates = findCandidates(sheet, choices);
  const all = candidates.flatMap(({ columns }) => columns);
  const { remarks, notChosen, rescan } = await gather(sheet, all, choices, asks);
  const chosen = candidates.map(({ columns }) => chooseColumn(columns, choices));
  for (const [i, column] of asks ? chosen.entries() : []) {
    ask(await askAboutRivals(column, sheet, rescan, choices));
    if (!candidates[i].isByNumber) ask(await askAboutNameless(column, sheet, rescan, choices));
    ask(column.askAboutCells(sheet, choices));
  }
  const notes = [...remarks, ...chosen.flatMap((column) => checkValues(column, sheet, choices))];
  if (all.length > chosen.length) {
    notes.push(
      `Passed over ${plural(all.length - chosen.length, 'other time column')}: empty, constant or a copy of this one.`,
    );
  }
  const parts = chosen.map((column) => settle(column, unit, choices));
  const personColumns = byPerson ? findPersonColumns(sheet, choices) : [];
  const readers = chosen.map((column, i) => createRowReader(column, parts[i].unit));
  const readRow = (row: Row): number[] => readers.flatMap((read) => read(row));
  const people = personColumns.length === 0 ? null : await sortByPerson(sheet, personColumns, rescan, readRow, choices);
  if (people !== null) for (const { groups } of chosen) groups.ignore(personColumns);
  const onGroups = asks ? chosen.flatMap((column, i) => checkGroups(column, parts[i].unit, choices)) : [];

  const times = joinTimes(parts);
  const total = (cause: 'noResponse' | 'unreadable'): number => chosen.reduce((sum, column) => sum + column[cause], 0);
  const skipped = { noResponse: total('noResponse'), unreadable: total('unreadable'), notChosen };
  if (asks && choices.blanks === undefined && areManyBlank(skipped.noResponse + skipped.unreadable, times.length)) {
    const blanks = await countBlankTrials(chosen, sheet, rescan);
    if (areManyBlank(blanks, times.length)) ask(askAboutBlanks(blanks, times.length, choices));
  }
  return {
    ...parts[0],
    times,
    format: sheet.format,
    column: chosen.map(({ name }) => name).join('&'),
    skipped,
    people,
    misses: choices.blanks === 'miss' ? await countBlankTrials(chosen, sheet, rescan) : 0,
    notes: [...new Set([...onGroups, ...notes, ...parts.flatMap((part) => part.notes)])],
  };
}

/** The reaction times in a CSV, TSV, JSON or E-Prime file of up to 200 MB. */
export async function readTimes(
  path: string,
  choices: TimeChoices = {},
  asks = true,
  byPerson = false,
): Promise<MeasuredTimes> {
  const text = readText(path, 'data file', LIMITS.dataBytes);
  try {
    return await parseTimes(text, choices, path, asks, byPerson);
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${quote(path)}: ${error.message}`) : error;
  }
}
