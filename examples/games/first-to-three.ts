/**
 * A match of Easy Snap: the cards are dealt again until somebody has won three games. Seat 1 begins each, and a handicap
 * holds for each. In a game:
 *
 * 1. The mover lays their top card on the pool. If the top two are of one rank, the winner of a race takes the pool.
 * 2. Otherwise players may call wrongly, which costs a card to each other player.
 * 3. Whoever has no cards is out, and the last player in wins the game. If all go out together, nobody does.
 * 4. Play passes to the left of the winner of the race, or else to the left of the mover.
 */
import {
  defineGame,
  defineRules,
  KING,
  type PlayerOf,
  RANKS_ONLY,
  rankedPack,
  sameRank,
  type TableOf,
} from 'snaplab/rules';

const game = defineGame({
  family: 'snap',
  players: { min: 2, max: 16, default: 2 },
  options: {
    target: { type: 'integer', default: 3, min: 1, max: 100, help: 'games that win the match' },
    ranks: { type: 'integer', default: KING, min: 1, max: KING, help: 'kinds of card' },
    decks: { type: 'auto-integer', default: 'auto', min: 1, max: 8, help: 'auto is 1 up to three players, else 2' },
    turnMs: { type: 'number', default: 1500, min: 1, help: 'time from one turn to the next; a slower call is no call' },
    tieMs: { type: 'number', default: 20, min: 0, help: 'calls this close count as simultaneous' },
  },
  auto: { decks: (players) => (players > 3 ? 2 : 1) },
  cards: RANKS_ONLY,
  pack: ({ ranks, decks }) => rankedPack(ranks, 4, decks),
  each: { down: 'face-down', won: 'number' },
  shared: { pool: 'face-up' },
  deal: { to: 'down' },
  counts: 'deals',
  endings: { 'won-match': 'win' },
});

type Table = TableOf<typeof game>;

function turn(table: Table): void {
  const { mover, pool } = table;
  const card = mover.down.moveTop(pool);
  const isMatch = sameRank(card, pool.fromTop(1));
  const winner = isMatch ? table.race(card).winner : null;
  if (!isMatch) table.allowWrongCalls();
  winner?.down.gather(pool);

  table.dropEmptyHanded();
  if (table.players.length > 1) table.mover = (winner ?? mover).left;
  else endGame(table);
}

function endGame(table: Table): void {
  const [last] = table.players;
  table.count();
  if (last) last.won++;
  if (last?.won === table.options.target) table.end('won-match', last);
  else table.dealAgain();
}

function wrongCall(_table: Table, caller: PlayerOf<typeof game>): void {
  for (let other = caller.left; other !== caller && !caller.down.isEmpty; other = other.left) {
    caller.down.moveTop(other.down);
  }
}

export default defineRules(game, { turn, wrongCall });
