/**
 * The text log that E-Prime writes during a session: a header, then one frame of "key: value" lines for each trial,
 * block and session. A frame is written when it ends, so it comes after the frames of the levels within it.
 */
import { labelOf } from '../../base/csv/cells.js';
import type { Row, Sheet } from './sheet.js';

const START = /^[ \t]*\*\*\* (?:Header|LogFrame) Start \*\*\*/im;
const MARKER = /^\*\*\* (Header|LogFrame) (Start|End) \*\*\*$/i;
const LINE = /([^\r\n]*)(?:\r\n?|\n|$)/g;

class Frame implements Row {
  readonly values = new Map<number, string>();
  parent: Frame | undefined;

  constructor(
    readonly number: number,
    readonly level: number,
    private readonly header: Frame | undefined,
  ) {}

  cell(column: number): string {
    return this.values.get(column) ?? '';
  }

  inherited(column: number): string | undefined {
    let frame: Frame | undefined = this;
    while (frame && !frame.values.has(column)) frame = frame.parent;
    return (frame ?? this.header)?.values.get(column);
  }
}

export function isEprimeLog(text: string): boolean {
  return START.test(text.slice(0, 10_000));
}

class LogReader {
  readonly columns = new Map<string, number>();
  readonly frames: Frame[] = [];
  /** Frames whose enclosing frame has not come yet. */
  private orphans: Frame[] = [];
  private header: Frame | undefined;
  private open: Frame | undefined;
  private level = 1;

  read(line: string, number: number): void {
    const marker = MARKER.exec(line);
    if (marker) {
      const [, what, edge] = marker.map((word) => word.toLowerCase());
      if (edge === 'end') this.open = undefined;
      else this.open = what === 'header' ? this.startSession(number) : this.startFrame(number);
      return;
    }
    const colon = line.indexOf(':');
    if (colon < 0) return;
    const key = line.slice(0, colon).trim();
    const value = line.slice(colon + 1).trim();
    if (this.open) this.open.values.set(this.columnOf(key), value);
    else if (key.toLowerCase() === 'level') this.level = Number(value);
  }

  private columnOf(key: string): number {
    if (!this.columns.has(key)) this.columns.set(key, this.columns.size);
    return this.columns.get(key) as number;
  }

  private startSession(number: number): Frame {
    this.orphans = [];
    this.header = new Frame(number, 0, undefined);
    return this.header;
  }

  private startFrame(number: number): Frame {
    const frame = new Frame(number, this.level, this.header);
    while ((this.orphans.at(-1)?.level ?? -Infinity) > frame.level) (this.orphans.pop() as Frame).parent = frame;
    this.orphans.push(frame);
    this.frames.push(frame);
    return frame;
  }
}

export function readEprimeLog(text: string): Sheet {
  const log = new LogReader();
  let number = 0;
  for (const [, line] of text.matchAll(LINE)) log.read(labelOf(line), ++number);
  return {
    format: 'E-Prime log',
    rowNoun: 'the frame at line',
    columns: [...log.columns.keys()],
    async scan(visit) {
      for (const frame of log.frames) visit(frame);
      return [];
    },
  };
}
