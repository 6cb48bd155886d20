/** Plays the same games at two tables, and sums what differs unit by unit. */

import type { Records } from '../../engine/records.js';
import type { BatchResult } from '../../play/batch.js';
import { pointsPerGame, scoreUnit } from '../../play/score.js';
import { type Table, unitSize } from '../../play/table.js';
import { EMPTY_TALLY, mergeTallies, type Tally } from '../../play/tally.js';
import { gameFlag, summariseGame } from '../../plugins/load-game.js';
import type { Estimate } from '../../stats/intervals.js';
import { PairedMeans } from '../../stats/paired.js';
import { estimateDifference } from '../../stats/paired-scores.js';
import type { Runner } from '../../workers/runner.js';
import { type PairedGames, playPaired } from '../paired-games.js';

/** The games are cut into this many blocks, at places that depend on nothing but their number. */
const BLOCKS = 100;
const OUTCOMES = ['win', 'draw', 'endless', 'capped'];
/** The change in endless games if every capped one was endless before, and if every capped one is endless after. */
const BOUNDS = ['endless-at-least', 'endless-at-most'];
const [ENDLESS, CAPPED, AT_LEAST, AT_MOST] = [2, 3, 4, 5];

/** What a range of games came to at both tables. */
export class DiffBlock {
  before: Tally = EMPTY_TALLY;
  after: Tally = EMPTY_TALLY;
  readonly turns = new PairedMeans();
  readonly counter = new PairedMeans();
  /** The games whose ending, winner or length differs. */
  changed = 0;
  firstChanged: number | null = null;
  private readonly keys: string[];
  /** For each table: the outcome of each of its endings. */
  private readonly outcomes: number[][];
  /** Two games name their endings and proofs as they like, so only their outcomes can be compared. */
  private readonly comparesReasons: boolean;
  private readonly table: Table;
  private readonly unit: number;
  /** For each key: its count after less its count before, in the present unit. */
  private readonly inUnit: Int32Array;
  /** For each key in turn: how many units had each such difference, from -`unit` to `unit`. */
  private readonly differences: Float64Array;
  /** For each entrant: how many units had each change in its points, other than none. */
  private readonly scoreChanges: Map<number, number>[];

  constructor(tables: readonly [before: Table, after: Table]) {
    const [table] = tables;
    this.table = table;
    this.comparesReasons = gameFlag(table) === gameFlag(tables[1]);
    const numbered = (kind: string): string[] => table.entrants.map((_, i) => `${kind}:${i + 1}`);
    this.keys = [...OUTCOMES.map((name) => `outcome:${name}`), ...BOUNDS, ...numbered('seat'), ...numbered('entrant')];
    this.outcomes = tables.map((one) => summariseGame(one).endings.map(({ outcome }) => OUTCOMES.indexOf(outcome)));
    this.unit = unitSize(table);
    this.inUnit = new Int32Array(this.keys.length);
    this.differences = new Float64Array(this.keys.length * (2 * this.unit + 1));
    this.scoreChanges = table.entrants.map(() => new Map());
  }

  /** The change in the share of games that `key` counts. It is one of a tally's keys, or one of `BOUNDS`. */
  rateChange(key: string): Estimate {
    const { unit } = this;
    const start = this.keys.indexOf(key) * (2 * unit + 1);
    const counts = this.differences.subarray(start, start + 2 * unit + 1);
    return this.estimateChange(
      Array.from(counts, (units, i) => [i - unit, units]),
      1,
    );
  }

  /** The change in the score of an entrant, counted from 1. */
  scoreChange(entrant: number): Estimate {
    const changes = [...this.scoreChanges[entrant - 1]].sort(([a], [b]) => a - b);
    const unchanged = changes.reduce((rest, [, units]) => rest - units, this.before.units);
    return this.estimateChange([[0, unchanged], ...changes], pointsPerGame(this.table.players));
  }

  /** Adds a later block. */
  add(other: DiffBlock): void {
    this.before = mergeTallies(this.before, other.before);
    this.after = mergeTallies(this.after, other.after);
    this.turns.add(other.turns);
    this.counter.add(other.counter);
    this.changed += other.changed;
    this.firstChanged ??= other.firstChanged;
    for (const [i, units] of other.differences.entries()) this.differences[i] += units;
    for (const [entrant, changes] of other.scoreChanges.entries()) {
      for (const [change, units] of changes) this.countScoreChange(entrant, change, units);
    }
  }

