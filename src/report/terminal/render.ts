/** A document as text. */
import { printable } from '../../base/text.js';
import { type Block, type Command, type Document, partsOf } from '../document.js';
import { tableLines } from './table.js';
import { fitCommand, fitLine } from './wrap.js';

type Line = string | Command;

function linesOf(block: Block | undefined): Line[] {
  return partsOf(block).flatMap((part): Line[] => {
    if (typeof part === 'string') return [printable(part)];
    if (part.type === 'command') return [{ ...part, line: printable(part.line) }];
    return part.type === 'grid' ? tableLines(part) : [];
  });
}

function render({ answer, body, warnings = [] }: Document, fit: (line: Line) => string): string {
  return [answer, ...body, ...warnings.map((warning) => `Warning: ${warning}`)]
    .map((block) => linesOf(block).map(fit).join('\n'))
    .filter(Boolean)
    .join('\n\n');
}

/** In 80 columns. Commands and paths are broken only for a terminal: a script needs them whole. */
export function fittedText(document: Document, isTerminal: boolean): string {
  return render(document, (line) =>
    typeof line === 'string' ? fitLine(line, isTerminal) : fitCommand(line.lead, line.line, isTerminal),
  );
}

/** With each sentence on one line, as for the message of an error. */
export function plainText(document: Document): string {
  return render(document, (line) => (typeof line === 'string' ? line : line.lead + line.line));
}
