/** This thread's one instance of the kernel, which all games and worlds share. It is loaded when first needed. */
import { type KernelConstant, type KernelExports, KernelInstance } from '../../../kernel/load.js';
import type { Random } from '../../../random/random.js';
import { SLOT_BYTES, SLOTS } from './layout.js';

/** `game` is the address of a slot. The functions are described where `assembly/` defines them. */
export interface ExplodingExports extends KernelExports {
  readonly KINDS: KernelConstant;
  readonly HIDDEN_CARDS: KernelConstant;
  readonly HOLDERS: KernelConstant;
  readonly FIRST_SLOT: KernelConstant;
  setRules(game: number, players: number, handSize: number, afterDraw: number, ...switches: boolean[]): void;
  copyPosition(to: number, from: number): void;

  setCap(game: number, maxTurns: number): void;
  setEntrants(game: number, rotations: number, kernel: number, greedy: number, pure: number): void;
  setGameKey(game: number, k0: number, k1: number, k2: number, k3: number): void;
  startGame(game: number, index: number, isDealGiven: number, events: number): void;
  settleStock(game: number): void;
  runGame(game: number): number;
  startAndRunGame(game: number, index: number, isDealGiven: number): number;
  resumeGame(game: number, move: number): number;
  countRandomNumbers(game: number): number;

  setUpWorld(game: number): void;
  setOwnHand(game: number, s0: number, s1: number, s2: number, s3: number, dervishes: number): void;
  placeHiddenCards(game: number, count: number): void;
  stepWorld(game: number, move: number): number;

  setWeight(game: number, i: number, weight: number): void;
  startPlayout(game: number, world: number, luck: number): void;
  suggestMove(game: number): number;
  finishPlayout(game: number, maxTurns: number): number;
}

/** What has a slot, until it is told to give it up. */
export interface SlotOwner {
  /** Set while the kernel is in the middle of a turn in this slot. */
  isBusy: boolean;
  evict(): void;
  report(type: number, first: number, second: number): void;
}

export class ExplodingInstance extends KernelInstance<ExplodingExports> {
  readonly kindsAddress = this.exports.KINDS.value;
  readonly hiddenCards = this.bytes.subarray(this.exports.HIDDEN_CARDS.value);
  readonly holders = this.bytes.subarray(this.exports.HOLDERS.value);
  /** Where a world that is being stepped draws its chance. */
  callerRandom!: Random;
  private readonly firstSlot = this.exports.FIRST_SLOT.value;
  private readonly owners: SlotOwner[] = [];
  private nextSlot = 0;

  constructor() {
    super('exploding-snap', {
      report: (game, type, first, second) => this.report(game, type, first, second),
      callerBelow: (count) => this.callerRandom.below(count),
    });
  }

  /** Gives `owner` the slot that was given out longest ago, and returns its address. */
  claimSlot(owner: SlotOwner): number {
    while (this.owners[this.nextSlot]?.isBusy) this.nextSlot = (this.nextSlot + 1) % SLOTS;
    const slot = this.nextSlot;
    this.nextSlot = (slot + 1) % SLOTS;
    this.owners[slot]?.evict();
    this.owners[slot] = owner;
    return this.firstSlot + slot * SLOT_BYTES;
  }

  private report(game: number, type: number, first: number, second: number): void {
    const owner = this.owners[((game - this.firstSlot) / SLOT_BYTES) | 0];
    owner.isBusy = true;
    try {
      owner.report(type, first, second);
    } finally {
      owner.isBusy = false;
    }
  }
}

let instance: ExplodingInstance | undefined;

export function sharedInstance(): ExplodingInstance {
  instance ??= new ExplodingInstance();
  return instance;
}
