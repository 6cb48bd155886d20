import { defineStrategy } from 'snaplab/strategy';
import { checkHorizon } from './lib/horizon.js';

const MAX_HORIZON = 100_000;

export default defineStrategy({
  name: 'monte-carlo',
  description:
    'Deals the cards that it cannot see anew, plays each move out at random, and picks the one that won most.',
  family: 'choices',
  params: {
    samples: { type: 'integer', default: 30, min: 1, max: 100_000, help: 'deals imagined for each choice' },
    horizon: {
      type: 'integer',
      default: 200,
      min: 1,
      max: MAX_HORIZON,
      help: 'turns after which a playout counts as a draw',
    },
  },
  create: ({ params: { samples, horizon } }) => {
    let moves: number[] = [];
    let scores: number[] = [];
    let unended = 0;
    return {
      reset() {
        unended = 0;
      },
      choose(view, random) {
        moves = [...new Set(view.moves())];
        scores = moves.map(() => 0);
        let hasEnded = false;
        for (let i = 0; i < samples; i++) {
          // Every move is tried on the same deal, so that luck with the cards favours none.
          const sample = view.sample(random);
          for (const [at, move] of moves.entries()) {
            const winner = sample.playOut(move, random, { maxTurns: horizon });
            scores[at] += winner === 0 ? 1 : view.players * sample.score(view.seat);
            hasEnded ||= sample.hasEnded;
          }
        }
        unended = hasEnded ? 0 : unended + samples * moves.length;
        checkHorizon('monte-carlo', unended, horizon, MAX_HORIZON);
        const highest = Math.max(...scores);
        const best = moves.filter((_, at) => scores[at] === highest);
        return best[random.below(best.length)];
      },
      // The share of its playouts that the move won, where all players share a draw.
      score: (move, view) => scores[moves.indexOf(move)] / (samples * view.players),
    };
  },
});
