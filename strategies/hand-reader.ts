import { defineStrategy } from 'snaplab/strategy';
import { JUDGING, MoveJudge, winningMove } from './lib/move-judge.js';
import { beliefsFor, READING, readingPlayer } from './lib/reading.js';

export default defineStrategy({
  name: 'hand-reader',
  description: 'Works out what others cannot hold, makes them draw, and leads rounds that everybody can follow.',
  family: 'exploding-snap',
  needsExactRules: 'reads hands and judges moves by the rules of Exploding Snap',
  params: { ...READING, ...JUDGING },
  create({ params }) {
    const beliefs = beliefsFor(params);
    const judge = new MoveJudge(params, beliefs);
    return readingPlayer(beliefs, {
      choose: (view, random) => judge.choose(view, random),
      // A win at once is taken without scoring anything.
      score: (move, view) => (winningMove(view) < 0 ? judge.score(move, view) : null),
    });
  },
});
