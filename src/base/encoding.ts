/** Bytes to text, for files that people save. */
import { isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';
import { InputError } from './errors.js';

// The libraries load when they are first needed, which most commands never do.
const require = createRequire(import.meta.url);
const chardet = (): typeof import('chardet') => require('chardet');
const iconv = (): typeof import('iconv-lite') => require('iconv-lite');

/** chardet is slow, so it sees only this much. */
const SAMPLE_BYTES = 65_536;
/**
 * The guesses of chardet that are followed: byte-order marks, and East Asian text when it is sure. On a short file or
 * a table of numbers its one-byte guesses are little better than chance, so those files are Windows-1252.
 */
const isTrusted = ({ name, confidence }: { name: string; confidence: number }): boolean =>
  confidence === 100 && /^(UTF-16|UTF-32|Shift_JIS|Big5|EUC|GB)/.test(name);

function detectEncoding(bytes: Buffer): string {
  return chardet().analyse(bytes.subarray(0, SAMPLE_BYTES)).find(isTrusted)?.name ?? 'windows-1252';
}

function unknownEncoding(what: string): InputError {
  return new InputError(`${what} is not UTF-8, UTF-16 with a byte-order mark or Windows-1252 text; save it as UTF-8`);
}

/** What UTF-16 without a byte-order mark looks like when it is read a byte at a time. */
const UNMARKED_UTF16 = /^(?:[^\0]\0[^\0]\0|\0[^\0]\0[^\0])/;
/** What a word of another alphabet looks like in Windows-1252. */
const OTHER_ALPHABET = /[\u00c0-\u00ff]{4}/;

/** `what` names the file in errors. */
export function decodeText(bytes: Buffer, what: string): string {
  const isPlain = isUtf8(bytes);
  const text = isPlain ? new TextDecoder().decode(bytes) : iconv().decode(bytes, detectEncoding(bytes));
  // A binary file is left to its reader, which can say what kind of file it wants.
  if (UNMARKED_UTF16.test(text) || (!isPlain && !text.includes('\0') && OTHER_ALPHABET.test(text))) {
    throw unknownEncoding(what);
  }
  return text;
}

/** Decodes a file of snaplab's that is too large to hold: UTF-8, unless a tool saved it again with a byte-order mark. */
export async function* decodeChunks(chunks: AsyncIterable<Buffer>, what: string): AsyncGenerator<string> {
  let decoder: { write(bytes: Buffer): string; end(): string | undefined } | undefined;
  for await (const chunk of chunks) {
    if (decoder === undefined) {
      const start = chunk.subarray(0, 4);
      if (UNMARKED_UTF16.test(start.toString())) throw unknownEncoding(what);
      decoder = iconv().getDecoder(isUtf8(start) ? 'utf-8' : detectEncoding(start));
    }
    yield decoder.write(chunk);
  }
  yield decoder?.end() ?? '';
}
