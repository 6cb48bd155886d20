import { defineStrategy } from 'snaplab/strategy';
import { alwaysMisses, Caller, EFFECTS, MAX_MS } from './lib/effects.js';

export default defineStrategy({
  name: 'lognormal',
  description: 'Calls after a fixed shift plus a time whose logarithm is normal.',
  family: 'snap',
  params: {
    // The upper limit catches a mean typed in milliseconds, which would make a player that never calls.
    mu: {
      type: 'number',
      default: 6.19,
      min: -20,
      max: 20,
      tune: [5, 7],
      help: 'mean of the natural logarithm of the time in ms, less the shift',
    },
    sigma: {
      type: 'number',
      default: 0.22,
      min: 0,
      max: 10,
      tune: [0, 1],
      help: 'standard deviation of that logarithm',
    },
    shift: { type: 'number', default: 0, min: 0, max: MAX_MS, tune: [0, 400], help: 'ms added to every time' },
    ...EFFECTS,
  },
  neverCalls: alwaysMisses,
  create({ params }) {
    const { mu, sigma, shift } = params;
    return new Caller({ sample: (random) => shift + Math.exp(mu + sigma * random.normal()) }, params);
  },
});
