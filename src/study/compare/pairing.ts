/** Counts how entrant 1 fares at two tables, deal by deal. */

import type { Records } from '../../engine/records.js';
import { pointsPerGame, scoreUnit } from '../../play/score.js';
import { type Table, unitSize } from '../../play/table.js';
import { summariseGame } from '../../plugins/load-game.js';
import { type PairedScores, ScoreCounter } from '../../stats/paired-scores.js';
import type { PairedGames } from '../paired-games.js';

/** A block is this many times smaller than all that came before it, so a stop comes at most 0.4% late. */
const BLOCKS_SO_FAR = 256;

/** What is counted for each side: its wins, the games that nobody won, and its score. */
export const QUANTITIES = ['wins', 'unwon', 'score'] as const;
export type ByQuantity<Value> = Readonly<Record<(typeof QUANTITIES)[number], Value>>;

export function createCounters(table: Table): ByQuantity<ScoreCounter> {
  const size = unitSize(table);
  const score = new ScoreCounter(size, pointsPerGame(table.players));
  return { wins: new ScoreCounter(size), unwon: new ScoreCounter(size), score };
}

/** A run of units that ends before game `to`. Over both tables: how many games hit the cap, and the longest that did not. */
export interface ScoreBlock extends ByQuantity<PairedScores> {
  readonly to: number;
  readonly capped: number;
  readonly longest: number;
}

/** Cuts the first `games` pairs of games into blocks whose ends depend on nothing but the number of units. */
export class BlockCutter {
  private readonly counters: ByQuantity<ScoreCounter>;
  private readonly isCapped: readonly number[];
  private capped = 0;
  private longest = 0;
  private blockEnd: number;

  constructor(
    private readonly table: Table,
    private readonly games: number,
  ) {
    this.counters = createCounters(table);
    this.isCapped = summariseGame(table).endings.map(({ outcome }) => Number(outcome === 'capped'));
    this.blockEnd = unitSize(table);
  }

  /** Takes the next games, and yields the blocks that they complete. */
  *add({ from, to, records: [first, second] }: PairedGames): Generator<ScoreBlock> {
    const { wins, unwon, score } = this.counters;
    const [pointsA, pointsB] = [new Int32Array(this.table.players), new Int32Array(this.table.players)];
    const size = unitSize(this.table);
    for (let at = 0; at < to - from; ) {
      let [winsA, winsB, unwonA, unwonB] = [0, 0, 0, 0];
      scoreUnit(first, at, size, pointsA);
      scoreUnit(second, at, size, pointsB);
      for (const end = at + size; at < end; at++) {
        winsA += Number(first.entrant[at] === 1);
        winsB += Number(second.entrant[at] === 1);
        unwonA += Number(first.entrant[at] === 0);
        unwonB += Number(second.entrant[at] === 0);
        this.noteLength(first, at);
        this.noteLength(second, at);
      }
      wins.add(winsA, winsB, 1);
      unwon.add(unwonA, unwonB, 1);
      score.add(pointsA[0], pointsB[0], 1);
      const end = from + at;
      if (end < this.blockEnd) continue;
      const { capped, longest } = this;
      yield { wins: wins.take(), unwon: unwon.take(), score: score.take(), to: end, capped, longest };
      this.capped = this.longest = 0;
      this.blockEnd = Math.min(this.games, end + size * Math.max(1, Math.floor(end / size / BLOCKS_SO_FAR)));
    }
  }

  private noteLength({ ending, turns }: Records, at: number): void {
    if (this.isCapped[ending[at]]) this.capped++;
    else if (turns[at] > this.longest) this.longest = turns[at];
  }
}
