import { defineStrategy } from 'snaplab/strategy';
import { alwaysMisses, EFFECTS } from './lib/effects.js';
import { EX_GAUSSIAN, exGaussianPlayer } from './lib/ex-gaussian.js';

// The 500 correct presses of 50 adults in a go/no-go task have a mean of 445 ms, and an SD of 88 ms within a person and
// 57 ms between people. The ratio of sigma to tau is the one that `snaplab fit` finds. The data are from Michael Franke's
// github.com/michael-franke/intro-data-analysis, in data_sets/mental-chrono-data_raw.csv.
export default defineStrategy({
  name: 'people',
  description:
    'A new adult at each deal, as measured in a go/no-go task (Franke): mean 445 ms, and 57 ms between people.',
  family: 'snap',
  params: {
    mu: { ...EX_GAUSSIAN.mu, default: 375 },
    sigma: { ...EX_GAUSSIAN.sigma, default: 53 },
    tau: { ...EX_GAUSSIAN.tau, default: 70 },
    ...EFFECTS,
    spread: { ...EFFECTS.spread, default: 57 },
  },
  neverCalls: alwaysMisses,
  create: ({ params }) => exGaussianPlayer(params, params),
});
