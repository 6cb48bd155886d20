/** Plays two tables side by side. They share a seed and a size, so unit k of each has the same deal and streams. */
import { findGame } from '../../games/index.js';
import type { BatchResult, Records } from '../../play/batch.js';
import { StrategyError } from '../../play/fault.js';
import type { Lab } from '../../workers/runner.js';
import { type Table, unitSize } from '../../play/table.js';
import type { Duel, Score } from '../../stats/duel.js';

/** A block is this many times smaller than all that came before it, so a stop comes at most 0.4% late. */
const BLOCKS_SO_FAR = 256;

/** A run of units, and how many of its games, at either table, hit the cap. */
export interface Block extends Duel {
  readonly capped: number;
}

/**
 * A table's batches. When a strategy fails, the games before the failure still come out first: a test that stops
 * among them must do so however the batches fell.
 */
async function* recordedBatches(lab: Lab, table: Table, games: number): AsyncGenerator<BatchResult> {
  let done = 0;
  try {
    for await (const batch of lab.batches(table, 0, games, { records: true })) {
      done = batch.to;
      yield batch;
    }
  } catch (error) {
    if (error instanceof StrategyError) {
      const sound = error.fault.index - (error.fault.index % unitSize(table));
      if (sound > done) yield* lab.batches(table, done, sound, { records: true });
    }
    throw error;
  }
}

/** Reads entrant 1's wins from a table, unit by unit. */
class Reader {
  capped = 0;
  private records: Records | null = null;
  private at = 0;
  private readonly size: number;
  private readonly isCapped: number[];
  private readonly batches: AsyncGenerator<BatchResult>;

  constructor(lab: Lab, table: Table, games: number) {
    this.size = unitSize(table);
    this.isCapped = findGame(table.game).endings.map(({ outcome }) => Number(outcome === 'capped'));
    this.batches = recordedBatches(lab, table, games);
  }

  get unitsReady(): number {
    return ((this.records?.entrant.length ?? 0) - this.at) / this.size;
  }

  async refill(): Promise<void> {
    this.records = (await this.batches.next()).value.records;
    this.at = 0;
  }

  nextWins(): number {
    const { entrant, ending } = this.records as Records;
    let wins = 0;
    for (const end = this.at + this.size; this.at < end; this.at++) {
      wins += Number(entrant[this.at] === 1);
      this.capped += this.isCapped[ending[this.at]];
    }
    return wins;
  }

  async close(): Promise<void> {
    await this.batches.return(undefined);
  }
}

/** Counts the units that had each pair of scores. */
export class Scoreboard {
  private readonly counts: Float64Array;

  constructor(private readonly size: number) {
    this.counts = new Float64Array((size + 1) ** 2);
  }

  add(a: number, b: number, units: number): void {
    this.counts[a * (this.size + 1) + b] += units;
  }

  /** What was counted, leaving the board empty. */
  take(): Duel {
    const { size, counts } = this;
    const scores: Score[] = [];
    counts.forEach((units, at) => {
      if (units > 0) scores.push({ a: Math.floor(at / (size + 1)), b: at % (size + 1), units });
    });
    counts.fill(0);
    return { size, scores };
  }
}

/** The first `games` games of both tables, in blocks whose ends depend on nothing but the number of units. */
export async function* pairedBlocks(lab: Lab, a: Table, b: Table, games: number): AsyncGenerator<Block> {
  const size = unitSize(a);
  const [first, second] = [new Reader(lab, a, games), new Reader(lab, b, games)];
  const board = new Scoreboard(size);
  try {
    for (let done = 0; done < games / size; ) {
      const end = Math.min(games / size, done + Math.max(1, Math.floor(done / BLOCKS_SO_FAR)));
      while (done < end) {
        if (first.unitsReady === 0) await first.refill();
        if (second.unitsReady === 0) await second.refill();
        const units = Math.min(end - done, first.unitsReady, second.unitsReady);
        for (let i = 0; i < units; i++) board.add(first.nextWins(), second.nextWins(), 1);
        done += units;
      }
      yield { ...board.take(), capped: first.capped + second.capped };
      first.capped = second.capped = 0;
    }
  } finally {
    await first.close();
    await second.close();
  }
}
