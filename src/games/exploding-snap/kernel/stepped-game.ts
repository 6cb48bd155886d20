/** Games at one table, one at a time, with the players that the kernel cannot play called in JavaScript. */

import type { Deal, EventListener, Setup } from '../../../engine/game.js';
import type { Contestant, Seat, Seating, StrategyViolation } from '../../../players/seating.js';
import { illegalMove } from '../../../players/violations.js';
import { STREAM } from '../../../random/keys.js';
import { startStream } from '../../../random/random.js';
import { DRAW, type ExplodingEvent, type ExplodingPlayer, type ExplodingView, type Move } from '../api.js';
import { type Card, cardName } from '../cards.js';
import type { ExplodingRules } from '../rules.js';
import { createEvent, eventsWantedBy, PLAYER_EVENTS } from './events.js';
import { ILLEGAL, MOVER, STREAMS, TOP, TURN_END_EVENT, TURNS, WINNER } from './layout.js';
import { isMoveNumber, TableSlot } from './slot.js';
import { SlotView, WHOLE_PACK } from './view.js';

const FIRST_SEAT_WORD = STREAMS / 4 + 4 * STREAM.firstSeat;

export function playsInKernel({ builtIn, traits }: Contestant): boolean {
  return (builtIn?.name === 'random' || builtIn?.name === 'greedy') && !traits.pure;
}

/** The player of a seat that the caller plays. It may follow the game, and draws no random numbers. */
interface Follower {
  reset?(view: ExplodingView): void;
  observe?(event: ExplodingEvent, view: ExplodingView): void;
}

/** Whether a contestant can do without its seat's traits and random stream: the kernel or the caller plays it. */
function needsNoSeat(contestant: Contestant): boolean {
  const { pure, cheats } = contestant.traits;
  return 'choose' in contestant.player ? playsInKernel(contestant) : !pure && !cheats;
}

function nameMove(move: Move): string {
  return move === DRAW ? 'draw' : cardName(move);
}

/**
 * A game stops when a seat has a choice and its player has no `choose`: the caller plays that seat, through `view` and
 * `play`. Any number of these can be under way at once, each with a `Seating` of its own. Seats count from 1.
 */
export class SteppedGame {
  /** The deal to play, or null to shuffle one. It is read at the start of each game. */
  deal: Deal | null = null;
  listener: EventListener | null = null;
  protected readonly table: TableSlot;
  /** What the kernel last returned, as `layout.ts` describes it. */
  private status = ~0;
  private readonly maxTurns: number;
  private readonly seats: readonly Seat<Partial<ExplodingPlayer>>[];
  private readonly views: readonly ExplodingView[];
  private readonly hasCallerSeats: boolean;
  private readonly playersOnlyChoose: boolean;
  /** With many tables under way, reaching each one's seating costs more than playing its game. */
  private readonly skipsSeating: boolean;
  /** In place of the seating: the players that follow the game, and how far this game has moved them round. */
  private readonly followers: readonly { readonly player: Follower; readonly entrant: number }[];
  private readonly rotations: number;
  private rotation = 0;

