/**
 * A game in progress: the one thing that running, replaying, verifying, solving, searching and learning all drive.
 *
 * Whatever the rules leave open is a question. The state puts it to its `responder`, and plays on at once. With no
 * responder, or one that calls `wait`, it stops there: `waitsFor` then says for what, and `answer` plays on.
 *
 * V8 inlines only so much code into a rules file's `turn`. So the methods that every turn calls, here and in a pile,
 * hold just their usual case, and leave the rest to a private method.
 */
import { LIMITS } from '../../base/limits.js';
import type { Values } from '../../base/options.js';
import { listOf, quote } from '../../base/text.js';
import type { CardFace } from '../cards.js';
import type { Definition } from '../definition.js';
import { blameRules, RulesError, unrepeatable } from '../errors.js';
import { Board } from './board.js';
import { Dealer } from './deal.js';
import { Forecast } from './forecast.js';
import { wrongCallsCost } from './free-calls.js';
import { decode } from './position.js';
import { Reporter, type StateListener } from './reporter.js';
import { findScorers, hasSeat, hasSeveralSeats, listSeats, lowestSeat } from './seat-set.js';
import { codeOf } from './seen.js';
import { KitPlayer, RaceResult } from './table.js';
import { type Answer, type Answered, type Question, type Snapshot, saveBetweenTurns, TurnLog } from './turn-log.js';

/** Answers a state's questions: from live players, from a record, at random or in every way. Seats count from 1. */
export interface Responder {
  /** Fills `state.times` for each of `state.racers`. */
  race(state: State): void;
  /** One of a set of two or more seats that tied. */
  lot(seats: number, state: State): number;
  /** A look with no match: the first seat after `last` that calls wrongly, or 0. It is asked again after each penalty. */
  look(last: number, state: State): number;
  /** Rearranges the first `count` places of `order`. `fromBottom` only changes which order a random stream gives. */
  shuffle(order: Uint16Array, count: number, state: State, fromBottom: boolean): void;
  /** One of `state.moves`, which hold two or more different ones, for `state.chooser`. */
  choose(state: State): number;
}

/** A turn that asks more than this is taken never to end. */
const MAX_QUESTIONS_PER_TURN = 100_000;
const MAX_MOVES = 4096;
const GOING_ON = -1;
const NO_ANSWERS: readonly Answered[] = [];
const ORDER = new Uint16Array(LIMITS.cards);
/** Thrown through the rules to leave a turn half played. It is no `Error`, which would be slow to make. */
const LEAVE_TURN = Object.freeze({ leavesTurn: true });

function toRacers(players: readonly KitPlayer[]): number {
  if (!Array.isArray(players) || !players.every((player) => player instanceof KitPlayer && player.isIn)) {
    throw new RulesError('hold a race among something other than a list of players who are in');
  }
  return players.reduce((set, { bit }) => set | bit, 0);
}

function noPenalty(): RulesError {
  return new RulesError('allow wrong calls, but have no "wrongCall"; pass it to defineRules, or take out the call');
}

function noCard(offered: unknown): RulesError {
  return new RulesError(`offer ${quote(offered)}, which is no card`);
}

export class State extends Board {
  readonly dealer: Dealer;
  responder: Responder | null = null;
  /** The turn in progress, or the last one played. */
  turn = 0;
  /** The game's second measure of length. */
  counted = 0;
  /** The reasons for which the rules can end a game. Once it is over: an index into them, and the winning seat or 0. */
  readonly reasons: readonly string[];
  ending = GOING_ON;
  winner = 0;
  /** The set of seats whose turn it is. */
  movers = 0;
  /** The question that is open. */
  waitsFor: Question | null = null;

  /** Of a race: the set of seats in it, the rank raced for (0 outside one), and each seat's time, from 0. */
  racers = 0;
  matchRank = 0;
  readonly times: Float64Array;
  readonly turnMs: number;
  /** Whether a wrong call costs anything under these options. */
  readonly hasWrongCalls: boolean;
  /** Whether a look is a question. Whoever knows that nobody calls wrongly may clear it. */
  asksAtLooks: boolean;
  /** Of a shuffle: its cards, in their order before it. */
  shuffled: Int32Array = new Int32Array(0);
  /** The seat that has been given a choice in this turn, or 0, and its moves for as long as the choice is open. */
  chooser = 0;
  readonly moves = new Uint16Array(MAX_MOVES);
  moveCount = 0;
  hadNoMove = false;
  /** Puts the moves in the order that a family's players expect. */
  orderMoves: ((state: State) => void) | null = null;

