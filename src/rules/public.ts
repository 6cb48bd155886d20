/** What `snaplab/rules` exports. The build links the built-in games here, so that they do not import an entry point. */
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
} from './cards.js';
export { checkRules, type RulesCheck, type RulesCheckOptions } from './check.js';
export { defineGame, defineRules, type Pile, type PlayerOf, type TableOf } from './definition.js';
export { RulesError } from './errors.js';
export type { TableEvent } from './state/events.js';
