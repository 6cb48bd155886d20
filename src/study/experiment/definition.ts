/** The cells of an experiment's definition. */
import type { Value } from '../../base/options.js';
import type { Table } from '../../play/table.js';
import type { CellDefinition, ExperimentDefinition } from './stored.js';

export type { CellDefinition, ExperimentDefinition };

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
