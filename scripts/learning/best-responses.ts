/**
 * `npm run best-responses`: trains a network against three copies of each target, starting from `learned`, and writes
 * the policy files that experiments/best-response.yaml plays.
 */
import { mkdirSync, writeFileSync } from 'node:fs';
import type { Strategy } from '../../src/strategy.js';
import greedy from '../../strategies/greedy.js';
import handReader from '../../strategies/hand-reader.js';
import learned from '../../strategies/learned.js';
import { LEARNED_LAYERS } from '../../strategies/lib/learned-weights.js';
import { type Training, train } from './reinforce.js';
import { TrainedNetwork } from './trained-network.js';

const FOLDER = new URL('../../results/studies/best-response-networks/', import.meta.url);
const TRAINING: Omit<Training, 'opponent'> = {
  seed: 'best-response',
  deals: { 4: 600 },
  updates: 400,
  learningRate: [0.015, 0],
  entropyBonus: [0.012, 0.004],
};

mkdirSync(FOLDER, { recursive: true });
for (const opponent of [greedy, handReader, learned] as Strategy[]) {
  const network = new TrainedNetwork(LEARNED_LAYERS);
  for (const update of train(network, { ...TRAINING, opponent })) {
    if (update % 100 === 0) console.log(`against ${opponent.name}: update ${update} of ${TRAINING.updates}`);
  }
  const description = `Trained against three of ${opponent.name}.`;
  const header = { format: 'snaplab-policy', format_version: 1, description, input: 'move-features', input_version: 1 };
  const text = JSON.stringify({ ...header, layers: network.layers });
  writeFileSync(new URL(`against-${opponent.name}.json`, FOLDER), `${text}\n`);
}
