import { CycleFinder, type Repeatable } from '../../rules/engine/cycle.js';
import type { Deal, Ending, Engine, Position, Setup, Watcher } from '../../rules/game.js';
import { type Seat, type Seating, StrategyViolation, showAnswer } from '../../rules/seating.js';
import { Audience } from '../audience.js';
import { DRAW, type ExplodingEvent, type ExplodingPlayer, type ExplodingView, type Move } from './api.js';
import { type Card, cardName, PACK_SIZE } from './cards.js';
import type { ExplodingRules } from './rules.js';
import { ExplodingState, FULL_PACK, type Listener, NOBODY } from './state.js';
import { SeatView } from './view.js';

export const ENDINGS: readonly Ending[] = [
  { outcome: 'win', reason: 'round' },
  { outcome: 'win', reason: 'dervish' },
  { outcome: 'endless', reason: 'cycle' },
  { outcome: 'capped', reason: 'max-turns' },
];
const [ROUND, DERVISH_WIN, CYCLE, CAPPED] = [0, 1, 2, 3];
/** In place of an ending: the game has stopped for a seat's choice. */
export const WAITING: number = -1;

/**
 * The pile only shrinks by a reshuffle, which is chance unless it is of one card. So a cycle has at most this many
 * cards outside the hands.
 */
const LOOSE_CARDS_IN_CYCLE = 2;
/** Nearly every game is over by now, so only later turns are checked for that. */
const CAREFREE_TURNS = 200;

export function moveName(move: Move): string {
  return move === DRAW ? 'draw' : cardName(move);
}

/** Plays whole games: a loop over the state's turns that asks the players. */
export class ExplodingEngine implements Engine, Repeatable, Listener {
  deal: Deal | null = null;
  watcher: Watcher | null = null;
  turns = 0;
  winner = 0;
  readonly count = 0;
  readonly state: ExplodingState;
  private impureActs = 0;
  private readonly maxTurns: number;
  private readonly seats: readonly Seat<ExplodingPlayer>[];
  private readonly views: readonly ExplodingView[];
  private readonly audience: Audience<ExplodingView, ExplodingEvent>;
  private readonly cycles: CycleFinder;

  constructor(
    setup: Setup,
    private readonly seating: Seating,
  ) {
    this.maxTurns = setup.maxTurns | 0;
    this.state = new ExplodingState(setup.players, Object.freeze({ ...setup.rules }) as ExplodingRules);
    this.state.chance = seating.chanceStream;
    this.seats = seating.seats as Seat<ExplodingPlayer>[];
    this.views = this.seats.map((seat) => new SeatView(this.state, seat, () => this.pack()));
    this.audience = new Audience(seating, this.views);
    this.cycles = new CycleFinder(this, this.state.hands.words.length + PACK_SIZE + 3);
  }

  play(): number {
    const { state } = this;
    this.start();
    const carefreeTurns = Math.min(this.maxTurns, CAREFREE_TURNS);
    while (this.playTurn()) {
      if (state.turns < carefreeTurns) continue;
      if (state.turns >= this.maxTurns || this.mayBeInCycle()) return this.playUntilChoice(NOBODY);
    }
    return this.won();
  }

  /** Deals the game that the seating is set to. */
  start(): void {
    const { state, audience, watcher } = this;
    this.impureActs = state.shuffles = 0;
    if (this.deal === null) state.dealShuffled(this.seating.dealStream);
    else state.dealGiven(this.deal);
    if (watcher !== null) this.showDeal(watcher);
    audience.begin(watcher);
    state.listener = audience.present ? this : null;
  }

  /** Plays on to the game's ending, or gives `WAITING` when the player in `seat` (from 0) is about to be asked. */
  playUntilChoice(seat: number): number {
    const { state, cycles } = this;
    cycles.reset();
    while (state.turns < this.maxTurns) {
      if (this.mayBeInCycle() && cycles.visit()) return this.unfinished(CYCLE, state.turns);
      state.beginTurn();
      if (state.mover === seat && state.hasChoice()) return WAITING;
      if (!this.finishTurn()) return this.won();
    }
    this.audience.dismiss();
    state.listener = null;
    return this.unfinished(cycles.isOnCycle(this.maxTurns) ? CYCLE : CAPPED, this.maxTurns);
  }

