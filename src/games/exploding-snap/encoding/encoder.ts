import { InputError } from '../../../base/errors.js';
import { listOf, quote } from '../../../base/text.js';
import { HistoryEncoder } from './history.js';
import { type ExplodingEncoder, PositionEncoder } from './position.js';

export const OBSERVATION_VERSIONS: readonly number[] = Object.freeze([1, 2]);

/** An encoder for one seat of Exploding Snap. Version 1 holds the position, and version 2 adds the public history. */
export function createExplodingEncoder(players: number, version: number): ExplodingEncoder {
  if (version === 1) return new PositionEncoder(players);
  if (version === 2) return new HistoryEncoder(players);
  const versions = listOf(OBSERVATION_VERSIONS.map(String));
  throw new InputError(`Exploding Snap has no observation version ${quote(version)}; it has ${versions}`);
}
