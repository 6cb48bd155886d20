/** The compiled kernel's interface. Seats count from 0, and a set of seats is a word with a bit for each. */
import type { KernelConstant, KernelExports } from '../../../kernel/load.js';

/** The exports of `assembly/index.ts`, where each is described. Booleans come back as 0 or 1. */
export interface SnapModule extends KernelExports {
  readonly PACK: KernelConstant;
  readonly SHARES: KernelConstant;
  readonly TIMES: KernelConstant;
  readonly EVENT_LOG: KernelConstant;
  readonly RESULT: KernelConstant;
  readonly POSITION: KernelConstant;

  setKey(k0: number, k1: number, k2: number, k3: number): void;
  setRules(
    game: number,
    players: number,
    maxTurns: number,
    turnMs: number,
    tieMs: number,
    penalty: number,
    shufflesOverturn: boolean,
    overturnsAtOnce: boolean,
    shufflesPickup: boolean,
    drawsLots: boolean,
    poolWinTakesPile: boolean,
  ): void;
  setEntrant(entrant: number, share: number, isPure: boolean, neverCalls: boolean, mayCallWrongly: boolean): void;
  setExGaussian(entrant: number, ...params: number[]): void;
  setPack(size: number, isGiven: boolean): void;
  setEvents(events: number, isWatched: boolean, tellsQuietTurns: boolean, playersObserve: boolean): void;

  deal(index: number, dealIndex: number, rotation: number): void;
  play(): number;
  hasUsedRandom(): number;

  turn(): number;
  turners(): number;
  livingSeats(): number;
  matchRank(): number;
  pilesShowing(): number;
  poolSize(): number;
  poolTop(): number;
  top(seat: number): number;
  faceUp(seat: number): number;
  cardsHeld(seat: number): number;
  cardAt(seat: number, place: number): number;

  encode(): number;
  decode(length: number): void;
  signature(): number;
  chanceEvents(): number;
  playUnseenTurn(): number;
  setTriesEveryOutcome(value: boolean): void;
}
