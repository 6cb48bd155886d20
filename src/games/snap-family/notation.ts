/** Deals as text: `A 2 3/3 2 A` is each seat's face-down pile, top card first. */
import { InputError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import type { Values } from '../../base/options.js';
import { grouped, quote } from '../../base/text.js';
import type { Deal } from '../../engine/game.js';
import { splitPiles } from '../notation.js';

const LETTERS = new Map([
  ['A', 1],
  ['T', 10],
  ['J', 11],
  ['Q', 12],
  ['K', 13],
]);
const NAMES = ['', 'A', '2', '3', '4', '5', '6', '7', '8', '9', '10', 'J', 'Q', 'K'];

/** A, 2 to 10, J, Q, K, and then 14 and up in special packs. */
export function rankName(rank: number): string {
  return NAMES[rank] ?? String(rank);
}

function parseRank(name: string, ranks: number): number {
  const rank = LETTERS.get(name.toUpperCase()) ?? (/^\d+$/.test(name) ? Number(name) : 0);
  if (rank >= 1 && rank <= Math.max(13, ranks)) return rank;
  const beyond = ranks > 13 ? `, or a number up to ${ranks}` : ' (higher numbers need --rule ranks=N)';
  throw new InputError(
    `the deal has an unknown card ${quote(name)}; separate cards by spaces, each A, 2 to 10, J, Q or K${beyond}`,
  );
}

export function parseDeal(text: string, rules: Values): Deal {
  const deal = splitPiles(text).map((pile) => pile.map((name) => parseRank(name, Number(rules.ranks))));
  if (deal.length < 2)
    throw new InputError('the deal needs a pile for each seat, separated by "/", such as "A 2 3/3 2 A"');
  const empty = deal.findIndex((pile) => pile.length === 0);
  if (empty >= 0) throw new InputError(`the deal gives seat ${empty + 1} no cards; every seat needs at least one`);
  const cards = deal.flat().length;
  if (cards > LIMITS.cards) {
    throw new InputError(
      `the deal has ${grouped(cards)} cards, and a pack holds at most ${grouped(LIMITS.cards)}; remove some`,
    );
  }
  return deal;
}
