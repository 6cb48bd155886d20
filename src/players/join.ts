/** Makes one player of two: one that decides, and one that races. */

import type { Random } from '../random/random.js';
import type { GameEvent } from '../rules/record.js';
import { ASK_THE_CALLER } from './seating.js';
import type { AnyPlayer } from './tap.js';

/** A view whose family has no races holds one that has. */
type View = { readonly racing?: View };
type Player = AnyPlayer<View> & { score?(move: number, view: View): unknown; close?(): void };

/** It has no method that neither of the two has, since a table is the faster for each that is missing. */
export function joinPlayers(decider: Player, reflexes: Player): object {
  const joined: Player = {};
  const racing = (view: View): View => view.racing ?? view;
  for (const name of ['react', 'looksUntilWrongCall', 'guess'] as const) {
    const ask = reflexes[name]?.bind(reflexes);
    if (ask) joined[name] = (view, random) => ask(racing(view), random);
  }
  if (decider.guess) joined.guess = decider.guess === ASK_THE_CALLER ? ASK_THE_CALLER : decider.guess.bind(decider);
  if (decider.choose) joined.choose = decider.choose.bind(decider);
  if (decider.score) joined.score = decider.score.bind(decider);
  if (decider.reset || reflexes.reset) {
    joined.reset = (view: View, random: Random) => {
      decider.reset?.(view, random);
      reflexes.reset?.(racing(view), random);
    };
  }
  if (decider.observe || reflexes.observe) {
    joined.observe = (event: GameEvent, view: View) => {
      decider.observe?.(event, view);
      reflexes.observe?.(event, racing(view));
    };
  }
  joined.close = () => {
    decider.close?.();
    reflexes.close?.();
  };
  return joined;
}
