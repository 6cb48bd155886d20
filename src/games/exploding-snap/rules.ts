/** The rule options of Exploding Snap, as its rules file declares them. */
import type { ValuesOf } from '../../base/options.js';
import explodingSnap from './exploding-snap.js';

export const EXPLODING_RULES = explodingSnap.options as NonNullable<typeof explodingSnap.options>;

export type ExplodingRules = ValuesOf<typeof EXPLODING_RULES>;
