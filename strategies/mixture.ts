import { defineStrategy, type Random } from 'snaplab/strategy';
import { alwaysMisses, Caller, EFFECTS, MAX_MS } from './lib/effects.js';
import { EX_GAUSSIAN, ExGaussian } from './lib/ex-gaussian.js';

export default defineStrategy({
  name: 'mixture',
  description: 'Calls after an ex-Gaussian time, but now and then anticipates or has a lapse of attention.',
  family: 'snap',
  params: {
    ...EX_GAUSSIAN,
    early: {
      type: 'number',
      default: 0.02,
      min: 0,
      max: 0.5,
      tune: [0, 0.25],
      help: 'chance of an anticipation: a call between 0 and mu',
    },
    lapse: {
      type: 'number',
      default: 0.02,
      min: 0,
      max: 0.5,
      tune: [0, 0.25],
      help: 'chance of a lapse, which delays the call',
    },
    delay: {
      type: 'number',
      default: 3000,
      min: 0,
      max: MAX_MS,
      tune: [0, 5000],
      help: 'the longest delay of a lapse, ms',
    },
    ...EFFECTS,
  },
  neverCalls: alwaysMisses,
  create({ params }) {
    const { mu, early, lapse, delay } = params;
    const usual = new ExGaussian(params);
    const sample = (random: Random): number => {
      const kind = random.float();
      if (kind < early) return mu * Math.min(random.float(), random.float());
      return usual.sample(random) + (kind < early + lapse ? delay * random.float() : 0);
    };
    return new Caller({ sample }, params);
  },
});
