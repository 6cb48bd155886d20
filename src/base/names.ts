import { closest, distance } from 'fastest-levenshtein';
import { InputError } from './errors.js';
import { printable, quote } from './text.js';

/** Names ignore letter case, hyphens and underscores. */
export function foldName(name: string): string {
  return name.trim().toLowerCase().replace(/[-_]/g, '');
}

export function findName<Name extends string>(typed: string, known: readonly Name[]): Name | undefined {
  const folded = foldName(typed);
  return known.find((name) => name === typed) ?? known.find((name) => foldName(name) === folded);
}

/** The known name with the fewest edits from `typed`, however many that is. */
function nearestName(typed: string, known: readonly string[]): string {
  const folded = known.map(foldName);
  return known[folded.indexOf(closest(foldName(typed).slice(0, 100), folded))];
}

/** Whether two folded names differ by a slip: two letters swapped, or up to one edit in three letters. */
function isTypo(typed: string, name: string): boolean {
  const edits = distance(typed, name);
  const length = Math.max(typed.length, name.length);
  // Short words with another first letter, such as "name" and "game", are different words.
  if (length <= 4 && typed[0] !== name[0]) return false;
  const isSwap = edits === 2 && [...typed].sort().join() === [...name].sort().join();
  return isSwap || edits <= Math.max(1, Math.min(3, Math.floor(length / 3)));
}

/** The known name that `typed` begins, misspells or is a part of, if there is one. */
export function similarName(typed: string, known: readonly string[]): string | undefined {
  const wanted = foldName(typed).slice(0, 100);
  const typos = known.filter((name) => isTypo(wanted, foldName(name)));
  return (
    known.find((name) => wanted.length > 1 && foldName(name).startsWith(wanted)) ??
    (typos.length > 0 ? nearestName(wanted, typos) : undefined) ??
    known.find((name) => wanted.length > 3 && foldName(name).includes(wanted))
  );
}

const MAX_LISTED = 40;

/** The end of a message about an unknown name: the guess, if there is one, and the choices. */
export function offerNames(guess: string | undefined, known: readonly string[]): string {
  const shown = known.slice(0, MAX_LISTED).map((name) => printable(name.slice(0, 60)));
  const choices = [...shown, ...(known.length > MAX_LISTED ? ['...'] : [])].join(', ');
  if (guess === undefined) return `choose from ${choices}`;
  return `did you mean ${quote(guess)}?${known.length <= 20 ? ` (known: ${choices})` : ''}`;
}

/** The known name that `typed` spells, or an error that offers the choices. `kind` is e.g. "game". */
export function pickName<Name extends string>(typed: string, known: readonly Name[], kind: string): Name {
  const found = findName(typed, known);
  if (found !== undefined) return found;
  if (known.length === 0) throw new InputError(`unknown ${kind} ${quote(typed)}: there are none, so leave it out`);
  throw new InputError(`unknown ${kind} ${quote(typed)}; ${offerNames(similarName(typed, known), known)}`);
}