  addGames({ from, to, records: [before, after] }: PairedGames): void {
    const { unit, inUnit, differences, outcomes, comparesReasons } = this;
    for (let i = 0; i < to - from; i++) {
      const [was, now] = [before.ending[i], after.ending[i]];
      const endsAlike = comparesReasons ? was === now : outcomes[0][was] === outcomes[1][now];
      const sharesAlike =
        before.seat[i] === after.seat[i] && (after.seat[i] !== 0 || before.seatsOut[i] === after.seatsOut[i]);
      if (endsAlike && sharesAlike && before.turns[i] === after.turns[i]) continue;
      this.changed++;
      this.firstChanged ??= from + i;
    }
    const [pointsBefore, pointsAfter] = [new Int32Array(this.table.players), new Int32Array(this.table.players)];
    for (let start = 0; start < to - from; start += unit) {
      scoreUnit(before, start, unit, pointsBefore);
      scoreUnit(after, start, unit, pointsAfter);
      for (let entrant = 0; entrant < pointsAfter.length; entrant++) {
        const change = pointsAfter[entrant] - pointsBefore[entrant];
        if (change !== 0) this.countScoreChange(entrant, change, 1);
      }
      const [was, now] = [this.readUnit(before, start, -1), this.readUnit(after, start, 1)];
      this.turns.addUnit(was.turns, was.finished, now.turns, now.finished);
      this.counter.addUnit(was.counter, was.finished, now.counter, now.finished);
      for (let key = 0; key < inUnit.length; key++) {
        differences[key * (2 * unit + 1) + unit + inUnit[key]]++;
        inUnit[key] = 0;
      }
    }
  }

  private countScoreChange(entrant: number, change: number, units: number): void {
    const changes = this.scoreChanges[entrant];
    changes.set(change, (changes.get(change) ?? 0) + units);
  }

  private estimateChange(
    changes: readonly (readonly [points: number, units: number])[],
    pointsPerWin: number,
  ): Estimate {
    const scores = changes
      .filter(([, units]) => units > 0)
      .map(([change, units]) => ({ a: Math.max(0, change), b: Math.max(0, -change), units }));
    return estimateDifference({ size: this.unit * pointsPerWin, pointsPerWin, scores });
  }

  /** Counts a unit into `inUnit`, and returns the sums over its finished games. */
  private readUnit(records: Records, start: number, sign: number): Record<'finished' | 'turns' | 'counter', number> {
    const { inUnit, unit } = this;
    const { ending, seat, entrant, turns, counter } = records;
    const outcomes = this.outcomes[sign < 0 ? 0 : 1];
    const sums = { finished: 0, turns: 0, counter: 0 };
    for (let i = start; i < start + unit; i++) {
      const outcome = outcomes[ending[i]];
      inUnit[outcome] += sign;
      if (outcome === ENDLESS || (outcome === CAPPED && sign < 0)) inUnit[AT_LEAST] += sign;
      if (outcome === ENDLESS || (outcome === CAPPED && sign > 0)) inUnit[AT_MOST] += sign;
      if (outcome >= ENDLESS) continue;
      sums.finished++;
      sums.turns += turns[i];
      sums.counter += counter[i];
      if (seat[i] === 0) continue;
      inUnit[AT_MOST + seat[i]] += sign;
      inUnit[AT_MOST + this.table.players + entrant[i]] += sign;
    }
    return sums;
  }
}

async function playBlock(
  runner: Runner,
  tables: readonly [Table, Table],
  from: number,
  to: number,
): Promise<DiffBlock> {
  const block = new DiffBlock(tables);
  const addTally = ({ tally }: BatchResult, side: number): void => {
    const name = side === 0 ? 'before' : 'after';
    block[name] = mergeTallies(block[name], tally);
  };
  for await (const games of playPaired(runner, tables, from, to, addTally)) block.addGames(games);
  return block;
}

/** The blocks in order. The two tables must be of one size and seating. */
export function playPairs(
  runner: Runner,
  tables: readonly [before: Table, after: Table],
  games: number,
): Promise<DiffBlock[]> {
  const unit = unitSize(tables[0]);
  const count = Math.min(BLOCKS, games / unit);
  const start = (block: number): number => Math.floor((block * (games / unit)) / count) * unit;
  runner.plan(2 * games);
  const blocks = Array.from({ length: count }, (_, block) => block);
  return runner.map(blocks, (block) => playBlock(runner, tables, start(block), start(block + 1)));
}
