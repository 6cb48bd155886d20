import { defineStrategy } from 'snaplab/strategy';
import { LEARNED_LAYERS } from './lib/learned-weights.js';
import { moveNetworkPlayer } from './lib/move-network.js';
import { Network } from './lib/network.js';

export default defineStrategy({
  name: 'learned',
  description: 'Wins at once if it can, and otherwise scores its moves with a small network trained by self-play.',
  family: 'exploding-snap',
  needsExactRules: 'reads hands and was trained by the rules of Exploding Snap',
  create: () => moveNetworkPlayer(new Network(LEARNED_LAYERS)),
});
