/** This game's share of the strategy API. */
export * from './api.js';
export * from './cards.js';
export { createExplodingEncoder, OBSERVATION_VERSIONS } from './encoding/encoder.js';
export type { ExplodingEncoder } from './encoding/position.js';
export { type BeliefOptions, Beliefs } from './inference/beliefs.js';
export type { HiddenDeal } from './inference/dealer.js';
export { Playout, type PlayoutWeights, type Policy, World } from './inference/world.js';
export type { ExplodingRules } from './rules.js';
