/** Plays the same games at two tables, and sums what differs unit by unit. */
import { findGame } from '../../games/index.js';
import type { BatchResult, Records } from '../../play/batch.js';
import type { Lab } from '../../workers/runner.js';
import { type Table, unitSize } from '../../play/table.js';
import { EMPTY_TALLY, mergeTallies, type Tally } from '../../play/tally.js';
import { PairedMeans, type PairedShares } from '../../stats/paired.js';

/** The games are cut into this many blocks, at places that depend on nothing but their number. */
const BLOCKS = 100;
const OUTCOMES = ['win', 'draw', 'endless', 'capped'];
/** The change in endless games if every capped one was endless before, and if every capped one is endless after. */
const BOUNDS = ['endless-at-least', 'endless-at-most'];
const [ENDLESS, CAPPED, AT_LEAST, AT_MOST] = [2, 3, 4, 5];

/** One table's batches, read a unit at a time. */
class Side {
  tally = EMPTY_TALLY;
  records = {} as Records;
  /** The next game's place in `records`, and how many games are left there. */
  at = 0;
  left = 0;
  /** Of the unit just read: its finished games, and their lengths added up. */
  finished = 0;
  turns = 0;
  counter = 0;

  constructor(readonly batches: AsyncGenerator<BatchResult>) {}

  /** Fetches a batch if none is in hand. False once they are used up. */
  async fill(): Promise<boolean> {
    if (this.left > 0) return true;
    const { done, value } = await this.batches.next();
    if (done) return false;
    this.tally = mergeTallies(this.tally, value.tally);
    [this.records, this.at, this.left] = [value.records as Records, 0, value.to - value.from];
    return true;
  }
}

/** What a range of games came to at both tables. */
export class Block {
  before: Tally = EMPTY_TALLY;
  after: Tally = EMPTY_TALLY;
  readonly turns = new PairedMeans();
  readonly counter = new PairedMeans();
  /** The games whose ending, winner or length differs. */
  changed = 0;
  firstChanged: number | null = null;
  private readonly keys: string[];
  private readonly outcomes: number[];
  private readonly unit: number;
  /** For each key: its count after less its count before in the present unit, and the sums of that and its square. */
  private readonly inUnit: Int32Array;
  private readonly sums: Float64Array;
  private readonly squares: Float64Array;

  constructor(private readonly table: Table) {
    const numbered = (kind: string): string[] => table.entrants.map((_, i) => `${kind}:${i + 1}`);
    this.keys = [...OUTCOMES.map((name) => `outcome:${name}`), ...BOUNDS, ...numbered('seat'), ...numbered('entrant')];
    this.outcomes = findGame(table.game).endings.map(({ outcome }) => OUTCOMES.indexOf(outcome));
    this.unit = unitSize(table);
    this.inUnit = new Int32Array(this.keys.length);
    this.sums = new Float64Array(this.keys.length);
    this.squares = new Float64Array(this.keys.length);
  }

  /** `key` is one of a tally's, or one of `BOUNDS`. */
  shares(key: string): PairedShares {
    const at = this.keys.indexOf(key);
    return { units: this.before.units, sum: this.sums[at] / this.unit, squares: this.squares[at] / this.unit ** 2 };
  }

  /** Adds a later block. */
  add(other: Block): void {
    this.before = mergeTallies(this.before, other.before);
    this.after = mergeTallies(this.after, other.after);
    this.turns.add(other.turns);
    this.counter.add(other.counter);
    this.changed += other.changed;
    this.firstChanged ??= other.firstChanged;
    for (const key of this.keys.keys()) {
      this.sums[key] += other.sums[key];
      this.squares[key] += other.squares[key];
    }
  }

  /** Reads the unit that begins with game `index` from both sides. */
  addUnit(before: Side, after: Side, index: number): void {
    this.noteChanges(before, after, index);
    this.read(before, -1);
    this.read(after, 1);
    this.turns.addUnit(before.turns, before.finished, after.turns, after.finished);
    this.counter.addUnit(before.counter, before.finished, after.counter, after.finished);
    for (let key = 0; key < this.inUnit.length; key++) {
      this.sums[key] += this.inUnit[key];
      this.squares[key] += this.inUnit[key] ** 2;
      this.inUnit[key] = 0;
    }
  }

  private noteChanges({ records: a, at: i }: Side, { records: b, at: j }: Side, index: number): void {
    for (let k = 0; k < this.unit; k++) {
      const isSame = a.ending[i + k] === b.ending[j + k] && a.seat[i + k] === b.seat[j + k];
      if (isSame && a.turns[i + k] === b.turns[j + k]) continue;
      this.changed++;
      this.firstChanged ??= index + k;
    }
  }

  private read(side: Side, sign: number): void {
    const { inUnit, unit } = this;
    const { ending, seat, entrant, turns, counter } = side.records;
    side.finished = side.turns = side.counter = 0;
    for (let i = side.at; i < side.at + unit; i++) {
      const outcome = this.outcomes[ending[i]];
      inUnit[outcome] += sign;
      if (outcome === ENDLESS || (outcome === CAPPED && sign < 0)) inUnit[AT_LEAST] += sign;
      if (outcome === ENDLESS || (outcome === CAPPED && sign > 0)) inUnit[AT_MOST] += sign;
      if (outcome >= ENDLESS) continue;
      side.finished++;
      side.turns += turns[i];
      side.counter += counter[i];
      if (seat[i] === 0) continue;
      inUnit[AT_MOST + seat[i]] += sign;
      inUnit[AT_MOST + this.table.players + entrant[i]] += sign;
    }
    side.at += unit;
    side.left -= unit;
  }
}

async function playBlock(lab: Lab, tables: readonly [Table, Table], from: number, to: number): Promise<Block> {
  const block = new Block(tables[0]);
  const unit = unitSize(tables[0]);
  const [before, after] = tables.map((table) => new Side(lab.batches(table, from, to, { records: true })));
  try {
    for (let index = from; (await before.fill()) && (await after.fill()); ) {
      for (; before.left > 0 && after.left > 0; index += unit) block.addUnit(before, after, index);
    }
  } finally {
    for (const { batches } of [before, after]) await batches.return(undefined);
  }
  [block.before, block.after] = [before.tally, after.tally];
  return block;
}

/** The blocks in order. The two tables must be of one game, size and seating. */
export function playPairs(lab: Lab, tables: readonly [before: Table, after: Table], games: number): Promise<Block[]> {
  const unit = unitSize(tables[0]);
  const count = Math.min(BLOCKS, games / unit);
  const start = (block: number): number => Math.floor((block * (games / unit)) / count) * unit;
  lab.plan(2 * games);
  const blocks = Array.from({ length: count }, (_, block) => block);
  return lab.map(blocks, (block) => playBlock(lab, tables, start(block), start(block + 1)));
}
