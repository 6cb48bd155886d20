/**
 * Irish Snap, in which the aim is to be rid of your cards. The whole pack is dealt face down. A turn:
 *
 * 1. The mover lays their top card on the pile and counts aloud: Ace for its first card, 2 for the second, and so on,
 *    with Ace again after King.
 * 2. A card that equals the count, or the card beneath it, starts a race. The slowest takes the pile, and moves next.
 *    Whoever does not call is slowest, and of several such, the one in the lowest seat.
 * 3. Otherwise players may call wrongly, and whoever does takes the pile.
 * 4. A mover who now has no cards wins.
 */
import { defineGame, defineRules, KING, RANKS_ONLY, rankedPack, sameRank, type TableOf } from 'snaplab/rules';

const game = defineGame({
  family: 'snap',
  players: { min: 2, max: 16, default: 3 },
  options: {
    decks: { type: 'auto-integer', default: 'auto', min: 1, max: 8, help: 'auto is 1 up to three players, else 2' },
    turnMs: { type: 'number', default: 1500, min: 1, help: 'time from one turn to the next; a slower call is no call' },
    tieMs: { type: 'number', default: 0, min: 0, help: 'a replay calls the first two a tie if they are this close' },
  },
  auto: { decks: (players) => (players > 3 ? 2 : 1) },
  cards: RANKS_ONLY,
  pack: ({ decks }) => rankedPack(KING, 4, decks),
  each: { down: 'face-down' },
  shared: { pool: 'face-up' },
  deal: { to: 'down' },
  endings: { 'went-out': 'win' },
});

function turn(table: TableOf<typeof game>): void {
  const { mover, players, pool } = table;
  const card = mover.down.moveTop(pool);
  const count = ((pool.size - 1) % KING) + 1;
  table.mover = mover.left;

  if (card.rank === count || sameRank(card, pool.fromTop(1))) {
    const { order } = table.race(card);
    const slowest = players.find((player) => !order.includes(player)) ?? order[order.length - 1];
    slowest.down.gather(pool);
    table.mover = slowest;
  } else {
    table.allowWrongCalls();
  }
  if (mover.down.isEmpty) table.end('went-out', mover);
}

export default defineRules(game, { turn, wrongCall: ({ pool }, caller) => caller.down.gather(pool) });
