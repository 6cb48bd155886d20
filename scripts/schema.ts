/**
 * Writes schema/experiment.schema.json from the games' declarations: `npm run docs`.
 * Strategies and their parameters stay open, since a user's module may declare any.
 */
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { LIMITS } from '../src/base/limits.js';
import type { Option } from '../src/base/options.js';
import { GAMES } from '../src/games/index.js';
import { EXPERIMENT_FORMAT } from '../src/study/experiment/file.js';

type Schema = Record<string, unknown>;
type Keys = Record<string, Schema>;

const ref = (name: string): Schema => ({ $ref: `#/definitions/${name}` });
const listOf = (items: Schema): Schema => ({ type: 'array', items, minItems: 1 });
const mapOf = (values: Schema): Schema => ({ type: 'object', additionalProperties: values });
const oneOrMany = (item: Schema): Schema => ({ anyOf: [item, listOf(item)] });
const closed = (properties: Keys, more: Schema = {}): Schema => ({
  type: 'object',
  properties,
  additionalProperties: false,
  ...more,
});
const mapKeys = (keys: Keys, change: (schema: Schema) => Schema): Keys =>
  Object.fromEntries(
    Object.entries(keys).map(([key, schema]) => [key, { description: schema.description, ...change(schema) }]),
  );

const SPEC = { type: 'string', description: '[label=]NAME[:key=value,...]' };
const RULES_FILE = { type: 'string', pattern: '\\.m?[jt]s$' };
const TEXT = { type: ['string', 'number'] };
const VALUE = { type: ['string', 'number', 'boolean'] };
const ENTRANT = '(entrant[-_]?[1-9][0-9]?|field)';

function count(minimum: number | undefined, maximum: number | undefined, description: string): Schema {
  const typed = { type: 'string', pattern: '^[0-9][0-9_,.]*([eE]\\+?[0-9]+|[kKmMbBgGtT])?$' };
  return { description, anyOf: [{ type: 'integer', minimum, maximum }, typed] };
}

function optionSchema(option: Option): Schema {
  const common = { description: option.help, default: option.default };
  switch (option.type) {
    case 'number':
      return { ...common, type: 'number', minimum: option.min, maximum: option.max };
    case 'integer':
      return { ...common, ...count(option.min, option.max, option.help) };
    case 'auto-integer':
      return { ...common, anyOf: [{ const: 'auto' }, count(option.min, option.max, option.help)] };
    case 'choice':
      return { ...common, enum: option.values };
    default:
      return { ...common, type: option.type === 'boolean' ? 'boolean' : 'string' };
  }
}

const RULES: Keys = Object.fromEntries(
  GAMES.flatMap(({ rules }) => Object.entries(rules)).map(([key, option]) => [key, optionSchema(option)]),
);

/** The keys that take one value in a table, and a list of them on an axis. */
const SINGLE: Keys = {
  game: {
    anyOf: [{ enum: GAMES.map(({ name }) => name) }, RULES_FILE],
    description: 'the game to play, or a rules file',
  },
  players: count(2, Math.max(...GAMES.map(({ players }) => players.max)), 'table size'),
  entrants: { ...oneOrMany(SPEC), description: 'the entrants in order; the last fills the seats left' },
  games: count(1, LIMITS.games, 'games to play; with a precision, the most to play'),
  precision: { ...ref('target'), description: 'play until a measure is known this well' },
  seed: { ...TEXT, description: 'any text' },
  seats: { enum: ['rotate', 'fixed'], description: 'whether each deal is played in every rotation of the entrants' },
  max_turns: count(1, LIMITS.turns, 'stop a game as capped after this many turns'),
  deal: { type: 'string', description: 'play this deal in place of shuffled ones' },
  handicap: {
    anyOf: [{ type: 'string' }, { type: 'array', items: { type: 'integer', minimum: 1 }, minItems: 2 }],
    description: 'the cards dealt to each entrant, such as "40,12"',
  },
  observer: { type: 'string', description: 'a module that takes measures of its own' },
  ...Object.fromEntries(Object.entries(RULES).map(([key, schema]) => [`rules.${key}`, schema])),
};

/** Each of those is written out once, under "definitions". */
const refsTo = (keys: Keys, prefix = ''): Keys =>
  Object.fromEntries(
    Object.entries(keys).map(([key, { description }]) => [key, { description, ...ref(prefix + key) }]),
  );

/** `of` turns the schema of one value into that of what stands at its key. */
function tableKeys(of: (value: Schema) => Schema): { properties: Keys; patternProperties: Keys } {
  return {
    properties: {
      ...mapKeys(refsTo(SINGLE), of),
      rules: { anyOf: [closed(mapKeys(refsTo(RULES, 'rules.'), of)), listOf({ type: 'string', pattern: '=' })] },
      params: { ...mapOf(of(VALUE)), description: 'parameters of every entrant that has them' },
    },
    patternProperties: {
      [`^${ENTRANT}$`]: { anyOf: [of(SPEC), mapOf(of(VALUE))] },
      [`^(${ENTRANT}|params)\\..+$`]: of(VALUE),
    },
  };
}

export function experimentSchema(): Schema {
  const table = tableKeys((value) => value);
  const axes = tableKeys((value) => ({ anyOf: [value, listOf(value), ref('sweep')] }));
  const positive = { type: 'number', exclusiveMinimum: 0 };
  const number = { type: 'number' };
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'snaplab experiment',
    description: 'A table and the axes to sweep. docs/experiments.md explains it.',
    ...closed({
      $schema: { type: 'string' },
      format: { const: EXPERIMENT_FORMAT.format },
      format_version: { type: 'integer', minimum: 1, maximum: EXPERIMENT_FORMAT.format_version },
      title: TEXT,
      description: TEXT,
      table: ref('table'),
      axes: { type: 'object', ...axes, additionalProperties: ref('cases') },
      exclude: {
        ...oneOrMany(mapOf(oneOrMany(VALUE))),
        description: 'cells to leave out, by their values on the axes',
      },
      ...table.properties,
    }),
    patternProperties: table.patternProperties,
    definitions: {
      ...SINGLE,
      sweep: { anyOf: [ref('range'), ref('cases')] },
      table: { anyOf: [{ type: 'null' }, { type: 'object', ...table, additionalProperties: false }] },
      cases: closed({ cases: mapOf(ref('table')) }, { required: ['cases'] }),
      range: closed({ from: number, to: number, step: number }, { required: ['from', 'to'] }),
      target: {
        anyOf: ['within', 'relative'].map((key) =>
          closed({ measure: { type: 'string' }, [key]: positive }, { required: ['measure', key] }),
        ),
      },
    },
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  writeFileSync(
    new URL('../schema/experiment.schema.json', import.meta.url),
    `${JSON.stringify(experimentSchema(), null, 2)}\n`,
  );
}
