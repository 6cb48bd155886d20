/** What a table holds. This loads zod, so a run imports only its types, which are in table.ts and entrant.ts. */
import { z } from 'zod';
import { LIMITS } from '../base/limits.js';
import { fileRefSchema, gameFileSchema, observerRefSchema } from '../plugins/ref-schemas.js';

const values = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]));

const partSchema = z.object({
  label: z.string(),
  strategy: z.string(),
  /** The version of a built-in's behaviour. */
  version: z.int().min(1).optional(),
  /** The user's file, or null for a built-in. */
  module: fileRefSchema.nullable(),
  /** Every parameter. One that names a file holds only the file's name; `files` has its path. */
  params: values,
  /** The parameters that differ from their defaults. */
  changed: z.array(z.string()),
  files: z.record(z.string(), fileRefSchema),
  /** Those of an entrant hold for it and its partner together. */
  traits: z.object({
    pure: z.boolean(),
    neverCalls: z.boolean(),
    guessesRight: z.boolean().optional(),
    cheats: z.boolean(),
  }),
  /** Whether it may call blind. */
  guesses: z.literal(true).optional(),
  /** Set for the one of two strategies in a seat that races. */
  is_reflexes: z.literal(true).optional(),
});

/** A seat that must both decide and race may take two strategies. `is_named` is false for the game's default. */
export const entrantSchema = partSchema.extend({ partner: partSchema.extend({ is_named: z.boolean() }).optional() });

export const tableSchema = z.object({
  game: z.string(),
  /** Only for a game that is not built in. */
  game_file: gameFileSchema.optional(),
  /** The version of the game's behaviour. */
  game_version: z.int().min(1).optional(),
  players: z.int(),
  rules: values,
  entrants: z.array(entrantSchema),
  seed: z.string(),
  seats: z.enum(['rotate', 'fixed']),
  max_turns: z.int().min(1).max(LIMITS.turns),
  deal: z.string().nullable(),
  /** How many cards of each shuffled pack each entrant is dealt, if not the usual share. */
  handicap: z.array(z.int().min(1)).optional(),
  observer: observerRefSchema.nullable(),
});
