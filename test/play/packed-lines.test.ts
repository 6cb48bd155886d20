import { expect, test } from 'vitest';
import { LinePacker, unpackLines } from '../../src/play/packed-lines.js';

test.each([0, 3, 20_000])('%i lines come back as they were written, and take little room', (count) => {
  const lines = Array.from({ length: count }, (_, i) => `{"index":${i},"row":[${'0,'.repeat(500)}1]}\n`);
  const packer = new LinePacker();
  for (const line of lines) {
    packer.reserve(line.length);
    packer.length += packer.buffer.write(line, packer.length);
  }
  const packed = packer.build();
  expect(packed.length).toBeLessThan(5e6);
  expect(Buffer.concat([...unpackLines(packed)]).equals(Buffer.from(lines.join('')))).toBe(true);
});
