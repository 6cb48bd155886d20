/**
 * Crazy Eights. Each player is dealt five cards, and the first card of the stock that is no Eight starts the pile. Play
 * a card of the same rank or suit as the last, or an Eight and name the suit to follow. Before that you may draw, up to
 * five times, and once you can draw no more you may pass. The first to empty their hand wins. The stock is not made
 * anew, and when it is gone, a round of passes and one more block the game.
 *
 * These are the default rules of OpenSpiel's `crazy_eights`, which however deals seven cards to two players.
 */
import { type CardFace, defineGame, defineRules, STANDARD_CARDS, type TableOf } from 'snaplab/rules';

const EIGHT = 8;
const MAX_DRAWS = 5;
const SUITS = ['clubs', 'diamonds', 'hearts', 'spades'] as const;
const LETTERS = 'CDHS';

const game = defineGame({
  family: 'choices',
  players: { min: 2, max: 5, default: 2 },
  cards: STANDARD_CARDS,
  pack: () => STANDARD_CARDS.kinds,
  each: { hand: 'hand' },
  shared: { stock: 'face-down', pile: 'face-up', suit: 'number', passes: 'number' },
  deal: { to: 'hand', cards: 5, rest: 'stock' },
  moves: ['draw', 'pass', ...SUITS],
  counts: 'plays',
  endings: { 'went-out': 'win', blocked: 'draw' },
});

type Table = TableOf<typeof game>;

function start(table: Table): void {
  const [card] = table.stock.filter(({ rank }) => rank !== EIGHT);
  table.stock.move(card, table.pile);
  table.suit = LETTERS.indexOf(card.suit);
}

function turn(table: Table): void {
  const { mover, stock } = table;
  let move = chooseMove(table, 0);
  for (let draws = 1; move === 'draw'; draws++) {
    table.passes = 0;
    mover.hand.draw(stock);
    move = chooseMove(table, draws);
  }
  if (move === null || move === 'pass') pass(table);
  else play(table, move);
  table.mover = mover.left;
}

function chooseMove(table: Table, draws: number): CardFace | 'draw' | 'pass' | null {
  const { mover, pile, stock } = table;
  const [rank, suit] = [pile.top?.rank, LETTERS[table.suit]];
  const legal = mover.hand.filter((card) => card.rank === EIGHT || card.rank === rank || card.suit === suit);
  return table.choose(mover, legal, [draws < MAX_DRAWS && !stock.isEmpty ? 'draw' : 'pass']);
}

function pass(table: Table): void {
  table.passes = table.stock.isEmpty ? table.passes + 1 : 0;
  if (table.passes > table.players.length) table.end('blocked');
}

function play(table: Table, card: CardFace): void {
  const { mover } = table;
  mover.hand.move(card, table.pile);
  table.passes = 0;
  table.count();
  if (mover.hand.isEmpty) table.end('went-out', mover);
  else if (card.rank === EIGHT) table.suit = SUITS.indexOf(table.choose(mover, [], SUITS) as (typeof SUITS)[number]);
  else table.suit = LETTERS.indexOf(card.suit);
}

export default defineRules(game, { start, turn });
