/** Reads a table back from a file or a queue. It loads zod, so import it only where that is needed. */

import { z } from 'zod';
import { InputError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { checkShape } from '../base/stored.js';
import { findGame } from '../games/index.js';
import { resolveGame } from '../play/resolve-game.js';
import type { Table } from '../play/table.js';
import { GENERATOR } from '../random/random.js';

const values = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]));
const fileRef = z.object({
  path: z.string(),
  sha256: z.string(),
  imports: z.array(z.string()).optional(),
  path_matters: z.literal(true).optional(),
});

export const tableSchema: z.ZodType<Table> = z.object({
  game: z.string(),
  game_file: fileRef
    .extend({
      strategies: z
        .object({ family: z.enum(['snap', 'exploding-snap', 'choices']), method: z.string(), default: z.string() })
        .nullable(),
      endings: z.array(z.object({ outcome: z.enum(['win', 'draw', 'endless', 'capped']), reason: z.string() })),
      counter: z.string().optional(),
      changed: z.array(z.string()),
    })
    .optional(),
  game_version: z.int().min(1).optional(),
  players: z.int(),
  rules: values,
  entrants: z.array(
    z.object({
      label: z.string(),
      strategy: z.string(),
      version: z.int().min(1).optional(),
      module: fileRef.nullable(),
      params: values,
      changed: z.array(z.string()),
      files: z.record(z.string(), fileRef),
      traits: z.object({ pure: z.boolean(), neverCalls: z.boolean(), cheats: z.boolean() }),
    }),
  ),
  seed: z.string(),
  seats: z.enum(['rotate', 'fixed']),
  max_turns: z.int().min(1).max(LIMITS.turns),
  deal: z.string().nullable(),
  handicap: z.array(z.int().min(1)).optional(),
  observer: fileRef
    .extend({
      name: z.string(),
      measures: z.array(z.string()),
      ranges: z.array(z.tuple([z.number(), z.number()]).nullable()).optional(),
      files: z.record(z.string(), fileRef).optional(),
    })
    .nullable(),
});

/** Checks stored data as strictly as flags. Other fields beside the table's are ignored. `where` names it in errors. */
export function checkTable(data: unknown, where: string): Table {
  const table = checkShape(tableSchema, data, where);
  try {
    if (table.entrants.length !== table.players) throw new InputError('it does not have one entrant a seat');
    // Reading a table runs no code, so the options of a rules file are checked by the thread that plays it.
    if (table.game_file !== undefined) return table;
    const { game, rules } = resolveGame(findGame(table.game), {
      ...table,
      entrants: [],
      deal: table.deal ?? undefined,
    });
    return { ...table, game: game.name, rules };
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${where} is damaged: ${error.message}`) : error;
  }
}

/** Refuses to replay what was played with another order of draws, since that would give different games. */
export function checkGenerator(generator: unknown, where: string): void {
  const { name, draw_order } = (generator ?? {}) as Record<string, unknown>;
  if (name === GENERATOR.name && draw_order === GENERATOR.draw_order) return;
  throw new InputError(
    `${where} was played with a random generator that this snaplab lacks; use the version that wrote it`,
  );
}
