/** `snaplab/rules`: all that a rules file is written against. docs/writing-rules.md is the guide. */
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
} from './rules/cards.js';
export { checkRules, type RulesCheck, type RulesCheckOptions } from './rules/check.js';
export { defineGame, defineRules, type Pile, type PlayerOf, type TableOf } from './rules/definition.js';
export { RulesError } from './rules/errors.js';
export type { TableEvent } from './rules/events.js';
