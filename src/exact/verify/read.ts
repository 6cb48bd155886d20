/** Reads a file of certificates line by line. Whatever is not a well-formed certificate is an `InputError`. */
import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { z } from 'zod';
import { decodeChunks } from '../../base/encoding.js';
import { InputError } from '../../base/errors.js';
import { causeOf } from '../../base/files.js';
import { findJsonFault } from '../../base/json-faults.js';
import { LIMITS } from '../../base/limits.js';
import { checkShape } from '../../base/stored.js';
import { printable, quote } from '../../base/text.js';
import { CERTIFICATE_FORMAT, type Certificate } from '../../engine/certificate.js';

const EXPECTED = 'give the endless.jsonl that "snaplab run --out DIR" writes';

const turn = z.int();
const step = z.union([
  z.strictObject({ turn, race: z.array(z.number().nullable()), winner: z.int().nullable() }),
  z.strictObject({ turn, wrong: z.int() }),
  z.strictObject({ turn, shuffle: z.array(z.string()) }),
  z.strictObject({ turn, move: z.string() }),
]);
const position = z.record(z.string(), z.unknown());
const shape = z.looseObject({
  format_version: z.literal(CERTIFICATE_FORMAT.format_version),
  game: z.string(),
  index: z.int().min(0),
  players: z.int(),
  rules: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
  deal_source: z.enum(['shuffled', 'given']),
  deal: z.string(),
  assumptions: z.array(
    z.looseObject({
      seat: z.int(),
      strategy: z.string(),
      module: z.boolean().optional(),
      pure: z.boolean(),
      never_calls: z.boolean(),
      never_calls_wrongly: z.boolean(),
    }),
  ),
  reason: z.string(),
  turns_in: z.int(),
  way_in: z.array(step),
  position,
  loop_turns: z.union([z.number().refine(Number.isInteger), z.string(), z.null()]),
  lap: z.array(step),
  closed_class: z.array(z.strictObject({ position, branches: z.array(z.array(step)) })).optional(),
});

/** Checks the form of a certificate, and none of its claims. `where` names it in errors. */
export function parseCertificate(value: unknown, where: string): Certificate {
  const { format, format_version: version } = (value ?? {}) as Record<string, unknown>;
  if (format !== CERTIFICATE_FORMAT.format) throw new InputError(`${where} is not a snaplab certificate; ${EXPECTED}`);
  const known = CERTIFICATE_FORMAT.format_version;
  if (typeof version === 'number' && version > known) {
    throw new InputError(
      `${where} has format version ${version}, and this snaplab reads up to ${known}; upgrade snaplab`,
    );
  }
  checkShape(shape, value, where);
  return value as Certificate;
}

/** The file's text and one more line end. It stops at a line so long that readline would fill the memory with it. */
async function* readText(path: string): AsyncGenerator<string> {
  let lineLength = 0;
  try {
    for await (const text of decodeChunks(createReadStream(path), quote(path))) {
      lineLength = /[\r\n]/.test(text) ? 0 : lineLength + text.length;
      if (lineLength > LIMITS.dataBytes) {
        throw new InputError(`${quote(path)} has a line of over ${LIMITS.dataBytes / 1e6} MB; ${EXPECTED}`);
      }
      // JSON allows these two inside a string, but newer versions of readline end a line at them.
      yield text.replace(/[\u2028\u2029]/g, printable);
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`cannot read ${quote(path)}: ${causeOf(error)}; ${EXPECTED}`);
  }
  yield '\r\n';
}

/** `last` marks what follows the file's last line end. */
async function* readLines(path: string): AsyncGenerator<{ text: string; last: boolean }> {
  const input = Readable.from(readText(path));
  let previous: string | undefined;
  try {
    for await (const text of createInterface({ input, crlfDelay: Infinity })) {
      if (previous !== undefined) yield { text: previous, last: false };
      previous = text;
    }
  } finally {
    input.destroy();
  }
  yield { text: previous ?? '', last: true };
}

function parseLine(text: string, where: string, last: boolean): unknown {
  if (/^\[\s*(?:\{|$)/.test(text)) {
    throw new InputError(`${where} starts a JSON array, but each certificate takes a line of its own; ${EXPECTED}`);
  }
  try {
    return JSON.parse(text);
  } catch {
    const syntax = findJsonFault(text);
    if (syntax) throw new InputError(`${where} ${syntax.problem}`);
    const opening = `{"format":"${CERTIFICATE_FORMAT.format}"`;
    if (text === '{' && !last) {
      throw new InputError(`${where} is not a snaplab certificate, which takes exactly one line; ${EXPECTED}`);
    }
    if (!opening.startsWith(text) && !text.includes(CERTIFICATE_FORMAT.format)) {
      throw new InputError(`${where} is not a snaplab certificate; ${EXPECTED}`);
    }
    const fault = last ? 'is cut short, so the file is truncated' : 'is damaged: it is not whole JSON';
    throw new InputError(`${where} ${fault}; copy the file again, or write it again with "snaplab run"`);
  }
}

export interface CertificateLine {
  /** From 1. */
  readonly line: number;
  /** The file and line, for messages. */
  readonly where: string;
  readonly certificate: Certificate;
}

export async function* readCertificates(path: string): AsyncGenerator<CertificateLine> {
  let line = 0;
  for await (const { text, last } of readLines(path)) {
    line++;
    const trimmed = text.trim();
    if (trimmed === '') continue;
    const where = `line ${line} of ${quote(path)}`;
    yield { line, where, certificate: parseCertificate(parseLine(trimmed, where, last), where) };
  }
}
