/** Reads and checks a policy file: a small network, and what it takes as input. docs/policies.md has the format. */
import { z } from 'zod';
import { InputError } from '../base/errors.js';
import { readText } from '../base/files.js';
import { similarName } from '../base/names.js';
import { type Format, parseStored, type Stored } from '../base/stored.js';
import { quote } from '../base/text.js';

const FORMAT: Format = { format: 'snaplab-policy', format_version: 2 };
/** About two million weights. Every thread holds a copy. */
const MAX_BYTES = 50_000_000;
const MAX_LAYERS = 16;
/** With no more layers than that, no sum can overflow. */
const MAX_WEIGHT = 1e9;

const numbers = z.array(z.number().min(-MAX_WEIGHT).max(MAX_WEIGHT)).min(1);
const layerSchema = z.strictObject({
  /** A row for each output, as in PyTorch. */
  weights: z.array(numbers).min(1),
  biases: numbers,
  activation: z.enum(['relu', 'tanh', 'none']),
});
const schema = z.strictObject({
  format: z.string(),
  format_version: z.int(),
  description: z.string().nullish(),
  /** The `family` of an encoder, for a network with an output for each action; or the features of one move. */
  input: z.enum(['snap', 'exploding-snap', 'choices', 'move-features']),
  input_version: z.int().min(1),
  /**
   * For the input `choices`: what the network's inputs and outputs stand for. A file of version 1 has neither. A part
   * may be copied whole from the greeting of `snaplab env`.
   */
  observation_layout: z.array(z.object({ name: z.string(), size: z.int().min(0) })).optional(),
  actions: z.array(z.string()).optional(),
  layers: z.array(layerSchema).min(1).max(MAX_LAYERS),
});

export type LayerData = Stored<typeof layerSchema>;
export type PolicyData = Omit<Stored<typeof schema>, keyof Format>;

/** People write these files, so a key that is not known comes first: it may be a missing one, misspelt. */
function describeIssues(issues: readonly z.core.$ZodIssue[]): string {
  const extra = issues.find((issue) => issue.code === 'unrecognized_keys');
  if (extra === undefined) {
    return `${quote(issues[0].path.join('.'))} is wrong (${issues[0].message}); correct it as docs/policies.md shows`;
  }
  const [key] = extra.keys;
  const isOfLayer = extra.path.length > 0;
  const meant = similarName(key, Object.keys((isOfLayer ? layerSchema : schema).shape));
  const place = isOfLayer ? ` of layer ${Number(extra.path[1]) + 1}` : '';
  return `the key ${quote(key)}${place} is unknown; remove it${meant ? `, or name it ${quote(meant)}` : ''}`;
}

function findWrongLayout({ input, observation_layout, actions }: PolicyData, version: number): string | null {
  const given = [observation_layout, actions].filter((field) => field !== undefined).length;
  if (input !== 'choices') {
    return given === 0 ? null : `the input "${input}" has a fixed layout; remove "observation_layout" and "actions"`;
  }
  if (given === 2 || (given === 0 && version === 1)) return null;
  return 'the input "choices" needs "observation_layout" and "actions"; copy both from the greeting of "snaplab env"';
}

function findWrongSize(layers: readonly LayerData[]): string | null {
  for (const [i, { weights, biases }] of layers.entries()) {
    const inputs = i === 0 ? weights[0].length : layers[i - 1].biases.length;
    const row = weights.find(({ length }) => length !== inputs);
    const cure = 'give each output a bias, and a row with a weight for each input';
    if (weights.length !== biases.length) {
      return `layer ${i + 1} has ${weights.length} rows of weights and ${biases.length} biases; ${cure}`;
    }
    if (row !== undefined) return `layer ${i + 1} has ${inputs} inputs and a row of ${row.length} weights; ${cure}`;
  }
  return null;
}

export function readPolicyFile(path: string): PolicyData {
  const where = `the policy ${quote(path)}`;
  const { data, error } = schema.safeParse(parseStored(readText(path, 'policy', MAX_BYTES), FORMAT, where));
  if (error) throw new InputError(`in ${where}, ${describeIssues(error.issues)}`);
  const fault = findWrongSize(data.layers) ?? findWrongLayout(data, data.format_version);
  if (fault === null) return data;
  throw new InputError(`in ${where}, ${fault}`);
}
