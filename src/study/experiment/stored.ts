/** Reads an experiment's definition back from a run.json. It loads zod, so import it only where that is needed. */
import { z } from 'zod';
import { InputError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { checkShape } from '../../base/stored.js';
import { unitSize } from '../../play/table.js';
import { checkTable } from '../../store/stored-table.js';
import { cellTable, type ExperimentDefinition } from './definition.js';

export const valueSchema = z.union([z.string(), z.number(), z.boolean()]);
const index = z.int().min(0);
/** `checkTable` checks these, once they are put together. */
const parts = z.array(z.record(z.string(), z.unknown()));

const schema = z.object({
  title: z.string(),
  description: z.string(),
  scale: z.number().positive(),
  axes: z.array(z.object({ name: z.string(), key: z.string(), values: z.array(valueSchema) })),
  setups: parts,
  entrants: parts,
  cells: z
    .array(
      z.object({
        values: z.array(valueSchema),
        setup: index,
        entrants: z.array(index),
        games: z
          .int()
          .min(1)
          .max(2 * LIMITS.games),
        precision: z.object({ measure: z.string(), within: z.number().positive(), relative: z.boolean() }).optional(),
        not_applied: z.array(z.string()).optional(),
      }),
    )
    .min(1)
    .max(LIMITS.cells),
});

/** The definition within stored data, such as a manifest. Other fields are ignored. `where` names it in errors. */
export function checkDefinition(data: unknown, where: string): ExperimentDefinition {
  const definition = checkShape(schema, data, where) as unknown as ExperimentDefinition;
  definition.cells.forEach((cell, i) => {
    const fits = cell.setup < definition.setups.length && cell.values.length === definition.axes.length;
    if (!fits || cell.games % unitSize(checkTable(cellTable(definition, cell), where)) !== 0) {
      throw new InputError(`${where} is damaged at cell ${i + 1}; restore it or make it again`);
    }
  });
  return definition;
}
