/**
 * Writes schema/experiment.schema.json: `npm run docs`. The schemas of the values are those that the reader uses; this
 * adds the places where a key may stand. Strategies' parameters stay open, since a user's module may declare any.
 */
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { type ZodType, z } from 'zod';
import type { Option } from '../src/base/options.js';
import { GAMES } from '../src/games/index.js';
import { countJson, HEAD, PLAIN, precision, range, spec, value } from '../src/study/experiment/schema.js';

const ENTRANT = '(entrant[-_]?[1-9][0-9]?|field)';

const listOf = (item: ZodType) => z.array(item).min(1);
const mapOf = (item: ZodType) => z.record(z.string(), item);
const oneOrMany = (item: ZodType) => z.union([item, listOf(item)]);
const mapValues = <Item>(keys: Record<string, Item>, change: (item: Item, key: string) => ZodType) =>
  Object.fromEntries(Object.entries(keys).map(([key, item]) => [key, change(item, key)]));

function ruleSchema(option: Option): ZodType {
  switch (option.type) {
    case 'number':
      return z.number().meta({ minimum: option.min, maximum: option.max });
    case 'integer':
      return z.any().meta(countJson(option.min, option.max));
    case 'auto-integer':
      return z.union([z.literal('auto'), z.any().meta(countJson(option.min, option.max))]);
    case 'choice':
      return z.enum(option.values);
    default:
      return option.type === 'boolean' ? z.boolean() : z.string();
  }
}

/** A schema with an `id` is written out once, under "definitions". */
const RULES = mapValues(Object.assign({}, ...GAMES.map(({ ruleOptions }) => ruleOptions)), (option: Option, key) =>
  ruleSchema(option).meta({ id: `rules.${key}`, description: option.help, default: option.default }),
);

/** The keys that take one value in a table, and a list of them on an axis. */
const SINGLE = {
  ...mapValues(
    {
      ...PLAIN,
      handicap: z.union([PLAIN.handicap, listOf(z.int().min(1))]),
      entrants: oneOrMany(spec).describe('the entrants in order; the last fills the seats left'),
      precision,
    },
    (schema: ZodType, id) => schema.meta({ ...schema.meta(), id }),
  ),
  ...Object.fromEntries(Object.entries(RULES).map(([key, schema]) => [`rules.${key}`, schema])),
};

/** `of` turns the schema of one value into that of what stands at its key. */
function tableKeys(of: (one: ZodType) => ZodType, name: string) {
  const place = (one: ZodType): ZodType => of(one).meta({ description: one.description }).optional();
  const rules = z.strictObject(mapValues(RULES, place));
  return {
    shape: {
      ...mapValues(SINGLE, place),
      rules: z.union([rules, listOf(z.string().regex(/=/))]).optional(),
      params: mapOf(of(value)).describe('parameters of every entrant that has them').optional(),
    },
    // zod has no keys by pattern beside named ones, so these two are referred to.
    parts: {
      [`${name}-entrant`]: z.union([of(spec), mapOf(of(value))]),
      [`${name}-parameter`]: of(value),
    },
    json: {
      patternProperties: {
        [`^${ENTRANT}$`]: { $ref: `#/definitions/${name}-entrant` },
        [`^(${ENTRANT}|params)\\..+$`]: { $ref: `#/definitions/${name}-parameter` },
      },
    },
  };
}

const table = tableKeys((one) => one, 'table');
const settings = z.strictObject(table.shape).meta(table.json).nullable().meta({ id: 'table' });
const cases = z.strictObject({ cases: mapOf(settings) }).meta({ id: 'cases' });
const sweep = z.union([range, cases]).meta({ id: 'sweep' });
const axes = tableKeys((one) => z.union([one, listOf(one), sweep]), 'axis');

const file = z
  .strictObject({
    $schema: z.string(),
    ...HEAD,
    table: settings,
    axes: z.object(axes.shape).catchall(cases).meta(axes.json),
    exclude: oneOrMany(mapOf(oneOrMany(value))).describe('cells to leave out, by their values on the axes'),
    ...table.shape,
  })
  .partial()
  .meta({
    title: 'snaplab experiment',
    description: 'A table and the axes to sweep. docs/experiments.md explains it.',
    ...table.json,
  });

export function experimentSchema(): object {
  const convert = (schema: ZodType) => z.toJSONSchema(schema, { target: 'draft-7', io: 'input' });
  const whole = convert(file);
  const parts = convert(z.object({ ...table.parts, ...axes.parts })).properties;
  return { ...whole, definitions: { ...whole.definitions, ...parts } };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  writeFileSync(
    new URL('../schema/experiment.schema.json', import.meta.url),
    `${JSON.stringify(experimentSchema(), null, 2)}\n`,
  );
}
