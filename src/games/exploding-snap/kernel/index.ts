/** Plays Exploding Snap on the WebAssembly kernel in `assembly/`, and calls the players that it cannot play itself. */
import type { Deal, Game, Setup, SteppedPlay } from '../../../engine/game.js';
import type { Records } from '../../../engine/records.js';
import { UNDECIDED } from '../../../kernel/layout.js';
import type { Contestant, Seat, Seating, StrategyViolation } from '../../../players/seating.js';
import { illegalMove } from '../../../players/violations.js';
import { STREAM } from '../../../random/keys.js';
import { startStream } from '../../../random/random.js';
import { CompiledKernel, findWantedEvents } from '../../compiled-kernel.js';
import { DRAW, type ExplodingEvent, type ExplodingPlayer, type ExplodingView, type Move } from '../api.js';
import { type Card, cardName } from '../cards.js';
import * as layout from './layout.js';
import { ILLEGAL, LEADER, MOVER, STREAMS, TOP, TURNS, WINNER } from './layout.js';
import { GameMemory, isMoveNumber } from './memory.js';
import { KernelView, WHOLE_PACK } from './view.js';

const FIRST_SEAT_WORD = STREAMS / 4 + 4 * STREAM.firstSeat;
const EVENT_BITS = {
  play: layout.PLAY_EVENT,
  draw: layout.DRAW_EVENT,
  refill: layout.REFILL_EVENT,
  reshuffle: layout.RESHUFFLE_EVENT,
  'turn-end': layout.TURN_END_EVENT,
};

function playsInKernel({ builtIn, traits }: Contestant): boolean {
  return (builtIn?.name === 'random' || builtIn?.name === 'greedy') && !traits.pure;
}

function nameMove(move: Move): string {
  return move === DRAW ? 'draw' : cardName(move);
}

/**
 * A game stops when a seat has a choice and its player has no `choose`: the caller plays that seat, through `view` and
 * `play`. Any number of these can be under way at once, each with a `Seating` of its own. Seats count from 1.
 */
export class ExplodingKernel extends CompiledKernel implements SteppedPlay {
  private readonly memory: GameMemory;
  /** What the kernel last returned, as `layout.ts` describes it. */
  private status = ~0;
  /** The types of event that the kernel is to report. */
  private events = 0;
  private readonly seats: readonly Seat<Partial<ExplodingPlayer>>[];
  private readonly views: readonly ExplodingView[];
  /** Whether any player in JavaScript is ever called, and whether any seat is the caller's. */
  private readonly callsPlayers: boolean;
  private readonly hasCallerSeats: boolean;
  /** The caller's own seats do not count: they change no event, and freezing one takes longer than a turn. */
  private readonly hasObservingPlayer: boolean;
  /** The game that `start` dealt, and the first `moveCount` of `moves`, which the caller has made in it. */
  private index = 0;
  private readonly moves: Move[] = [];
  private moveCount = 0;

  constructor(game: Game, setup: Setup, seating: Seating, deal: Deal | null) {
    super(game, setup, seating, deal);
    const { seats, contestants, rotations, key } = seating;
    const memory = new GameMemory(setup.players, setup.rules, this.report.bind(this));
    const pack = (): readonly Card[] => this.deal?.flat().sort((a, b) => a - b) ?? WHOLE_PACK;
    this.memory = memory;
    this.seats = seats;
    this.views = seats.map((seat) => new KernelView(memory, seat, pack));
    this.callsPlayers =
      seating.observed || seating.anyResets || contestants.some((one) => 'choose' in one.player && !playsInKernel(one));
    this.hasCallerSeats = this.seats.some(({ player }) => player.choose === undefined);
    this.hasObservingPlayer = contestants.some(({ player }) => 'observe' in player && 'choose' in player);

    const entrants = (test: (contestant: Contestant) => boolean): number =>
      contestants.reduce((set, contestant, i) => (test(contestant) ? set | (1 << i) : set), 0);
    const greedy = entrants(({ builtIn }) => builtIn?.name === 'greedy');
    const pure = entrants(({ traits }) => traits.pure);
    memory.exports.setCap(memory.address, setup.maxTurns);
    memory.exports.setEntrants(memory.address, rotations, entrants(playsInKernel), greedy, pure);
    memory.exports.setGameKey(memory.address, key.k0, key.k1, key.k2, key.k3);
  }

  /** The seat that the game waits for; 0 once it is over. */
  get seatToMove(): number {
    return this.status < 0 ? ~this.status + 1 : 0;
  }

  /** Once the game is over, an index into the game's `endings`. */
  get ending(): number {
    return this.status;
  }

  /** 0 for nobody. */
  get winners(): number {
    return (1 << (this.memory.words[WINNER] + 1)) >> 1;
  }

  /** A seat's live view, which is the same object in every game. */
  view(seat: number): ExplodingView {
    return this.views[seat - 1];
  }

  /** Deals game `index`, and plays until one of the caller's seats has a choice or the game is over. */
  start(index: number): void {
    this.index = index;
    this.moveCount = 0;
    this.prepare();
    this.stopAt(this.begin(index));
  }

