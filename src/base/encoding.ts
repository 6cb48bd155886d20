/** Bytes to text, for files that people save. The libraries load when they are first needed, which most runs never do. */
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);
const iconv = (): typeof import('iconv-lite') => require('iconv-lite');
const jschardet = (): typeof import('jschardet') => require('jschardet');

const UNICODE = ['utf-8', 'utf-16', 'utf-16-le', 'utf-16-be', 'utf-32'];
/** Windows-1252 is the only one-byte encoding, since a few letters in a table of numbers cannot tell those apart. */
const ENCODINGS = [...UNICODE, 'ascii', 'cp1252', 'cp932', 'euc_jis_2004', 'gb18030', 'big5hkscs', 'cp949'];

/** A binary file has no encoding. It is left to its reader, which can say what kind of file it wants. */
function detect(bytes: Buffer, includeEncodings: readonly string[], noMatchEncoding: string): string {
  const options = { includeEncodings, maxBytes: bytes.length + 1, noMatchEncoding };
  return jschardet().chardet.detect(bytes, options).encoding ?? 'utf-8';
}

export function decodeText(bytes: Buffer): string {
  return iconv().decode(bytes, detect(bytes, ENCODINGS, 'cp1252'));
}

/** Decodes a file of snaplab's that is too large to hold, and that a tool may have saved again as other Unicode. */
export async function* decodeChunks(chunks: AsyncIterable<Buffer>): AsyncGenerator<string> {
  let decoder: { write(bytes: Buffer): string; end(): string | undefined } | undefined;
  for await (const chunk of chunks) {
    decoder ??= iconv().getDecoder(detect(chunk, UNICODE, 'utf-8'));
    yield decoder.write(chunk);
  }
  yield decoder?.end() ?? '';
}
