import type { Paper } from './notation.js';

const at = (hands: string, pile: string, to_move: number, debt: number) => ({
  hands: hands.split('/'),
  pile,
  to_move,
  debt,
});

export const BEGGAR_MY_NEIGHBOUR: Paper[] = [
  { says: 'plain cards are laid in turn', deal: '---/---', turns: 3, position: at('-/--', '---', 2, 0) },
  ...[...'JQKA'].map(
    (card, i): Paper => ({
      says: `${card} asks for ${i + 1}`,
      deal: `${card}-/-----`,
      turns: 1,
      position: at('-/-----', card, 2, i + 1),
    }),
  ),
  { says: 'a debtor keeps laying', deal: 'Q-/---', turns: 2, position: at('-/--', 'Q-', 2, 1) },
  { says: 'a paid debt gives the pile and the lead', deal: 'Q-/---', turns: 3, position: at('-Q--/-', '', 1, 0) },
  { says: 'a court card turns the debt round', deal: 'K-/-J-', turns: 3, position: at('-/-', 'K-J', 1, 1) },
  { says: 'laying a last card does not yet lose', deal: 'J/--', turns: 2, position: at('J-/-', '', 1, 0) },
  { says: 'having nothing to lay loses', deal: '-/-', turns: 2, ends: ['out-of-cards', 2] },
  { says: 'having nothing to pay with loses', deal: 'A/--', turns: 3, ends: ['out-of-cards', 1] },
  { says: 'having nothing when a trick ends loses', deal: 'J-/-', turns: 2, ends: ['out-of-cards', 1] },
];
