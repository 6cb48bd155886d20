/**
 * Old Maid. One Queen is left out, the rest of the pack is dealt, and everybody throws away their pairs. In a turn the
 * mover takes a card blind from the player on their right, and throws it away if it makes a pair. Whoever has no cards is
 * out, and safe. The last player in holds the odd Queen, and all the others win.
 */
import { defineGame, defineRules, KING, type PlayerOf, RANKS_ONLY, rankedPack, type TableOf } from 'snaplab/rules';

const game = defineGame({
  players: { min: 2, max: 8, default: 4 },
  options: { ranks: { type: 'integer', default: KING, min: 2, max: KING, help: 'kinds of card' } },
  cards: RANKS_ONLY,
  // Only ranks matter, so it is the same game whichever card is left out.
  pack: ({ ranks }) => rankedPack(ranks, 4).toSpliced(Math.min(ranks, 12) - 1, 1),
  each: { hand: 'hand' },
  shared: { pairs: 'face-up' },
  deal: { to: 'hand', oneAtATime: true },
  endings: { 'old-maid': 'win' },
});

type Table = TableOf<typeof game>;

function start(table: Table): void {
  for (const player of table.players) throwPairs(table, player);
  table.dropEmptyHanded();
  if (!table.mover.isIn) table.mover = table.mover.left;
}

function turn(table: Table): void {
  const { mover } = table;
  if (table.players.length > 1) mover.right.hand.moveRandom(mover.hand);
  throwPairs(table, mover);
  table.dropEmptyHanded();
  const safe = table.seats.filter(({ isIn }) => !isIn);
  if (table.players.length === 1) table.end('old-maid', safe);
  table.mover = mover.left;
}

function throwPairs({ pairs }: Table, { hand }: PlayerOf<typeof game>): void {
  const cards = hand.cards();
  for (let i = 1; i < cards.length; i++) {
    if (cards[i] !== cards[i - 1]) continue;
    hand.move(cards[i], pairs);
    hand.move(cards[i++], pairs);
  }
}

export default defineRules(game, { start, turn });
