/** Kinds of card, and the packs that are made of them. */
import { InputError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { grouped, plural, quote } from '../base/text.js';
import { RulesError } from './errors.js';
import { refuseUnknownNames } from './known-names.js';

/** A kind of card. Cards that are alike are the same object, so `===` compares them. */
export interface CardFace {
  /** Its place in its set. Deals and moves are made of these numbers. */
  readonly code: number;
  /** As `--deal` and certificates write it. */
  readonly name: string;
  /** 0 for a card without a rank. */
  readonly rank: number;
  /** Empty for a card without a suit. Those of `RANKS_ONLY` refuse to be asked, or all would seem to be of one suit. */
  readonly suit: string;
}

export interface CardSet {
  /** By code. */
  readonly kinds: readonly CardFace[];
  /** What stands between two cards of a written pile. */
  readonly separator: ' ' | '';
}

const CARD_KEYS = ['code', 'name', 'rank', 'suit'];

class BareCard {
  constructor(
    readonly code: number,
    readonly name: string,
    readonly rank: number,
  ) {}
}
refuseUnknownNames(BareCard, 'a card', () => CARD_KEYS);

class SuitedCard extends BareCard {
  constructor(
    code: number,
    name: string,
    rank: number,
    readonly suit: string,
  ) {
    super(code, name, rank);
  }
}

class SuitlessCard extends BareCard {
  get suit(): string {
    const cure = 'take STANDARD_CARDS for "cards", and STANDARD_CARDS.kinds for the pack';
    throw new RulesError(`read the suit of a card of RANKS_ONLY, which has none; ${cure}`, undefined, true);
  }
}

/** The kinds of card in a game. With `compact`, names are single characters and piles are written without spaces. */
export function defineCards(
  kinds: readonly { readonly name: string; readonly rank?: number; readonly suit?: string }[],
  { compact = false } = {},
): CardSet {
  const names = new Set<string>();
  const faces = kinds.map((kind, code) => {
    const { name, rank = 0, suit = '', ...others } = { ...kind };
    if (typeof name !== 'string' || !(compact ? /^[^\s,/]$/ : /^[^\s,/]+$/).test(name)) {
      const length = compact ? 'one character' : 'a word';
      throw new InputError(`a card is named ${quote(name)}; a name is ${length}, with no space, comma or slash`);
    }
    if (names.has(name.toLowerCase())) throw new InputError(`two kinds of card are named ${quote(name)}; rename one`);
    names.add(name.toLowerCase());
    const stranger = Object.keys(others).find((key) => !CARD_KEYS.includes(key));
    if (stranger !== undefined) {
      throw new InputError(
        `the card ${quote(name)} has ${quote(stranger)}, but a card keeps only its name, rank and suit; work the rest out from those`,
      );
    }
    if (!Number.isFinite(rank)) {
      throw new InputError(`the card ${quote(name)} has the rank ${quote(rank)}; give it a number`);
    }
    return Object.freeze(new SuitedCard(code, name, rank, suit));
  });
  return { kinds: faces, separator: compact ? '' : ' ' };
}

export const [ACE, JACK, QUEEN, KING] = [1, 11, 12, 13];
const LETTERS: Readonly<Record<number, string>> = { [ACE]: 'A', [JACK]: 'J', [QUEEN]: 'Q', [KING]: 'K' };

/** Cards that have only a rank: A, 2 to 10, J, Q, K, then 14 and up. A card's code is its rank, so 0 is never dealt. */
export const RANKS_ONLY: CardSet = {
  kinds: Array.from({ length: LIMITS.cards + 1 }, (_, rank) =>
    Object.freeze(new SuitlessCard(rank, LETTERS[rank] ?? String(rank), rank)),
  ),
  separator: ' ',
};

/** The usual 52, from `AC` to `KS`. The suits are `C`, `D`, `H` and `S`. */
export const STANDARD_CARDS: CardSet = defineCards(
  [...'CDHS'].flatMap((suit) =>
    RANKS_ONLY.kinds.slice(ACE, KING + 1).map(({ name, rank }) => ({ name: name + suit, rank, suit })),
  ),
);

/** A pack of `RANKS_ONLY` cards. */
export function rankedPack(ranks: number, copies: number, decks = 1): CardFace[] {
  if (![ranks, copies, decks].every((count) => Number.isInteger(count) && count >= 0)) {
    throw new InputError(
      `rankedPack needs whole numbers of ranks, copies and decks, not ${ranks}, ${copies}, ${decks}`,
    );
  }
  const size = ranks * copies * decks;
  if (size > LIMITS.cards) {
    throw new InputError(
      `${ranks} ranks x ${copies} copies x ${plural(decks, 'deck')} is ${plural(size, 'card')}, and a pack holds at most ${grouped(LIMITS.cards)}; lower ranks, copies or decks`,
    );
  }
  return Array.from({ length: size }, (_, i) => RANKS_ONLY.kinds[(i % ranks) + 1]);
}

/** False if either card is missing. */
export function sameRank(one: CardFace | null, other: CardFace | null, extra?: never): boolean {
  if (extra !== undefined) throw notTwoCards();
  if (one === null || other === null) return false;
  if (one.rank === undefined || other.rank === undefined) throw notTwoCards();
  return one.rank === other.rank;
}

function notTwoCards(): RulesError {
  return new RulesError(
    'gave sameRank() something other than two cards; compare ranks with ===, and three cards in two calls',
  );
}
