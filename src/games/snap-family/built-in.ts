/** What holds for the three built-in games of the family, and for no edited copy. */
import type { Values } from '../../base/options.js';
import type { Proof, Theory } from '../../engine/theory.js';
import type { BuiltIn } from '../create-game.js';
import { EXPLANATIONS } from './endings.js';
import { fastForward, type SnapPosition } from './loops.js';
import type { SnapRules } from './rules.js';

const TURNS_BEFORE_REPEAT_SEARCH = 512;

export const SNAP_FAMILY = {
  explanations: EXPLANATIONS,
  adapter: {
    notation: { example: 'A 2 3/3 2 A' },
    meanings: {
      'last-player': 'everybody else runs out of cards',
      'nobody-left': 'the last players run out of cards together',
      'no-match': 'no two players hold the same rank any more',
      'dead-loop': 'the piles go round and round, and no match ever shows',
      'no-caller': 'matches show, but nobody who is left ever calls',
      'never-together': 'the only matching cards never show at the same time',
    },
  },
  schedule: ({ turn }, live) => turn > TURNS_BEFORE_REPEAT_SEARCH && live.raceTurn === turn && live.hasOnlyPureAnswers,
} satisfies Partial<BuiltIn>;

/** For a game in which each player has a face-up pile. `proofs` are in order of priority. */
export function createPileTheory(options: Values, proofs: ((rules: SnapRules) => Proof<SnapPosition>)[]): Theory {
  const rules = options as SnapRules;
  return {
    proofs: proofs.map((create) => create(rules) as Proof),
    fastForward: (position, turns) => fastForward(position as SnapPosition, turns, rules),
    ranksAreInterchangeable: true,
  };
}
