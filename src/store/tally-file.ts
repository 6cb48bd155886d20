/**
 * A file of tallies: a header, then a line for each range of a table's games. Every line carries a checksum, so a
 * torn or damaged line is known for what it is and costs no other.
 */

import { createHash } from 'node:crypto';
import { closeSync, createReadStream, openSync, readSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { InputError } from '../base/errors.js';
import { causeOf } from '../base/files.js';
import { checkShape, type Format, parseJson, parseStored } from '../base/stored.js';
import { quote } from '../base/text.js';
import type { GameRange, Segment } from './segment.js';

export const TALLIES = 'tallies.jsonl';
const TALLIES_FORMAT: Format = { format: 'snaplab-tallies', format_version: 1 };
export const TALLIES_HEADER = `${JSON.stringify(TALLIES_FORMAT)}\n`;

const LINE = /^(\{"table":"([0-9a-f]{32})","from":(\d+),"to":(\d+),.*),"check":"([0-9a-f]{16})"\}$/;

/** Where a segment's line lies in its file. */
export interface Place extends GameRange {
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

function cannotRead(path: string, error: unknown): unknown {
  if (error instanceof InputError) return error;
  return new InputError(`cannot read ${quote(path)}: ${causeOf(error)}; restore it or make it again`);
}

/** Where the sound lines of a file lie, and how many are damaged. A large experiment's tallies need not fit in memory. */
export async function scanTallies(path: string): Promise<{ places: Place[]; damaged: number }> {
  const places: Place[] = [];
  let [damaged, offset, hasHeader] = [0, 0, false];
  try {
    // With a character for each byte and one kind of line end, the lengths of the lines add up to offsets.
    const input = createReadStream(path, 'latin1').map((chunk: string) => chunk.replaceAll('\r', ' '));
    for await (const line of createInterface({ input })) {
      const place = { offset, length: line.length + 1 };
      const text = Buffer.from(line, 'latin1').toString().trim();
      offset += place.length;
      if (text === '') continue;
      const [, body, table, from, to, check] = LINE.exec(text) ?? [];
      if (!hasHeader) hasHeader = Boolean(parseStored(text, TALLIES_FORMAT, quote(path)));
      else if (body === undefined || checksum(body) !== check) damaged++;
      else places.push({ table, from: Number(from), to: Number(to), ...place });
    }
  } catch (error) {
    throw cannotRead(path, error);
  }
  return { places, damaged };
}

/** The line at a place, ending in one line feed. */
export function readLine(path: string, { offset, length }: Place): string {
  const line = Buffer.alloc(length);
  let file: number | undefined;
  try {
    file = openSync(path, 'r');
    return `${line.toString('utf8', 0, readSync(file, line, 0, length, offset)).trim()}\n`;
  } catch (error) {
    throw cannotRead(path, error);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

export async function readSegment(path: string, place: Place): Promise<Segment> {
  // Read before waiting: meanwhile a save may rename the folder.
  const line = readLine(path, place);
  const { segmentSchema } = await import('./segment.js');
  return checkShape(segmentSchema, parseJson(line, quote(path)), quote(path));
}
