/** Deals as text: `5W LadyG/D 13S/AceC 2G` is two hands, then the stock from the top. */
import { InputError } from '../../base/errors.js';
import { offerNames, similarName } from '../../base/names.js';
import { quote } from '../../base/text.js';
import type { Deal } from '../../engine/game.js';
import { splitPiles } from '../notation.js';
import { CARD_NAMES, type Card, cardName, DERVISH, DERVISHES } from './cards.js';

const CODES = new Map(CARD_NAMES.map((name, card) => [name.toLowerCase(), card])).set('dervish', DERVISH);

function parseCard(name: string): Card {
  const card = CODES.get(name.toLowerCase());
  if (card !== undefined) return card;
  const guess = similarName(name, CARD_NAMES);
  const offer = guess === undefined ? '' : `; ${offerNames(guess, CARD_NAMES)}`;
  throw new InputError(
    `the deal has an unknown card ${quote(name)}; a card is 1 to 13, Warlock, Lady, Lord, Sceptre or Ace, then S, W, C or G, and D is a Dervish${offer}`,
  );
}

export function parseDeal(text: string): Deal {
  const deal = splitPiles(text).map((pile) => pile.map(parseCard));
  if (deal.length < 3 || deal.at(-1)?.length === 0) {
    throw new InputError(
      'the deal needs two or more hands and then a stock, whose first card starts the pile, such as "5W LadyG/D 13S/AceC 2G"',
    );
  }
  const copies = new Map<Card, number>();
  for (const card of deal.flat()) {
    const most = card === DERVISH ? DERVISHES : 1;
    const count = (copies.get(card) ?? 0) + 1;
    if (count > most)
      throw new InputError(`the deal has ${count} of ${cardName(card)}, but the pack has ${most}; remove one`);
    copies.set(card, count);
  }
  return deal;
}
