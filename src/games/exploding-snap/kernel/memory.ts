/**
 * A game in the kernel's memory, as JavaScript reads it. Seats count from 0.
 *
 * Nothing tells the kernel when a world is dropped, so its memory is a cache of a fixed number of slots. A game that
 * loses its slot keeps its bytes in JavaScript, where they are collected with it, and can be read there. It takes
 * a new slot when the kernel next needs it.
 */
import type { Values } from '../../../base/options.js';
import { lowest, withoutLowest } from '../../bits.js';
import type { Move } from '../api.js';
import { type Card, DERVISH, RANKS } from '../cards.js';
import type { ExplodingRules } from '../rules.js';
import { type SlotOwner, sharedInstance } from './instance.js';
import * as layout from './layout.js';

const EVICTED = 0;
const AFTER_DRAW = {
  pass: layout.PASS_AFTER_DRAW,
  play: layout.PLAY_AFTER_DRAW,
  'until-playable': layout.DRAW_UNTIL_PLAYABLE,
};

export class GameMemory implements SlotOwner {
  readonly kernel = sharedInstance();
  readonly exports = this.kernel.exports;
  readonly rules: ExplodingRules;
  isBusy = false;
  /** The game's bytes, in its slot or out of it. `layout.ts` says what lies where. */
  bytes!: Uint8Array;
  words!: Int32Array;
  private slot = EVICTED;

  constructor(
    readonly players: number,
    rules: Values,
    /** Takes the events of a whole game. */
    readonly report: SlotOwner['report'] = () => {},
  ) {
    this.rules = Object.freeze({ ...rules }) as ExplodingRules;
    const { handSize, afterDraw, faceMatch, mustPlay, refillBreaksRound, resetCardWins, dervishWins } = this.rules;
    const switches = [faceMatch === 'rank', mustPlay, refillBreaksRound, resetCardWins, dervishWins];
    this.claimSlot();
    this.bytes.fill(0);
    this.exports.setRules(this.address, players, handSize, AFTER_DRAW[afterDraw], ...switches);
  }

  /** Where the game is now. It may move whenever another is made or used, so do not keep it. */
  get address(): number {
    return this.slot === EVICTED ? this.restore() : this.slot;
  }

  evict(): void {
    this.bytes = this.bytes.slice();
    this.words = new Int32Array(this.bytes.buffer);
    this.slot = EVICTED;
  }

  move(i: number): Move {
    return this.bytes[layout.MOVES + i];
  }

  moves(): Move[] {
    return this.list(layout.MOVES, this.words[layout.MOVE_COUNT]);
  }

  /** Whether the mover wins by playing `move`, which is below 128. */
  wins(move: Move): boolean {
    return (this.kernel.bytes[this.kernel.kindsAddress + move] & this.words[layout.WINNING_KINDS]) !== 0;
  }

  pileCard(i: number): Card {
    return this.bytes[layout.PILE + i];
  }

  /** The top card comes last. */
  stock(): Card[] {
    return this.list(layout.STOCK, this.words[layout.STOCK_SIZE]);
  }

  suitBits(seat: number, suit: number): number {
    return this.handWord(seat, suit) & layout.RANK_BITS;
  }

  dervishes(seat: number): number {
    return (this.handWord(seat, 0) >> layout.DERVISHES_SHIFT) & 7;
  }

  handSize(seat: number): number {
    return this.handWord(seat, 0) >> layout.SIZE_SHIFT;
  }

  /** In order of their codes. */
  hand(seat: number): Card[] {
    const cards: Card[] = [];
    for (let suit = 0; suit < 4; suit++) {
      for (let rest = this.suitBits(seat, suit); rest !== 0; rest = withoutLowest(rest)) {
        cards.push(suit * RANKS + lowest(rest));
      }
    }
    for (let left = this.dervishes(seat); left > 0; left--) cards.push(DERVISH);
    return cards;
  }

  /** Gives both games a slot, so that taking the address of one cannot move the other. */
  loadWith(other: GameMemory): void {
    while (this.slot === EVICTED || other.slot === EVICTED) (this.slot === EVICTED ? this : other).restore();
  }

  private handWord(seat: number, suit: number): number {
    return this.words[((layout.HANDS + seat * layout.HAND_BYTES) >> 2) + suit];
  }

  private list(offset: number, count: number): number[] {
    const items: number[] = [];
    for (let i = 0; i < count; i++) items.push(this.bytes[offset + i]);
    return items;
  }

  private claimSlot(): void {
    const { buffer } = this.kernel.bytes;
    this.slot = this.kernel.claimSlot(this);
    this.bytes = new Uint8Array(buffer, this.slot, layout.SLOT_BYTES);
    this.words = new Int32Array(buffer, this.slot, layout.SLOT_BYTES / 4);
  }

  private restore(): number {
    const saved = this.bytes;
    this.claimSlot();
    this.bytes.set(saved);
    return this.slot;
  }
}

/** Whether a value can be given to the kernel as a move, legal or not. */
export const isMoveNumber = (move: unknown): move is Move => typeof move === 'number' && (move & 127) === move;
