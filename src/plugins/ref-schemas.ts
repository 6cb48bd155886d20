/** How a table refers to users' files. This loads zod, so a run imports only its types. */
import { z } from 'zod';

export const fileRefSchema = z.object({
  path: z.string(),
  /** Covers the file and all of its `imports`. */
  sha256: z.string(),
  /** Every other file that a module imports or reads, relative to its real folder. snaplab 0.1.0 did not record them. */
  imports: z.array(z.string()).optional(),
  /** snaplab 0.2.0 set this for code that might read files beside it, and then knew the code by its path too. */
  path_matters: z.literal(true).optional(),
});

export const gameFileSchema = fileRefSchema.extend({
  strategies: z
    .object({
      family: z.enum(['snap', 'exploding-snap', 'choices']),
      method: z.string(),
      default: z.string(),
      reflexes: z.string().optional(),
    })
    .nullable(),
  endings: z.array(z.object({ outcome: z.enum(['win', 'draw', 'endless', 'capped']), reason: z.string() })),
  counter: z.string().optional(),
  /** The options that differ from their defaults at this table. */
  changed: z.array(z.string()),
});

export const observerRefSchema = fileRefSchema.extend({
  name: z.string(),
  measures: z.array(z.string()),
  /** For each measure, its declared range or null. It is left out if no measure has one. */
  ranges: z.array(z.tuple([z.number(), z.number()]).nullable()).optional(),
  /** The files that its `uses` named. */
  files: z.record(z.string(), fileRefSchema).optional(),
});
