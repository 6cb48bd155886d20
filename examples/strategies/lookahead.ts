/** The belief tracker and the forward model in their simplest use: flat Monte Carlo over the unseen cards. */
import { Beliefs, defineStrategy, type Policy, World } from 'snaplab/strategy';

const anyMove: Policy = { choose: (view, random) => view.move(random.below(view.moveCount)) };

export default defineStrategy({
  name: 'lookahead',
  description: 'Tries each move in 100 deals that fit what it has seen.',
  family: 'exploding-snap',
  create(context) {
    const beliefs = new Beliefs();
    const deal = new World(context);
    const trial = new World(context);
    let moves: number[] = [];
    let wins: number[] = [];
    return {
      reset: (view) => beliefs.reset(view),
      observe: (event) => beliefs.observe(event),
      choose(view, random) {
        moves = view.moves();
        wins = moves.map(() => 0);
        for (let round = 0; round < 100; round++) {
          deal.sample(beliefs, random);
          moves.forEach((move, i) => {
            trial.copyFrom(deal).step(move, random);
            if (trial.playOut(anyMove, random) === view.seat) wins[i]++;
          });
        }
        return moves[wins.indexOf(Math.max(...wins))];
      },
      score: (move) => wins[moves.indexOf(move)] / 100,
    };
  },
});
