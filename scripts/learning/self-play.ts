/** `npm run learned`: trains the built-in `learned` by self-play from random weights, and writes its weights. */
import { writeFileSync } from 'node:fs';
import { type LayerData, Random } from '../../src/strategy.js';
import { MOVE_FEATURES } from '../../strategies/lib/move-features.js';
import { type Training, train } from './reinforce.js';
import { randomLayers, TrainedNetwork } from './trained-network.js';

const HIDDEN_UNITS = 16;
const TRAINING: Training = {
  seed: 'self-play',
  opponent: null,
  deals: { 2: 60, 4: 200, 8: 20 },
  updates: 1200,
  learningRate: [0.02, 0],
  entropyBonus: [0.02, 0.004],
};

function toSource(layers: readonly LayerData[]): string {
  const lines = layers.flatMap(({ weights, biases, activation }) => [
    `  { activation: '${activation}', biases: ${JSON.stringify(biases)}, weights: [`,
    ...weights.map((row) => `    ${JSON.stringify(row)},`),
    '  ] },',
  ]);
  return `// Written by \`npm run learned\`.
// biome-ignore-all lint/suspicious/noApproximativeNumericConstant: a weight may happen to lie near one
import type { LayerData } from 'snaplab/strategy';

// biome-ignore format: a line for each unit
export const LEARNED_LAYERS: readonly LayerData[] = [
${lines.join('\n')}
];
`;
}

const network = new TrainedNetwork(randomLayers(MOVE_FEATURES.length, HIDDEN_UNITS, Random.of(1)));
for (const update of train(network, TRAINING)) {
  if (update % 100 === 0) console.log(`update ${update} of ${TRAINING.updates}`);
}
writeFileSync(new URL('../../strategies/lib/learned-weights.ts', import.meta.url), toSource(network.layers));
