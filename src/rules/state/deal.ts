/** Puts a shuffled or a given deal on the table. The order of draws is fixed: stored runs replay by it. */
import { type Random, shuffleTop } from '../../random/random.js';
import { usualShares } from '../pack.js';
import type { Deal } from '../record.js';
import type { Board } from './board.js';
import type { CardPile } from './pile.js';

export class Dealer {
  /** By seat. */
  readonly usualShares: readonly number[];
  /** The piles that a deal lists: each seat's, then the rest if the game has one. */
  readonly piles: readonly CardPile[];
  /** How many cards each seat got in the last deal. */
  shares: readonly number[];
  private readonly newPack: Uint16Array;
  private readonly pack: Uint16Array;

  constructor(private readonly board: Board) {
    const { definition, options, seats, piles, pack } = board;
    this.usualShares = usualShares(definition, options, seats.length, pack.length);
    this.shares = this.usualShares;
    this.piles = [definition.deal.to, definition.deal.rest].flatMap((wanted) =>
      piles.filter(({ name }) => name === wanted),
    );
    this.newPack = Uint16Array.from(pack);
    this.pack = this.newPack.slice();
  }

  dealShuffled(random: Random, shares: readonly number[] = this.usualShares): void {
    const { pack, piles, board } = this;
    const { length } = pack;
    const players = shares.length;
    this.shares = shares;
    board.clear();
    pack.set(this.newPack);
    if (piles.length > players) {
      // The pack's last card is its top.
      const share = shares[0];
      const left = length - players * share;
      shuffleTop(random, pack, length, players * share);
      for (let seat = 0; seat < players; seat++) piles[seat].fill(pack, length - 1 - seat * share, share, -1);
      piles[players].fillShuffled(pack, left, random);
    } else if (board.definition.deal.oneAtATime) {
      random.shuffle(pack);
      for (let seat = 0; seat < players; seat++) piles[seat].fill(pack, seat, shares[seat], players);
    } else {
      shuffleTop(random, pack, length, length);
      for (let seat = 0, dealt = 0; seat < players; dealt += shares[seat++])
        piles[seat].fill(pack, dealt, shares[seat]);
    }
  }

  /** Deals the pack in this order, round the table, or cut into the shares of a `handicap`. Any order can be shuffled. */
  dealInOrder(order: readonly number[], handicap?: readonly number[]): void {
    const { piles } = this;
    const shares = handicap ?? this.usualShares;
    const players = shares.length;
    this.shares = shares;
    this.board.clear();
    for (let seat = 0, dealt = 0; seat < players; dealt += shares[seat++]) {
      piles[seat].fill(order, handicap ? dealt : seat, shares[seat], handicap ? 1 : players);
    }
    piles[players]?.fill(order, players * shares[0], order.length - players * shares[0]);
  }

  /** Deals these cards in the shares of the last deal, with everybody back in. The counters stay as they are. */
  dealAgain(cards: readonly number[]): void {
    const { board, piles, shares } = this;
    let dealt = 0;
    for (const pile of board.piles) pile.reset();
    for (const [seat, share] of shares.entries()) {
      piles[seat].fill(cards, dealt, share);
      dealt += share;
    }
    piles[shares.length]?.fill(cards, dealt, cards.length - dealt);
    board.seatPlayers(1, board.everybody);
  }

  dealGiven(deal: Deal): void {
    this.shares = this.board.seats.map((_, seat) => deal[seat].length);
    this.board.clear();
    for (const [i, pile] of this.piles.entries()) pile.fill(deal[i], 0, deal[i].length);
  }

  /** The deal that lies on the table, before the rules' `start` has run. */
  readDeal(): Deal {
    return this.piles.map((pile) => pile.list().map(({ code }) => code));
  }
}
