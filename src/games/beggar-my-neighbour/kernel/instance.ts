/** An instance of the kernel, which holds one game at a time. */

import type { Deal } from '../../../engine/game.js';
import { type KernelConstant, type KernelExports, loadKernel } from '../../../kernel/load.js';
import { RING_BYTES } from './layout.js';

/** The functions are described where `assembly/` defines them. Seats count from 0. */
interface BeggarExports extends KernelExports {
  readonly DEAL: KernelConstant;
  readonly DEAL_SIZES: KernelConstant;
  readonly RESULTS: KernelConstant;
  setKey(k0: number, k1: number, k2: number, k3: number): void;
  playGames(first: number, games: number, rotations: number, maxTurns: number, isDealGiven: number): void;
  dealShuffled(dealIndex: number): void;
  start(events: number): void;
  finish(maxTurns: number, result: number): void;
  playTrick(): number;
  seatToLay(): number;
  handSize(seat: number): number;
  handCard(seat: number, i: number): number;
}

export class BeggarInstance {
  readonly exports: BeggarExports;
  readonly results: Int32Array;
  private readonly dealtCards: Uint8Array;
  private readonly dealtSizes: Int32Array;

  constructor(report: (type: number, turn: number, seat: number, detail: number) => void = () => {}) {
    this.exports = loadKernel<BeggarExports>('beggar-my-neighbour', { host: { report } });
    const { memory, DEAL, DEAL_SIZES, RESULTS } = this.exports;
    this.results = new Int32Array(memory.buffer, RESULTS.value);
    this.dealtCards = new Uint8Array(memory.buffer, DEAL.value, 2 * RING_BYTES);
    this.dealtSizes = new Int32Array(memory.buffer, DEAL_SIZES.value, 2);
  }

  sendDeal(deal: Deal): void {
    for (let seat = 0; seat < 2; seat++) {
      const hand = deal[seat];
      for (let i = 0; i < hand.length; i++) this.dealtCards[seat * RING_BYTES + i] = hand[i];
      this.dealtSizes[seat] = hand.length;
    }
  }

  /** A seat's cards in the game that `start` began, top card first. */
  hand(seat: number): number[] {
    const cards: number[] = [];
    for (let i = 0, size = this.exports.handSize(seat); i < size; i++) cards.push(this.exports.handCard(seat, i));
    return cards;
  }
}
