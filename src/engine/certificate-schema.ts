/** What a certificate holds. This loads zod, so a run imports only its types, which are in certificate.ts. */
import { z } from 'zod';
import type { Position, Step } from '../rules/record.js';

const turn = z.int();
const step: z.ZodType<Step> = z.union([
  z.strictObject({ turn, race: z.array(z.number().nullable()), winner: z.int().nullable() }),
  z.strictObject({ turn, wrong: z.int() }),
  z.strictObject({ turn, shuffle: z.array(z.string()) }),
  z.strictObject({ turn, pick: z.string() }),
  z.strictObject({ turn, move: z.string() }),
]);
/** Its fields are for the game to read. */
const position: z.ZodType<Position> = z.record(z.string(), z.any());

const assumptions = z.object({
  seat: z.int(),
  strategy: z.string(),
  /** Only for a user's module that has the name of a built-in. */
  module: z.boolean().optional(),
  pure: z.boolean(),
  never_calls: z.boolean(),
  /** From the trap on, it makes no wrong call that costs anything. */
  never_calls_wrongly: z.boolean(),
  /** It may call blind. With `only-blind`, it makes no other wrong call from the trap on. */
  guesses: z.enum(['yes', 'only-blind']).optional(),
});

export const certificateSchema = z.object({
  format: z.string(),
  format_version: z.int(),
  game: z.string(),
  /** The game's index in its run. A label, not a claim. */
  index: z.int().min(0),
  players: z.int(),
  /** Every rule option, resolved. */
  rules: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
  /** Whether the deal is a shuffle of the pack that the rules describe, or was given with `--deal`. */
  deal_source: z.enum(['shuffled', 'given']),
  deal: z.string(),
  /** Only under a handicap: how many of the shuffled cards each seat was dealt. It is checked as a claim. */
  shares: z.custom<readonly number[]>().optional(),
  assumptions: z.array(assumptions),
  /** The kind of proof. */
  reason: z.string(),
  /** The turns played before `position`. */
  turns_in: z.int(),
  /** The steps of those turns. */
  way_in: z.array(step),
  /** For a loop, the first position that lies on it; otherwise the position in which the proof holds. */
  position,
  /** The shortest lap, as a decimal string past 2^53; null when the proof needs no loop. */
  loop_turns: z.union([z.number().refine(Number.isInteger), z.string(), z.null()]),
  /** The steps of one lap of a cycle, their turns counted on from `turns_in`. */
  lap: z.array(step),
  /** Only in a proof by closed class. */
  closed_class: z.array(z.strictObject({ position, branches: z.array(z.array(step)) })).optional(),
});