  /** Makes the move of `seatToMove`, and plays on as `start` does. An illegal move throws, and changes nothing. */
  play(move: Move): void {
    if (this.status >= 0) throw new Error('The game is over, so no move can be played.');
    const status = this.resume(move);
    this.moves[this.moveCount++] = move;
    this.stopAt(this.callsPlayers ? this.askPlayers(status) : status);
  }

  protected prepare(): void {
    this.events = findWantedEvents(EVENT_BITS, this.listener, this.seating);
  }

  protected playGame(index: number, records: Records, at: number): void {
    records.ending[at] = this.begin(index);
    records.seat[at] = this.memory.words[WINNER] + 1;
    records.turns[at] = this.memory.words[TURNS];
    records.counter[at] = 0;
  }

  protected hasUsedRandom(): boolean {
    if (this.memory.exports.countRandomNumbers(this.memory.address) !== 0) return true;
    return this.callsPlayers && this.seats.some(({ random }) => random.used);
  }

  protected countCards(): number[] {
    return this.seats.map(({ index }) => this.memory.handSize(index));
  }

  /** Deals a game, and plays as far as it can. Returns the kernel's status. */
  private begin(index: number): number {
    const { memory, seating, listener, deal, callsPlayers } = this;
    const isDealGiven = Number(deal !== null);
    if (deal !== null) memory.kernel.writeDeal(deal);
    if (!callsPlayers && listener === null) {
      seating.playing(index);
      return memory.exports.startAndRunGame(memory.address, index, isDealGiven);
    }
    seating.placePlayers(index);
    if (listener === null && this.events === 0 && !seating.anyResets) {
      const status = memory.exports.startAndRunGame(memory.address, index, isDealGiven);
      this.startStreams();
      return this.askPlayers(status);
    }
    memory.exports.startGame(memory.address, index, isDealGiven, this.events);
    this.startStreams();
    if (listener !== null) this.showDeal();
    seating.resetPlayers(this.views);
    return this.askPlayers(memory.exports.runGame(memory.address));
  }

  /** The kernel keys four streams in the time that JavaScript takes for one. */
  private startStreams(): void {
    const { seats } = this;
    const { words } = this.memory;
    for (let seat = 0; seat < seats.length; seat++) startStream(seats[seat].random, words, FIRST_SEAT_WORD + 4 * seat);
  }

  private askPlayers(from: number): number {
    const { seating } = this;
    let status = from;
    while (status < 0) {
      const mover = ~status;
      const { player, random } = this.seats[mover];
      if (this.hasCallerSeats && player.choose === undefined) return status;
      const turn = this.memory.words[TURNS];
      seating.asking(mover, turn);
      const move = (player as ExplodingPlayer).choose(this.views[mover], random);
      seating.answered(turn);
      status = this.resume(move);
    }
    seating.checkPurity();
    return status;
  }

  private resume(move: unknown): number {
    const { memory } = this;
    const status = isMoveNumber(move) ? memory.exports.resumeGame(memory.address, move) : ILLEGAL;
    if (status === ILLEGAL) throw this.blameForIllegalMove(move);
    return status;
  }

  private blameForIllegalMove(move: unknown): StrategyViolation {
    const { memory } = this;
    this.seating.asking(memory.words[MOVER], memory.words[TURNS]);
    return illegalMove(move, memory.moves(), nameMove, cardName(memory.words[TOP]));
  }

  /** The engine settles an undecided game, and is given the caller's moves again. */
  private stopAt(status: number): void {
    this.status = status;
    if (status !== UNDECIDED) return;
    const again = this.handOver(null);
    again.start(this.index);
    for (const move of this.moves.slice(0, this.moveCount)) again.play(move);
    this.status = again.ending;
  }

  private showDeal(): void {
    const { memory } = this;
    memory.exports.settleStock(memory.address);
    const hands = this.seats.map(({ index }) => memory.hand(index));
    this.listener?.dealt?.([...hands, [memory.words[TOP], ...memory.stock().reverse()]]);
  }

  private report(type: number, first: number, second: number): void {
    const { memory, seating, listener } = this;
    if (type === layout.TURN_END_EVENT) {
      listener?.turnEnded?.(memory.words[TURNS]);
      return;
    }
    const event = createEvent(memory, type, first, second);
    if (this.hasObservingPlayer && seating.mustFreezeEvents(listener !== null)) Object.freeze(event);
    listener?.event?.(event);
    if (seating.observed) seating.tellPlayers(event, this.views);
  }
}

/** `first` and `second` are the details that `assembly/turn.ts` gives with each type. */
function createEvent(memory: GameMemory, type: number, first: number, second: number): ExplodingEvent {
  const turn = memory.words[TURNS];
  const seat = memory.words[MOVER] + 1;
  switch (type) {
    case layout.PLAY_EVENT:
      return { type: 'play', turn, seat, card: first, leader: memory.words[LEADER] + 1, drawn: second !== 0 };
    case layout.DRAW_EVENT:
      return { type: 'draw', turn, seat, forced: second !== 0, cards: first };
    case layout.REFILL_EVENT:
      return { type: 'refill', turn, seat, cards: first };
    default:
      return { type: 'reshuffle', turn, cards: Object.freeze(memory.stock()), drawnBefore: first };
  }
}
