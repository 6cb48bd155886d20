/** Policy files for tests. */
import { Random } from '../../src/random/random.js';

/** A policy with random weights. `sizes` runs from the inputs to the outputs. */
export function randomPolicy(input, version, sizes, activation = 'tanh') {
  const random = Random.of(sizes[0]);
  const list = (length, item) => Array.from({ length }, item);
  const weight = () => Math.round(random.normal() * 200) / 1000;
  const layers = sizes.slice(1).map((outputs, i) => ({
    weights: list(outputs, () => list(sizes[i], weight)),
    biases: list(outputs, weight),
    activation: i === sizes.length - 2 ? 'none' : activation,
  }));
  return { format: 'snaplab-policy', format_version: 1, input, input_version: version, layers };
}

/** The plain formula, to hold the player's network to. */
export function scoresOf({ layers }, inputs) {
  const activations = { tanh: Math.tanh, relu: (x) => Math.max(x, 0), none: (x) => x };
  return layers.reduce(
    (values, { weights, biases, activation }) =>
      weights.map((row, j) => activations[activation](row.reduce((sum, w, i) => sum + w * values[i], biases[j]))),
    inputs,
  );
}

/** A rules file of the family `choices`, with two choices in each turn. */
export const CHOICE_RULES = `import { defineGame, defineRules, STANDARD_CARDS } from 'snaplab/rules';
const game = defineGame({
  family: 'choices',
  players: { min: 2, max: 3, default: 2 },
  cards: STANDARD_CARDS,
  pack: () => STANDARD_CARDS.kinds.filter(({ rank }) => rank <= 3),
  each: { hand: 'hand', score: 'number' },
  shared: { stock: 'face-down', pile: 'face-up' },
  deal: { to: 'hand', cards: 2, rest: 'stock' },
  moves: ['left', 'again'],
  endings: { points: 'win' },
});
export default defineRules(game, {
  turn(table) {
    const { mover, stock, pile } = table;
    mover.hand.draw(stock, 1, pile);
    const card = table.choose(mover, mover.hand.cards());
    if (card.rank === pile.top?.rank && ++mover.score === 2) return table.end('points', mover);
    mover.hand.move(card, pile);
    if (table.choose(mover, [], ['left', 'again']) === 'left') table.mover = mover.left;
  },
});
`;
