/** Counts how entrant 1 fares at two tables, deal by deal. */

import { type Table, unitSize } from '../../play/table.js';
import { summariseGame } from '../../plugins/load-game.js';
import { type PairedScores, ScoreCounter } from '../../stats/paired-scores.js';
import type { PairedGames } from '../paired-games.js';

/** A block is this many times smaller than all that came before it, so a stop comes at most 0.4% late. */
const BLOCKS_SO_FAR = 256;

/**
 * What is counted for each side: its wins, the games that nobody won, and its score. In the score, a game that nobody
 * won is shared equally among the seats, so a player gains nothing just by making such games rarer.
 */
export const QUANTITIES = ['wins', 'unwon', 'score'] as const;
export type ByQuantity<Value> = Readonly<Record<(typeof QUANTITIES)[number], Value>>;

/** To keep scores whole, a win counts one point for each seat, and an unwon game one point. */
export function createCounters(table: Table): ByQuantity<ScoreCounter> {
  const size = unitSize(table);
  return { wins: new ScoreCounter(size), unwon: new ScoreCounter(size), score: new ScoreCounter(size, table.players) };
}

/** A run of units that ends before game `to`, and how many of its games, at either table, hit the cap. */
export interface ScoreBlock extends ByQuantity<PairedScores> {
  readonly to: number;
  readonly capped: number;
}

/** Cuts the first `games` pairs of games into blocks whose ends depend on nothing but the number of units. */
export class BlockCutter {
  private readonly counters: ByQuantity<ScoreCounter>;
  private readonly isCapped: readonly number[];
  private capped = 0;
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
    const { players } = this.table;
    const size = unitSize(this.table);
    for (let at = 0; at < to - from; ) {
      let [winsA, winsB, unwonA, unwonB] = [0, 0, 0, 0];
      for (const end = at + size; at < end; at++) {
        winsA += Number(first.entrant[at] === 1);
        winsB += Number(second.entrant[at] === 1);
        unwonA += Number(first.entrant[at] === 0);
        unwonB += Number(second.entrant[at] === 0);
        this.capped += this.isCapped[first.ending[at]] + this.isCapped[second.ending[at]];
      }
      wins.add(winsA, winsB, 1);
      unwon.add(unwonA, unwonB, 1);
      score.add(players * winsA + unwonA, players * winsB + unwonB, 1);
      const end = from + at;
      if (end < this.blockEnd) continue;
      yield { wins: wins.take(), unwon: unwon.take(), score: score.take(), to: end, capped: this.capped };
      this.capped = 0;
      this.blockEnd = Math.min(this.games, end + size * Math.max(1, Math.floor(end / size / BLOCKS_SO_FAR)));
    }
  }
}