  private readonly forecast = new Forecast(this);
  private log: TurnLog | null = null;
  /** While a turn is played again: the answers to give, how many have been, and how many the listener has heard. */
  private replay = NO_ANSWERS;
  private replayed = 0;
  private heard = 0;
  /** By the winning seat, from 0 for nobody; then that of a tie. */
  private readonly raceResults: readonly RaceResult[];
  private readonly tieMs: number;
  private readonly drawsLots: boolean;
  readonly allowsChoices: boolean;
  private readonly isSimultaneous: boolean;
  /** For each of `reasons`. */
  private readonly needsWinner: readonly boolean[];
  private questions = 0;
  private isBetweenTurns = true;
  /** The rest of the turn cannot know of that, so an ending that it comes to does not count. */
  private endedInWrongCall = false;
  private seatsInBeforeTurn = 0;

  constructor(definition: Definition, options: Values, players: number) {
    super(definition, options, players);
    this.dealer = new Dealer(this);
    this.reasons = Object.keys(definition.endings);
    this.needsWinner = this.reasons.map((reason) => definition.endings[reason] === 'win');
    this.isSimultaneous = Boolean(definition.simultaneous);
    this.hasWrongCalls = wrongCallsCost(definition, this.table.options);
    this.asksAtLooks = this.hasWrongCalls;
    this.times = new Float64Array(players);
    this.turnMs = Number(options.turnMs);
    this.tieMs = Number(options.tieMs);
    this.drawsLots = options.ties === 'random';
    this.allowsChoices = definition.family !== undefined && definition.family !== 'snap';
    const untied = [null, ...this.seats].map((winner) => new RaceResult(winner, false));
    this.raceResults = [...untied, new RaceResult(null, true)].map((result) => Object.freeze(result));
    this.clear();
  }

  // What a driver calls.

  get isOver(): boolean {
    return this.ending !== GOING_ON;
  }

  /** The set of seats that are out. If all are, those that were out before the last turn. */
  get seatsOut(): number {
    return this.everybody & ~(this.seatsIn || this.seatsInBeforeTurn);
  }

  /** A seat's share of the one point that a game gives out, if it stopped here. */
  score(seat: number): number {
    const scorers = findScorers(this.winner, this.seatsOut, this.seats.length);
    return hasSeat(scorers, seat) ? 1 / listSeats(scorers).length : 0;
  }

  /** Only a steppable state can be saved or answered within a turn. That costs a copy of the board for each turn. */
  makeSteppable(): void {
    this.log ??= new TurnLog();
  }

  get listener(): StateListener | null {
    return this.reporter?.listener ?? null;
  }

  listen(listener: StateListener | null): void {
    this.reporter = listener === null ? null : new Reporter(this, listener);
    this.pileListener = listener?.event === undefined ? null : this.reporter;
  }

  /** Runs the rules' `start` on the cards as the dealer left them. Nobody listens to a new game. */
  start(): void {
    this.turn = this.counted = this.movers = 0;
    this.listen(null);
    if (this.definition.start === undefined) return;
    try {
      this.definition.start(this.table);
    } catch (error) {
      throw blameRules(error);
    }
    if (this.isOver) throw new RulesError('ended the game in "start"; do that in the first turn', null);
    this.checkMover();
  }

  /** False if the game is over, or waits within the turn. */
  playTurn(): boolean {
    const { table } = this;
    this.log?.begin(this, this.turn, this.counted);
    this.turn++;
    this.questions = this.chooser = 0;
    this.isBetweenTurns = false;
    this.seatsInBeforeTurn = this.seatsIn;
    this.movers = this.isSimultaneous ? this.seatsIn : table.mover.bit;
    try {
      this.definition.turn(table);
    } catch (error) {
      return this.leaveTurn(error);
    }
    if (this.waitsFor !== null || this.readListener !== null) this.checkTurn();
    if (this.ending !== GOING_ON) return false;
    this.checkMover();
    this.isBetweenTurns = true;
    return true;
  }

