/** What an observer measured in each game, as short hashes, so that a baseline can name the first game that differs. */
import { createHash } from 'node:crypto';
import type { Match } from './match.js';
import { Observation } from './observation.js';

export const OBSERVED_BYTES = 4;

export function hashMeasures(match: Match, games: number): Uint8Array {
  const hashes = Buffer.alloc(games * OBSERVED_BYTES);
  for (let index = 0; index < games && match.observer !== null; index++) {
    const observation = new Observation(match.observer, match.facts, match.kernel);
    match.kernel.listener = observation;
    observation.endGame(match.resultAt(index, match.playOnKernel(index), 0));
    observation.endUnit();
    const values = observation.build().map(({ moments }) => (moments.n === 0 ? '' : moments.x));
    createHash('sha256')
      .update(values.join())
      .digest()
      .copy(hashes, index * OBSERVED_BYTES, 0, OBSERVED_BYTES);
  }
  return hashes;
}
