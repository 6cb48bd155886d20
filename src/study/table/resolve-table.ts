/** From flags or options to a table. */

import { InputError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { pickName } from '../../base/names.js';
import { parseCount } from '../../base/numbers.js';
import type { Game } from '../../engine/game.js';
import { type Entrant, placeholderEntrant, type TableFacts } from '../../play/entrant.js';
import type { GameInput } from '../../play/resolve-game.js';
import { DEFAULTS, findChangedRules, type Table, unitSize } from '../../play/table.js';
import { fileOf, type GameRef } from '../../plugins/load-game.js';
import { refuseUnusedParts } from '../../plugins/unused-parts.js';
import type { LoadOptions } from '../../workers/limits.js';
import { openAndResolveGame } from '../../workers/open-game.js';
import { resolveEntrant, resolveObserver } from './resolve-entrant.js';

/** A table as a user describes it. Each field means what the flag of the same name does. */
export interface TableInput extends GameInput, LoadOptions {
  readonly seed?: string | number;
  readonly seats?: string;
  readonly maxTurns?: number | string;
  readonly observer?: string;
  readonly onWarning?: (message: string) => void;
}

async function resolveEntrants(input: TableInput, facts: TableFacts): Promise<Entrant[]> {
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
export async function resolveTable(input: TableInput = {}): Promise<Table> {
  const facts = await openAndResolveGame(input);
  const { game, players, rules } = facts;
  const deal = facts.deal === null ? null : game.formatDeal(facts.deal);
  const seats = pickName(input.seats ?? DEFAULTS.seats, ['rotate', 'fixed'], 'value for --seats');
  if (input.seats !== undefined && seats === 'rotate' && game.strategies === null) {
    input.onWarning?.(`${game.name} has no strategies to rotate, so its seats are fixed`);
  }
  const maxTurns = parseCount(input.maxTurns ?? DEFAULTS.maxTurns, '--max-turns', 1, LIMITS.turns);
  return {
    ...createGameRef(game, { players, rules, deal }),
    game_version: game.version ?? 1,
    players,
    rules,
    entrants: await resolveEntrants(input, facts),
    seed: String(input.seed ?? DEFAULTS.seed),
    // With no strategies to rotate, a rotation would only repeat the game.
    seats: game.strategies === null ? 'fixed' : seats,
    max_turns: maxTurns,
    deal,
    ...(facts.handicap && { handicap: facts.handicap }),
    observer: input.observer === undefined ? null : await resolveObserver(input.observer, input),
  };
}

/** `--games`, rounded up to whole units. */
export function resolveGames(table: Table, games: number | string = DEFAULTS.games): number {
  const unit = unitSize(table);
  return Math.ceil(parseCount(games, '--games', 1, LIMITS.games) / unit) * unit;
}
