/** What an observer measured in each game, as short hashes, so that a baseline can name the first game that differs. */
import { createHash } from 'node:crypto';
import type { Match } from './match.js';
import { measureGame } from './observation.js';

export const OBSERVED_BYTES = 4;

export function hashMeasures(match: Match, games: number): Uint8Array {
  const hashes = Buffer.alloc(games * OBSERVED_BYTES);
  for (let index = 0; index < games && match.observer !== null; index++) {
    createHash('sha256')
      .update(measureGame(match, index))
      .digest()
      .copy(hashes, index * OBSERVED_BYTES, 0, OBSERVED_BYTES);
  }
  return hashes;
}
