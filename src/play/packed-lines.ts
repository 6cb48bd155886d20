/**
 * Lines of text that may be too many to hold at once. They are written into one buffer, which is compressed whenever it
 * is full. The result is those pieces, each after a zero and its length in 32 bits, and then the last lines as they are.
 */
import { deflateRawSync, inflateRawSync } from 'node:zlib';

/** Most batches fit, and so are never compressed. */
const PIECE_BYTES = 2 ** 23;
const HEADER_BYTES = 5;

export class LinePacker {
  /** Write a line here from `length`, after `reserve`, and then set `length` to its end. */
  buffer = Buffer.allocUnsafeSlow(PIECE_BYTES);
  length = 0;
  private pieces: Uint8Array[] = [];

  clear(): void {
    this.length = 0;
    this.pieces = [];
  }

  reserve(bytes: number): void {
    if (this.length + bytes <= this.buffer.length) return;
    const piece = deflateRawSync(this.buffer.subarray(0, this.length), { level: 1 });
    const header = Buffer.alloc(HEADER_BYTES);
    header.writeUInt32LE(piece.length, 1);
    this.pieces.push(header, piece);
    this.length = 0;
    if (bytes > this.buffer.length) this.buffer = Buffer.allocUnsafeSlow(bytes);
  }

  /** In memory of its own, which can be moved to another thread. */
  build(): Uint8Array {
    const last = this.buffer.subarray(0, this.length);
    return new Uint8Array(this.pieces.length === 0 ? last : Buffer.concat([...this.pieces, last]));
  }
}

/** The text of what a `LinePacker` built, piece by piece. */
export function* unpackLines(packed: Uint8Array): Generator<Uint8Array> {
  let rest = Buffer.from(packed.buffer, packed.byteOffset, packed.length);
  while (rest[0] === 0) {
    const end = HEADER_BYTES + rest.readUInt32LE(1);
    yield inflateRawSync(rest.subarray(HEADER_BYTES, end), { chunkSize: PIECE_BYTES + 1 });
    rest = rest.subarray(end);
  }
  yield rest;
}
