import type { Random, SnapPlayer, SnapView, ValuesOf } from 'snaplab/strategy';
import { Caller, type Effects, hasEffects, MAX_MS, type TimeModel } from './effects.js';

export const EX_GAUSSIAN = {
  mu: { type: 'number', default: 400, min: 0, max: MAX_MS, tune: [150, 800], help: 'mean of the normal part, ms' },
  sigma: {
    type: 'number',
    default: 50,
    min: 0,
    max: MAX_MS,
    tune: [0, 200],
    help: 'standard deviation of the normal part, ms',
  },
  tau: { type: 'number', default: 100, min: 0, max: MAX_MS, tune: [0, 400], help: 'mean of the exponential part, ms' },
} as const;

export type Shape = ValuesOf<typeof EX_GAUSSIAN>;

/** The model, and also the whole player when no effect is set, so that engines can inline the default `react`. */
export class ExGaussian implements TimeModel, SnapPlayer {
  private readonly mu: number;
  private readonly sigma: number;
  private readonly tau: number;

  constructor({ mu, sigma, tau }: Shape) {
    this.mu = mu;
    this.sigma = sigma;
    this.tau = tau;
  }

  sample(random: Random): number {
    return this.mu + this.sigma * random.normal() + this.tau * random.exponential();
  }

  react(_view: SnapView, random: Random): number {
    return Math.max(this.sample(random), 0);
  }
}

export function exGaussianPlayer(shape: Shape, effects: Effects): SnapPlayer {
  const model = new ExGaussian(shape);
  return hasEffects(effects) ? new Caller(model, effects) : model;
}
