/**
 * A file of tallies: a header, then a line for each range of a table's games. Every line carries a checksum, so a
 * torn or damaged line is known for what it is and costs no other.
 */
import { createHash } from 'node:crypto';
import { closeSync, openSync, readSync } from 'node:fs';
import { InputError } from '../base/errors.js';
import { causeOf } from '../base/files.js';
import { type Format, parseStored } from '../base/stored.js';
import { quote } from '../base/text.js';
import type { Tally } from '../play/tally.js';

export const TALLIES = 'tallies.jsonl';
const TALLIES_FORMAT: Format = { format: 'snaplab-tallies', format_version: 1 };
export const TALLIES_HEADER = `${JSON.stringify(TALLIES_FORMAT)}\n`;

const LINE = /^(\{"table":"([0-9a-f]{32})","from":(\d+),"to":(\d+),.*),"check":"([0-9a-f]{16})"\}$/;
const CHUNK_BYTES = 1 << 20;
/** Far more than a tally with every length in it takes. */
const LONGEST_LINE = 16 << 20;

/** How much of a file belongs to a range of games. */
export interface Mark {
  readonly bytes: number;
  readonly sha256: string;
}

export interface Range {
  /** The table's key. */
  readonly table: string;
  readonly from: number;
  readonly to: number;
}

/** What a range of games came to. */
export interface Segment extends Range {
  readonly tally: Tally;
  /** The files that hold something for each of these games, by name. */
  readonly marks: Readonly<Record<string, Mark>>;
}

/** Where a segment's line lies in its file. */
export interface Place extends Range {
  readonly offset: number;
  readonly length: number;
}

function checksum(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}

export function formatSegment({ table, from, to, tally, marks }: Segment): string {
  const body = JSON.stringify({ table, from, to, tally, marks }).slice(0, -1);
  return `${body},"check":"${checksum(body)}"}\n`;
}

function reading<Result>(path: string, read: (file: number) => Result): Result {
  let file: number | undefined;
  try {
    file = openSync(path, 'r');
    return read(file);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`cannot read ${quote(path)}: ${causeOf(error)}; restore it or make it again`);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

/** A file's lines, a piece at a time: the tallies of a large experiment need not fit in memory. */
function* linesOf(file: number): Generator<[offset: number, line: Buffer]> {
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  let rest = Buffer.alloc(0);
  let offset = 0;
  for (let size = readSync(file, chunk); size > 0; size = readSync(file, chunk)) {
    rest = Buffer.concat([rest, chunk.subarray(0, size)]);
    for (let end = rest.indexOf(10); end >= 0 || rest.length > LONGEST_LINE; end = rest.indexOf(10)) {
      const length = end >= 0 ? end + 1 : rest.length;
      yield [offset, rest.subarray(0, length)];
      offset += length;
      rest = rest.subarray(length);
    }
  }
  yield [offset, rest];
}

/** Where the sound lines of a file lie, and how many lines are not sound. */
export function scanTallies(path: string): { places: Place[]; damaged: number } {
  return reading(path, (file) => {
    const places: Place[] = [];
    let damaged = 0;
    let hasHeader = false;
    for (const [offset, line] of linesOf(file)) {
      const text = line.toString('utf8').trim();
      if (text === '') continue;
      const [, body, table, from, to, check] = LINE.exec(text) ?? [];
      if (!hasHeader) hasHeader = Boolean(parseStored(text, TALLIES_FORMAT, quote(path)));
      else if (body === undefined || checksum(body) !== check) damaged++;
      else places.push({ table, from: Number(from), to: Number(to), offset, length: line.length });
    }
    return { places, damaged };
  });
}

/** The line at a place, ending in one line feed. */
export function readLine(path: string, { offset, length }: Place): string {
  const line = Buffer.alloc(length);
  reading(path, (file) => readSync(file, line, 0, length, offset));
  return `${line.toString('utf8').trim()}\n`;
}

export async function readSegment(path: string, place: Place): Promise<Segment> {
  // Read before waiting: meanwhile a save may rename the folder.
  const line = readLine(path, place);
  const { parseSegment } = await import('./stored-tally.js');
  return parseSegment(line, quote(path));
}
