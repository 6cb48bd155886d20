/** A table is everything that decides a game's result, besides its index. */
import { createHash } from 'node:crypto';
import { InputError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { pickName } from '../base/names.js';
import { parseCount } from '../base/numbers.js';
import { changedValues, resolveOptions, type Value, type Values } from '../base/options.js';
import { plural, quote } from '../base/text.js';
import type { Deal, Game } from '../games/game.js';
import { findGame } from '../games/index.js';
import { identify, isFileRef } from '../plugins/file-refs.js';
import { formatSpec, type Spec } from '../plugins/spec.js';
import { type Entrant, placeholderEntrant, specOf, type TableFacts } from './entrant.js';
import type { ObserverRef } from './observation.js';
import { type LoadOptions, resolveEntrant, resolveObserver } from '../study/table/resolve-entrant.js';

/** A table as a user describes it. Each field means what the flag of the same name does. */
export interface TableInput extends LoadOptions {
  readonly game?: string;
  /** The `--player` specs. The last one fills the seats that are left. */
  readonly entrants?: readonly (string | Spec)[];
  readonly players?: number | string;
  /** By name, or as `KEY=VALUE` texts. */
  readonly rules?: Readonly<Record<string, Value>> | readonly string[];
  readonly seed?: string | number;
  readonly seats?: string;
  readonly maxTurns?: number | string;
  readonly deal?: string;
  readonly observer?: string;
}

/** A table with everything resolved. It is plain data, sent as it is to workers and stored as it is in run.json. */
export interface Table {
  readonly game: string;
  /** The version of the game's behaviour. */
  readonly game_version?: number;
  readonly players: number;
  readonly rules: Values;
  readonly entrants: readonly Entrant[];
  readonly seed: string;
  readonly seats: 'rotate' | 'fixed';
  readonly max_turns: number;
  readonly deal: string | null;
  readonly observer: ObserverRef | null;
}

export const DEFAULTS = { games: 100_000, seed: '1', seats: 'rotate', maxTurns: 1_000_000 } as const;

/** Splits `KEY=VALUE`. `flag` names it in errors. */
export function splitAssignment(text: string, flag: string): [key: string, value: string] {
  const equals = text.indexOf('=');
  if (equals <= 0) throw new InputError(`${flag} must be KEY=VALUE, not ${quote(text)}; "snaplab list" shows the keys`);
  return [text.slice(0, equals).trim(), text.slice(equals + 1).trim()];
}

export function ruleEntries(rules: TableInput['rules'] = {}): [string, Value][] {
  return Array.isArray(rules) ? rules.map((text) => splitAssignment(text, '--rule')) : Object.entries(rules);
}

function countPlayers(input: TableInput, game: Game, deal: Deal | null): number {
  const named = input.entrants?.length ?? 0;
  const dealt = deal === null ? undefined : game.seatsIn(deal);
  const { min, max } = game.players;
  const asked =
    input.players === undefined ? undefined : parseCount(input.players, `--players in ${game.name}`, min, max);
  const players = asked ?? dealt ?? (named === 0 ? game.players.default : Math.max(named, min));
  if (dealt !== undefined && dealt !== players) {
    throw new InputError(`the deal is for ${plural(dealt, 'player')}, but --players is ${players}; change one of them`);
  }
  if (players > max) throw new InputError(`${game.name} takes at most ${max} players, not ${players}; remove some`);
  if (named > players) {
    throw new InputError(
      `${named} players are named for a table of ${players}; remove a --player, or make the table larger`,
    );
  }
  return players;
}

/** The game, its size, its rules and its deal: the part of a table that involves no strategy. */
export function resolveGame(input: TableInput): TableFacts & { readonly deal: Deal | null } {
  const game = findGame(input.game);
  const given = resolveOptions(game.rules, ruleEntries(input.rules), `${game.name} rule`);
  const deal = input.deal === undefined ? null : game.parseDeal(input.deal, given);
  const players = countPlayers(input, game, deal);
  return { game, players, rules: game.resolveRules(given, players, deal), deal };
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

/** Checks and resolves a table. All bad input is refused here, before any game is played. */
export async function resolveTable(input: TableInput = {}): Promise<Table> {
  const facts = resolveGame(input);
  const { game, players, rules, deal } = facts;
  const seats = pickName(input.seats ?? DEFAULTS.seats, ['rotate', 'fixed'], 'value for --seats');
  const maxTurns = parseCount(input.maxTurns ?? DEFAULTS.maxTurns, '--max-turns', 1, LIMITS.turns);
  return {
    game: game.name,
    game_version: game.version ?? 1,
    players,
    rules,
    entrants: await resolveEntrants(input, facts),
    seed: String(input.seed ?? DEFAULTS.seed),
    // With no strategies to rotate, a rotation would only repeat the game.
    seats: game.strategies === null ? 'fixed' : seats,
    max_turns: maxTurns,
    deal: deal === null ? null : game.formatDeal(deal),
    observer: input.observer === undefined ? null : await resolveObserver(input.observer, input),
  };
}

/** How many games share a deal. No batch, shard or interval cuts such a unit. */
export function unitSize(table: Table): number {
  return table.seats === 'rotate' ? table.players : 1;
}

/** `--games`, rounded up to whole units. */
export function resolveGames(table: Table, games: number | string = DEFAULTS.games): number {
  const unit = unitSize(table);
  return Math.ceil(parseCount(games, '--games', 1, LIMITS.games) / unit) * unit;
}

/** Equal for two tables only when they play the same games. It names their tallies in a folder. */
export function tableKey({ game, game_version, players, rules, entrants, ...rest }: Table): string {
  const ordered = { game, game_version, players, rules, entrants, ...rest };
  const json = JSON.stringify(ordered, (_key, value) => (isFileRef(value) ? identify(value) : value));
  return createHash('sha256').update(json).digest('hex').slice(0, 32);
}

/** The rules that differ from what the game would choose at this table. */
export function changedRules({ game: name, players, rules, deal }: Table): [string, Value][] {
  const game = findGame(name);
  const dealt = deal === null ? null : game.parseDeal(deal, rules);
  const isImplied = (key: string): boolean => {
    try {
      return (
        game.resolveRules({ ...rules, [key]: game.rules[key].default as Value }, players, dealt)[key] === rules[key]
      );
    } catch {
      return false;
    }
  };
  return changedValues(game.rules, rules).filter(([key]) => !isImplied(key));
}

/** The flags that describe this table on the command line. */
export function tableFlags(table: Table): string[] {
  const hasStrategies = findGame(table.game).strategies !== null;
  const specs = hasStrategies ? table.entrants.map((entrant) => formatSpec(specOf(entrant))) : [];
  while (specs.length > 1 && specs.at(-1) === specs.at(-2)) specs.pop();
  const flagIf = (needed: boolean, flag: string, value: unknown): string[] => (needed ? [flag, String(value)] : []);
  return [
    ...['--game', table.game, '--players', String(table.players)],
    ...specs.flatMap((spec) => ['--player', spec]),
    ...changedRules(table).flatMap(([key, value]) => ['--rule', `${key}=${value}`]),
    ...['--seed', table.seed],
    ...flagIf(hasStrategies && table.seats !== DEFAULTS.seats, '--seats', table.seats),
    ...flagIf(table.max_turns !== DEFAULTS.maxTurns, '--max-turns', table.max_turns),
    ...flagIf(table.deal !== null, '--deal', table.deal),
    ...flagIf(table.observer !== null, '--observer', table.observer?.path),
  ];
}
