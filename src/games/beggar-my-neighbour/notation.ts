import rules from './beggar-my-neighbour.js';

/** Cards in the usual notation, with a hyphen for a plain one. */
export function formatCards(cards: readonly number[]): string {
  return cards.map((card) => rules.cards.kinds[card].name).join('');
}
