/** Deals as text, for any rules file: each player's pile from the top, then the rest of the pack if there is one. */
import { InputError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { offerNames, similarName } from '../base/names.js';
import { grouped, quote } from '../base/text.js';
import type { CardFace } from '../rules/cards.js';
import type { Rules } from '../rules/definition.js';
import type { Deal } from '../rules/record.js';

/** The card names of each pile of a deal: piles are separated by slashes, and cards by spaces or commas. */
export function splitPiles(text: string): string[][] {
  return text.split('/').map((pile) => pile.split(/[\s,]+/).filter((name) => name !== ''));
}

/** `kinds` are the cards that the deal may hold. */
export function parseAnyDeal(text: string, { cards, deal: { rest }, start }: Rules, kinds: readonly CardFace[]): Deal {
  const names = kinds.map(({ name }) => name);
  const codes = new Map(kinds.map(({ name, code }) => [name.toLowerCase(), code]));
  const parseCard = (name: string): number => {
    const code = codes.get(name.toLowerCase());
    if (code !== undefined) return code;
    throw new InputError(`the deal has an unknown card ${quote(name)}; ${offerNames(similarName(name, names), names)}`);
  };
  const deal = splitPiles(text).map((pile) => (cards.separator === '' ? [...pile.join('')] : pile).map(parseCard));
  const mustHoldCards = rest === undefined ? deal : start ? deal.slice(-1) : [];
  if (deal.length < (rest === undefined ? 2 : 3) || mustHoldCards.some((pile) => pile.length === 0)) {
    const piles = rest === undefined ? 'cards for each seat' : `a pile for each seat and then cards for the ${rest}`;
    throw new InputError(`the deal needs ${piles}, separated by "/"`);
  }
  if (deal.flat().length > LIMITS.cards) {
    throw new InputError(`the deal has more than the ${grouped(LIMITS.cards)} cards that a pack may hold; remove some`);
  }
  return deal;
}

export function formatAnyDeal(deal: Deal, { cards }: Rules): string {
  return deal.map((pile) => pile.map((code) => cards.kinds[code].name).join(cards.separator)).join('/');
}
