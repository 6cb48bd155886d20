/** What can be set on every reaction-time model, and the player that applies it. */
import { NO_CALL, type Random, type SnapPlayer, type SnapView, type ValuesOf } from 'snaplab/strategy';

/** The limit on any time. It is over a week, and no sum of such times can overflow. */
export const MAX_MS = 1e9;

export const EFFECTS = {
  miss: { type: 'number', default: 0, min: 0, max: 1, tune: [0, 0.5], help: 'chance of no call in a race' },
  falseCall: {
    type: 'number',
    default: 0,
    min: 0,
    max: 1,
    tune: [0, 0.05],
    help: 'chance of a wrong call in a look with no match',
  },
  ownCard: {
    type: 'number',
    default: 0,
    min: -MAX_MS,
    max: MAX_MS,
    tune: [-100, 200],
    help: 'ms added when the player has just turned a card',
  },
  perPile: {
    type: 'number',
    default: 0,
    min: 0,
    max: MAX_MS,
    tune: [0, 100],
    help: 'ms added for each face-up pile to watch beyond two',
  },
  fatigue: {
    type: 'number',
    default: 0,
    min: 0,
    max: MAX_MS,
    tune: [0, 300],
    help: 'ms added once the player is fully tired',
  },
  fatigueTurns: {
    type: 'number',
    default: 200,
    min: 1,
    tune: [20, 1000],
    help: 'turns after which half of the fatigue has set in',
  },
  spread: {
    type: 'number',
    default: 0,
    min: 0,
    max: MAX_MS,
    tune: [0, 150],
    help: "standard deviation of a change to the player's speed that is drawn for each game, ms",
  },
} as const;

export type Effects = ValuesOf<typeof EFFECTS>;

/** A distribution of times in milliseconds. A sample may be below 0, or `NO_CALL`. */
export interface TimeModel {
  sample(random: Random): number;
}

/** The `neverCalls` trait of every model. */
export function alwaysMisses({ miss }: Pick<Effects, 'miss'>): boolean {
  return miss === 1;
}

export function hasEffects({ miss, falseCall, ownCard, perPile, fatigue, spread }: Effects): boolean {
  return miss > 0 || falseCall > 0 || ownCard !== 0 || perPile > 0 || fatigue > 0 || spread > 0;
}

/** Calls after a time drawn from a model, moved by the effects, and never below 0. */
export class Caller implements SnapPlayer {
  /** How much slower it is in this game than on average. */
  private offset = 0;

  constructor(
    private readonly model: TimeModel,
    private readonly effects: Effects,
  ) {
    // A table at which nobody has a `reset` is faster.
    if (effects.spread === 0 && new.target === Caller) Object.assign(this, { reset: undefined });
  }

  reset(_view: SnapView, random: Random): void {
    if (this.effects.spread > 0) this.offset = this.effects.spread * random.normal();
  }

  react(view: SnapView, random: Random): number {
    const { miss } = this.effects;
    if (miss > 0 && random.chance(miss)) return NO_CALL;
    return Math.max(this.model.sample(random) + this.delay(view), 0);
  }

  looksUntilWrongCall(_view: SnapView, random: Random): number {
    return random.geometric(this.effects.falseCall);
  }

  protected delay(view: SnapView): number {
    const { ownCard, perPile, fatigue, fatigueTurns } = this.effects;
    let ms = this.offset + (ownCard !== 0 && view.justTurned ? ownCard : 0);
    if (perPile > 0) ms += perPile * Math.max(view.pilesShowing - 2, 0);
    // Fatigue levels off: if it grew without end, every long game would reach a turn after which nobody calls.
    if (fatigue > 0) ms += fatigue * (1 - 0.5 ** (view.turn / fatigueTurns));
    return ms;
  }
}
