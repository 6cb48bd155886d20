import type { Translator } from '../engine/engine.js';
import type { Game, GameEvent } from '../engine/game.js';
import type { ViewContext } from '../engine/view.js';
import type { Definition } from '../rules/definition.js';
import type { State } from '../rules/state/state.js';
import type { Notation } from './notation.js';

/** Shows any rules file of one family to that family's strategies, in the views and events that they know. */
export interface FamilyAdapter {
  readonly strategies: Game['strategies'];
  /** What the family's usual endings mean. */
  readonly meanings?: Game['meanings'];
  readonly notation?: Notation;
  /** Why these rules cannot be of the family, with the fix; null if they can. */
  whyUnfit?(definition: Definition): string | null;
  createView(context: ViewContext): object;
  createTranslator(state: State): Translator;
  /** Reorders the moves of an open choice. */
  orderMoves?(state: State): void;
  /** Undefined for an event that was not translated. */
  narrate(event: GameEvent, definition: Definition): string | undefined;
}
