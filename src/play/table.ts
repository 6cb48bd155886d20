/** A table is everything that decides a game's result, besides its index. */

import { createHash } from 'node:crypto';
import { changedValues, type Value, type Values } from '../base/options.js';
import type { Game } from '../engine/game.js';
import { findGame } from '../games/index.js';
import { identify, isFileRef } from '../plugins/file-refs.js';
import { type GameRef, gameFlag, summariseGame } from '../plugins/load-game.js';
import type { ObserverRef } from '../plugins/observer.js';
import { formatSpec } from '../plugins/spec.js';
import { type Entrant, isUserCode, toSpec } from './entrant.js';

/** A table with everything resolved. It is plain data, sent as it is to workers and stored as it is in run.json. */
export interface Table extends GameRef {
  /** The version of the game's behaviour. */
  readonly game_version?: number;
  readonly players: number;
  readonly rules: Values;
  readonly entrants: readonly Entrant[];
  readonly seed: string;
  readonly seats: 'rotate' | 'fixed';
  readonly max_turns: number;
  readonly deal: string | null;
  /** How many cards of each shuffled pack each entrant is dealt, if not the usual share. */
  readonly handicap?: readonly number[];
  readonly observer: ObserverRef | null;
}

export const DEFAULTS = { games: 100_000, seed: '1', seats: 'rotate', maxTurns: 1_000_000 } as const;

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

/** The flags that describe this table on the command line. */
export function tableFlags(table: Table): string[] {
  const hasStrategies = summariseGame(table).strategies !== null;
  const specs = hasStrategies ? table.entrants.map((entrant) => formatSpec(toSpec(entrant))) : [];
  while (specs.length > 1 && specs.at(-1) === specs.at(-2)) specs.pop();
  const flagIf = (needed: boolean, flag: string, value: unknown): string[] => (needed ? [flag, String(value)] : []);
  return [
    ...['--game', gameFlag(table), '--players', String(table.players)],
    ...specs.flatMap((spec) => ['--player', spec]),
    ...changedRules(table).flatMap(([key, value]) => ['--rule', `${key}=${value}`]),
    ...['--seed', table.seed],
    ...flagIf(hasStrategies && table.seats !== DEFAULTS.seats, '--seats', table.seats),
    ...flagIf(table.max_turns !== DEFAULTS.maxTurns, '--max-turns', table.max_turns),
    ...flagIf(table.deal !== null, '--deal', table.deal),
    ...flagIf(table.handicap !== undefined, '--handicap', table.handicap?.join()),
    ...flagIf(table.observer !== null, '--observer', table.observer?.path),
  ];
}

export function hasUserCode(table: Table): boolean {
  return table.game_file !== undefined || table.observer !== null || table.entrants.some(isUserCode);
}
