import { defineStrategy, readPolicy } from 'snaplab/strategy';
import { MOVE_FEATURES } from './lib/move-features.js';
import { moveNetworkPlayer } from './lib/move-network.js';
import { Network } from './lib/network.js';
import { choiceNetworkPlayer, explodingNetworkPlayer, snapNetworkPlayer } from './lib/observation-network.js';

export default defineStrategy({
  name: 'policy',
  description: 'Chooses or guesses by the network in a policy file.',
  family: ['snap', 'exploding-snap', 'choices'],
  params: {
    file: { type: 'file', help: 'the network, as JSON' },
    sample: {
      type: 'boolean',
      default: false,
      help: 'draw each move by the softmax of the scores, and do not take the best',
    },
  },
  load: ({ file }) => readPolicy(file),
  create({ data: policy, game, family, players, params: { sample } }) {
    const { input, input_version: version, layers } = policy;
    const isBuiltIn = game === 'exploding-snap';
    const isGiven = {
      snap: family === 'snap',
      'move-features': isBuiltIn,
      'exploding-snap': family === 'exploding-snap',
      choices: !isBuiltIn && family !== 'snap',
    };
    if (!isGiven[input])
      throw new Error(`its file has the input "${input}", which ${game} does not give; change --game`);
    if (input === 'exploding-snap') return explodingNetworkPlayer(policy, players, sample);
    if (version > (input === 'choices' ? 2 : 1))
      throw new Error(`its file needs version ${version} of the input "${input}"; upgrade snaplab`);
    if (input === 'snap') return snapNetworkPlayer(policy, players, sample);
    if (input === 'choices') return choiceNetworkPlayer(policy, sample);
    if (sample) throw new Error(`a network over "${input}" cannot sample; leave that out`);
    if (layers[0].weights[0].length !== MOVE_FEATURES.length || layers[layers.length - 1].biases.length !== 1) {
      throw new Error(
        `a network over "${input}" takes ${MOVE_FEATURES.length} inputs and gives 1 score; make it again`,
      );
    }
    return moveNetworkPlayer(new Network(layers));
  },
});
