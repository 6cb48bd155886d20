import { type ChoiceView, defineStrategy, type Random } from 'snaplab/strategy';

function choose(view: Pick<ChoiceView, 'move' | 'moveCount'>, random: Random): number {
  return view.move(random.below(view.moveCount));
}

export default defineStrategy({
  name: 'random',
  description: 'Picks evenly among its legal cards, and drawing where that is a choice.',
  family: ['exploding-snap', 'choices'],
  imagines: false,
  create: () => ({ choose }),
});
