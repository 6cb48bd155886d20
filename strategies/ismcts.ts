import {
  type ChoicePlayer,
  defineStrategy,
  type ExplodingPlayer,
  type PlayerContext,
  type ValuesOf,
  World,
} from 'snaplab/strategy';
import { ExplodingSearch } from './lib/exploding-search.js';
import { checkHorizon } from './lib/horizon.js';
import { CALIBRATED, MoveJudge } from './lib/move-judge.js';
import { beliefsFor, READING, readingPlayer } from './lib/reading.js';
import { RulesSearch } from './lib/rules-search.js';
import { SEARCH } from './lib/search.js';

const PARAMS = { ...SEARCH, ...READING };
type Context = PlayerContext<ValuesOf<typeof PARAMS>>;

function builtInPlayer(context: Context): ExplodingPlayer {
  const beliefs = beliefsFor(context.params);
  const search = new ExplodingSearch(context, new MoveJudge(CALIBRATED, beliefs));
  const deal = new World(context);
  return readingPlayer(beliefs, {
    choose: (view, random) => search.choose(view, random, () => deal.sample(beliefs, random)),
    score: (move) => search.score(move),
  });
}

function rulesFilePlayer({ params }: Context): ChoicePlayer {
  if (params.prior !== SEARCH.prior.default && params.prior !== 0) {
    throw new Error('it has no rule of thumb for a rules file; leave out prior');
  }
  const search = new RulesSearch(params);
  const options = { recall: true, readDraws: params.readDraws };
  return {
    reset() {
      search.unended = 0;
    },
    choose(view, random) {
      search.hasEnded = false;
      const move = search.choose(view, random, () => view.sample(random, options));
      if (search.hasEnded) search.unended = 0;
      checkHorizon('ismcts', search.unended, params.horizon, SEARCH.horizon.max);
      return move;
    },
    score: (move) => search.score(move),
  };
}

export default defineStrategy({
  name: 'ismcts',
  description: 'Information-set Monte Carlo tree search over deals that fit all that it has seen.',
  family: ['exploding-snap', 'choices'],
  params: PARAMS,
  create: (context) => (context.isVariant ? rulesFilePlayer(context) : builtInPlayer(context)),
});
