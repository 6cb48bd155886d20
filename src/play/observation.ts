/** Runs a user's observer beside the games, and sums its measures exactly. */

import { quote } from '../base/text.js';
import type { Deal, EventListener, GameEvent, Kernel } from '../engine/game.js';
import type { Counters } from '../engine/kernel.js';
import { type Seating, showAnswer } from '../players/seating.js';
import type { ObservedResult } from '../plugins/observer.js';
import {
  declaredRange,
  type GameObserver,
  type GameResult,
  type MeasureDeclaration,
  type MeasureRange,
  type ObservedEvent,
  type Observer,
} from '../plugins/observer.js';
import { MomentsBuilder } from '../stats/sums.js';
import type { TableFacts } from './entrant.js';
import { OBSERVER_SEAT, ObserverFault } from './fault.js';
import type { Match } from './match.js';
import type { MeasureTally } from './tally.js';

/** Values are summed in fixed point, as multiples of one over this, because sums of floats depend on their order. */
export const MEASURE_SCALE = 2 ** 32;
const MAX_VALUE = 1e18;
/** A measure whose values all lie below this would keep under four digits. */
export const SMALLEST_SCALE = 1e-6;

/** A mistyped field would be `undefined`, and the measure quietly false. Only a name that is missing gets this far. */
function createGuard(owner: string): object {
  const get = (plain: object, name: string | symbol, object: object): unknown => {
    if (typeof name === 'symbol' || name in plain || name === 'toJSON') return Reflect.get(plain, name, object);
    if (/^winner(Seat|Entrant)$/.test(name))
      throw new ObserverFault(`read result.${name}, but several won; use result.${name}s`);
    const known = Object.keys(object).join(', ') || 'nothing, since only a rules file has counters';
    throw new ObserverFault(
      `read ${owner}.${name}, which is not there; ${owner === 'result' ? 'a result' : 'it'} has ${known}`,
    );
  };
  return new Proxy({}, { get });
}

const COUNTERS_GUARD = createGuard('result.counters');
const NO_COUNTERS = Object.freeze(Object.create(COUNTERS_GUARD));

const RESULT_GUARD = createGuard('result');

/** A result as an observer gets it. */
class StrictResult implements ObservedResult {
  readonly index: number;
  readonly outcome: GameResult['outcome'];
  readonly reason: string;
  readonly turns: number | null;
  readonly winnerSeat: number | null;
  readonly winnerEntrant: number | null;
  readonly winnerSeats: readonly number[];
  readonly winnerEntrants: readonly number[];
  readonly counters: Counters;

  constructor(result: GameResult, counters: Counters | undefined) {
    this.index = result.index;
    this.outcome = result.outcome;
    this.reason = result.reason;
    this.turns = result.turns;
    this.winnerSeat = result.winnerSeat;
    this.winnerEntrant = result.winnerEntrant;
    this.winnerSeats = result.winnerSeats;
    this.winnerEntrants = result.winnerEntrants;
    this.counters = counters === undefined ? NO_COUNTERS : Object.setPrototypeOf(counters, COUNTERS_GUARD);
  }
}

// Setting a field would be slow if that had to ask the guard, so the prototype has each of them.
Object.assign(StrictResult.prototype, new StrictResult({} as GameResult, undefined));
Object.setPrototypeOf(StrictResult.prototype, RESULT_GUARD);

function makeStrict(result: GameResult, counters: Counters | undefined): ObservedResult {
  const strict = new StrictResult(result, counters);
  if (result.winnerSeats.length < 2) return strict;
  const { winnerSeat: _, winnerEntrant: __, ...fields } = strict;
  return Object.setPrototypeOf(fields, RESULT_GUARD);
}

class MeasureBuilder {
  /** The value furthest from zero, without its sign. */
  largest = 0;
  private readonly moments = new MomentsBuilder();
  private binary = true;
  private boolean = true;
  private readonly powers = [0n, 0n, 0n];
  private unitGames = 0;
  private unitSum = 0;
  private readonly range: MeasureRange | null;
  private readonly isRate: boolean;

  constructor(declared: string | MeasureDeclaration) {
    this.range = declaredRange(declared);
    this.isRate = Object(declared).rate === true;
  }

  /** How a value goes against the declaration, or null. */
  findBreach(value: number): string | null {
    const { range, isRate } = this;
    if (isRate && value !== 0 && value !== 1) return 'it declares as a rate; give 0 or 1, or declare a range';
    if (range === null || (value >= range[0] && value <= range[1])) return null;
    return `it declares to lie from ${range[0]} to ${range[1]}; widen the range`;
  }

  add(value: number, isBoolean: boolean): void {
    const fixed = Math.round(value * MEASURE_SCALE);
    this.largest = Math.max(this.largest, Math.abs(value));
    this.binary &&= value === 0 || value === 1;
    this.boolean &&= isBoolean;
    this.unitGames++;
    this.unitSum += fixed;
    if (fixed === 0) return;
    const whole = BigInt(fixed);
    const square = whole * whole;
    this.powers[0] += square;
    this.powers[1] += square * whole;
    this.powers[2] += square * square;
  }

  endUnit(): void {
    this.moments.addUnit(this.unitGames, this.unitSum);
    this.unitGames = this.unitSum = 0;
  }

  build(): MeasureTally {
    return {
      moments: this.moments.build(),
      binary: this.binary,
      boolean: this.boolean,
      powers: this.powers.map(String),
    };
  }
}

