import { cards, type Paper, piles, racePapers, shuffle, tied, won, wrong } from './notation.js';

const at = (down: string, pool: string, to_move: number) => ({ down: piles(down), pool: cards(pool), to_move });

export const EASY_SNAP: Paper[] = [
  ...racePapers(2, {
    tie: at('2/3', 'A A', 1),
    noCall: at('2/3', 'A A', 1),
    wonBy1: at('2 A A/3', '', 2),
    wonBy2: at('2/3 A A', '', 1),
  }),
  {
    says: 'the winner takes the whole pile, in the order laid',
    deal: '2 A 4/A 3 5',
    steps: [won(3, 2)],
    turns: 3,
    position: at('4/3 5 2 A A', '', 1),
  },
  { says: 'only the top two cards can match', deal: 'A A 4/2 3 5', turns: 3, position: at('4/3 5', 'A 2 A', 2) },
  {
    says: 'pickup=shuffled shuffles the pile won',
    deal: '2 A 4/A 3 5',
    rules: { pickup: 'shuffled' },
    steps: [won(3, 2), shuffle(3, 'A 2 A')],
    turns: 3,
    position: at('4/3 5 A 2 A', '', 1),
  },
  {
    says: 'a player may call on their own last card',
    deal: 'A 2/A',
    steps: [won(2, 2)],
    turns: 2,
    position: at('2/A A', '', 1),
  },
  { says: 'a player who runs out is out', deal: 'A/2 3', turns: 1, ends: ['last-player', 2] },
  { says: 'a player who is out is skipped', deal: 'A 2 3/4/5 6', turns: 4, position: at('3//6', 'A 4 5 2', 3) },
  {
    says: 'after a tie the pile stays and grows',
    deal: 'A A 2/A 3',
    steps: [tied(2), won(3, 1)],
    turns: 3,
    position: at('2 A A A/3', '', 2),
  },
  {
    says: 'a wrong call keeps in a player who has just run out',
    deal: 'A/2 3',
    steps: [wrong(1, 2)],
    turns: 1,
    position: at('2/3', 'A', 2),
  },
  {
    says: 'penalty=2 pays in two laps, for as long as the cards last',
    deal: 'A 2/3 4 5/6',
    rules: { penalty: 2 },
    steps: [wrong(1, 2)],
    turns: 1,
    position: at('2 4//6 3 5', 'A', 3),
  },
  {
    says: 'penalty=0 costs nothing',
    deal: 'A 2/3 4',
    rules: { penalty: 0 },
    steps: [wrong(1, 2)],
    turns: 1,
    position: at('2/3 4', 'A', 2),
  },
];