  /** Asks the player that the game is waiting for, and plays until its next choice. */
  resume(): number {
    const seat = this.state.mover;
    return this.finishTurn() ? this.playUntilChoice(seat) : this.won();
  }

  playTurn(): boolean {
    this.state.beginTurn();
    return this.finishTurn();
  }

  position(): Position {
    const { hands, pile, pileSize, mover, leader } = this.state;
    return {
      hands: this.seats.map(({ index }) => hands.cards(index).map(cardName)),
      stock: this.stockFromTop().map(cardName),
      pile: Array.from(pile.subarray(0, pileSize), cardName),
      to_move: mover + 1,
      leader: leader < 0 ? null : leader + 1,
    };
  }

  cardsHeld(): number[] {
    return this.seats.map(({ index }) => this.state.hands.size(index));
  }

  tell(event: ExplodingEvent): void {
    this.audience.tell(event);
  }

  shuffled(): void {
    this.audience.watcher?.step({ turn: this.state.turns, shuffle: this.stockFromTop().map(cardName) });
  }

  get surprises(): number {
    return this.impureActs + this.state.shuffles;
  }

  signature(): number {
    return this.state.top * 16 + this.state.mover;
  }

  encode(words: Int32Array): number {
    const { hands, stock, stockSize, pile, pileSize, mover, leader } = this.state;
    words.set(hands.words);
    let length = hands.words.length;
    words[length++] = mover;
    words[length++] = leader;
    words[length++] = stockSize;
    for (let i = 0; i < stockSize; i++) words[length++] = stock[i];
    for (let i = 0; i < pileSize; i++) words[length++] = pile[i];
    return length;
  }

  playSureTurn(): boolean {
    const { state } = this;
    state.beginTurn();
    const hasChoice = state.hasChoice();
    if (hasChoice && !this.seats[state.mover].traits.pure) return false;
    state.step(hasChoice ? this.ask() : state.moves[0]);
    return state.winner < 0;
  }

  private finishTurn(): boolean {
    const { state } = this;
    state.step(state.hasChoice() ? this.ask() : state.moves[0]);
    this.audience.watcher?.turnEnded(state.turns);
    return state.winner < 0;
  }

  private mayBeInCycle(): boolean {
    return this.state.stockSize + this.state.pileSize <= LOOSE_CARDS_IN_CYCLE;
  }

  private showDeal(watcher: Watcher): void {
    const { state } = this;
    state.settleStock();
    watcher.dealt([...this.seats.map(({ index }) => state.hands.cards(index)), [state.top, ...this.stockFromTop()]]);
  }

  private won(): number {
    this.turns = this.state.turns;
    this.winner = this.state.winner + 1;
    return this.state.wonByDervish ? DERVISH_WIN : ROUND;
  }

  private unfinished(ending: number, turns: number): number {
    this.turns = turns;
    this.winner = 0;
    return ending;
  }

  private ask(): Move {
    const { state, seating } = this;
    const seat = this.seats[state.mover];
    seating.asking(state.mover, state.turns);
    const move: unknown = seat.player.choose(this.views[state.mover], seat.random);
    if (!state.isLegal(move)) throw this.illegal(move);
    seating.answered(state.turns);
    if (!seating.anyPure || !seat.traits.pure) this.impureActs++;
    this.audience.watcher?.step({ turn: state.turns, move: moveName(move) });
    return move | 0;
  }

  private illegal(move: unknown): StrategyViolation {
    const { moves, moveCount, top } = this.state;
    const name = (typeof move === 'number' && moveName(move)) || showAnswer(move);
    const legal = Array.from(moves.subarray(0, moveCount), moveName).join(' ');
    return new StrategyViolation(
      `made the illegal move ${name} on ${cardName(top)}; it must return one of view.moves(), here ${legal}`,
    );
  }

  private stockFromTop(): Card[] {
    return Array.from(this.state.stock.subarray(0, this.state.stockSize)).reverse();
  }

  private pack(): readonly Card[] {
    return this.deal === null ? FULL_PACK : this.deal.flat().sort((a, b) => a - b);
  }
}
