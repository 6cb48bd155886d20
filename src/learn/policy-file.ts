/** Reads and checks a policy file: a small network, and what it takes as input. docs/policies.md has the format. */
import { z } from 'zod';
import { InputError } from '../base/errors.js';
import { readText } from '../base/files.js';
import { checkShape, type Format, parseStored } from '../base/stored.js';
import { quote } from '../base/text.js';
import type { LayerData, PolicyData } from './policy-data.js';

const FORMAT: Format = { format: 'snaplab-policy', format_version: 1 };
/** About two million weights. Every thread holds a copy. */
const MAX_BYTES = 50_000_000;
const MAX_LAYERS = 16;
/** With no more layers than that, no sum can overflow. */
const MAX_WEIGHT = 1e9;

const numbers = z.array(z.number().min(-MAX_WEIGHT).max(MAX_WEIGHT)).min(1);
const layerSchema = z.strictObject({
  weights: z.array(numbers).min(1),
  biases: numbers,
  activation: z.enum(['relu', 'tanh', 'none']),
});
const schema = z.strictObject({
  format: z.string(),
  format_version: z.int(),
  description: z.string().optional(),
  input: z.enum(['exploding-snap', 'choices', 'move-features']),
  input_version: z.int().min(1),
  layers: z.array(layerSchema).min(1).max(MAX_LAYERS),
});

function findWrongSize(layers: readonly LayerData[]): string | null {
  for (const [i, { weights, biases }] of layers.entries()) {
    const inputs = i === 0 ? weights[0].length : layers[i - 1].biases.length;
    const row = weights.find(({ length }) => length !== inputs);
    if (weights.length !== biases.length) {
      return `layer ${i + 1} has ${weights.length} rows of weights and ${biases.length} biases`;
    }
    if (row !== undefined) return `layer ${i + 1} has ${inputs} inputs and a row of ${row.length} weights`;
  }
  return null;
}

export function readPolicyFile(path: string): PolicyData {
  const where = `the policy ${quote(path)}`;
  const policy = checkShape(schema, parseStored(readText(path, 'policy', MAX_BYTES), FORMAT, where), where);
  const wrongSize = findWrongSize(policy.layers);
  if (wrongSize === null) return policy;
  throw new InputError(`in ${where}, ${wrongSize}; give each output a bias, and a row with a weight for each input`);
}
