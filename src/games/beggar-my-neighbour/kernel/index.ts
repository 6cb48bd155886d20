/** Plays Beggar-my-neighbour on the WebAssembly kernel in `assembly/`. */
import type { Deal, GameEvent, Kernel } from '../../../engine/game.js';
import type { Records } from '../../../engine/records.js';
import { type KernelConstant, type KernelExports, KernelInstance } from '../../../kernel/load.js';
import { CompiledKernel, findWantedEvents } from '../../compiled-kernel.js';
import rules from '../beggar-my-neighbour.js';
import { LAY_EVENT, TRICK_EVENT, TURN_END_EVENT } from './layout.js';

/** The functions are described where `assembly/` defines them. Seats count from 0. */
export interface BeggarExports extends KernelExports {
  readonly RESULT: KernelConstant;
  setKey(k0: number, k1: number, k2: number, k3: number): void;
  dealShuffled(dealIndex: number): void;
  dealGiven(): void;
  play(maxTurns: number): number;
  start(events: number): void;
  finish(maxTurns: number): number;
  playTrick(): number;
  seatToLay(): number;
  handSize(seat: number): number;
  handCard(seat: number, i: number): number;
}

const CARD_LETTERS = rules.cards.kinds.map(({ name }) => name);
const EVENT_BITS = { lay: LAY_EVENT, trick: TRICK_EVENT, 'turn-end': TURN_END_EVENT };

/** It holds one game at a time. */
export class BeggarInstance extends KernelInstance<BeggarExports> {
  listener: Kernel['listener'] = null;
  readonly result = this.words.subarray(this.exports.RESULT.value / 4);

  constructor() {
    super('beggar-my-neighbour', { report: (type, turn, seat, detail) => this.report(type, turn, seat + 1, detail) });
  }

  takeDeal(deal: Deal): void {
    this.writeDeal(deal);
    this.exports.dealGiven();
  }

  /** A seat's cards in the game that `start` began, top card first. */
  hand(seat: number): number[] {
    const cards: number[] = [];
    for (let i = 0, size = this.exports.handSize(seat); i < size; i++) cards.push(this.exports.handCard(seat, i));
    return cards;
  }

  private report(type: number, turn: number, seat: number, detail: number): void {
    const { listener } = this;
    if (type === LAY_EVENT) listener?.event?.({ type: 'lay', turn, seat, card: CARD_LETTERS[detail] } as GameEvent);
    else if (type === TRICK_EVENT) listener?.event?.({ type: 'trick', turn, seat, cards: detail } as GameEvent);
    else listener?.turnEnded?.(turn);
  }
}

let instance: BeggarInstance | undefined;

export function sharedInstance(): BeggarInstance {
  instance ??= new BeggarInstance();
  return instance;
}

export class BeggarKernel extends CompiledKernel {
  private readonly instance = sharedInstance();

  protected prepare(): void {
    const { instance, deal } = this;
    const { k0, k1, k2, k3 } = this.seating.key;
    instance.listener = this.listener;
    if (deal === null) instance.exports.setKey(k0, k1, k2, k3);
    else instance.takeDeal(deal);
  }

  protected playGame(index: number, records: Records, at: number): void {
    const { instance, listener, seating } = this;
    const { exports, result } = instance;
    seating.playing(index);
    if (this.deal === null) exports.dealShuffled(Math.floor(index / seating.rotations));
    if (listener !== null) {
      exports.start(findWantedEvents(EVENT_BITS, listener, seating));
      listener.dealt?.([instance.hand(0), instance.hand(1)]);
    }
    records.ending[at] = listener === null ? exports.play(this.setup.maxTurns) : exports.finish(this.setup.maxTurns);
    records.seat[at] = result[0];
    records.turns[at] = result[1];
    records.counter[at] = result[2];
  }

  /** The deal alone decides a game. */
  protected hasUsedRandom(): boolean {
    return false;
  }

  protected countCards(): number[] {
    const { exports } = this.instance;
    return [exports.handSize(0), exports.handSize(1)];
  }
}
