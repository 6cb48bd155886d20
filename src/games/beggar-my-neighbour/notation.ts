/** Deals in the usual notation: `J--/-JA` is two hands, top card first, with a hyphen for a plain card. */
import { InputError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { grouped, quote } from '../../base/text.js';
import type { Deal } from '../../engine/game.js';

/** A card's code is the debt that it imposes. */
const NAMES = '-JQKA';

export function formatCards(cards: readonly number[]): string {
  return cards.map((card) => NAMES[card]).join('');
}

function parseCard(name: string): number {
  const card = NAMES.indexOf(name.toUpperCase());
  if (card >= 0) return card;
  throw new InputError(
    `the deal has an unknown card ${quote(name)}; write J, Q, K, A, or - for any plain card, as in "J--/-JA"`,
  );
}

export function parseDeal(text: string): Deal {
  const deal = text.split('/').map((hand) => Array.from(hand.replace(/\s/g, ''), parseCard));
  if (deal.length !== 2 || deal.some((hand) => hand.length === 0)) {
    throw new InputError('the deal must be two hands of one card or more, separated by "/", such as "J--/-JA"');
  }
  if (deal.flat().length > LIMITS.cards) {
    throw new InputError(`the deal has more than the ${grouped(LIMITS.cards)} cards that a pack may hold; remove some`);
  }
  return deal;
}
