/**
 * What the values of an experiment file may be. The reader checks a file with these schemas, and scripts/schema.ts
 * makes the JSON Schema of them. The keys of a table come from the options of `run`.
 */
import { z } from 'zod';
import { type CallOption, readValue } from '../../base/arguments.js';
import { InputError } from '../../base/errors.js';
import { findName } from '../../base/names.js';
import { parseCount, parseNumber } from '../../base/numbers.js';
import type { Value } from '../../base/options.js';
import { quote } from '../../base/text.js';
import { GAMES } from '../../games/index.js';
import { GAMES_OPTION, TABLE_OPTIONS } from '../../play/table-options.js';
import { parseSpec } from '../../plugins/spec.js';
import { snakeCase } from './columns.js';

const FORMAT = { name: 'snaplab-experiment', version: 1 };
const GAME_NAMES = GAMES.map(({ name }) => name);

const SCALAR = { type: ['string', 'number', 'boolean'] };

/** Any single value. The document gives a schema no other kind. */
export const value: z.ZodType<Value> = z.any().meta(SCALAR);

/** A value that `read` checks. That allows for spellings, such as `1k` and `Easy_Snap`, which `json` need not offer. */
function readBy<Read>(read: (given: Value) => Read, json: Record<string, unknown>) {
  const checked = z.any().transform((given: Value, context) => {
    try {
      return read(given);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      context.addIssue(error.message);
      return z.NEVER;
    }
  });
  return checked.meta({ ...SCALAR, ...json });
}

export function countJson(minimum?: number, maximum?: number): Record<string, unknown> {
  return { type: ['integer', 'string'], minimum, maximum, pattern: '^[0-9][0-9_,.]*([eE]\\+?[0-9]+|[kKmMbBgGtT])?$' };
}

/** A number that was quoted or oddly spelt, as a number. */
export function asNumber(given: Value): Value {
  return /^[-+.\d]/.test(String(given)) && Number.isFinite(+given) ? +given : given;
}

function fromOption(key: string, { type, help }: CallOption) {
  const json = type.range ? countJson(...type.range) : type.words ? { enum: type.words } : {};
  const read = (given: Value): Value => {
    const checked = readValue(type, String(given), key);
    return Array.isArray(checked) ? checked.join() : type.range ? Number(checked) : given;
  };
  return readBy(read, { description: help, ...json });
}

const { entrants: _, rules: __, ...plainOptions } = { ...TABLE_OPTIONS, games: GAMES_OPTION };

/** The option that each plain key of a table sets, such as `maxTurns` for `max_turns`. */
export const OPTION_KEYS = new Map(Object.keys(plainOptions).map((key) => [snakeCase(key), key]));

/** Each gives its value as an axis shows it. Which games there are, and how many can play, is checked cell by cell. */
export const PLAIN: Readonly<Record<string, z.ZodType<Value>>> = {
  ...Object.fromEntries(
    Object.entries(plainOptions).map(([key, option]) => [snakeCase(key), fromOption(snakeCase(key), option)]),
  ),
  game: readBy((given) => findName(String(given), GAME_NAMES) ?? given, {
    description: 'the game to play, or a rules file',
    anyOf: [{ enum: GAME_NAMES }, { type: 'string', pattern: '\\.m?[jt]s$' }],
  }),
  players: readBy(asNumber, {
    description: 'table size',
    ...countJson(2, Math.max(...GAMES.map(({ players }) => players.max))),
  }),
};

export const spec = readBy(
  (given) => {
    const parsed = parseSpec(String(given));
    if (parsed.label === undefined || !/^[-+.\d]+$/.test(parsed.name)) return parsed;
    throw new InputError(`${quote(given)} names no strategy; inside [ ], put quotes round a spec that holds a comma`);
  },
  { type: 'string', description: '[label=]NAME[:key=value,...]' },
);

const number = (name: string, min?: number) =>
  readBy((given) => parseNumber(String(given), name, min), { type: 'number', minimum: min });

const width = number('the precision', 0)
  .refine((within) => within > 0, 'no number of games reaches a precision of 0; give a larger one')
  .optional();

export const precision = z
  .strictObject({ measure: value.optional(), within: width, relative: width })
  .refine(
    ({ measure, within, relative }) => measure !== undefined && (within === undefined) !== (relative === undefined),
    'give a "measure" and one of "within" and "relative", such as { measure: endless_rate, within: 0.001 }',
  )
  .meta({
    description: 'play until a measure is known this well',
    required: ['measure'],
    oneOf: [{ required: ['within'] }, { required: ['relative'] }],
  });

export const range = z
  .strictObject({ from: number('from').optional(), to: number('to').optional(), step: number('step').optional() })
  .refine(
    ({ from, to }) => from !== undefined && to !== undefined,
    'a range needs "from" and "to", such as { from: 2, to: 8, step: 2 }',
  )
  .meta({ required: ['from', 'to'] });

function checkFormat(given: Value): void {
  if (given !== FORMAT.name) throw new InputError(`this is a ${quote(given)} file, not an experiment; check the path`);
}

function checkVersion(given: Value): void {
  if (parseCount(String(given), 'the version', 1, 1e5) <= FORMAT.version) return;
  throw new InputError(
    `the file has format version ${given}, and this snaplab reads up to ${FORMAT.version}; upgrade snaplab`,
  );
}

const text = readBy((given) => String(given).trim(), { description: 'text for the report' });

/** The keys at the top of a file that say what it is. */
export const HEAD = {
  format: readBy(checkFormat, { const: FORMAT.name }),
  format_version: readBy(checkVersion, { type: 'integer', minimum: 1, maximum: FORMAT.version }),
  title: text,
  description: text,
};
