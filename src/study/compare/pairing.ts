/** Scores entrant 1 of two tables against each other, deal by deal. */
import { findGame } from '../../games/index.js';
import { type Table, unitSize } from '../../play/table.js';
import { type PairedScores, ScoreCounter } from '../../stats/paired-scores.js';
import type { Runner } from '../../workers/runner.js';
import { playPaired } from '../paired-games.js';

/** A block is this many times smaller than all that came before it, so a stop comes at most 0.4% late. */
const BLOCKS_SO_FAR = 256;

/** A run of units, and how many of its games, at either table, hit the cap. */
export interface ScoreBlock extends PairedScores {
  readonly capped: number;
}

/** The first `games` games of both tables, in blocks whose ends depend on nothing but the number of units. */
export async function* pairedBlocks(runner: Runner, a: Table, b: Table, games: number): AsyncGenerator<ScoreBlock> {
  const size = unitSize(a);
  const isCapped = findGame(a.game).endings.map(({ outcome }) => Number(outcome === 'capped'));
  const scores = new ScoreCounter(size);
  let [capped, blockEnd] = [0, size];
  for await (const { from, to, records } of playPaired(runner, [a, b], 0, games)) {
    const [first, second] = records;
    for (let at = 0; at < to - from; ) {
      let [winsA, winsB] = [0, 0];
      for (const end = at + size; at < end; at++) {
        winsA += Number(first.entrant[at] === 1);
        winsB += Number(second.entrant[at] === 1);
        capped += isCapped[first.ending[at]] + isCapped[second.ending[at]];
      }
      scores.add(winsA, winsB, 1);
      if (from + at < blockEnd) continue;
      yield { ...scores.take(), capped };
      capped = 0;
      blockEnd = Math.min(games, blockEnd + size * Math.max(1, Math.floor(blockEnd / size / BLOCKS_SO_FAR)));
    }
  }
}
