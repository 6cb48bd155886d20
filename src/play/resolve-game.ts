/** Checks the part of a table that involves no strategy, whether a user typed it or a file stored it. */

import { InputError } from '../base/errors.js';
import { parseCount } from '../base/numbers.js';
import { resolveOptions, type Value } from '../base/options.js';
import { plural, quote } from '../base/text.js';
import type { Deal, Game } from '../engine/game.js';
import type { Spec } from '../plugins/spec.js';
import type { TableFacts } from './entrant.js';

export interface GameInput {
  /** The name of a built-in game, or the path of a rules file. */
  readonly game?: string;
  /** The `--player` specs. The last one fills the seats that are left. */
  readonly entrants?: readonly (string | Spec)[];
  readonly players?: number | string;
  /** By name, or as `KEY=VALUE` texts. */
  readonly rules?: Readonly<Record<string, Value>> | readonly string[];
  readonly deal?: string;
  /** The cards for each entrant. */
  readonly handicap?: readonly number[];
}

/** Splits `KEY=VALUE`. `flag` names it in errors. */
export function splitAssignment(text: string, flag: string): [key: string, value: string] {
  const equals = text.indexOf('=');
  if (equals <= 0) throw new InputError(`${flag} must be KEY=VALUE, not ${quote(text)}; "snaplab list" shows the keys`);
  return [text.slice(0, equals).trim(), text.slice(equals + 1).trim()];
}

export function ruleEntries(rules: GameInput['rules'] = {}): [string, Value][] {
  return Array.isArray(rules) ? rules.map((text) => splitAssignment(text, '--rule')) : Object.entries(rules);
}

function countPlayers(input: GameInput, game: Game, deal: Deal | null, shares = 0): number {
  const named = input.entrants?.length ?? 0;
  const dealt = deal === null ? undefined : game.seatsIn(deal);
  const { min, max } = game.players;
  const asked =
    input.players === undefined
      ? undefined
      : parseCount(input.players, (name) => `${name('--players')} in ${game.name}`, min, max);
  const players = asked ?? dealt ?? (named + shares === 0 ? game.players.default : Math.max(named, shares, min));
  if (dealt !== undefined && dealt !== players) {
    throw new InputError(
      (name) =>
        `the deal is for ${plural(dealt, 'player')}, but ${name('--players')} is ${players}; change one of them`,
    );
  }
  if (players > max) throw new InputError(`${game.name} takes at most ${max} players, not ${players}; remove some`);
  if (named > players) {
    throw new InputError(`${named} players are named for a table of ${players}; remove one, or make the table larger`);
  }
  return players;
}

export interface ResolvedGame extends TableFacts {
  readonly deal: Deal | null;
  readonly handicap: readonly number[] | undefined;
}

export function resolveGame(game: Game, input: Omit<GameInput, 'game'>): ResolvedGame {
  const given = resolveOptions(game.ruleOptions, ruleEntries(input.rules), `${game.name} rule`);
  const deal = input.deal === undefined ? null : game.parseDeal(input.deal, given);
  const { handicap } = input;
  if (handicap && deal) {
    throw new InputError(
      (name) => `${name('--deal')} says who holds which cards, so ${name('--handicap')} cannot; leave one out`,
    );
  }
  const players = countPlayers(input, game, deal, handicap?.length);
  const rules = game.resolveRules(given, players, deal);
  if (handicap) game.checkShares(handicap, players, rules);
  return { game, players, rules, deal, handicap };
}