  /** For a responder: stops the game at the question that it is being asked. */
  wait(): never {
    throw LEAVE_TURN;
  }

  /** Answers the question that the game waits for, and plays the rest of the turn as `playTurn` does. */
  answer(answer: Answer): boolean {
    const question = this.waitsFor;
    if (question === null || !this.fits(question, answer)) throw new Error(`${answer} answers no open question`);
    const snapshot = this.save();
    const answers = [...(snapshot.answers ?? []), { question, answer }];
    if (!this.playAgain(snapshot, answers, answers.length - 1)) throw unrepeatable();
    return this.isBetweenTurns;
  }

  save(): Snapshot {
    if (this.isBetweenTurns) return saveBetweenTurns(this, this.turn, this.counted);
    if (this.log === null) throw new Error('only a steppable state can be saved within a turn');
    return this.log.save();
  }

  /**
   * Goes to a saved moment. Within a turn, the question that was open is put to the responder, and the turn goes on.
   * False if the turn no longer asks the questions that it did, as when the snapshot's cards have been changed.
   */
  restore(snapshot: Snapshot): boolean {
    if (snapshot.answers !== null) return this.playAgain(snapshot, snapshot.answers, snapshot.answers.length);
    this.rewind(snapshot);
    return true;
  }

  /** A state for the same game and table, with no cards on it, no responder and no listener. */
  createBlank(): State {
    return new State(this.definition, this.options, this.seats.length);
  }

  /** A steppable state at the same moment, with no responder and no listener. */
  copy(): State {
    const { tracksSeen, asksAtLooks, orderMoves } = this;
    const copy = Object.assign(this.createBlank(), { tracksSeen, asksAtLooks, orderMoves });
    copy.makeSteppable();
    if (!copy.restore(this.save())) throw unrepeatable();
    return copy;
  }

  isLegal(move: unknown): move is number {
    for (let i = 0; i < this.moveCount; i++) if (this.moves[i] === move) return true;
    return false;
  }

  /** The different moves of the open choice, by name. */
  nameMoves(count: number = this.moveCount): string[] {
    return Array.from(new Set(this.moves.subarray(0, count)), (move) => this.actions[move]);
  }

  /** What the rules' `wins` says of a move in the open choice. The turn is then held to it. */
  wins(move: number): boolean {
    return this.forecast.wins(this.chooser, move);
  }

  /** The set of seats that may win the race: those that called in time, too soon after the fastest to be told apart. */
  findFirstCallers(): number {
    const { times, racers, turnMs, tieMs } = this;
    let fastest = Infinity;
    for (let i = 0; i < times.length; i++) if ((racers >> i) & 1) fastest = Math.min(fastest, times[i]);
    let first = 0;
    for (let i = 0; i < times.length; i++) first |= (+(times[i] <= turnMs) & +(times[i] - fastest <= tieMs)) << i;
    return first & racers;
  }

  /** Each seat's time in the last race, or null for no call. */
  listCalls(): (number | null)[] {
    return Array.from(this.times, (ms, i) => (hasSeat(this.racers, i + 1) && ms <= this.turnMs ? ms : null));
  }

  /** Whether a race with these first callers is won by nobody. */
  isTie(firstCallers: number): boolean {
    return hasSeveralSeats(firstCallers) && !this.drawsLots;
  }

  override placePlayers(mover: number, seatsIn: number): void {
    super.placePlayers(mover, seatsIn);
    this.ending = GOING_ON;
    this.winner = this.matchRank = this.moveCount = 0;
    this.waitsFor = null;
    this.isBetweenTurns = true;
    this.endedInWrongCall = false;
    this.forecast.reset();
  }

  // What the rules call, through the table and the piles.

  race(card: CardFace, among?: readonly KitPlayer[]): RaceResult {
    if (this.definition.family !== 'snap') throw new RulesError("hold a race, which needs family: 'snap'");
    if (typeof card?.rank !== 'number') throw new RulesError('hold a race for no card; pass the card that matches');
    this.racers = among === undefined ? this.seatsIn : toRacers(among);
    this.matchRank = card.rank;
    const responder = this.ask('race');
    if (responder === null) this.times.set(this.repeatAnswer() as number[]);
    else responder.race(this);
    this.log?.add('race', [...this.times]);
    this.waitsFor = null;
    const first = this.findFirstCallers();
    const tied = this.isTie(first);
    const winner = tied ? 0 : hasSeveralSeats(first) ? this.askForNumber('lot', first) : lowestSeat(first);
    this.matchRank = 0;
    this.reporter?.raced(card.rank, winner || null, tied);
    return this.raceResults[tied ? this.seats.length + 1 : winner];
  }

