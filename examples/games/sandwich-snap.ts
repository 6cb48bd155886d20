/**
 * Sandwich Snap: Easy Snap in which a sandwich is a match too. The whole pack is dealt face down. A turn:
 *
 * 1. The mover lays their top card on the central pile, which is called the pool here.
 * 2. If the card matches either of the two below it, there is a race. Otherwise players may call wrongly.
 * 3. The winner puts the whole pile under their cards. After a tie, or when nobody calls, it stays.
 * 4. Whoever has no cards is out. The last player in wins.
 * 5. Play passes to the left of the winner of the race, or else to the left of the mover.
 *
 * A wrong call costs a card to each other player.
 */
import { defineGame, defineRules, type PlayerOf, RANKS_ONLY, rankedPack, sameRank, type TableOf } from 'snaplab/rules';

const game = defineGame({
  family: 'snap',
  players: { min: 2, max: 16, default: 2 },
  options: {
    ranks: { type: 'integer', default: 13, min: 1, max: 1024, help: 'kinds of card' },
    copies: { type: 'integer', default: 4, min: 1, max: 1024, help: 'cards of each rank in one deck' },
    decks: {
      type: 'auto-integer',
      default: 'auto',
      min: 1,
      max: 1024,
      help: 'decks in the pack; auto is 1 up to three players, else 2',
    },
    turnMs: { type: 'number', default: 1500, min: 1, help: 'time from one turn to the next; a slower call is no call' },
    tieMs: { type: 'number', default: 20, min: 0, help: 'calls this close count as simultaneous' },
    pickup: {
      type: 'choice',
      values: ['in-order', 'shuffled'],
      default: 'in-order',
      help: 'whether the cards won in a race are shuffled together first',
    },
    ties: {
      type: 'choice',
      values: ['pool', 'random'],
      default: 'pool',
      help: 'a tie leaves the cards in the centre, or goes to one of the tied callers',
    },
    penalty: {
      type: 'integer',
      default: 1,
      min: 0,
      max: 1024,
      help: 'cards paid to each other player for a wrong call',
    },
  },
  auto: { decks: (players) => (players > 3 ? 2 : 1) },
  cards: RANKS_ONLY,
  pack: ({ ranks, copies, decks }) => rankedPack(ranks, copies, decks),
  each: { down: 'face-down' },
  shared: { pool: 'face-up' },
  deal: { to: 'down' },
  endings: { 'last-player': 'win', 'nobody-left': 'draw' },
});

type Table = TableOf<typeof game>;
type Player = PlayerOf<typeof game>;

function turn(table: Table): void {
  const { mover, options, pool } = table;
  const card = mover.down.moveTop(pool);

  const isMatch = sameRank(card, pool.fromTop(1)) || sameRank(card, pool.fromTop(2));
  const winner = isMatch ? table.race(card).winner : null;
  if (!isMatch) table.allowWrongCalls();
  if (winner) winner.down.gather(pool, options.pickup === 'shuffled');

  table.dropEmptyHanded();
  if (table.players.length === 1) table.end('last-player', table.players[0]);
  if (table.players.length === 0) table.end('nobody-left');
  table.mover = (winner ?? mover).left;
}

function wrongCall({ options }: Table, caller: Player): void {
  for (let lap = 0; lap < options.penalty; lap++) {
    for (let other = caller.left; other !== caller && !caller.down.isEmpty; other = other.left) {
      caller.down.moveTop(other.down);
    }
  }
}

export default defineRules(game, { turn, wrongCall });
