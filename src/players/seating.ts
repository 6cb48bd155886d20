import type { Values } from '../base/options.js';
import { quote } from '../base/text.js';
import { STREAM, seedKey } from '../random/keys.js';
import { type Key, Random } from '../random/random.js';
import type { GameEvent } from '../rules/record.js';
import type { PlayerBase, Traits } from './strategy.js';

/** A strategy's player, with what it declares. */
export interface Contestant {
  readonly player: object;
  readonly traits: Traits;
  /** Set when `player` is a built-in strategy's own, so that a kernel may play its part without calling it. */
  readonly builtIn?: { readonly name: string; readonly params: Values };
  /** How many cards it is dealt, when the shares are unequal. */
  readonly share?: number;
  /** Set when its strategy is of the family `choices` and not of the game's own, so that no kernel's view will do. */
  readonly needsChoiceView?: boolean;
  /** Set when it may ask what it has seen, or imagine games, which a table must then prepare for. */
  readonly mayImagine?: boolean;
  /** Set when the default reflexes are part of `player`, which is then neither pure nor silent. */
  readonly usesDefaultReflexes?: boolean;
}

/** As a player's `guess`: the game stops before each turn, until its caller has answered for that seat. */
export const ASK_THE_CALLER = (): boolean => false;

export function guesses({ player }: Contestant): boolean {
  return 'guess' in player && player.guess !== undefined;
}

/** One seat, and whoever sits in it for the present game. */
export class Seat<Player = object> {
  readonly random = new Random();
  /** The `share` of the contestant in this seat. */
  share: number | undefined;

  constructor(
    /** From 0. */
    readonly index: number,
    public player: Player,
    public traits: Traits,
  ) {}
}

/** A player broke the rules of the strategy API. The message completes the sentence "the strategy ...". */
export class StrategyViolation extends Error {}

type AnyPlayer = PlayerBase<object, GameEvent>;

const SEAT_BITS = 5;
const SEAT_MASK = (1 << SEAT_BITS) - 1;
const PURE_PLAYER_DREW = 'declares that it is pure, but drew a random number; drop "pure" or the draw';
const { deal: DEAL_STREAM, chance: CHANCE_STREAM, firstSeat: FIRST_SEAT_STREAM } = STREAM;

/** The words of `currentCall`: the call in progress, and the index of the game in two halves. */
export const CURRENT_CALL_WORDS = 3;

/** Which game `currentCall` says is being played, and which seat (from 1; 0 for none) has been asked and not yet answered. */
export function readCurrentCall(currentCall: Int32Array): { index: number; seat: number } {
  return { index: (currentCall[1] >>> 0) + currentCall[2] * 2 ** 32, seat: currentCall[0] & SEAT_MASK };
}

/** The turn of the call in progress. It wraps round after 2^27 turns. */
export function readCurrentTurn(currentCall: Int32Array): number {
  return currentCall[0] >>> SEAT_BITS;
}

/** Who sits where in game `index`, counting seats and entrants from 0. `rotations` is 1 when seats are fixed. */
export function entrantInSeat(seat: number, index: number, rotations: number): number {
  return rotations === 1 ? seat : (seat + rotations - (index % rotations)) % rotations;
}

function observes({ player }: Contestant): boolean {
  return 'observe' in player && player.observe !== undefined;
}

/** Everything about a game that its index decides: the random streams, and who sits where. */
export class Seating {
  readonly dealStream = new Random();
  readonly chanceStream = new Random();
  readonly seats: Seat[];
  /** Whether any player wants events. */
  readonly observed: boolean;
  readonly key: Key;
  readonly anyPure: boolean;
  readonly anyNeverCalls: boolean;
  readonly anyResets: boolean;
  readonly anyGuesses: boolean;
  /** For each entrant in turn: how many finite answers it has given to `looksUntilWrongCall`, and their sum. */
  readonly waits: Float64Array;
  private readonly userObserves: boolean;
  /** What moves from seat to seat. Contestants come in many shapes, which makes them slow to read. */
  private readonly entrants: readonly Pick<Seat, 'player' | 'traits' | 'share'>[];
  /** Those that observe, as bits: by entrant, and by seat in the present game. */
  private readonly observingEntrants: number;
  private observingSeats = 0;

  constructor(
    seed: string,
    readonly contestants: readonly Contestant[],
    readonly rotations: number,
    /** Written as play goes on, so that a fault can be blamed and a stall seen from another thread. */
    readonly currentCall: Int32Array = new Int32Array(CURRENT_CALL_WORDS),
  ) {
    this.key = seedKey(seed);
    this.entrants = contestants.map(({ player, traits, share }) => ({ player, traits, share }));
    this.waits = new Float64Array(2 * contestants.length);
    this.seats = contestants.map(({ player, traits }, index) => new Seat(index, player, traits));
    this.observingEntrants = contestants.reduce((set, contestant, i) => set | (Number(observes(contestant)) << i), 0);
    this.rotate(0);
    this.observed = this.observingEntrants !== 0;
    this.userObserves = contestants.some((contestant) => observes(contestant) && contestant.builtIn === undefined);
    this.anyPure = contestants.some(({ traits }) => traits.pure);
    this.anyNeverCalls = contestants.some(({ traits }) => traits.neverCalls);
    this.anyGuesses = contestants.some(guesses);
    this.anyResets = contestants.some(({ player }) => 'reset' in player && player.reset !== undefined);
  }

