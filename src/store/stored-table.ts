/** Reads a table back from a file or a queue. It loads zod, so import it only where that is needed. */

import { InputError } from '../base/errors.js';
import { checkShape } from '../base/stored.js';
import { findGame } from '../games/index.js';
import { resolveGame } from '../play/resolve-game.js';
import type { Table } from '../play/table.js';
import { tableSchema } from '../play/table-schema.js';
import { GENERATOR } from '../random/random.js';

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
