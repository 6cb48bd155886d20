import type { ViewContext } from '../engine/choice-view.js';
import type { Translator } from '../engine/dispatcher.js';
import type { Game, GameEvent } from '../engine/game.js';
import type { Rules } from '../rules/definition.js';
import type { State } from '../rules/state/state.js';

/** Shows any rules file of one family to that family's strategies, in the views and events that they know. */
export interface FamilyAdapter {
  readonly strategies: Game['strategies'];
  /** What the family's usual endings mean. */
  readonly meanings?: Game['meanings'];
  /** Why these rules cannot be of the family, with the fix; null if they can. */
  whyUnfit?(rules: Rules): string | null;
  createView(context: ViewContext): object;
  createTranslator(state: State): Translator;
  /** Reorders the moves of an open choice. */
  orderMoves?(state: State): void;
  /** Undefined for an event that was not translated. */
  narrate(event: GameEvent, rules: Rules): string | undefined;
}
