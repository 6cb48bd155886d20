/** What `snaplab/rules` exports. The build links the built-in games here, so that they do not import an entry point. */

export { checkRules, type RulesCheck, type RulesCheckOptions } from '../engine/check-rules.js';
export {
  ACE,
  type CardFace,
  type CardSet,
  defineCards,
  JACK,
  KING,
  QUEEN,
  RANKS_ONLY,
  rankedPack,
  STANDARD_CARDS,
  sameRank,
} from '../rules/cards.js';
export { defineGame, defineRules, type Pile, type PlayerOf, type TableOf } from '../rules/definition.js';
export { RulesError } from '../rules/errors.js';
export type { TableEvent } from '../rules/state/events.js';