  /** Sets the streams and seats for game `index`. The games of one set of rotations share a deal. */
  begin(index: number): void {
    const { key, rotations } = this;
    this.chanceStream.rekey(key, index, CHANCE_STREAM);
    this.dealStream.rekey(key, rotations === 1 ? index : Math.floor(index / rotations), DEAL_STREAM);
    this.seatPlayers(index);
  }

  /** The players' part of `begin`, for a kernel that has its own streams for the deal and for chance. */
  seatPlayers(index: number): void {
    const { key, seats } = this;
    for (let seat = 0; seat < seats.length; seat++) seats[seat].random.rekey(key, index, FIRST_SEAT_STREAM + seat);
    this.placePlayers(index);
  }

  /** As `seatPlayers`, for a kernel that keys the seats' streams too. */
  placePlayers(index: number): void {
    const { rotations } = this;
    this.playing(index);
    if (rotations > 1) this.rotate((index - Math.floor(index / rotations) * rotations) | 0);
  }

  private rotate(rotation: number): void {
    const { seats, entrants, observingEntrants: observing } = this;
    this.observingSeats =
      ((observing << rotation) | (observing >> (seats.length - rotation))) & ((1 << seats.length) - 1);
    for (let entrant = 0, at = rotation; entrant < seats.length; entrant++, at++) {
      if (at === seats.length) at = 0;
      seats[at].player = entrants[entrant].player;
      seats[at].traits = entrants[entrant].traits;
      seats[at].share = entrants[entrant].share;
    }
  }

  /** Tells the players that a game has been dealt. `views` holds each seat's view. */
  resetPlayers(views: readonly object[]): void {
    if (!this.anyResets) return;
    for (const { player, index, random } of this.seats as Seat<AnyPlayer>[]) {
      this.asking(index, 0);
      player.reset?.(views[index], random);
    }
    this.answered(0);
  }

  /**
   * All who are told of an event get the same object, so no user's code may change it for a player. Freezing takes
   * longer than a turn, so a kernel leaves it out where only built-in players, or only a listener, are told.
   */
  mustFreezeEvents(hasListener: boolean): boolean {
    return this.userObserves || (hasListener && this.observed);
  }

  /** Shows an event to the players that observe, among the set of `seats`. */
  tellPlayers(event: GameEvent, views: readonly object[], seats = ~0): void {
    const { turn } = event;
    for (let rest = this.observingSeats & seats; rest !== 0; rest &= rest - 1) {
      const index = 31 - Math.clz32(rest & -rest);
      this.asking(index, turn);
      (this.seats[index].player as AnyPlayer).observe?.(event, views[index]);
    }
    this.answered(turn);
  }

  /** The player in `seat` (from 0) will call wrongly after so many looks. */
  noteWait(seat: number, looks: number): void {
    const entrant = entrantInSeat(seat, readCurrentCall(this.currentCall).index, this.rotations);
    this.waits[2 * entrant]++;
    this.waits[2 * entrant + 1] += Math.min(looks, 2 ** 30);
  }

  /** Marks that game `index` is being played. */
  playing(index: number): void {
    this.currentCall[1] = index;
    this.currentCall[2] = index / 2 ** 32;
  }

  /** Marks that the player in `seat` (from 0) is about to be called. */
  asking(seat: number, turn: number): void {
    this.currentCall[0] = (turn << SEAT_BITS) | (seat + 1);
  }

  /** Marks that the engine has control again. */
  answered(turn: number): void {
    this.currentCall[0] = turn << SEAT_BITS;
  }

  /** Holds pure players to their word, once a game is over. */
  checkPurity(): void {
    if (!this.anyPure) return;
    for (const seat of this.seats) {
      if (!seat.traits.pure || !seat.random.used) continue;
      this.asking(seat.index, 0);
      throw new StrategyViolation(PURE_PLAYER_DREW);
    }
  }
}

/** A seat number that a player passed to its view, as an index from 0. */
export function seatIndex(seat: number, players: number): number {
  if (seat >= 1 && seat <= players && (seat | 0) === seat) return seat - 1;
  throw new StrategyViolation(`asked its view about seat ${String(seat)}, but seats count from 1 to ${players}`);
}

/** The turn number, which a pure player must not depend on. */
export function turnSeenFrom(seat: Seat, turn: number): number {
  if (seat.traits.pure)
    throw new StrategyViolation('declares that it is pure, but read the turn number; drop "pure" or the use of it');
  return turn;
}

/** What a player returned, as an error message shows it. */
export function showAnswer(answer: unknown): string {
  if (answer instanceof Promise) {
    answer.catch(() => {});
    return 'a promise (players are synchronous)';
  }
  return typeof answer === 'string' || (typeof answer === 'object' && answer !== null) ? quote(answer) : String(answer);
}
