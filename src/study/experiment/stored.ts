/** An experiment with everything resolved, as run.json stores it. This loads zod, so a run imports only its types. */
import { z } from 'zod';
import { isRecord } from '../../base/arguments.js';
import { InputError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { checkShape } from '../../base/stored.js';
import type { Entrant } from '../../play/entrant.js';
import { type Table, unitSize } from '../../play/table.js';
import { checkTable } from '../../store/stored-table.js';

export const valueSchema = z.union([z.string(), z.number(), z.boolean()]);
const index = z.int().min(0);

const cellSchema = z.object({
  /** Its value on each axis. */
  values: z.array(valueSchema),
  /** Indices into the definition's `setups` and `entrants`, which cells share. */
  setup: index,
  entrants: z.array(index),
  /** The games to play; with a precision, the most to play. */
  games: index.min(1).max(2 * LIMITS.games),
  /** Play until both ends of the measure's interval are `within` of its estimate, or within that share of it. */
  precision: z.object({ measure: z.string(), within: z.number().positive(), relative: z.boolean() }).optional(),
  /** The settings that mean nothing at this table, such as a rule of another game. */
  not_applied: z.array(z.string()).optional(),
});

const schema = z.object({
  title: z.string(),
  description: z.string(),
  scale: z.number().positive(),
  /** `name` is the column in results.csv, and `key` the key in the experiment file. */
  axes: z.array(z.object({ name: z.string(), key: z.string(), values: z.array(valueSchema) })),
  /** The tables without their entrants. `checkTable` checks both, once they are put together. */
  setups: z.array(z.custom<Omit<Table, 'entrants'>>(isRecord)),
  entrants: z.array(z.custom<Entrant>(isRecord)),
  cells: z.array(cellSchema).min(1).max(LIMITS.cells),
});

export interface ExperimentDefinition extends Readonly<z.infer<typeof schema>> {}
export type CellDefinition = z.infer<typeof cellSchema>;
export type Precision = NonNullable<CellDefinition['precision']>;

/** The definition within stored data, such as a manifest. Other fields are ignored. `where` names it in errors. */
export function checkDefinition(data: unknown, where: string): ExperimentDefinition {
  const definition = checkShape(schema, data, where);
  const { axes, setups, entrants, cells } = definition;
  for (const [i, cell] of cells.entries()) {
    const table = { ...setups[cell.setup], entrants: cell.entrants.map((at) => entrants[at]) };
    const fits = cell.setup < setups.length && cell.values.length === axes.length;
    if (!fits || cell.games % unitSize(checkTable(table, where)) !== 0) {
      throw new InputError(`${where} is damaged at cell ${i + 1}; restore it or make it again`);
    }
  }
  return definition;
}