  constructor(
    { players, rules, maxTurns }: Setup,
    protected readonly seating: Seating,
  ) {
    const table = new TableSlot(players, Object.freeze({ ...rules }) as ExplodingRules, this.report.bind(this));
    const pack = (): readonly Card[] => this.deal?.flat().sort((a, b) => a - b) ?? WHOLE_PACK;
    this.table = table;
    this.maxTurns = maxTurns | 0;
    this.seats = seating.seats;
    this.views = seating.seats.map((seat) => new SlotView(table, seat, pack));
    this.hasCallerSeats = this.seats.some(({ player }) => player.choose === undefined);
    this.playersOnlyChoose = !seating.observed && !seating.anyResets;
    this.skipsSeating = this.hasCallerSeats && seating.contestants.every(needsNoSeat);
    this.followers = seating.contestants.flatMap(({ player }, entrant) =>
      'reset' in player || 'observe' in player ? [{ player: player as Follower, entrant }] : [],
    );
    this.rotations = seating.rotations;

    const { contestants, rotations, key } = seating;
    const entrants = (test: (contestant: Contestant) => boolean): number =>
      contestants.reduce((set, contestant, i) => (test(contestant) ? set | (1 << i) : set), 0);
    const greedy = entrants(({ builtIn }) => builtIn?.name === 'greedy');
    const pure = entrants(({ traits }) => traits.pure);
    table.exports.setCap(table.address, maxTurns);
    table.exports.setEntrants(table.address, rotations, entrants(playsInKernel), greedy, pure);
    table.exports.setGameKey(table.address, key.k0, key.k1, key.k2, key.k3);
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
  get winner(): number {
    return this.table.words[WINNER] + 1;
  }

  get turns(): number {
    return this.table.words[TURNS];
  }

  /** Past the cap, pure players are asked on in search of a cycle. */
  get isLookingAhead(): boolean {
    return this.turns > this.maxTurns;
  }

  /** A seat's live view, which is the same object in every game. */
  view(seat: number): ExplodingView {
    return this.views[seat - 1];
  }

  cardsHeld(): number[] {
    return this.seats.map(({ index }) => this.table.handSize(index));
  }

  /** Deals game `index`, and plays until one of the caller's seats has a choice or the game is over. */
  start(index: number): void {
    const { seating, listener } = this;
    if (this.skipsSeating && listener === null) {
      this.startUnseated(index);
      return;
    }
    seating.placePlayers(index);
    this.askPlayers(listener === null && this.playersOnlyChoose ? this.startUnseen(index) : this.startInView(index));
  }

  /** Makes the move of `seatToMove`, and plays on as `start` does. An illegal move throws, and changes nothing. */
  play(move: Move): void {
    if (this.status >= 0) throw new Error('The game is over, so no move can be played.');
    const status = this.resume(move, this.table.words[TURNS]);
    if (this.skipsSeating) this.status = status;
    else this.askPlayers(status);
  }

  /** Returns 1, or 0 if there is no given deal. */
  protected sendDeal(): number {
    return this.deal === null ? 0 : this.writeDeal(this.deal);
  }

  /** As `assembly/deal.ts` reads it. */
  private writeDeal(deal: Deal): 1 {
    const { bytes, addresses } = this.table.kernel;
    const { players } = this.table;
    let at = addresses.givenDeal;
    for (let pile = 0; pile <= players; pile++) {
      const cards = deal[pile];
      bytes[at++] = cards.length;
      for (let i = 0; i < cards.length; i++) bytes[at++] = cards[pile < players ? i : cards.length - 1 - i];
    }
    return 1;
  }

  private startUnseated(index: number): void {
    const { table, followers } = this;
    this.rotation = index % this.rotations;
    table.exports.startGame(table.address, index, this.sendDeal(), followers.length > 0 ? PLAYER_EVENTS : 0);
    for (const { player, entrant } of followers) player.reset?.(this.viewOfEntrant(entrant));
    this.status = table.exports.runGame(table.address);
  }

  private viewOfEntrant(entrant: number): ExplodingView {
    return this.views[(entrant + this.rotation) % this.views.length];
  }

  private startUnseen(index: number): number {
    const { table } = this;
    const status = table.exports.startAndRunGame(table.address, index, this.sendDeal());
    this.startStreams();
    return status;
  }

  /** The kernel keys four streams in the time that JavaScript takes for one. */
  private startStreams(): void {
    const { seats } = this;
    const { words } = this.table;
    for (let seat = 0; seat < seats.length; seat++) startStream(seats[seat].random, words, FIRST_SEAT_WORD + 4 * seat);
  }

  /** Shows the deal before the first turn. */
  private startInView(index: number): number {
    const { table, seating, listener } = this;
    const events = (seating.observed ? PLAYER_EVENTS : 0) | (listener === null ? 0 : eventsWantedBy(listener));
    table.exports.startGame(table.address, index, this.sendDeal(), events);
    this.startStreams();
    if (listener !== null) this.showDeal(listener);
    seating.resetPlayers(this.views);
    return table.exports.runGame(table.address);
  }

  private askPlayers(from: number): void {
    let status = from;
    while (status < 0) {
      const mover = ~status;
      const turn = this.table.words[TURNS];
      const { player, random } = this.seats[mover];
      if (this.hasCallerSeats && player.choose === undefined) break;
      this.seating.asking(mover, turn);
      status = this.resume((player as ExplodingPlayer).choose(this.views[mover], random), turn);
    }
    this.status = status;
    if (status >= 0) this.seating.checkPurity();
  }

  private resume(move: unknown, turn: number): number {
    const { table } = this;
    this.seating.answered(turn);
    const status = isMoveNumber(move) ? table.exports.resumeGame(table.address, move) : ILLEGAL;
    if (status === ILLEGAL) throw this.blameForIllegalMove(move);
    return status;
  }

  private blameForIllegalMove(move: unknown): StrategyViolation {
    const { table } = this;
    this.seating.asking(table.words[MOVER], table.words[TURNS]);
    return illegalMove(move, table.moves(), nameMove, cardName(table.words[TOP]));
  }

  private showDeal(listener: EventListener): void {
    const { table } = this;
    table.exports.settleStock(table.address);
    listener.dealt([
      ...this.seats.map(({ index }) => table.hand(index)),
      [table.words[TOP], ...table.stock().reverse()],
    ]);
  }

  private report(type: number, first: number, second: number): void {
    const { table, seating, listener } = this;
    if (type === TURN_END_EVENT) {
      listener?.turnEnded(table.words[TURNS]);
      return;
    }
    if (this.skipsSeating && listener === null) {
      const event = createEvent(table, type, first, second);
      for (const { player, entrant } of this.followers) player.observe?.(event, this.viewOfEntrant(entrant));
      return;
    }
    const event = createEvent(table, type, first, second);
    if (seating.mustFreezeEvents(listener !== null)) Object.freeze(event);
    listener?.event(event);
    if (seating.observed) seating.tellPlayers(event, this.views);
  }
}
