/** Checks the part of a table that involves no strategy, whether a user typed it or a file stored it. */

import { InputError } from '../base/errors.js';
import { findName } from '../base/names.js';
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
  readonly rules?: GivenRules;
  readonly deal?: string;
  /** The cards for each entrant. */
  readonly handicap?: readonly number[];
}

export type RuleEntry = readonly [key: string, value: Value];

/** Rules by name, as `KEY=VALUE` texts, or as pairs. */
export type GivenRules = Readonly<Record<string, Value>> | readonly (string | RuleEntry)[];

/** `flag` names the rules in errors. */
export function ruleEntries(rules: GivenRules = {}, flag = '--rule'): RuleEntry[] {
  if (!Array.isArray(rules)) return Object.entries(rules);
  return rules.map((rule: string | RuleEntry) => {
    if (typeof rule !== 'string') return rule;
    const equals = rule.indexOf('=');
    if (equals > 0) return [rule.slice(0, equals).trim(), rule.slice(equals + 1).trim()];
    throw new InputError(`${flag} must be KEY=VALUE, not ${quote(rule)}; "snaplab list" shows the keys`);
  });
}

/** The game's own spelling of a rule's name, if it has that rule. */
export function findRule(game: Game, typed: string): string | undefined {
  return findName(typed, Object.keys(game.ruleOptions));
}

/** The rules with `changes` in place of those of the same names. */
export function withChanges(rules: readonly RuleEntry[], changes: readonly RuleEntry[]): RuleEntry[] {
  const changed = changes.map(([key]) => key);
  return [...rules.filter(([key]) => findName(key, changed) === undefined), ...changes];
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
