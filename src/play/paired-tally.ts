/** What the same games come to at two tables of one size and seating, unit by unit. `compare` and `diff` both count with it. */
import type { Records } from '../engine/records.js';
import { summariseGame } from '../plugins/load-game.js';
import { type PairedScores, ScoreCounter } from '../stats/paired-scores.js';
import { pointsPerGame } from './score.js';
import { type Table, unitSize } from './table.js';
import { UnitCounter } from './unit-counter.js';

export type Pair<Item> = readonly [Item, Item];

export interface PairedTallyPlan {
  readonly tables: Pair<Table>;
  /** By name: the key of a `UnitCounter` to follow, or a key for each table. */
  readonly quantities: Readonly<Record<string, string | Pair<string>>>;
  /** Keep only by how much either table leads in a unit. That takes far less room, and is all that a change needs. */
  readonly leadsOnly?: boolean;
}

export class PairedTally {
  protected readonly units: readonly UnitCounter[];
  private readonly quantities: { name: string; places: readonly number[]; pairs: ScoreCounter }[];

  constructor(readonly plan: PairedTallyPlan) {
    const [table] = plan.tables;
    this.units = plan.tables.map((one) => new UnitCounter(summariseGame(one).endings, one.players, unitSize(one)));
    this.quantities = Object.entries(plan.quantities).map(([name, key]) => {
      const keys = typeof key === 'string' ? [key, key] : key;
      return {
        name,
        places: this.units.map((unit, side) => unit.keys.indexOf(keys[side])),
        pairs: new ScoreCounter(unitSize(table), keys[0].startsWith('score:') ? pointsPerGame(table.players) : 1),
      };
    });
  }

  /** How many units had each pair of counts of a quantity. */
  of(name: string): PairedScores {
    const [{ pairs }] = this.quantities.filter((quantity) => quantity.name === name);
    return pairs.read();
  }

  /** Adds the whole units at entries `from` to `to` of both tables' records. */
  addGames(records: Pair<Records>, from: number, to: number): void {
    const [first, second] = this.units;
    for (let start = from; start < to; start += first.size) {
      const countsA = first.read(records[0], start);
      const countsB = second.read(records[1], start);
      for (const { places, pairs } of this.quantities) {
        const a = countsA[places[0]];
        const b = countsB[places[1]];
        const shared = this.plan.leadsOnly ? Math.min(a, b) : 0;
        pairs.add(a - shared, b - shared, 1);
      }
    }
  }

  /** Adds a tally of the same plan. */
  add(other: PairedTally): void {
    for (const [i, { pairs }] of other.quantities.entries()) {
      for (const { a, b, units } of pairs.read().scores) this.quantities[i].pairs.add(a, b, units);
    }
  }

  clear(): void {
    for (const { pairs } of this.quantities) pairs.clear();
  }
}
