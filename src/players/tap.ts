/** The one way to stand between a player and its table: to record it, check it, or overrule it. */
import type { Random } from '../random/random.js';
import type { GameEvent } from '../rules/record.js';

const QUESTIONS = ['choose', 'guess', 'react', 'looksUntilWrongCall'] as const;
export type Question = (typeof QUESTIONS)[number];

/** A player of any family. */
export type AnyPlayer<View = unknown> = {
  reset?(view: View, random: Random): void;
  observe?(event: GameEvent, view: View): void;
} & { [Name in Question]?: (view: View, random: Random) => unknown };

/** Its `reset` and `observe` are called before the player's own. */
export interface Tap<View> extends Pick<AnyPlayer<View>, 'reset' | 'observe'> {
  /** Returns the answer that the table gets. */
  answered(answer: unknown, view: View, question: Question, random: Random): unknown;
}

/** The stand-in has no method that neither of the two has, since a table is the faster for each that is missing. */
export function tapPlayer<View>(player: AnyPlayer<View>, tap: Tap<View>): object {
  const tapped: AnyPlayer<View> = {};
  if (tap.reset || player.reset) {
    tapped.reset = (view, random) => {
      tap.reset?.(view, random);
      player.reset?.(view, random);
    };
  }
  if (tap.observe || player.observe) {
    tapped.observe = (event, view) => {
      tap.observe?.(event, view);
      player.observe?.(event, view);
    };
  }
  for (const question of QUESTIONS) {
    const ask = player[question]?.bind(player);
    if (ask) tapped[question] = (view, random) => tap.answered(ask(view, random), view, question, random);
  }
  return tapped;
}
