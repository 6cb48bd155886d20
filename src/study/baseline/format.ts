/** A baseline file: an experiment's own text, and what its cells came to. */
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { LIMITS } from '../../base/limits.js';
import { type Format, readStored } from '../../base/stored.js';

export const BASELINE_FORMAT: Format = { format: 'snaplab-baseline', format_version: 1 };

const values = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]));
const games = z
  .int()
  .min(1)
  .max(2 * LIMITS.games);

const cellSchema = z.object({
  /** Its value on each axis. */
  values,
  /** The table as it resolved, so that a check can say what is different now. */
  settings: values,
  games,
  /** The estimates, for people and their diff tools. */
  measures: z.record(z.string(), z.number().nullable()),
  /** For the statistical check: each measure's `Moments` as six numbers, and "longest length:games" for each bin. */
  sums: z.record(z.string(), z.string().regex(/^(\d+ ){3}-?\d+ \d+ -?\d+$/)),
  lengths: z.string().regex(/^(\d+:\d+( |$))*$/),
  /** For the exact check: the first games one by one, as `GameCodec` writes them and as hashes of an observer's values. */
  endings: z.array(z.string()),
  logged_games: games,
  log: z.base64(),
  observed: z.base64(),
  /** A hash of the logged games, and then one of each `range_games` that follow. */
  range_games: games,
  hashes: z.array(z.string()).min(1),
});

const schema = z.object({
  format: z.string(),
  format_version: z.int(),
  snaplab_version: z.string(),
  generator: z.record(z.string(), z.unknown()),
  /** The experiment is resolved afresh by each check, so that a changed default or module shows as a change. */
  experiment: z.object({
    lines: z.array(z.string()),
    /** Where its relative paths start, from the baseline file's folder. */
    folder: z.string(),
    scale: z.number().positive(),
  }),
  cells: z.array(cellSchema).min(1).max(LIMITS.cells),
});

export type BaselineCell = z.infer<typeof cellSchema>;
export type Baseline = z.infer<typeof schema>;

export function readBaseline(path: string): Baseline {
  return readStored(path, 'baseline', BASELINE_FORMAT, schema);
}

/** Whether a user has added fields to it. */
export function isEdited(baseline: Baseline): boolean {
  return !isDeepStrictEqual(baseline, schema.parse(baseline));
}
