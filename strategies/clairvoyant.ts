import { defineStrategy, World } from 'snaplab/strategy';
import { ExplodingSearch } from './lib/exploding-search.js';
import { CALIBRATED, MoveJudge } from './lib/move-judge.js';
import { SEARCH } from './lib/search.js';

export default defineStrategy({
  name: 'clairvoyant',
  description: 'Cheats, as a yardstick: the search of ismcts, shown every hand but not the order of the stock.',
  family: 'exploding-snap',
  needsExactRules: 'searches by playing on under the rules of Exploding Snap',
  cheats: true,
  // A rule of thumb that cannot see the hands is worth little beside playouts that can.
  params: { ...SEARCH, prior: { ...SEARCH.prior, default: 10 } },
  create(context) {
    const search = new ExplodingSearch(context, new MoveJudge(CALIBRATED, null));
    const deal = new World(context);
    return {
      choose(view, random) {
        deal.arrange(view, (seat) => view.peek(seat));
        return search.choose(view, random, () => deal);
      },
      score: (move) => search.score(move),
    };
  },
});
