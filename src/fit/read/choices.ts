/** What a user may choose about a data file, and how messages spell those choices. */

import { labelOf } from '../../base/csv/cells.js';
import { InputError } from '../../base/errors.js';
import { offerNames, pickName, similarName } from '../../base/names.js';
import { listOf, quote, shellCommand } from '../../base/text.js';
import { foldColumn } from './names.js';

export interface TimeChoices {
  /** The column of times, by name or number, or several. Left out, it is the one column that can be meant. */
  readonly column?: string | readonly string[];
  /** "ms" or "s". Left out, it is what the file says or the size of the values shows. */
  readonly unit?: string;
  /** Tests such as "task=response" or "block!=practice". */
  readonly where?: readonly string[];
  /** What a trial without a time is: a "miss", or one to "skip". Left out, a few are skipped, and many are refused. */
  readonly blanks?: string;
  /** Which times in a cell's list count: the "first" or "all". Left out, the first, unless most cells hold several. */
  readonly lists?: string;
  /** For `fit`: the column that says whose time it is. Left out, it is one with a name such as "participant". */
  readonly person?: string;
  /** Take groups of rows together, however unlike they are. */
  readonly pool?: boolean;
  /** Whether messages advise `--column rt` (the default) or a strategy's `column=rt`. */
  readonly advise?: 'flags' | 'params';
}

/** The choices, with each word in its usual spelling. */
export function checkChoices({ blanks, lists, ...rest }: TimeChoices): TimeChoices {
  return {
    ...rest,
    blanks: blanks === undefined ? undefined : pickName(blanks, ['miss', 'skip'], 'value for blanks'),
    lists: lists === undefined ? undefined : pickName(lists, ['first', 'all'], 'value for lists'),
  };
}

export function typedColumns({ column = [] }: TimeChoices): readonly string[] {
  return typeof column === 'string' ? [column] : column;
}

/** How the user would make a choice. */
export function advice({ advise }: TimeChoices, choice: keyof TimeChoices, ...values: string[]): string {
  return shellCommand(
    advise === 'params' ? [`${choice}=${values.join('&')}`] : values.flatMap((value) => [`--${choice}`, value]),
  );
}

const MAX_LISTED = 12;

/** "a, b or c", cut short when there are many. */
export function shortList(items: readonly string[], conjunction: string, most = MAX_LISTED): string {
  const rest = items.length - most;
  return listOf(rest > 1 ? [...items.slice(0, most), `${rest} more`] : items, conjunction);
}

/** The columns that a typed name stands for: more than one only when the file repeats a name. */
export function findColumns(typed: string, columns: readonly string[]): number[] {
  for (const spell of [labelOf, foldColumn]) {
    const wanted = spell(typed);
    const found = columns.flatMap((name, column) => (name !== '' && spell(name) === wanted ? [column] : []));
    if (found.length > 0) return found;
  }
  return [];
}

/** As `findColumns`, but there must be one. */
export function columnsNamed(typed: string, columns: readonly string[]): number[] {
  const found = findColumns(typed, columns);
  if (found.length > 0) return found;
  const named = columns.filter((name) => name !== '');
  const offer = named.length > 0 ? offerNames(similarName(typed, named), named) : 'there are none';
  throw new InputError(`no column is named ${quote(typed)}; ${offer}`);
}
