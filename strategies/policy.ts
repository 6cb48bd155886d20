import { defineStrategy, readPolicy } from 'snaplab/strategy';
import { MOVE_FEATURES } from './lib/move-features.js';
import { moveNetworkPlayer } from './lib/move-network.js';
import { Network } from './lib/network.js';
import { choiceNetworkPlayer, explodingNetworkPlayer } from './lib/observation-network.js';

export default defineStrategy({
  name: 'policy',
  description: 'Plays the legal move that the network in a policy file scores highest.',
  family: ['exploding-snap', 'choices'],
  params: { file: { type: 'file', help: 'the network, as JSON' } },
  load: ({ file }) => readPolicy(file),
  create({ data: policy, game, family, players }) {
    const { input, input_version: version, layers } = policy;
    const isBuiltIn = game === 'exploding-snap';
    const isGiven = { 'move-features': isBuiltIn, 'exploding-snap': family !== 'choices', choices: !isBuiltIn };
    if (!isGiven[input])
      throw new Error(`its file has the input "${input}", which ${game} does not give; change --game`);
    if (input === 'exploding-snap') return explodingNetworkPlayer(policy, players);
    if (version !== 1) throw new Error(`its file needs version ${version} of the input "${input}"; upgrade snaplab`);
    if (input === 'choices') return choiceNetworkPlayer(policy);
    if (layers[0].weights[0].length !== MOVE_FEATURES.length || layers[layers.length - 1].biases.length !== 1) {
      throw new Error(
        `a network over "${input}" takes ${MOVE_FEATURES.length} inputs and gives 1 score; make it again`,
      );
    }
    return moveNetworkPlayer(new Network(layers));
  },
});
