/** What a user may choose about a data file, and how messages spell those choices. */

import { labelOf } from '../../base/csv/cells.js';
import { InputError } from '../../base/errors.js';
import { offerNames, similarName } from '../../base/names.js';
import { listOf, quote, shellCommand } from '../../base/text.js';
import { foldColumn } from './names.js';

export interface TimeChoices {
  /** The column of times. Left out, it is the one column that can be meant. */
  readonly column?: string;
  /** "ms" or "s". Left out, it is what the file says or the size of the values shows. */
  readonly unit?: string;
  /** Tests such as "task=response" or "block!=practice". */
  readonly where?: readonly string[];
  /** Whether messages advise `--column rt` (the default) or a strategy's `column=rt`. */
  readonly advise?: 'flags' | 'params';
}

/** How the user would make a choice. */
export function advice({ advise }: TimeChoices, choice: 'column' | 'unit' | 'where', value: string): string {
  return shellCommand(advise === 'params' ? [`${choice}=${value}`] : [`--${choice}`, value]);
}

const MAX_LISTED = 12;

/** "a, b or c", cut short when there are many. */
export function shortList(items: readonly string[], conjunction: string): string {
  const rest = items.length - MAX_LISTED;
  return listOf(rest > 1 ? [...items.slice(0, MAX_LISTED), `${rest} more`] : items, conjunction);
}

/** The columns that a typed name stands for: more than one only when the file repeats a name. */
export function columnsNamed(typed: string, columns: readonly string[]): number[] {
  for (const spell of [labelOf, foldColumn]) {
    const wanted = spell(typed);
    const found = columns.flatMap((name, column) => (name !== '' && spell(name) === wanted ? [column] : []));
    if (found.length > 0) return found;
  }
  const named = columns.filter((name) => name !== '');
  const offer = named.length > 0 ? offerNames(similarName(typed, named), named) : 'there are none';
  throw new InputError(`no column is named ${quote(typed)}; ${offer}`);
}
