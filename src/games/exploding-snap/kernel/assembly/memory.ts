/** The memory of one game: its position, its rules and, unless it is imagined, its players and random streams. */
import { STREAM_BYTES, Stream, setKey } from '../../../../kernel/assembly/random';
import { HAND_BYTES, HANDS, MOVES, PILE, SLOT_BYTES, SLOTS, STOCK, STREAMS } from '../layout';
import { copyList, DERVISH, DERVISH_KIND, PLAIN_KIND, RESTART_KIND } from './cards';

/** The seats' streams are keyed four at a time, so there is room for 16. */
const KEY = STREAMS + 18 * STREAM_BYTES;
const WEIGHTS = KEY + 16;

/**
 * The functions of a turn are inlined and take a `Mode`. It is a constant, so the compiler drops whatever that mode
 * cannot reach, and one text gives a short loop for each use.
 */
export type Mode = i32;
export const GENERAL: Mode = 0;
/** No event is wanted, and all chance comes from the game's own streams. */
export const QUIET: Mode = 1;
/** A quiet game in which the kernel plays every seat, by the game's `luck`. */
export const PLAYOUT: Mode = 2;

/** Seats count from 0. The fields must end before `STOCK`. */
@unmanaged
export class GameMemory {
  // The position: 44 bytes, in the order of `layout.ts`.
  turns: i32;
  top: i32;
  mover: i32;
  leader: i32;
  winner: i32;
  stockSize: i32;
  pileSize: i32;
  /** How many legal moves are listed; 0 except while the mover is to choose. */
  moveCount: i32;
  /** The kinds of card with which the mover would win. */
  winningKinds: i32;
  /** 1 if two of the listed moves differ, and otherwise 0. */
  hasChoice: i32;
  /** While set, the stock has no order yet and each draw picks from it, so only cards that get drawn are shuffled. */
  isStockOpen: bool;
  /** `ROUND_WON` or `DERVISH_WON`, once there is a winner. */
  ending: u16;

  // The rules.
  players: u8;
  handSize: u8;
  afterDraw: u8;
  /** The first of the rows in `followers.ts` that hold under the rule `faceMatch`. */
  firstRow: u8;
  /** The opposite of `mustPlay`, as 1 or 0. */
  mayDraw: u8;
  refillBreaksRound: bool;
  /** The kinds of card that win for the leader, and those that win on a face card. */
  leaderKinds: u8;
  explodingKinds: u8;

  /** Whether chance comes from the caller's `Random`, and not from this game's streams. */
  usesCallerRandom: bool;
  /** The numbers of the streams that pick from an open stock and that shuffle the pile. */
  stockStream: u8;
  shuffleStream: u8;
  /** The types of event to report. */
  events: u8;

  // A whole game. Each set of entrants becomes a set of seats when a game starts.
  maxTurns: i32;
  /** Up to this turn nothing is checked between turns: not the cap, nor a cycle. */
  uncheckedTurns: i32;
  rotations: i32;
  kernelEntrants: u16;
  greedyEntrants: u16;
  pureEntrants: u16;
  kernelSeats: u16;
  greedySeats: u16;
  pureSeats: u16;

  // The search for a cycle.
  /** The choices of players in JavaScript that are not pure. */
  impureChoices: i32;
  /** Those and the random numbers drawn, at the last visit. */
  visitedChance: i32;

  /** See `keyChanceStream`. */
  needsChanceKey: bool;

  /** Decides all the chance of a playout. */
  luck: u32;

  // @inline
  get address(): usize {
    return changetype<usize>(this);
  }

  // @inline
  get stock(): usize {
    return this.address + STOCK;
  }

  // @inline
  get pile(): usize {
    return this.address + PILE;
  }

  // @inline
  get key(): usize {
    return this.address + KEY;
  }

  // @inline
  get weights(): usize {
    return this.address + WEIGHTS;
  }

  /** Makes `rekey` use this game's key. */
  // @inline
  useKey(): void {
    setKey(load<i32>(this.key), load<i32>(this.key, 4), load<i32>(this.key, 8), load<i32>(this.key, 12));
  }

  // @inline
  hand(seat: i32): usize {
    return this.address + HANDS + seat * HAND_BYTES;
  }

  // @inline
  stream(number: i32): Stream {
    return this.address + STREAMS + number * STREAM_BYTES;
  }

  // @inline
  move(i: i32): i32 {
    return load<u8>(this.address + i, MOVES);
  }

  // @inline
  setMove(i: i32, move: i32): void {
    store<u8>(this.address + i, move, MOVES);
  }

  // @inline
  leftOf(seat: i32): i32 {
    return select(0, seat + 1, seat + 1 === i32(this.players));
  }
}

/**
 * JavaScript decides which game lies in which slot. The slots are static because growing the memory detaches its
 * buffer, after which V8 checks every access to any typed array in the thread.
 */
export const FIRST_SLOT = memory.data(SLOTS * SLOT_BYTES, 64);

export function setRules(
  game: GameMemory,
  players: u8,
  handSize: u8,
  afterDraw: u8,
  facesMatchByRank: bool,
  mustPlay: bool,
  refillBreaksRound: bool,
  resetCardWins: bool,
  dervishWins: bool,
): void {
  game.players = players;
  game.handSize = handSize;
  game.afterDraw = afterDraw;
  game.firstRow = u8(facesMatchByRank ? 0 : DERVISH);
  game.mayDraw = u8(!mustPlay);
  game.refillBreaksRound = refillBreaksRound;
  game.leaderKinds = u8(PLAIN_KIND | DERVISH_KIND | (resetCardWins ? RESTART_KIND : 0));
  game.explodingKinds = u8(dervishWins ? DERVISH_KIND : 0);
}

/** Copies the position, but not the rules or the streams. */
export function copyPosition(to: GameMemory, from: GameMemory): void {
  v128.store(to.address, v128.load(from.address));
  v128.store(to.address, v128.load(from.address, 16), 16);
  v128.store(to.address, v128.load(from.address, 28), 28);
  copyList(to.stock, from.stock);
  copyList(to.pile, from.pile);
  copyList(to.address + MOVES, from.address + MOVES);
  for (let seat = 0; seat < i32(to.players); seat++) v128.store(to.hand(seat), v128.load(from.hand(seat)));
}
