/** The options that describe a table. They mean the same in every command that takes them, and in an experiment. */
import {
  anyNumber,
  choice,
  count,
  isRecord,
  isScalar,
  list,
  matching,
  numbers,
  type OptionTable,
  path,
  string,
  type ValueType,
} from '../base/arguments.js';
import { LIMITS } from '../base/limits.js';
import { GAMES } from '../games/index.js';
import type { Spec } from '../plugins/spec.js';
import { type GivenRules, type RuleEntry, ruleEntries } from './resolve-game.js';

export const DEFAULTS = { games: 100_000, seed: '1', seats: 'rotate', maxTurns: 1_000_000 } as const;

export const game = { ...path, expected: 'the name of a game, or the path of a rules file', value: '<game>' };

const specShape = matching<string | Spec>(
  'a spec such as "fixed:ms=300" (for a strategy of your own, the path of its module, such as "./bot.ts")',
  (value) =>
    typeof value === 'string' ||
    (isRecord(value) &&
      typeof value.name === 'string' &&
      Array.isArray(value.params) &&
      value.params.every((pair) => Array.isArray(pair) && typeof pair[0] === 'string')),
);

export const spec = { ...specShape, value: '<spec>' };
export const specs = list(spec, `a list in which each is ${spec.expected}`);

const isRule = (rule: unknown): boolean => typeof rule === 'string' || typeof Object(rule)[0] === 'string';

export const rules: ValueType<GivenRules, readonly RuleEntry[]> = {
  expected: 'a plain object such as { tieMs: 10 } (for a Map, Object.fromEntries(map))',
  read(value, name) {
    const given = typeof value === 'string' ? [value] : value;
    const fits = isRecord(given) || (Array.isArray(given) && given.every(isRule));
    return fits ? ruleEntries(given as GivenRules, name) : undefined;
  },
  isList: true,
  value: '<key=value>',
};

export const seed: ValueType<string | number, string> = {
  expected: 'text or a number',
  value: '<text>',
  read: (value) => (isScalar(value) || typeof value === 'boolean' || value instanceof Date ? String(value) : undefined),
};

export const TABLE_OPTIONS = {
  game: {
    type: game,
    help: `${GAMES.map(({ name }) => name).join(', ')}, or a rules file such as ./my-snap.ts (default: ${GAMES[0].name})`,
  },
  players: {
    type: { ...anyNumber, expected: 'the number of seats (strategies go in "entrants")' },
    help: 'table size; the last entrant fills the seats left',
  },
  entrants: { type: specs, flag: '--player', help: 'an entrant, as [label=]NAME[:key=value,...]; repeat it' },
  rules: { type: rules, flag: '--rule', help: 'a rule option from "snaplab list"; repeat it' },
  seed: { type: seed, default: DEFAULTS.seed, help: 'any text' },
  seats: {
    type: choice(['rotate', 'fixed']),
    value: '<how>',
    help: 'rotate: each deal in every rotation of the entrants (default); fixed: entrant k in seat k',
  },
  maxTurns: {
    type: count(1, LIMITS.turns),
    default: DEFAULTS.maxTurns,
    repeat: 'unless-default',
    help: 'stop a game as capped after this many turns',
  },
  deal: {
    type: { ...string, expected: 'text such as "A 2 3/3 2 A"' },
    value: '<cards>',
    help: 'play this deal, such as "A 2 3/3 2 A", in place of shuffled ones',
  },
  handicap: {
    type: numbers(count(1, LIMITS.cards), 'share', '[40, 12]'),
    value: '<shares>',
    help: 'deal the entrants unequal shares of the pack, such as 40,12',
  },
  observer: {
    type: { ...path, expected: 'the path of its module' },
    help: 'a module that takes measures of its own from each game',
  },
} satisfies OptionTable;

export const GAMES_OPTION = {
  type: count(1, LIMITS.games),
  default: DEFAULTS.games as number,
  help: 'games to play, such as 1M or 100k',
};
