import { defineGame, defineRules, RANKS_ONLY, rankedPack } from 'snaplab/rules';

const game = defineGame({
  family: 'choices',
  players: { min: 2, max: 3, default: 2 },
  options: {},
  cards: RANKS_ONLY,
  pack: () => rankedPack(5, 3, 1),
  each: { hand: 'hand' },
  shared: { stock: 'face-down', pile: 'face-up', draws: 'number' },
  deal: { to: 'hand', cards: () => 3, rest: 'stock' },
  endings: { 'went-out': 'win', blocked: 'draw' },
});

export default defineRules(game, {
  start: ({ stock, pile }) => stock.moveTop(pile),
  turn(table) {
    const { mover, stock, pile } = table;
    const card = table.choose(mover, mover.hand.filter(({ rank }) => rank >= pile.top.rank || rank === 1));
    if (card) mover.hand.move(card, pile);
    else if (++table.draws > 12) return table.end('blocked');
    else mover.hand.draw(stock, 1, pile);
    if (mover.hand.isEmpty) table.end('went-out', mover);
    table.mover = mover.left;
  },
});
