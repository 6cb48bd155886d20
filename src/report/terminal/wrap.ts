/** Fits sentences and commands into 80 columns. */
import { createRequire } from 'node:module';

export const COLUMNS = 80;

// The two libraries are slow to load, and help and JSON need neither.
const require = createRequire(import.meta.url);

/** Later lines stand under the text of the first, past any row number. */
const INDENT = /^(?: *\d+ {2}| *)/;
/** A flag that picks part of a user's file stays on one line with its value, so that it can be pasted. */
const PICKING_FLAG = /--(?:where|column) (?:\$?'[^']*'|[^ ])+/g;
/** Stands for a space at which no line may end. */
const KEPT_SPACE = '\ue000';
const SHELL_PART = /\$'(?:\\.|[^'\\])*'|'[^']*'|\\.|[^ '\\$]+|\$/g;
/** A word of a command, or a flag together with its value. */
const SHELL_WORD = new RegExp(`(?:--[a-z-]+ (?!--))?(?:${SHELL_PART.source})+`, 'g');

/** The columns that text takes on a terminal. */
export function displayWidth(text: string): number {
  return (require('string-width') as typeof import('string-width')).default(text);
}

/** Breaks text between words, and if `hard`, within a word that is longer than a line. */
export function wrapText(text: string, width: number, hard: boolean): string[] {
  if (displayWidth(text) <= width) return [text];
  return (require('wrap-ansi') as typeof import('wrap-ansi')).default(text, width, { hard }).split('\n');
}

/** A long word, such as a path, is broken only for a terminal. */
export function fitLine(line: string, isTerminal: boolean): string {
  if (displayWidth(line) <= COLUMNS) return line;
  const start = String(INDENT.exec(line)).slice(0, COLUMNS / 2);
  const indent = ' '.repeat(start.length > 2 ? start.length + 2 : start.length);
  const text = line.slice(start.length).replace(PICKING_FLAG, (flag) => flag.replaceAll(' ', KEPT_SPACE));
  return (
    start +
    wrapText(text, COLUMNS - indent.length, isTerminal)
      .join(`\n${indent}`)
      .replaceAll(KEPT_SPACE, ' ')
  );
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

/** Breaks a line of one long word. A backslash means nothing within quotes, so each piece gets quotes of its own. */
function breakShellLine(line: string, width: number): string {
  const pieces = (line.match(new RegExp(`${SHELL_PART.source}| `, 'g')) ?? []).flatMap((part) => {
    if (/^[$\\]|^''$/.test(part)) return part;
    if (!part.startsWith("'")) return Array.from(part);
    return fill(Array.from(part.slice(1, -1)), width - 2, '').map((piece) => `'${piece}'`);
  });
  return fill(pieces, width, '').join('\\\n');
}

/** For a terminal, breaks a command with backslashes, so that a shell still reads the same words. */
export function fitCommand(lead: string, command: string, isTerminal: boolean): string {
  if (!isTerminal || displayWidth(lead + command) <= COLUMNS) return lead + command;
  if (lead.trim() !== '')
    return `${fitLine(lead.trimEnd(), true)}\n${fitCommand(`${/^ */.exec(lead)}  `, command, true)}`;
  const width = COLUMNS - lead.length - '   \\'.length;
  const lines = fill(command.match(SHELL_WORD) ?? [], width, ' ').map((line) => breakShellLine(line, width));
  return lead + lines.join(` \\\n${lead}  `);
}

/** A line of a warning or an error, for a terminal. Those are plain text, and may end in a command to paste. */
export function fitMessage(line: string): string {
  const [, lead, command] = /^(.*?: +| *)(snaplab [a-z]+ .*)$/.exec(line) ?? [];
  return command === undefined ? fitLine(line, true) : fitCommand(lead, command, true);
}
