import { defineStrategy, foreseesMatch, type GuessView, type ValuesOf } from 'snaplab/strategy';
import { EFFECTS } from './lib/effects.js';
import { EX_GAUSSIAN } from './lib/ex-gaussian.js';
import { RECALL, RememberingCaller } from './lib/pile-memory.js';

const PARAMS = {
  recall: RECALL,
  patience: {
    type: 'integer',
    default: 0,
    min: 0,
    tune: [50, 1000],
    help: 'turns with no call after which it calls anyway, to break a loop; 0 for never',
  },
  guessesRight: {
    type: 'boolean',
    default: true,
    help: 'make this false for a rules file in which equal ranks are not always a match',
  },
  ...EX_GAUSSIAN,
  ...EFFECTS,
} as const;

class Anticipator extends RememberingCaller<ValuesOf<typeof PARAMS>> {
  overturnsShuffled = false;
  private readonly next = (seat: number): number => this.memory.next(seat, this.overturnsShuffled);

  guess(view: GuessView): boolean {
    const { patience } = this.params;
    return foreseesMatch(view, this.next) || (patience > 0 && view.quietTurns >= patience);
  }
}

export default defineStrategy({
  name: 'anticipator',
  description: 'Remembers the piles as card-counter does, and calls blind when it knows that a match is coming.',
  family: 'snap',
  params: PARAMS,
  guessesRight: ({ patience, guessesRight }) => guessesRight && patience === 0,
  create: ({ params, rules }) =>
    Object.assign(new Anticipator(params), { overturnsShuffled: rules.overturn !== 'in-order' }),
});
