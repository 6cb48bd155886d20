/**
 * Beggar-my-neighbour. Two players get half of the pack each, face down, and take turns to lay a card on one pile.
 *
 * A Jack, Queen, King or Ace puts the other player in debt for 1, 2, 3 or 4 cards, which they lay one after another.
 * If one of those is itself a Jack, Queen, King or Ace, the debt is cancelled and the other player is in debt instead.
 * Once a debt is paid in full, the creditor wins a trick: they put the pile under their hand, and lead.
 *
 * A player loses who holds nothing when a trick ends, or who has to lay and cannot. That too counts as a trick.
 */
import { defineCards, defineGame, defineRules, type PlayerOf, type TableOf } from 'snaplab/rules';

/** A card's rank is the debt that it imposes. The cards from 2 to 10 are plain, and are written "-". */
const cards = defineCards(
  [...'-JQKA'].map((name, rank) => ({ name, rank })),
  { compact: true },
);
const [PLAIN, ...COURT] = cards.kinds;

const game = defineGame({
  players: { min: 2, max: 2, default: 2 },
  cards,
  pack: () => [...COURT, ...COURT, ...COURT, ...COURT, ...new Array(36).fill(PLAIN)],
  each: { hand: 'face-down' },
  shared: { pile: 'face-up', debt: 'number' },
  deal: { to: 'hand', oneAtATime: true },
  endings: { 'out-of-cards': 'win' },
  counts: 'tricks',
});

type Table = TableOf<typeof game>;
type Player = PlayerOf<typeof game>;

function turn(table: Table): void {
  const { mover } = table;
  const card = mover.hand.moveTop(table.pile);
  if (card !== PLAIN || table.debt === 0) {
    table.debt = card.rank;
    table.mover = mover.left;
  } else if (--table.debt === 0) {
    takeTrick(table, mover.left);
  }
  if (table.mover.hand.isEmpty) takeTrick(table, table.mover.left);
}

function takeTrick(table: Table, taker: Player): void {
  table.count();
  table.debt = 0;
  table.mover = taker;
  taker.hand.gather(table.pile);
  if (taker.left.hand.isEmpty) table.end('out-of-cards', taker);
}

export default defineRules(game, { turn });
