/**
 * Piles keep their order when they are turned over or won, so a player who remembers what was laid knows what comes
 * next. This one does, from public events alone, and has a head start in each race that it saw coming.
 */
import { defineStrategy, type SnapView, type ValuesOf } from 'snaplab/strategy';
import { alwaysMisses, EFFECTS, MAX_MS } from './lib/effects.js';
import { EX_GAUSSIAN } from './lib/ex-gaussian.js';
import { RECALL, RememberingCaller } from './lib/pile-memory.js';

const PARAMS = {
  headStart: {
    type: 'number',
    default: 200,
    min: 0,
    max: MAX_MS,
    tune: [0, 400],
    help: 'ms saved on a match that it saw coming',
  },
  recall: RECALL,
  ...EX_GAUSSIAN,
  ...EFFECTS,
} as const;

class CardCounter extends RememberingCaller<ValuesOf<typeof PARAMS>> {
  protected override delay(view: SnapView): number {
    return super.delay(view) - (this.sawItComing(view) ? this.params.headStart : 0);
  }

  /**
   * Whether two of the matching top cards were known before this turn: on show already, or remembered. A match of
   * another kind, as within a central pile, was seen coming if every card that has just been turned was.
   */
  private sawItComing(view: SnapView): boolean {
    const { surprisedIn } = this.memory;
    let [showing, known] = [0, 0];
    for (let seat = 0; seat <= view.players; seat++) {
      if ((seat === 0 ? view.poolTop : view.top(seat)) !== view.matchRank) continue;
      showing++;
      if (surprisedIn[seat] !== view.turn) known++;
    }
    return showing >= 2 ? known >= 2 : !surprisedIn.includes(view.turn);
  }
}

export default defineStrategy({
  name: 'card-counter',
  description: 'An ex-Gaussian player that remembers the order of the piles, and is faster when it saw a match coming.',
  family: 'snap',
  params: PARAMS,
  neverCalls: alwaysMisses,
  create: ({ params }) => new CardCounter(params),
});
