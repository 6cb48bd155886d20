/** From flags or options to a table. */

import { InputError } from '../../base/errors.js';
import type { Game } from '../../engine/game.js';
import { type Entrant, placeholderEntrant, type TableFacts } from '../../play/entrant.js';
import { DEFAULTS, findChangedRules, type Table, unitSize } from '../../play/table.js';
import { fileOf, type GameRef } from '../../plugins/load-game.js';
import { refuseUnusedParts } from '../../plugins/unused-parts.js';
import { openAndResolveGame } from '../../workers/open-game.js';
import { type Checked, type OptionsOf, readOptions } from '../signatures.js';
import { resolveEntrant, resolveObserver } from './resolve-entrant.js';

/** A table as a user describes it. Each field means what the flag of the same name does. */
export interface TableInput extends OptionsOf<'resolveTable'> {}

async function resolveEntrants(input: Checked<'resolveTable'>, facts: TableFacts): Promise<Entrant[]> {
  const { game, players } = facts;
  const specs = input.entrants ?? [];
  if (game.strategies === null) {
    if (specs.length > 0) throw new InputError(`${game.name} has no choices, so --player does not apply; leave it out`);
    return Array.from({ length: players }, (_, seat) => placeholderEntrant(seat + 1));
  }
  const entrants: Entrant[] = [];
  for (const spec of specs.length > 0 ? specs : [game.strategies.default]) {
    entrants.push(await resolveEntrant(spec, facts, input));
  }
  return Array.from({ length: players }, (_, i) => entrants[Math.min(i, entrants.length - 1)]);
}

function createGameRef(game: Game, setup: Pick<Table, 'players' | 'rules' | 'deal'>): GameRef {
  const { name, strategies, endings, counter } = game;
  const file = fileOf(game);
  if (file === undefined) return { game: name };
  const changed = findChangedRules(game, setup).map(([key]) => key);
  const game_file = { ...file, strategies, endings, ...(counter && { counter }), changed };
  refuseUnusedParts(game_file);
  return { game: name, game_file };
}

/** Checks and resolves a table. All bad input is refused here, before any game is played. */
export async function resolveTable(given: TableInput = {}): Promise<Table> {
  const input = readOptions('resolveTable', given);
  const facts = await openAndResolveGame(input);
  const { game, players, rules } = facts;
  const deal = facts.deal === null ? null : game.formatDeal(facts.deal);
  if (input.seats === 'rotate' && game.strategies === null) {
    input.onWarning?.(`${game.name} has no strategies to rotate, so its seats are fixed`);
  }
  return {
    ...createGameRef(game, { players, rules, deal }),
    game_version: game.version ?? 1,
    players,
    rules,
    entrants: await resolveEntrants(input, facts),
    seed: input.seed,
    // With no strategies to rotate, a rotation would only repeat the game.
    seats: game.strategies === null ? 'fixed' : (input.seats ?? DEFAULTS.seats),
    max_turns: input.maxTurns,
    deal,
    ...(facts.handicap && { handicap: facts.handicap }),
    observer: input.observer === undefined ? null : await resolveObserver(input.observer, input),
  };
}

/** Rounds games up to whole units. */
export function wholeUnits(table: Table, games: number): number {
  return Math.ceil(games / unitSize(table)) * unitSize(table);
}
