/** This game's share of the strategy API. */
export * from './api.js';
export { type BeliefOptions, Beliefs } from './beliefs.js';
export * from './cards.js';
export type { HiddenDeal } from './dealer.js';
export { createExplodingEncoder, OBSERVATION_VERSIONS } from './encoding/encoder.js';
export type { ExplodingEncoder } from './encoding/position.js';
export { Playout, type PlayoutWeights } from './playout.js';
export type { ExplodingRules } from './rules.js';
export { type Policy, World } from './world.js';