  allowWrongCalls(): void {
    if (this.asksAtLooks) this.askForWrongCalls();
    else if (this.definition.wrongCall === undefined) throw noPenalty();
  }

  choose(player: KitPlayer, cards: readonly CardFace[], words?: readonly string[]): CardFace | string | null {
    const { moves, kinds } = this;
    if (!this.allowsChoices || player?.isIn !== true || (this.chooser !== 0 && this.chooser !== player.seat)) {
      throw this.badChoice(player);
    }
    if (!Array.isArray(cards)) throw new RulesError('offer something that is no list of cards, such as hand.cards()');
    let count = 0;
    for (let i = 0; i < cards.length; i++) {
      const card = cards[i];
      if (card == null || kinds[card.code] !== card) throw noCard(card);
      moves[count++] = card.code;
    }
    if (words !== undefined) for (let i = 0; i < words.length; i++) moves[count++] = this.findAction(words[i]);
    if (count > MAX_MOVES) throw new RulesError(`offer more than ${MAX_MOVES} moves at once`);
    let isOpen = false;
    for (let i = 1; i < count && !isOpen; i++) isOpen = moves[i] !== moves[0];
    this.chooser = player.seat;
    const move = isOpen ? this.askForMove(count) : count === 0 ? -1 : moves[0];
    this.hadNoMove = move < 0;
    this.reporter?.chose(move, count, isOpen);
    if (move < 0) return null;
    return move < kinds.length ? kinds[move] : this.actions[move];
  }

  shuffle(cards: Int32Array, count: number, fromBottom: boolean): ArrayLike<number> {
    this.shuffled = cards.subarray(0, count);
    const responder = this.ask('shuffle');
    if (responder === null) ORDER.set(this.repeatAnswer() as number[]);
    else for (let i = 0; i < count; i++) ORDER[i] = i;
    responder?.shuffle(ORDER, count, this, fromBottom);
    this.log?.add('shuffle', [...ORDER.subarray(0, count)]);
    this.waitsFor = null;
    this.reporter?.shuffled(Array.from(this.shuffled, (_, i) => codeOf(cards[ORDER[i]])));
    return ORDER;
  }

  count(): void {
    if (this.definition.counts === undefined) {
      throw new RulesError('call table.count(), but name no measure in "counts"');
    }
    this.counted++;
  }

  end(reason: string, winner?: KitPlayer): void {
    const ending = this.reasons.indexOf(reason);
    if (ending < 0) throw new RulesError(`end by ${quote(reason)}, but "endings" has only ${listOf(this.reasons)}`);
    if (this.endedInWrongCall) return;
    if (this.isOver) throw new RulesError('end the game twice in one turn; return after table.end()');
    const isWin = this.needsWinner[ending];
    if (isWin ? !(winner instanceof KitPlayer) : winner) {
      throw new RulesError(`end by ${quote(reason)}, which ${isWin ? 'needs a player as its' : 'can have no'} winner`);
    }
    this.ending = ending;
    this.winner = winner?.seat ?? 0;
  }

  // Questions.

  /** Opens a question. Returns who is to answer it, or null if `repeatAnswer` has the answer. */
  private ask(question: Question): Responder | null {
    if (this.isBetweenTurns) throw new RulesError('shuffle, race or choose in "start"; do that in a turn');
    if (++this.questions > MAX_QUESTIONS_PER_TURN) throw new RulesError(`never finish turn ${this.turn}`);
    if (this.waitsFor !== null) this.wait();
    this.waitsFor = question;
    if (this.replay !== NO_ANSWERS && this.isReplaying()) return null;
    return this.responder ?? this.wait();
  }

