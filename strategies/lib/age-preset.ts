/**
 * A published figure gives a preset its centre only. Spread and skew are an assumption: the default ex-Gaussian,
 * stretched until its mean or its median, whichever was published, is that figure.
 */
import { defineStrategy, type Strategy } from 'snaplab/strategy';
import { alwaysMisses, EFFECTS, MAX_MS } from './effects.js';
import { exGaussianPlayer } from './ex-gaussian.js';

const SHAPE = { mu: 400, sigma: 50, tau: 100, mean: 500, median: 478.84 };

const PARAMS = {
  judge: {
    type: 'number',
    default: 0,
    min: 0,
    max: MAX_MS,
    tune: [0, 400],
    help: 'ms added for judging whether cards match, which a simple reaction leaves out',
  },
  ...EFFECTS,
} as const;

interface Published {
  readonly who: string;
  readonly centre: 'mean' | 'median';
  readonly ms: number;
  readonly source: string;
}

export function agePreset(
  name: string,
  { who, centre, ms, source }: Published,
): Strategy<'snap', typeof PARAMS, undefined> {
  const stretch = ms / SHAPE[centre];
  return defineStrategy({
    name,
    description: `Simple visual reaction ${who}: ${centre} ${ms} ms (${source}); spread and skew are assumed.`,
    family: 'snap',
    params: PARAMS,
    neverCalls: alwaysMisses,
    create: ({ params }) =>
      exGaussianPlayer(
        { mu: SHAPE.mu * stretch + params.judge, sigma: SHAPE.sigma * stretch, tau: SHAPE.tau * stretch },
        params,
      ),
  });
}