/** Watches one batch of games for an observer. */
export class Observation implements EventListener {
  readonly eventTypes: ReadonlySet<string> | null;
  readonly onlyCountsCards: boolean;
  /** The types that the observer asked for; null for all but "cards". */
  private readonly wanted: ReadonlySet<string> | null;
  /** The counts that the last "cards" event gave, or null if the observer wants none. */
  private readonly lastCards: number[] | null;
  private readonly measures: Map<string, MeasureBuilder>;
  private current: GameObserver<GameEvent> | undefined;

  private readonly observer: Observer;
  private readonly facts: TableFacts;
  private readonly seating: Seating;

  /** For a match that has an observer. `kernel` is whichever of its two plays the games. */
  constructor(
    match: Match,
    private readonly kernel: Pick<Kernel, 'cardsHeld' | 'readCounters'> = match.kernel,
  ) {
    const { facts } = match;
    const observer = match.observer as Observer;
    this.observer = observer;
    this.facts = facts;
    this.seating = match.seating;
    this.measures = new Map(
      Object.entries(observer.measures).map(([name, declared]) => [name, new MeasureBuilder(declared)]),
    );
    const wanted = observer.events === undefined ? null : new Set<string>(observer.events);
    this.wanted = wanted;
    this.lastCards = wanted?.has('cards') ? new Array<number>(facts.players) : null;
    // A "cards" event is worked out here, at the end of a turn.
    this.eventTypes = wanted?.has('cards') ? new Set([...wanted, 'turn-end']) : wanted;
    this.onlyCountsCards = !this.wants('turn-end');
  }

  dealt(deal: Deal): void {
    const { game, players, rules } = this.facts;
    const before = this.enter(0);
    this.current = this.observer.create({ game: game.name, players, rules: { ...rules } });
    this.leave(before);
    if (this.wants('deal')) {
      this.tell({ type: 'deal', turn: 0, deal: game.formatDeal(deal), cards: this.kernel.cardsHeld() });
    }
    if (this.lastCards !== null) this.tellChangedCards(0, this.lastCards.fill(-1));
  }

  event(event: GameEvent): void {
    if (this.wanted === null || this.wanted.has(event.type)) this.tell(event);
  }

  turnEnded(turn: number): void {
    if (this.lastCards !== null) this.tellChangedCards(turn, this.lastCards);
    if (!this.onlyCountsCards) this.tell({ type: 'turn-end', turn, cards: this.kernel.cardsHeld() });
  }

  endGame(result: GameResult): void {
    const before = this.enter(-1);
    const observed = makeStrict(result, this.kernel.readCounters?.());
    const values: unknown = (this.current as GameObserver<GameEvent>).finish(observed);
    if (typeof values !== 'object' || values === null || values instanceof Promise) {
      throw new ObserverFault(`returned ${showAnswer(values)} from finish; it must return an object of measures`);
    }
    for (const [name, given] of Object.entries(values)) {
      const measure = this.measures.get(name);
      if (measure === undefined) throw new ObserverFault(`gave the measure ${quote(name)}; declare it in "measures"`);
      if (given === null || given === undefined) continue;
      const value = typeof given === 'boolean' ? Number(given) : given;
      if (typeof value !== 'number' || !(Math.abs(value) <= MAX_VALUE)) {
        throw new ObserverFault(
          `gave ${showAnswer(given)} for ${quote(name)}; give a number within 1e18 of zero, or null`,
        );
      }
      const breach = measure.findBreach(value);
      if (breach !== null) throw new ObserverFault(`gave ${value} for ${quote(name)}, which ${breach}`);
      measure.add(value, typeof given === 'boolean');
    }
    this.leave(before);
  }

  endUnit(): void {
    for (const measure of this.measures.values()) measure.endUnit();
  }

  build(): MeasureTally[] {
    return Array.from(this.measures.values(), (measure) => measure.build());
  }

  /** Ends a game that is a unit of its own, and returns the sum of each measure so far, or '' where it has no value. */
  endLoneGame(result: GameResult): string[] {
    this.endGame(result);
    this.endUnit();
    return this.build().map(({ moments }) => (moments.n === 0 ? '' : moments.x));
  }

  findLargest(measure: string): number {
    return this.measures.get(measure)?.largest ?? 0;
  }

  /** Those that have had values other than zero, but none as large as `SMALLEST_SCALE`. */
  listTinyMeasures(): string[] {
    return [...this.measures].flatMap(([name, { largest }]) => (largest > 0 && largest < SMALLEST_SCALE ? name : []));
  }

  private wants(type: string): boolean {
    return this.wanted === null || this.wanted.has(type);
  }

  private tellChangedCards(turn: number, lastCards: number[]): void {
    const cards = this.kernel.cardsHeld();
    let hasChanged = false;
    for (let seat = 0; seat < cards.length; seat++) {
      hasChanged ||= cards[seat] !== lastCards[seat];
      lastCards[seat] = cards[seat];
    }
    if (hasChanged) this.tell({ type: 'cards', turn, cards });
  }

  private tell(event: ObservedEvent<GameEvent>): void {
    const before = this.enter(event.turn);
    this.current?.observe?.(event);
    this.leave(before);
  }

  /** Marks the observer as being called, so that it is blamed for a throw or a stall. Returns the mark for `leave`. */
  private enter(turn: number): number {
    const before = this.seating.currentCall[0];
    this.seating.asking(OBSERVER_SEAT - 1, turn);
    return before;
  }

  private leave(before: number): void {
    this.seating.currentCall[0] = before;
  }
}

/** Plays game `index` for the table's observer alone, and returns the sums of its measures as text. */
export function measureGame(match: Match, index: number, observation = new Observation(match)): string {
  match.kernel.listener = observation;
  try {
    return observation.endLoneGame(match.resultAt(index, match.playOnKernel(index), 0)).join();
  } finally {
    match.kernel.listener = null;
  }
}
