import seedrandom from 'seedrandom';
import type { Key } from './random.js';

/** The streams of one game. Seat s, counted from 0, draws from `firstSeat + s`. */
export const STREAM = { deal: 0, chance: 1, firstSeat: 2 } as const;

/** The key of all of a run's streams. Making a seedrandom generator costs more than a game, so it is done once. */
export function seedKey(seed: string): Key {
  // seedrandom reads one byte of each character and 256 of them at most, so the text is absorbed in UTF-8 blocks.
  const bytes = Buffer.from(seed, 'utf8').toString('hex');
  let words = [bytes.length, 0, 0, 0];
  for (let at = 0; at <= bytes.length; at += 128) {
    const generator = seedrandom(`snaplab ${words.join(' ')} ${bytes.slice(at, at + 128)}.`);
    words = words.map(() => generator.int32());
  }
  const [k0, k1, k2, k3] = words;
  return { k0, k1, k2, k3 };
}
