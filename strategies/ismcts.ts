import { defineStrategy, World } from 'snaplab/strategy';
import { CALIBRATED, MoveJudge } from './lib/move-judge.js';
import { beliefsFor, READING, readingPlayer } from './lib/reading.js';
import { SEARCH, Search } from './lib/search.js';

export default defineStrategy({
  name: 'ismcts',
  description: 'Information-set Monte Carlo tree search over deals that fit all that it has seen.',
  family: 'exploding-snap',
  needsExactRules: 'searches by playing on under the rules of Exploding Snap',
  params: { ...SEARCH, ...READING },
  create(context) {
    const beliefs = beliefsFor(context.params);
    const search = new Search(context, new MoveJudge(CALIBRATED, beliefs));
    const deal = new World(context);
    return readingPlayer(beliefs, {
      choose: (view, random) => search.choose(view, random, () => deal.sample(beliefs, random)),
      score: (move) => search.score(move),
    });
  },
});
