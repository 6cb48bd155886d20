/** Reads a file of certificates line by line. Whatever is not a well-formed certificate is an `InputError`. */
import { createReadStream } from 'node:fs';
import { decodeChunks } from '../../base/encoding.js';
import { InputError } from '../../base/errors.js';
import { causeOf } from '../../base/files.js';
import { findJsonFault } from '../../base/json-faults.js';
import { LIMITS } from '../../base/limits.js';
import { checkFormat, checkShape } from '../../base/stored.js';
import { quote } from '../../base/text.js';
import { CERTIFICATE_FORMAT, type Certificate } from '../../engine/certificate.js';
import { certificateSchema } from '../../engine/certificate-schema.js';

const EXPECTED = 'give the endless.jsonl that "snaplab run --out DIR" writes';
const NOT_ONE = `is not a snaplab certificate; ${EXPECTED}`;

/** Checks the form of a certificate, and none of its claims. `where` names it in errors. */
export function parseCertificate(value: unknown, where: string): Certificate {
  checkShape(certificateSchema, checkFormat(value, CERTIFICATE_FORMAT, where, NOT_ONE), where);
  return value as Certificate;
}

/** `last` marks what follows the file's last line end. */
async function* readLines(path: string): AsyncGenerator<{ text: string; last: boolean }> {
  let [text, endedInReturn] = ['', false];
  try {
    for await (const chunk of decodeChunks(createReadStream(path))) {
      const [first, ...more] = chunk.slice(Number(endedInReturn && chunk[0] === '\n')).split(/\r\n?|\n/);
      endedInReturn = chunk.endsWith('\r');
      text += first;
      if (text.length > LIMITS.dataBytes) {
        throw new InputError(`${quote(path)} has a line of over ${LIMITS.dataBytes / 1e6} MB; ${EXPECTED}`);
      }
      for (const next of more) {
        yield { text, last: false };
        text = next;
      }
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`cannot read ${quote(path)}: ${causeOf(error)}; ${EXPECTED}`);
  }
  yield { text, last: true };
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
      throw new InputError(`${where} ${NOT_ONE}`);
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
