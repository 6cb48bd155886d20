/** From the text of a command to the words that start it. No shell takes part. */
import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const WINDOWS = process.platform === 'win32';

/** Splits at spaces. Single and double quotes keep a word together; a backslash protects a space, a quote or itself. */
export function splitWords(command: string): string[] {
  const words: string[] = [];
  let word: string | null = null;
  let quote = '';
  for (let at = 0; at < command.length; at++) {
    const character = command[at];
    const escapable = quote === '' ? /["'\\\s]/ : /["\\]/;
    if (character === '\\' && quote !== "'" && !WINDOWS && escapable.test(command[at + 1] ?? '')) {
      word = (word ?? '') + command[++at];
    } else if (quote === '' ? character === '"' || character === "'" : character === quote) {
      quote = quote === '' ? character : '';
      word ??= '';
    } else if (quote === '' && /\s/.test(character)) {
      if (word !== null) words.push(word);
      word = null;
    } else {
      word = (word ?? '') + character;
    }
  }
  if (quote !== '') throw new Error(`its cmd opens a quote (${quote}) that is never closed`);
  if (word !== null) words.push(word);
  if (!words[0]) throw new Error('its cmd is empty; write it like "exec:cmd=python3 bot.py"');
  return words;
}

export function isPath(word: string): boolean {
  return /[\\/]/.test(word);
}

function isRunnable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** How to write a command whose program was not found. */
function adviceFor(words: readonly string[]): string {
  const [program] = words;
  const spaced = words.map((_, at) => words.slice(0, at + 1).join(' ')).find((path, at) => at > 0 && existsSync(path));
  if (spaced !== undefined) {
    const path = isPath(spaced) ? spaced : `./${spaced}`;
    return `put a path with spaces in single quotes, as in "exec:cmd='${path}'"`;
  }
  if (isPath(program)) {
    return existsSync(program)
      ? 'make it executable, or start a script through its interpreter, as in "exec:cmd=python3 bot.py"'
      : 'check the path, and put it in single quotes if it has spaces';
  }
  return words.length === 1 || existsSync(program)
    ? `for a file in this folder, write "exec:cmd=./${program}"`
    : 'install it, or give its path, in single quotes if it has spaces';
}

/** Refuses a program that could not be started. Windows has too many ways to find one, so there the start decides. */
export function checkRunnable(words: readonly string[]): void {
  const [program] = words;
  const places = isPath(program) ? [program] : (process.env.PATH ?? '').split(delimiter).map((at) => join(at, program));
  if (WINDOWS || places.some(isRunnable)) return;
  const problem = isPath(program) ? 'is not an executable file' : 'is not on the PATH';
  throw new Error(`the program ${JSON.stringify(program)} ${problem}; ${adviceFor(words)}`);
}
