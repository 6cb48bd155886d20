/** Finds the first game in which two recordings of a cell part. */

import { isDeepStrictEqual } from 'node:util';
import { replayCommand } from '../../play/fault.js';
import { OBSERVED_BYTES } from '../../play/measure-hashes.js';
import type { Table } from '../../play/table.js';
import { GameCodec, type LoggedGame } from './game-codec.js';
import { type Recording, rangesOf } from './record.js';

export interface Difference {
  /** The first game that differs is one of these, both ends included. They are equal among the logged games. */
  readonly from: number;
  readonly to: number;
  /** How that game ended, where it is known. They are equal when only an observer's values differ. */
  readonly before: LoggedGame | null;
  readonly after: LoggedGame | null;
  /** The command that shows game `from` as it is played now. */
  readonly replay: string;
}

export function firstDifference(table: Table, before: Recording, after: Recording): Difference | null {
  const log = new GameCodec(table, before.endings);
  if (before.log !== after.log || before.observed !== after.observed) {
    const [was, is] = [before, after].map((recording) => log.decode(Buffer.from(recording.log, 'base64')));
    const [saw, sees] = [before, after].map(({ observed }) => Buffer.from(observed, 'base64'));
    const seenIn = (hashes: Buffer, game: number): Buffer =>
      hashes.subarray(game * OBSERVED_BYTES, (game + 1) * OBSERVED_BYTES);
    const index = is.findIndex(
      (game, i) => !isDeepStrictEqual(game, was[i]) || !seenIn(saw, i).equals(seenIn(sees, i)),
    );
    if (index >= 0) {
      return {
        from: index,
        to: index,
        before: was[index] ?? null,
        after: is[index],
        replay: replayCommand(table, index),
      };
    }
  }
  const range = after.hashes.findIndex((hash, i) => hash !== before.hashes[i]);
  if (range < 0) return null;
  const [from, end] = rangesOf(before)[range];
  return { from, to: end - 1, before: null, after: null, replay: replayCommand(table, from) };
}
