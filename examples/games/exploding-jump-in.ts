/**
 * Exploding Snap, by Josh Cohen (2005), with jumping in. When the mover has played a card that does not win and is no
 * Dervish, the others who hold its rank race. The winner plays a card of that rank, just as a mover would, and play
 * passes to their left. After a tie or no call nobody jumps in, and nobody jumps in on a jump.
 */
import { type CardFace, defineCards, defineGame, defineRules, type TableOf } from 'snaplab/rules';

const RANKS = '1 2 3 4 5 6 7 8 9 10 11 12 13 Warlock Lady Lord Sceptre Ace'.split(' ');
const [WARLOCK, SCEPTRE] = [14, 17];

/** The suits are Snares, Wands, Cauldrons and Gems. */
const cards = defineCards([
  ...[...'SWCG'].flatMap((suit) => RANKS.map((name, i) => ({ name: name + suit, rank: i + 1, suit }))),
  { name: 'D' },
]);
const DERVISH = cards.kinds[72];

const game = defineGame({
  family: ['exploding-snap', 'snap'],
  players: { min: 2, max: 15, default: 4 },
  options: {
    handSize: { type: 'integer', default: 5, min: 1, max: 37, help: 'cards dealt, and drawn to an empty hand' },
    turnMs: { type: 'number', default: 1500, min: 1, help: 'time from one turn to the next; a slower call is no call' },
    tieMs: { type: 'number', default: 20, min: 0, help: 'calls this close count as simultaneous' },
  },
  cards,
  pack: () => [...cards.kinds, DERVISH, DERVISH, DERVISH],
  each: { hand: 'hand' },
  shared: { stock: 'face-down', pile: 'face-up', leader: 'player' },
  deal: { to: 'hand', cards: ({ handSize }) => handSize, rest: 'stock' },
  moves: ['draw'],
  endings: { round: 'win', dervish: 'win' },
});

type Table = TableOf<typeof game>;

function turn(table: Table): void {
  const { mover, options, pile, stock } = table;
  if (mover.hand.isEmpty) {
    table.leader = null;
    mover.hand.draw(stock, options.handSize, pile);
  }
  const card = table.choose(
    mover,
    mover.hand.filter((held) => isLegal(table, held)),
  );
  if (card === null) {
    table.leader = null;
    mover.hand.draw(stock, 1, pile);
  } else if (!play(table, card) && card !== DERVISH) {
    jumpIn(table, card);
  }
  table.mover = table.mover.left;
}

function isLegal({ pile }: Table, card: CardFace): boolean {
  const top = pile.top as CardFace;
  return card === DERVISH || top === DERVISH || card.suit === top.suit || card.rank === top.rank;
}

function jumpIn(table: Table, card: CardFace): void {
  const hasRank = ({ rank }: CardFace): boolean => rank === card.rank;
  const holders = table.players.filter((player) => player !== table.mover && player.hand.cards().some(hasRank));
  const { winner } = table.race(card, holders);
  if (winner === null) return;
  table.mover = winner;
  play(table, table.choose(winner, winner.hand.filter(hasRank)) as CardFace);
}

/** Returns whether the card wins. */
function play(table: Table, card: CardFace): boolean {
  const { mover } = table;
  const win = findWin(table, card);
  if (win) table.end(win, mover);
  else if (table.leader === null || card.rank === 5 || card.rank === SCEPTRE) table.leader = mover;
  mover.hand.move(card, table.pile);
  return win !== null;
}

/** How the mover would win by playing `card`, if at all. */
function findWin({ leader, mover, pile }: Table, card: CardFace): 'dervish' | 'round' | null {
  const { rank } = pile.top as CardFace;
  if (card === DERVISH && rank >= WARLOCK && rank <= SCEPTRE) return 'dervish';
  return leader === mover ? 'round' : null;
}

export default defineRules(game, {
  start: ({ stock, pile }) => stock.moveTop(pile),
  turn,
  wins: (table, card) => findWin(table, card) !== null,
});
