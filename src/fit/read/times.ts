/** Reads one column of reaction times from a file as a lab saved it, and asks where it would have to guess. */

import { labelOf } from '../../base/csv/cells.js';
import { InputError } from '../../base/errors.js';
import { readText } from '../../base/files.js';
import { LIMITS } from '../../base/limits.js';
import { grouped, plural, quote } from '../../base/text.js';
import { MIN_TIMES } from '../sample.js';
import { readCell, type Unit, unitNamed } from './cells.js';
import { advice, columnsNamed, shortList, type TimeChoices } from './choices.js';
import { type Settled, TimeColumn } from './column.js';
import { readDelimited } from './delimited.js';
import { isEprimeLog, readEprimeLog } from './eprime-log.js';
import { describeSplit, GroupFinder, type Split } from './groups.js';
import { isJson, readJson } from './json.js';
import { findScreens } from './jspsych.js';
import { isTimeName, mentionsTime } from './names.js';
import type { Row, Sheet } from './sheet.js';
import { Where } from './where.js';

export interface MeasuredTimes extends Settled {
  readonly format: string;
  readonly column: string;
  /** The rows that gave no time, by cause. */
  readonly skipped: { readonly noResponse: number; readonly unreadable: number; readonly notChosen: number };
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

function candidatesIn({ columns }: Sheet, choices: TimeChoices): TimeColumn[] {
  let found = columns.flatMap((name, index) => (isTimeName(name) ? [index] : []));
  if (choices.column !== undefined) found = columnsNamed(choices.column, columns);
  else if (columns.length === 1) found = [0];
  if (found.length > 0) return found.map((index) => new TimeColumn(index, columns[index]));
  if (columns.length === 0) throw new InputError('there are no trials; export the data again');
  const names = shortList(columns.filter((name) => name !== '').map(quote), 'or');
  throw new InputError(
    `no column is named like a reaction time; add ${advice(choices, 'column', 'NAME')} with ${names}`,
  );
}

function isUnitRow(row: Row, { columns }: Sheet): boolean {
  const labels = columns.map((_, column) => labelOf(row.cell(column))).filter((label) => label !== '');
  if (labels.some((label) => typeof readCell(label) === 'object')) return false;
  return labels.some(unitNamed) || (labels.length > 1 && labels.every((label) => SIGNS_ONLY.test(label)));
}

function offerColumns(columns: readonly TimeColumn[], choices: TimeChoices): string {
  const options = columns.map(({ name, count }) => `${advice(choices, 'column', name)} (${plural(count, 'value')})`);
  return shortList(options, 'or');
}

/** The one column that can be meant. Empty columns, constants and copies of another do not count. */
function chooseColumn(candidates: readonly TimeColumn[], choices: TimeChoices): TimeColumn {
  const filled = candidates.filter(({ count }) => count > 0);
  const varying = filled.filter(({ varies }) => varies);
  const plausible = (varying.length > 0 ? varying : filled)
    .toSorted((a, b) => b.count - a.count || a.name.length - b.name.length || (a.name < b.name ? -1 : 1))
    .filter((column, i, all) => all.findIndex((other) => other.sameAs(column)) === i);
  if (plausible.length <= 1) return plausible[0] ?? candidates[0];
  const twin = plausible.find(({ name }, i) => plausible.findIndex((other) => other.name === name) < i);
  if (twin) throw new InputError(`two columns are named ${quote(twin.name)}; rename one of them`);
  throw new InputError(
    `ambiguous: ${plausible.length} columns hold reaction times; add ${offerColumns(plausible, choices)}`,
  );
}

/** A column with the right name but next to no times may be a stray key press, with the trials under a vaguer name. */
async function checkOtherColumns(chosen: TimeColumn, sheet: Sheet, where: Where, choices: TimeChoices): Promise<void> {
  if (choices.column !== undefined || (chosen.varies && chosen.count >= MIN_TIMES)) return;
  const others = sheet.columns.flatMap((name, index) =>
    index !== chosen.index && mentionsTime(name) && !isTimeName(name) ? [new TimeColumn(index, name)] : [],
  );
  if (others.length === 0) return;
  await sheet.scan((row) => {
    if (where.passes(row)) for (const other of others) other.add(row);
  });
  const rivals = others.filter(({ count, ascends }) => !ascends && count > (chosen.varies ? 2 * chosen.count : 1));
  if (rivals.length === 0) return;
  const offer = offerColumns(chosen.count > 0 ? [...rivals, chosen] : rivals, choices);
  throw new InputError(`ambiguous: column ${quote(chosen.name)} has too few different times to fit; add ${offer}`);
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

function refuse(message: string): never {
  throw new InputError(`ambiguous: ${message}`);
}

/** Is told that the times are of several kinds, and how to choose one. */
type OnMixed = (message: string) => void;

/** Naming the column or choosing rows is how a user says that all these rows are meant; a split then gets a note only. */
function checkSplit(split: Split, column: string, choices: TimeChoices, onMixed: OnMixed, into?: string): string[] {
  const sentence = describeSplit(split, choices, into);
  if (split.isSeparate && !choices.where?.length && choices.column === undefined) {
    onMixed(`column ${sentence}, or take them all with ${advice(choices, 'column', column)}`);
  }
  return [`Column ${sentence}.`];
}

/** `screens` is null unless the file is from jsPsych, whose kinds of screen are never pooled unasked. */
function checkGroups(
  split: Split | undefined,
  screens: readonly Split[] | null,
  column: string,
  choices: TimeChoices,
  onMixed: OnMixed,
): string[] {
  const mixed = screens?.find(({ groups }) => groups.length > 1);
  if (split?.isSeparate) return checkSplit(split, column, choices, mixed ? refuse : onMixed);
  if (mixed) return checkSplit(mixed, column, choices, refuse, 'kinds of screen, and jsPsych times instructions too');
  const notes = split ? checkSplit(split, column, choices, onMixed) : [];
  if (screens === null || choices.where?.length) return notes;
  return [
    ...notes,
    `jsPsych times instruction screens too; if there are any, add ${advice(choices, 'where', 'KEY=VALUE')}.`,
  ];
}

/** As `readTimes`, from text. `path` only serves to recognise a JSON file by its name. */
export async function parseTimes(
  text: string,
  choices: TimeChoices = {},
  path = '',
  onMixed: OnMixed = refuse,
): Promise<MeasuredTimes> {
  const unit = parseUnit(choices.unit);
  const sheet = openSheet(text, path, choices);
  const candidates = candidatesIn(sheet, choices);
  const where = new Where(choices.where ?? [], sheet.columns);
  const finders = candidates.map(({ index }) => new GroupFinder(sheet.columns, index));
  let rows = 0;
  let notChosen = 0;
  const remarks = await sheet.scan((row) => {
    if (rows === 0 && isUnitRow(row, sheet)) {
      for (const candidate of candidates) candidate.addUnit(row);
      return;
    }
    rows++;
    if (!where.passes(row)) {
      notChosen++;
      return;
    }
    for (let i = 0; i < candidates.length; i++) {
      const reading = candidates[i].add(row);
      if (reading) finders[i].add(row, reading);
    }
  });
  if (rows === 0) throw new InputError('there are no rows of data below the header; export the data again');
  where.checkValues();

  const column = chooseColumn(candidates, choices);
  await checkOtherColumns(column, sheet, where, choices);
  const notes = [...remarks, ...checkValues(column, sheet, choices)];
  if (candidates.length > 1) {
    notes.push(
      `Passed over ${plural(candidates.length - 1, 'other time column')}: empty, constant or a copy of this one.`,
    );
  }
  const settled = column.settle(unit, choices);
  const longest = settled.times[column.count - 1];
  if (longest > MAX_MS) {
    throw new InputError(
      `column ${quote(column.name)} holds ${grouped(longest)} ms, over an hour; correct that value, the unit or the column`,
    );
  }
  const [finder, toMs] = [finders[candidates.indexOf(column)], column.createConverter(settled.unit)];
  const screens = findScreens(sheet.columns, finder, toMs);
  return {
    ...settled,
    format: sheet.format,
    column: column.name,
    skipped: { noResponse: column.noResponse, unreadable: column.unreadable, notChosen },
    notes: [...checkGroups(finder.findSplit(toMs), screens, column.name, choices, onMixed), ...notes, ...settled.notes],
  };
}

/** The reaction times in a CSV, TSV, JSON or E-Prime file of up to 200 MB. */
export async function readTimes(path: string, choices: TimeChoices = {}, onMixed?: OnMixed): Promise<MeasuredTimes> {
  const text = readText(path, 'data file', LIMITS.dataBytes);
  try {
    return await parseTimes(text, choices, path, onMixed);
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${quote(path)}: ${error.message}`) : error;
  }
}
