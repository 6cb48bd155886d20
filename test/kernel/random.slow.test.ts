/** @module-tag slow */
import { expect, test } from 'vitest';
import { compileKernel } from '../../scripts/build-kernels.mjs';
import { compileModule, instantiate } from '../../src/kernel/load.js';
import { seedKey } from '../../src/random/keys.js';
import { Random, shuffleTop } from '../../src/random/random.js';

const kernel = instantiate(compileModule((await compileKernel('test/kernel/assembly/draws.ts')).binary));
const key = seedKey('kernel');
kernel.setKey(key.k0, key.k1, key.k2, key.k3);

function startStreams(index, stream) {
  const random = new Random();
  random.rekey(key, index, stream);
  kernel.rekey(index, stream);
  return random;
}

test.each(['int32', 'float', 'below', 'normal', 'exponential'])('a kernel draws the same %s as Random', (draw) => {
  for (const index of [0, 7, 2 ** 31, 2 ** 32 + 5, 2 ** 53 - 1]) {
    const random = startStreams(index, index % 19);
    let differences = 0;
    for (let i = 1; i <= 200_000; i++) if (kernel[draw](i) !== random[draw](i)) differences++;
    expect(differences).toBe(0);
  }
});

test('a kernel shuffles as Random does', () => {
  for (let size = 1; size <= 1024; size++) {
    const random = startStreams(size, 0);
    const expected = Uint16Array.from({ length: size }, (_, i) => i);
    const cards = new Uint16Array(kernel.memory.buffer, kernel.CARDS.value, size);
    cards.set(expected);
    const count = size % 2 ? size : size >> 2;
    random.shuffle(expected);
    shuffleTop(random, expected, size, count);
    kernel.shuffle(size);
    kernel.shuffleTop(size, count);
    expect(cards.join()).toBe(expected.join());
    expect(kernel.int32()).toBe(random.int32());
  }
});
