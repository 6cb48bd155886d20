/** Plays the same games at two tables, and sums what differs unit by unit. */

import type { Records } from '../../engine/records.js';
import type { BatchResult } from '../../play/batch.js';
import { type Pair, PairedTally } from '../../play/paired-tally.js';
import { scorersOf } from '../../play/score.js';
import { type Table, unitSize } from '../../play/table.js';
import { EMPTY_TALLY, mergeTallies, type Tally } from '../../play/tally.js';
import { gameFlag, summariseGame } from '../../plugins/load-game.js';
import type { Estimate } from '../../stats/intervals.js';
import { PairedMeans } from '../../stats/paired-changes.js';
import { estimateDifference } from '../../stats/paired-scores.js';
import type { Runner } from '../../workers/runner.js';
import { type PairedGames, playPaired } from '../paired-games.js';

/** The games are cut into this many blocks, at places that depend on nothing but their number. */
const BLOCKS = 100;

function listQuantities({ entrants }: Table): Record<string, string | Pair<string>> {
  const keys = [
    ...['win', 'draw', 'endless', 'capped'].map((outcome) => `outcome:${outcome}`),
    ...['seat', 'entrant', 'score'].flatMap((kind) => entrants.map((_, i) => `${kind}:${i + 1}`)),
  ];
  return {
    ...Object.fromEntries(keys.map((key) => [key, key])),
    // The change in endless games if every capped one was endless before, and if every capped one is endless after.
    'endless-at-least': ['unfinished', 'outcome:endless'],
    'endless-at-most': ['outcome:endless', 'unfinished'],
  };
}

/** What a range of games came to at both tables. */
export class DiffBlock extends PairedTally {
  before: Tally = EMPTY_TALLY;
  after: Tally = EMPTY_TALLY;
  /** Over finished games: the lengths, and the game's second measure of length. */
  readonly turns = new PairedMeans();
  readonly counter = new PairedMeans();
  /** The games whose ending, winner or length differs. */
  changed = 0;
  firstChanged: number | null = null;

  constructor(tables: Pair<Table>) {
    super({ tables, quantities: listQuantities(tables[0]), leadsOnly: true });
  }

  /** The change in a quantity, for each game. */
  change(quantity: string): Estimate {
    const sample = this.of(quantity);
    const scores = sample.scores.map(({ a, b, units }) => ({ a: b, b: a, units }));
    return estimateDifference({ ...sample, scores: scores.sort((one, other) => one.a - one.b - other.a + other.b) });
  }

  /** Adds a later block. */
  override add(other: DiffBlock): void {
    super.add(other);
    this.before = mergeTallies(this.before, other.before);
    this.after = mergeTallies(this.after, other.after);
    this.turns.add(other.turns);
    this.counter.add(other.counter);
    this.changed += other.changed;
    this.firstChanged ??= other.firstChanged;
  }

  addPlayed(games: PairedGames): void {
    const { records, from, to } = games;
    this.addGames(records, 0, to - from);
    this.countChanged(games);
    for (let start = 0; start < to - from; start += this.units[0].size) {
      const was = this.sumLengths(0, records[0], start);
      const now = this.sumLengths(1, records[1], start);
      this.turns.addUnit(was.turns, was.finished, now.turns, now.finished);
      this.counter.addUnit(was.counter, was.finished, now.counter, now.finished);
    }
  }

  private sumLengths(side: number, records: Records, start: number): Record<'finished' | 'turns' | 'counter', number> {
    const unit = this.units[side];
    const sums = { finished: 0, turns: 0, counter: 0 };
    for (let at = start; at < start + unit.size; at++) {
      if (!unit.isFinished(records.ending[at])) continue;
      sums.finished++;
      sums.turns += records.turns[at];
      sums.counter += records.counter[at];
    }
    return sums;
  }

  private countChanged({ from, to, records: [before, after] }: PairedGames): void {
    const { tables } = this.plan;
    const { players } = tables[0];
    // Two games name their endings and proofs as they like, so only their outcomes can be compared.
    const isOneGame = gameFlag(tables[0]) === gameFlag(tables[1]);
    const [was, now] = tables.map((one) =>
      summariseGame(one).endings.map(({ outcome }, i) => (isOneGame ? i : outcome)),
    );
    for (let i = 0; i < to - from; i++) {
      const endsAlike = was[before.ending[i]] === now[after.ending[i]] && before.turns[i] === after.turns[i];
      if (endsAlike && scorersOf(before, i, players) === scorersOf(after, i, players)) continue;
      this.changed++;
      this.firstChanged ??= from + i;
    }
  }
}

async function playBlock(runner: Runner, tables: Pair<Table>, from: number, to: number): Promise<DiffBlock> {
  const block = new DiffBlock(tables);
  const addTally = ({ tally }: BatchResult, side: number): void => {
    const name = side === 0 ? 'before' : 'after';
    block[name] = mergeTallies(block[name], tally);
  };
  for await (const games of playPaired(runner, tables, from, to, addTally)) block.addPlayed(games);
  return block;
}

/** The blocks in order. The tables before and after must be of one size and seating. */
export function playPairs(runner: Runner, tables: Pair<Table>, games: number): Promise<DiffBlock[]> {
  const unit = unitSize(tables[0]);
  const count = Math.min(BLOCKS, games / unit);
  const start = (block: number): number => Math.floor((block * (games / unit)) / count) * unit;
  runner.plan(2 * games);
  const blocks = Array.from({ length: count }, (_, block) => block);
  return runner.map(blocks, (block) => playBlock(runner, tables, start(block), start(block + 1)));
}
