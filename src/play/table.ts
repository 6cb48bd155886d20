/** A table is everything that decides a game's result, besides its index. */

import { createHash } from 'node:crypto';
import { toFlags } from '../base/arguments.js';
import { changedValues, type Value } from '../base/options.js';
import type { Stored } from '../base/stored.js';
import type { Game } from '../engine/game.js';
import { findGame } from '../games/index.js';
import { identify, isFileRef } from '../plugins/file-refs.js';
import { gameFlag, summariseGame } from '../plugins/load-game.js';
import { formatSpec } from '../plugins/spec.js';
import { type Entrant, isUserCode, toSpec } from './entrant.js';
import { DEFAULTS, TABLE_OPTIONS } from './table-options.js';
import type { tableSchema } from './table-schema.js';

/** A table with everything resolved. It is plain data, sent as it is to workers and stored as it is in run.json. */
export interface Table extends Stored<typeof tableSchema> {}

export { DEFAULTS };

/** How many games share a deal. No batch, shard or interval cuts such a unit. */
export function unitSize(table: Table): number {
  return table.seats === 'rotate' ? table.players : 1;
}

/** Equal for two tables only when they play the same games. It names their tallies in a folder. */
export function tableKey({ game, game_file, game_version, players, rules, entrants, ...rest }: Table): string {
  const ordered = { game, game_file, game_version, players, rules, entrants, ...rest };
  const json = JSON.stringify(ordered, (_key, value) => (isFileRef(value) ? identify(value) : value));
  return createHash('sha256').update(json).digest('hex').slice(0, 32);
}

/** The rules that differ from what the game would choose at this table. */
export function changedRules(table: Table): [string, Value][] {
  return (
    table.game_file?.changed.map((key) => [key, table.rules[key]]) ?? findChangedRules(findGame(table.game), table)
  );
}

export function findChangedRules(
  game: Game,
  { players, rules, deal }: Pick<Table, 'players' | 'rules' | 'deal'>,
): [string, Value][] {
  const dealt = deal === null ? null : game.parseDeal(deal, rules);
  const isImplied = (key: string): boolean => {
    try {
      return (
        game.resolveRules({ ...rules, [key]: game.ruleOptions[key].default as Value }, players, dealt)[key] ===
        rules[key]
      );
    } catch {
      return false;
    }
  };
  return changedValues(game.ruleOptions, rules).filter(([key]) => !isImplied(key));
}

/** The last spec fills the seats that are left, so its repeats are left out. */
export function specsOf(entrants: readonly Entrant[]): string[] {
  const specs = entrants.map((entrant) => formatSpec(toSpec(entrant)));
  while (specs.length > 1 && specs.at(-1) === specs.at(-2)) specs.pop();
  return specs;
}

/** The options that describe this table. */
export function optionsOf(table: Table): { readonly [Key in keyof typeof TABLE_OPTIONS]: unknown } {
  const hasStrategies = summariseGame(table).strategies !== null;
  return {
    game: gameFlag(table),
    players: table.players,
    entrants: hasStrategies ? specsOf(table.entrants) : [],
    rules: changedRules(table),
    seed: table.seed,
    seats: hasStrategies && table.seats !== DEFAULTS.seats ? table.seats : null,
    maxTurns: table.max_turns,
    deal: table.deal,
    handicap: table.handicap,
    observer: table.observer?.path,
  };
}

export function tableFlags(table: Table): string[] {
  return toFlags(TABLE_OPTIONS, optionsOf(table));
}

export function hasUserCode(table: Table): boolean {
  return table.game_file !== undefined || table.observer !== null || table.entrants.some(isUserCode);
}
