/** This thread's one instance of the kernel, which all games and worlds share. It is loaded when first needed. */
import { type KernelConstant, type KernelExports, loadKernel } from '../../../kernel/load.js';
import type { Random } from '../../../random/random.js';
import { SLOT_BYTES, SLOTS } from './layout.js';

/** `table` is the address of a slot. The functions are described where `assembly/` defines them. */
export interface ExplodingExports extends KernelExports {
  readonly KINDS: KernelConstant;
  readonly GIVEN_DEAL: KernelConstant;
  readonly RESULTS: KernelConstant;
  readonly HIDDEN_CARDS: KernelConstant;
  readonly HOLDERS: KernelConstant;
  readonly FIRST_SLOT: KernelConstant;
  setRules(table: number, players: number, handSize: number, afterDraw: number, ...switches: boolean[]): void;
  copyPosition(to: number, from: number): void;

  setCap(table: number, maxTurns: number): void;
  setEntrants(table: number, rotations: number, kernel: number, greedy: number, pure: number): void;
  setGameKey(table: number, k0: number, k1: number, k2: number, k3: number): void;
  startGame(table: number, index: number, isDealGiven: number, events: number): void;
  settleStock(table: number): void;
  runGame(table: number): number;
  startAndRunGame(table: number, index: number, isDealGiven: number): number;
  resumeGame(table: number, move: number): number;
  playGames(table: number, first: number, games: number, isDealGiven: number): void;
  hasUsedRandom(table: number): number;

  setUpWorld(table: number): void;
  setOwnHand(table: number, s0: number, s1: number, s2: number, s3: number, dervishes: number): void;
  placeHiddenCards(table: number, count: number): void;
  stepWorld(table: number, move: number): number;

  setWeight(table: number, i: number, weight: number): void;
  startPlayout(table: number, deal: number, luck: number): void;
  suggestMove(table: number): number;
  finishPlayout(table: number, maxTurns: number): number;
}

/** What has a slot, until it is told to give it up. */
export interface SlotOwner {
  /** Set while the kernel is in the middle of a turn at this table. */
  isBusy: boolean;
  evict(): void;
  report(type: number, first: number, second: number): void;
}

/** One table's memory, as bytes and as words. */
export interface SlotMemory {
  readonly bytes: Uint8Array;
  readonly words: Int32Array;
}

export class ExplodingInstance {
  readonly exports: ExplodingExports;
  readonly bytes: Uint8Array;
  readonly words: Int32Array;
  /** The addresses of the kernel's tables and buffers. */
  readonly addresses: Readonly<Record<'kinds' | 'givenDeal' | 'results' | 'hiddenCards' | 'holders', number>>;
  /** Where a world that is being stepped draws its chance. */
  callerRandom!: Random;
  private readonly firstSlot: number;
  private readonly owners: SlotOwner[] = [];
  private readonly slots: SlotMemory[] = [];
  private nextSlot = 0;

  constructor() {
    const exports = loadKernel<ExplodingExports>('exploding-snap', {
      host: {
        report: (table, type, first, second) => this.report(table, type, first, second),
        callerBelow: (count) => this.callerRandom.below(count),
      },
    });
    this.exports = exports;
    this.firstSlot = exports.FIRST_SLOT.value;
    this.bytes = new Uint8Array(exports.memory.buffer);
    this.words = new Int32Array(exports.memory.buffer);
    this.addresses = {
      kinds: exports.KINDS.value,
      givenDeal: exports.GIVEN_DEAL.value,
      results: exports.RESULTS.value,
      hiddenCards: exports.HIDDEN_CARDS.value,
      holders: exports.HOLDERS.value,
    };
  }

  /** Gives `owner` the slot that was given out longest ago. */
  claimSlot(owner: SlotOwner): SlotMemory {
    while (this.owners[this.nextSlot]?.isBusy) this.nextSlot = (this.nextSlot + 1) % SLOTS;
    const slot = this.nextSlot;
    this.nextSlot = (slot + 1) % SLOTS;
    this.owners[slot]?.evict();
    this.owners[slot] = owner;
    const address = this.firstSlot + slot * SLOT_BYTES;
    this.slots[slot] ??= {
      bytes: this.bytes.subarray(address, address + SLOT_BYTES),
      words: this.words.subarray(address >> 2, (address + SLOT_BYTES) >> 2),
    };
    return this.slots[slot];
  }

  private report(table: number, type: number, first: number, second: number): void {
    const owner = this.owners[((table - this.firstSlot) / SLOT_BYTES) | 0];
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
