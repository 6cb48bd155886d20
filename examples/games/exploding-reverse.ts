/**
 * Exploding Reverse: Josh Cohen's Exploding Snap (2005), in which an Ace turns play round.
 *
 * Each player is dealt a hand, one card starts the pile, and the rest are the stock.
 * A card is legal if it shares its suit or rank with the top card, or if either is a Dervish. A turn:
 *
 * 1. A mover with an empty hand draws a new one. That breaks the round: nobody leads any more.
 * 2. A mover with no legal card draws one, which breaks the round and ends the turn.
 * 3. Otherwise they play a legal card. They win if it is a Dervish on a Warlock, Lady, Lord or Sceptre, or if they lead
 *    the round. Failing that, they take the lead if nobody has it, or if the card is a Five or a Sceptre.
 * 4. An Ace that does not win reverses the order of play, and its player takes the lead.
 *
 * When the stock runs out, all of the pile but its top card is shuffled into a new one.
 */
import { type CardFace, defineCards, defineGame, defineRules, type TableOf } from 'snaplab/rules';

const RANKS = '1 2 3 4 5 6 7 8 9 10 11 12 13 Warlock Lady Lord Sceptre Ace'.split(' ');
const [WARLOCK, SCEPTRE, ACE] = [14, 17, 18];

/** The suits are Snares, Wands, Cauldrons and Gems. */
const cards = defineCards([
  ...[...'SWCG'].flatMap((suit) => RANKS.map((name, i) => ({ name: name + suit, rank: i + 1, suit }))),
  { name: 'D' },
]);
const DERVISH = cards.kinds[72];

const game = defineGame({
  family: 'exploding-snap',
  players: { min: 2, max: 15, default: 4 },
  options: {
    handSize: { type: 'integer', default: 5, min: 1, max: 37, help: 'cards dealt, and drawn to an empty hand' },
    afterDraw: {
      type: 'choice',
      values: ['pass', 'play', 'until-playable'],
      default: 'pass',
      help: 'after a forced draw: end the turn, play the card if it is legal, or draw until one is',
    },
    faceMatch: {
      type: 'choice',
      values: ['rank', 'suit-only'],
      default: 'rank',
      help: 'whether Warlock, Lady, Lord, Sceptre and Ace match across suits',
    },
    mustPlay: { type: 'boolean', default: true, help: 'false lets a player with a legal card draw instead' },
    refillBreaksRound: { type: 'boolean', default: true, help: 'whether drawing a new hand breaks the round' },
    resetCardWins: {
      type: 'boolean',
      default: true,
      help: "false: a leader's Five or Sceptre only restarts the round",
    },
    dervishWins: { type: 'boolean', default: true, help: 'whether a Dervish on a Warlock, Lady, Lord or Sceptre wins' },
  },
  cards,
  pack: () => [...cards.kinds, DERVISH, DERVISH, DERVISH],
  each: { hand: 'hand' },
  shared: { stock: 'face-down', pile: 'face-up', leader: 'player', reversed: 'number' },
  deal: { to: 'hand', cards: ({ handSize }) => handSize, rest: 'stock' },
  moves: ['draw'],
  endings: { round: 'win', dervish: 'win' },
});

type Table = TableOf<typeof game>;

function start({ stock, pile }: Table): void {
  stock.moveTop(pile);
}

function turn(table: Table): void {
  const { mover, options, pile, stock } = table;
  if (mover.hand.isEmpty) {
    if (options.refillBreaksRound) table.leader = null;
    mover.hand.draw(stock, options.handSize, pile);
  }

  const legal = mover.hand.filter((card) => isLegal(table, card));
  const move = options.mustPlay ? table.choose(mover, legal) : table.choose(mover, legal, ['draw']);
  if (move === null || typeof move === 'string') draw(table, legal.length === 0 ? options.afterDraw : 'pass');
  else play(table, move);
  table.mover = table.reversed ? mover.right : mover.left;
}

function isLegal({ options, pile }: Table, card: CardFace): boolean {
  const top = pile.top as CardFace;
  if (card === DERVISH || top === DERVISH || card.suit === top.suit) return true;
  return card.rank === top.rank && (options.faceMatch === 'rank' || card.rank < WARLOCK);
}

function draw(table: Table, then: Table['options']['afterDraw']): void {
  table.leader = null;
  const card = table.mover.hand.draw(table.stock, 1, table.pile);
  if (card === null || then === 'pass') return;
  if (isLegal(table, card)) play(table, card);
  else if (then === 'until-playable') draw(table, then);
}

function play(table: Table, card: CardFace): void {
  const { mover } = table;
  const win = findWin(table, card);
  if (win) table.end(win, mover);
  else if (table.leader === null || restartsRound(card) || card.rank === ACE) table.leader = mover;
  if (!win && card.rank === ACE) table.reversed = 1 - table.reversed;
  mover.hand.move(card, table.pile);
}

/** How the mover would win by playing `card`, if at all. */
function findWin({ leader, mover, options, pile }: Table, card: CardFace): 'dervish' | 'round' | null {
  const { rank } = pile.top as CardFace;
  if (card === DERVISH && options.dervishWins && rank >= WARLOCK && rank <= SCEPTRE) return 'dervish';
  return leader === mover && (options.resetCardWins || !restartsRound(card)) ? 'round' : null;
}

function restartsRound({ rank }: CardFace): boolean {
  return rank === 5 || rank === SCEPTRE;
}

export default defineRules(game, { start, turn, wins: (table, card) => findWin(table, card) !== null });
