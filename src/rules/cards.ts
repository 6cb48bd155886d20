/** Kinds of card, and the packs that are made of them. */
import { InputError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { grouped, plural, quote } from '../base/text.js';

/** A kind of card. Cards that are alike are the same object, so `===` compares them. */
export interface CardFace {
  /** Its place in its set. Deals and moves are made of these numbers. */
  readonly code: number;
  /** As `--deal` and certificates write it. */
  readonly name: string;
  /** 0 for a card without a rank. */
  readonly rank: number;
  /** Empty for a card without a suit. */
  readonly suit: string;
}

export interface CardSet {
  /** By code. */
  readonly kinds: readonly CardFace[];
  /** What stands between two cards of a written pile. */
  readonly separator: ' ' | '';
}

/** The kinds of card in a game. With `compact`, names are single characters and piles are written without spaces. */
export function defineCards(
  kinds: readonly { readonly name: string; readonly rank?: number; readonly suit?: string }[],
  { compact = false } = {},
): CardSet {
  const names = new Set<string>();
  for (const { name } of kinds) {
    if (typeof name !== 'string' || !(compact ? /^[^\s,/]$/ : /^[^\s,/]+$/).test(name)) {
      const length = compact ? 'one character' : 'a word';
      throw new InputError(`a card is named ${quote(name)}; a name is ${length}, with no space, comma or slash`);
    }
    if (names.has(name.toLowerCase())) throw new InputError(`two kinds of card are named ${quote(name)}; rename one`);
    names.add(name.toLowerCase());
  }
  return {
    kinds: kinds.map(({ name, rank = 0, suit = '' }, code) => Object.freeze({ code, name, rank, suit })),
    separator: compact ? '' : ' ',
  };
}

export const [ACE, JACK, QUEEN, KING] = [1, 11, 12, 13];
const LETTERS: Readonly<Record<number, string>> = { [ACE]: 'A', [JACK]: 'J', [QUEEN]: 'Q', [KING]: 'K' };

/** Cards that have only a rank: A, 2 to 10, J, Q, K, then 14 and up. A card's code is its rank, so 0 is never dealt. */
export const RANKS_ONLY: CardSet = defineCards(
  Array.from({ length: LIMITS.cards + 1 }, (_, rank) => ({ name: LETTERS[rank] ?? String(rank), rank })),
);

/** The usual 52, from `AC` to `KS`. The suits are `C`, `D`, `H` and `S`. */
export const STANDARD_CARDS: CardSet = defineCards(
  [...'CDHS'].flatMap((suit) =>
    RANKS_ONLY.kinds.slice(ACE, KING + 1).map(({ name, rank }) => ({ name: name + suit, rank, suit })),
  ),
);

/** A pack of `RANKS_ONLY` cards. */
export function rankedPack(ranks: number, copies: number, decks = 1): CardFace[] {
  const size = ranks * copies * decks;
  if (size > LIMITS.cards) {
    throw new InputError(
      `${ranks} ranks x ${copies} copies x ${plural(decks, 'deck')} is ${plural(size, 'card')}, and a pack holds at most ${grouped(LIMITS.cards)}; lower ranks, copies or decks`,
    );
  }
  return Array.from({ length: size }, (_, i) => RANKS_ONLY.kinds[(i % ranks) + 1]);
}

/** False if either card is missing. */
export function sameRank(one: CardFace | null, other: CardFace | null): boolean {
  return one !== null && other !== null && one.rank === other.rank;
}
