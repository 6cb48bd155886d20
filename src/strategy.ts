/** `snaplab/strategy`: all that a strategy is written against. It loads no CLI, thread or report code. */
export type { Option, Options, Value, Values, ValuesOf } from './base/options.js';
export { readReactionTimes } from './fit/lazy.js';
export * from './games/exploding-snap/public.js';
export * from './games/snap-family/api.js';
export { createSnapEncoder } from './games/snap-family/encoder.js';
export { readPolicy } from './learn/lazy.js';
export type { LayerData, PolicyData } from './learn/policy-file.js';
export type * from './players/choice-api.js';
export {
  type ChoiceShape,
  createChoiceEncoder,
  type Encoder,
  encodeMask,
  type ObservationPart,
} from './players/encoder.js';
export { StrategyViolation } from './players/seating.js';
export * from './players/strategy.js';
export { Program, ProgramError } from './plugins/program.js';
export { Random } from './random/random.js';
export type { TableEvent } from './rules/state/events.js';
