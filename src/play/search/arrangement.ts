/** A deal that can be rearranged in place. Its piles keep their sizes, and the pack its cards. */

import type { Deal } from '../../engine/game.js';
import type { Random } from '../../random/random.js';

/** Half of all changes are between cards at most this far apart in one pile, which disturbs the game least. */
const NEAR = 3;
/** A pack may hold only one kind of card, so a change that changes nothing is not retried for ever. */
const TRIES = 8;

export class Arrangement {
  /** All the cards, pile after pile. */
  private readonly cards: number[];
  private readonly piles: number[][];

  constructor(shape: Deal) {
    this.cards = shape.flat();
    this.piles = shape.map((pile) => [...pile]);
  }

  /** The cards as piles. They are overwritten by the next call. */
  deal(): Deal {
    const { cards, piles } = this;
    let at = 0;
    for (const pile of piles) for (let i = 0; i < pile.length; i++) pile[i] = cards[at++];
    return piles;
  }

  copy({ cards }: Arrangement): void {
    for (let i = 0; i < cards.length; i++) this.cards[i] = cards[i];
  }

  shuffle(random: Random): void {
    random.shuffle(this.cards);
  }

  /** Exchanges two unlike cards. */
  change(random: Random): void {
    const { cards } = this;
    for (let tries = 0; tries < TRIES; tries++) {
      const i = random.below(cards.length);
      const j = random.chance(0.5) ? random.below(cards.length) : (i + 1 + random.below(NEAR)) % cards.length;
      const card = cards[i];
      if (card === cards[j]) continue;
      cards[i] = cards[j];
      cards[j] = card;
      return;
    }
  }
}