  /** `about` is the set of seats in a lot, or the last seat that called wrongly in a look. */
  private askForNumber(question: 'lot' | 'look', about: number): number {
    const responder = this.ask(question);
    const answer = responder === null ? (this.repeatAnswer() as number) : responder[question](about, this);
    this.log?.add(question, answer);
    this.waitsFor = null;
    return answer;
  }

  private askForWrongCalls(): void {
    for (let seat = this.askForNumber('look', 0); seat !== 0; seat = this.askForNumber('look', seat)) {
      if (this.isOver) continue;
      this.reporter?.calledWrongly(seat);
      this.definition.wrongCall?.(this.table, this.seats[seat - 1]);
      this.endedInWrongCall = this.isOver;
    }
  }

  private askForMove(count: number): number {
    this.moveCount = count;
    this.orderMoves?.(this);
    const responder = this.ask('choice');
    const move = responder === null ? (this.repeatAnswer() as number) : responder.choose(this);
    this.log?.add('choice', move);
    if (this.readListener !== null) this.forecast.noteMove(move);
    this.moveCount = 0;
    this.waitsFor = null;
    return move;
  }

  private fits(question: Question, answer: Answer): boolean {
    if (typeof answer !== 'number') {
      const length = question === 'race' ? this.seats.length : this.shuffled.length;
      return (question === 'race' || question === 'shuffle') && answer.length === length;
    }
    if (question === 'lot') return hasSeat(this.findFirstCallers(), answer);
    if (question === 'look') return answer === 0 || hasSeat(this.seatsIn, answer);
    return question === 'choice' && this.isLegal(answer);
  }

  // Playing a turn again.

  private rewind({ words, turn, counted }: Snapshot): void {
    decode(this, words);
    this.turn = turn;
    this.counted = counted;
  }

  /** The listener has `heard` the turn up to the question after so many answers. False if it goes otherwise now. */
  private playAgain(snapshot: Snapshot, answers: readonly Answered[], heard: number): boolean {
    this.rewind(snapshot);
    this.replay = answers;
    this.replayed = 0;
    this.heard = heard;
    this.reporter?.mute(true);
    try {
      this.playTurn();
      return this.replayed === answers.length;
    } finally {
      this.replay = NO_ANSWERS;
      this.reporter?.mute(false);
    }
  }

  private isReplaying(): boolean {
    if (this.replayed === this.heard) this.reporter?.mute(false);
    return this.replayed < this.replay.length;
  }

  private repeatAnswer(): Answer {
    const { question, answer } = this.replay[this.replayed];
    if (question !== this.waitsFor || !this.fits(question, answer)) this.wait();
    this.replayed++;
    return answer;
  }

  // Checks.

  private leaveTurn(error: unknown): false {
    if (error === LEAVE_TURN) return false;
    // What a responder or a listener throws is not the rules' fault.
    throw this.waitsFor !== null || this.reporter?.isCalling ? error : blameRules(error);
  }

  private checkTurn(): void {
    if (this.waitsFor !== null) {
      throw new RulesError('catch what a race, a shuffle or a choice throws; take out the "try" around it', null, true);
    }
    this.forecast.check(this.winner, this.turn);
  }

  private findAction(word: string): number {
    const action = this.actions.indexOf(word, this.kinds.length);
    if (action < 0) throw new RulesError(`offer the move ${quote(word)}, which "moves" does not declare`);
    return action;
  }

  private badChoice(player: KitPlayer): RulesError {
    if (!this.allowsChoices) return new RulesError("offer a choice, which needs family: 'choices'");
    if (player?.isIn !== true) return new RulesError('offer a choice to somebody who is not in the game');
    return new RulesError('let two players choose in one turn; give each a turn of their own');
  }

  private checkMover(): void {
    const { table } = this;
    if (this.isSimultaneous) {
      if (table.mover?.seat !== Math.max(1, lowestSeat(this.movers))) {
        throw new RulesError(
          'set table.mover, but in a "simultaneous" game nobody is the mover; drop one of the two',
          null,
        );
      }
      table.mover = table.players[0];
    }
    if (table.mover?.isIn !== true) throw this.nobodyToMove();
  }

  private nobodyToMove(): RulesError {
    const fix = this.seatsIn === 0 ? 'end the game when nobody is left' : 'set table.mover to a player who is in';
    return new RulesError(`leave nobody to move after turn ${this.turn}; ${fix}`, null);
  }
}
