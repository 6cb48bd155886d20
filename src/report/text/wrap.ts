/** Fits text into 80 columns. The command line passes all that it prints through `fitLines`. */

export const COLUMNS = 80;

const WIDE =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u303f\uff01-\uff60]/gu;
/** A word, or a flag that picks part of a user's file together with its value, so that it can be pasted. */
const WORD = /--(?:where|column) (?:\$?'[^']*'|[^ ])+|[^ ]+/g;
/** A line that ends in something to paste: what comes before it, and the command or flag. */
const COMMAND = /^(.*?: +| *)(snaplab [a-z]+ .*)$|^( *)(--player .*)$/;
const SHELL_PART = /\$'(?:\\.|[^'\\])*'|'[^']*'|\\.|[^ '\\$]+|\$/g;
const SHELL_WORD = new RegExp(`(?:--[a-z-]+ (?!--))?(?:${SHELL_PART.source})+`, 'g');
/** Later lines stand under the text of the first, past any row number. */
const INDENT = /^(?: *\d+ {2}| *)/;

/** The columns that text takes on a terminal. */
export function displayWidth(text: string): number {
  return Array.from(text.replace(/\p{Mn}/gu, '').replace(WIDE, '..')).length;
}

/** Joins as many pieces as fit on each line. */
function fill(pieces: readonly string[], width: number, separator: string): string[] {
  const lines: string[] = [];
  for (const piece of pieces) {
    const joined = `${lines.at(-1)}${separator}${piece}`;
    if (lines.length > 0 && displayWidth(joined) <= width) lines[lines.length - 1] = joined;
    else lines.push(piece);
  }
  return lines;
}

/** Breaks a long name or path, after its punctuation if it can. */
function breakWord(word: string, width: number): string[] {
  const parts = word.split(/(?<=[/,:_ ])/).flatMap((part) => (displayWidth(part) > width ? Array.from(part) : [part]));
  return fill(parts, width, '');
}

/** Breaks text between words, and within a word that is longer than a line unless `keepsWords`. */
export function wrapText(text: string, width: number, keepsWords = false): string[] {
  if (displayWidth(text) <= width) return [text];
  const words = Array.from(text.match(WORD) ?? ['']);
  return fill(words, width, ' ').flatMap((line) => (keepsWords ? [line] : breakWord(line, width)));
}

/** Breaks a command with backslashes, so that a shell still reads the same words. */
function wrapCommand(command: string, indent: string): string[] {
  const width = COLUMNS - indent.length - '   \\'.length;
  const breakPart = (part: string): string[] => {
    if (part.startsWith("'"))
      return (part === "''" ? [''] : breakWord(part.slice(1, -1), width - 2)).map((piece) => `'${piece}'`);
    return /^[$\\]/.test(part) ? [part] : breakWord(part, width);
  };
  const breakLine = (line: string): string =>
    displayWidth(line) <= width
      ? line
      : fill((line.match(new RegExp(`${SHELL_PART.source}| `, 'g')) ?? []).flatMap(breakPart), width, '').join('\\\n');
  const lines = fill(command.match(SHELL_WORD) ?? [], width, ' ').map(breakLine);
  return `${indent}${lines.join(` \\\n${indent}  `)}`.split('\n');
}

function fitLine(line: string, isTerminal: boolean): string[] {
  if (displayWidth(line) <= COLUMNS) return [line];
  const [lead, command] =
    COMMAND.exec(line)
      ?.slice(1)
      .filter((part) => part !== undefined) ?? [];
  if (command !== undefined) {
    if (!isTerminal) return [line];
    if (lead.trim() === '') return wrapCommand(command, lead);
    return [...fitLine(lead.trimEnd(), true), ...wrapCommand(command, `${/^ */.exec(lead)}  `)];
  }
  const start = String(INDENT.exec(line)).slice(0, COLUMNS / 2);
  const indent = ' '.repeat(start.length > 2 ? start.length + 2 : start.length);
  const lines = wrapText(line.slice(start.length), COLUMNS - indent.length, !isTerminal);
  return lines.map((text, i) => (i === 0 ? start : indent) + text);
}

/** Wraps each line that is too long. Commands and paths are broken only for a terminal: a script needs them whole. */
export function fitLines(text: string, isTerminal: boolean): string {
  return text
    .split('\n')
    .flatMap((line) => fitLine(line, isTerminal))
    .join('\n');
}
