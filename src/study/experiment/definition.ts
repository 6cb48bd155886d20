/** An experiment with everything resolved. It is plain data, stored as it is in run.json. */
import type { Value } from '../../base/options.js';
import type { Entrant } from '../../play/entrant.js';
import type { Table } from '../../play/table.js';

export interface Axis {
  /** Its column in results.csv. */
  readonly name: string;
  /** Its key in the experiment file. */
  readonly key: string;
  /** In the file's order. */
  readonly values: readonly Value[];
}

/** Play until both ends of the measure's interval are this close to its estimate. */
export interface Precision {
  readonly measure: string;
  readonly within: number;
  /** Whether `within` is a share of the estimate. */
  readonly relative: boolean;
}

/** A table without its entrants. */
export type CellSetup = Omit<Table, 'entrants'>;

export interface CellDefinition {
  /** Its value on each axis. */
  readonly values: readonly Value[];
  /** Indices into the definition's `setups` and `entrants`, which cells share. */
  readonly setup: number;
  readonly entrants: readonly number[];
  /** The games to play; with a precision, the most to play. */
  readonly games: number;
  readonly precision?: Precision;
  /** The settings that mean nothing at this table, such as a rule of another game. */
  readonly not_applied?: readonly string[];
}

export interface ExperimentDefinition {
  readonly title: string;
  readonly description: string;
  readonly scale: number;
  readonly axes: readonly Axis[];
  readonly setups: readonly CellSetup[];
  readonly entrants: readonly Entrant[];
  readonly cells: readonly CellDefinition[];
}

export function cellTable(definition: ExperimentDefinition, cell: CellDefinition): Table {
  const { game, players, rules, ...rest } = definition.setups[cell.setup];
  return { game, players, rules, entrants: cell.entrants.map((i) => definition.entrants[i]), ...rest };
}

/** A cell's value on each axis, by column. */
export function valuesOf({ axes }: ExperimentDefinition, cell: CellDefinition): Record<string, Value> {
  return Object.fromEntries(axes.map(({ name }, i) => [name, cell.values[i]]));
}

/** "game=snap, players=2" */
export function describeValues(values: Readonly<Record<string, Value>>): string {
  return Object.entries(values)
    .map(([name, value]) => `${name}=${value}`)
    .join(', ');
}

/** "cell 3 (game=snap, players=2)" */
export function describeCell(cell: number, values: Readonly<Record<string, Value>>): string {
  return Object.keys(values).length === 0 ? `cell ${cell}` : `cell ${cell} (${describeValues(values)})`;
}

/** Keeps one copy of each distinct item. */
export class Pool<Item> {
  readonly items: Item[] = [];
  private readonly places = new Map<string, number>();

  indexOf(item: Item): number {
    const key = JSON.stringify(item);
    const place = this.places.get(key) ?? this.items.push(item) - 1;
    this.places.set(key, place);
    return place;
  }
}
