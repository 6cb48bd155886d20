import { inspect } from 'node:util';

/** Replaces control and text-direction characters by visible escapes, so that a user's text cannot drive the terminal. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

function showObject(value: object | null): string {
  try {
    return JSON.stringify(value) ?? String(value);
  } catch {
    // It is circular or very deep, or holds a BigInt.
    return inspect(value, { depth: 1, breakLength: Infinity });
  }
}

/** Hides the password in the URL of a queue, even a mistyped one. */
export function hidePassword(text: string): string {
  return text.replace(/(\brediss?:\/*|\w:\/\/|^:(?=\S*@)).*@/is, '$1***@').replace(/(?<=[?&]password=).*/is, '***');
}

/** A user's value as an error message shows it: quoted, on one line, and short. */
export function quote(value: unknown): string {
  const text = hidePassword(typeof value === 'object' ? showObject(value) : String(value));
  return `"${printable(text.length > 200 ? `${text.slice(0, 197)}...` : text)}"`;
}

/** "a, b or c" */
export function listOf(items: readonly (string | number)[], conjunction = 'and'): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;
}

/** 1234567 as "1,234,567", whatever the locale. */
export function grouped(count: number | bigint): string {
  return String(count).replace(/(?<!\.\d*)\B(?=(\d{3})+(?!\d))/g, ',');
}

/** "1 card", "2 cards" */
export function plural(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** A command line that a POSIX shell reads back as these words. */
export function shellCommand(words: readonly string[]): string {
  return words.map(shellWord).join(' ');
}

function shellWord(word: string): string {
  if (/^[\w./:,@%+-][\w./:,=@%+-]*$/.test(word)) return word;
  const safe = printable(word);
  if (safe === word) return `'${word.replaceAll("'", "'\\''")}'`;
  return `$'${printable(word.replace(/['\\]/g, '\\$&'))}'`;
}
