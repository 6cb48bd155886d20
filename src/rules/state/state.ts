/**
 * A game in progress: the one thing that running, replaying, verifying, solving, searching and learning all drive.
 *
 * V8 inlines only so much code into a rules file's `turn`. So the methods that every turn calls, here and in a pile,
 * hold just their usual case, and leave the rest to a private method.
 */

import { LIMITS } from '../../base/limits.js';
import type { Values } from '../../base/options.js';
import { listOf, quote } from '../../base/text.js';
import type { CardFace } from '../cards.js';
import type { Definition } from '../definition.js';
import { findChoosingFamily, hasRaces } from '../definition.js';
import { blameRules, RulesError, unrepeatable } from '../errors.js';
import { Forecast } from './forecast.js';
import { wrongCallsCost } from './free-calls.js';
import type { Gamble } from './gamble.js';
import { checkProbability, nameOutcome } from './gamble.js';
import { readCounter } from './position.js';
import { Reporter, type StateListener } from './reporter.js';
import { findScorers, hasSeat, hasSeveralSeats, lowestSeat } from './seat-set.js';
import { codeOf } from './seen.js';
import { Stepper } from './stepper.js';
import type { Item } from './table.js';
import { KitPlayer, RaceResult } from './table.js';
import type { Answer, Question } from './turn-log.js';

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
  /** One of the outcomes of `gamble`. */
  pick(gamble: Gamble, state: State): number;
  /** For one that has only settled who won a race: fills in the other `state.times`, since the rules ask for the order. */
  finishRace?(state: State): void;
  /** One of `state.moves`, which hold two or more different ones, for `state.chooser`. */
  choose(state: State): number;
}

const MAX_MOVES = 4096;
const GOING_ON = -1;
const ORDER = new Uint16Array(LIMITS.cards);

function toSeats(players: readonly KitPlayer[], deed: string): number {
  if (!Array.isArray(players) || !players.every((player) => player instanceof KitPlayer)) {
    throw new RulesError(`${deed} something other than a list of players`);
  }
  return players.reduce((set, { bit }) => set | bit, 0);
}

function moverIsSet(): RulesError {
  return new RulesError('set table.mover, but in a "simultaneous" game nobody is the mover; drop one of the two', null);
}

function noPenalty(): RulesError {
  return new RulesError('allow wrong calls, but have no "wrongCall"; pass it to defineRules, or take out the call');
}

export class State extends Stepper<Responder> {
  /** The last turn with a sealed choice. */
  private sealedTurn = -1;
  /** The counters that hold a number. Reading one checks it. */
  private readonly numbers = this.counters.filter(({ holdsPlayer }) => !holdsPlayer);
  /** The reasons for which the rules can end a game. Once it is over: an index into them. */
  readonly reasons: readonly string[];
  ending = GOING_ON;
  /** The set of seats that won. */
  winners = 0;
  /** The set of seats whose turn it is. */
  movers = 0;

  /** Of a race: the set of seats in it, the rank raced for (0 outside one), and each seat's time, from 0. */
  racers = 0;
  matchRank = 0;
  readonly times: Float64Array;
  readonly turnMs: number;
  /** Whether the race is among some players in a game with hands, so that who was in it is a secret. */
  isRaceSecret = false;
  /** Whether a wrong call costs anything under these options. */
  readonly hasWrongCalls: boolean;
  /** Of a shuffle: its cards, in their order before it. */
  shuffled: Int32Array = new Int32Array(0);
  /** Of a pick. */
  gamble: Gamble | null = null;
  /** The seat that was last given a choice in this turn, or 0, and its moves for as long as the choice is open. */
  chooser = 0;
  readonly moves = new Uint16Array(MAX_MOVES);
  moveCount = 0;
  hadNoMove = false;
  /** Puts the moves in the order that a family's players expect. */
  orderMoves: ((state: State) => void) | null = null;

  private readonly forecast = new Forecast(this);
  /** The races so far in this turn, and the order of the last once it is known. */
  private races = 0;
  private order: readonly KitPlayer[] | null = null;
  /** By the number of the race in its turn, and then by the winning seat, with 0 for nobody and the last for a tie. */
  private readonly raceResults: RaceResult[][] = [];
  private readonly allowsRaces: boolean;
  /** 1 if a look is a question, or a fault. V8 tests a number in a field much faster than a boolean. */
  private looksMatter = 0;
  private readonly words: readonly string[];
  private readonly tieMs: number;
  private readonly drawsLots: boolean;
  readonly allowsChoices: boolean;
  private readonly simultaneous: number;
  /** For each of `reasons`. */
  private readonly needsWinner: readonly boolean[];
  /** The rest of the turn cannot know of that, so an ending that it comes to does not count. */
  private endedInWrongCall = false;
  private seatsInBeforeTurn = 0;

  constructor(definition: Definition, options: Values, players: number) {
    super(definition, options, players);
    this.reasons = Object.keys(definition.endings);
    this.needsWinner = this.reasons.map((reason) => definition.endings[reason] === 'win');
    this.simultaneous = Number(definition.simultaneous === true);
    this.hasWrongCalls = wrongCallsCost(definition, this.table.options);
    this.asksAtLooks = this.hasWrongCalls;
    this.words = [...(definition.moves ?? [])];
    this.times = new Float64Array(players);
    this.turnMs = Number(options.turnMs);
    this.tieMs = Number(options.tieMs);
    this.drawsLots = options.ties === 'random';
    this.allowsRaces = hasRaces(definition);
    this.allowsChoices = findChoosingFamily(definition) !== undefined;
    this.clear();
  }

  // What a driver calls.

  /** Whether a look is a question. Whoever knows that nobody calls wrongly may clear it. */
  get asksAtLooks(): boolean {
    return this.looksMatter === 1;
  }

  set asksAtLooks(asks: boolean) {
    this.looksMatter = Number(asks || this.definition.wrongCall === undefined);
  }

  get isOver(): boolean {
    return this.ending !== GOING_ON;
  }

  /** The seat that has won alone, or 0. */
  get winner(): number {
    return hasSeveralSeats(this.winners) ? 0 : lowestSeat(this.winners);
  }

  /** The set of seats that have lost: to several winners, or by being out. If all are out, those that were before. */
  get losers(): number {
    const { winners } = this;
    return this.everybody & ~(hasSeveralSeats(winners) ? winners : this.seatsIn || this.seatsInBeforeTurn);
  }

  /** The set of seats that share the one point that a game gives out, if it stopped here. */
  get scorers(): number {
    return findScorers(this.winner, this.losers, this.seats.length);
  }

  get listener(): StateListener | null {
    return this.reporter?.listener ?? null;
  }

  listen(listener: StateListener | null): void {
    this.reporter = listener === null ? null : new Reporter(this, listener);
    this.pileListener = listener?.event === undefined ? null : this.reporter;
    this.watchPiles(this.follower);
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

  /** Sets `movers` for the turn that comes next. */
  findMovers(): void {
    this.movers = this.simultaneous === 1 ? this.seatsIn : this.table.mover.bit;
  }

  playTurn(): boolean {
    const { table } = this;
    this.log?.begin(this);
    this.turn++;
    this.questions = this.chooser = this.races = 0;
    this.isBetweenTurns = false;
    this.seatsInBeforeTurn = this.seatsIn;
    this.findMovers();
    try {
      this.definition.turn(table);
      for (let i = 0; i < this.numbers.length; i++) readCounter(this.numbers[i]);
      if (this.waitsFor !== null || this.readListener !== null || this.reporter !== null) this.checkTurn();
    } catch (error) {
      return this.leaveTurn(error);
    }
    if (this.ending !== GOING_ON) return false;
    this.checkMover();
    this.isBetweenTurns = true;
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
    this.winners = this.matchRank = this.moveCount = 0;
    this.waitsFor = null;
    this.isBetweenTurns = true;
    this.endedInWrongCall = false;
    this.forecast.reset();
  }

  // What the rules call, through the table and the piles.

  race(card: CardFace, among?: readonly KitPlayer[]): RaceResult {
    if (!this.allowsRaces) throw new RulesError("hold a race; add 'snap' to the family, as in ['choices', 'snap']");
    if (typeof card?.rank !== 'number') throw new RulesError('hold a race for no card; pass the card that matches');
    this.racers = among === undefined ? this.seatsIn : toSeats(among, 'hold a race among');
    this.isRaceSecret = among !== undefined && this.allowsChoices && this.hasHands;
    this.forecast.noteSurprise();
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
    this.order = null;
    const race = ++this.races;
    return (this.raceResults[race] ?? this.addResults(race))[tied ? this.seats.length + 1 : winner];
  }

  private addResults(race: number): RaceResult[] {
    const untied = [null, ...this.seats].map((winner) => new RaceResult(winner, false, this, race));
    this.raceResults[race] = [...untied, new RaceResult(null, true, this, race)];
    return this.raceResults[race];
  }

  /** Of equal times a lot decides, and so does the one that was drawn for the winner. */
  orderCallers(race: number, winner: KitPlayer | null): readonly KitPlayer[] {
    if (race !== this.races) throw new RulesError('read the order of a race after the next; read it straight away');
    if (this.order !== null) return this.order;
    this.responder?.finishRace?.(this);
    const calls = this.listCalls();
    const order = winner === null ? [] : [winner];
    for (let left = this.seats.filter((one) => one !== winner && calls[one.seat - 1] !== null); left.length > 0; ) {
      const fastest = Math.min(...left.map(({ seat }) => this.times[seat - 1]));
      const seats = left.map(({ seat }) => seat).filter((seat) => this.times[seat - 1] === fastest);
      const next = this.seats[this.pick({ kind: 'seat', outcomes: seats, weights: seats.map(() => 1) }) - 1];
      order.push(next);
      left = left.filter((one) => one !== next);
    }
    this.order = order;
    return order;
  }

  allowWrongCalls(): void {
    if (this.looksMatter !== 0) this.askForWrongCalls();
  }

  choose(player: KitPlayer, items: readonly Item[], words?: readonly string[], isSealed = false): Item | string | null {
    const { moves, kinds } = this;
    if (!this.allowsChoices || player?.isIn !== true) throw this.badChoice();
    if (!Array.isArray(items)) throw new RulesError('offer something that is no list of cards, such as hand.cards()');
    if (this.chooser !== player.seat && this.chooser !== 0) this.forecast.noteSurprise();
    this.chooser = player.seat;
    let count = 0;
    for (let i = 0; i < items.length; i++) {
      const item = items[i];
      const code = item?.code;
      moves[count++] = item != null && kinds[code] === item ? code : this.findTarget(item);
    }
    if (words !== undefined) for (let i = 0; i < words.length; i++) moves[count++] = this.findAction(words[i]);
    if (count > MAX_MOVES) throw new RulesError(`offer more than ${MAX_MOVES} moves at once`);
    let isOpen = false;
    for (let i = 1; i < count && !isOpen; i++) isOpen = moves[i] !== moves[0];
    const move = isOpen ? this.askForMove(count) : count === 0 ? -1 : moves[0];
    this.hadNoMove = move < 0 && !isSealed;
    if (isSealed) this.sealedTurn = this.turn;
    this.reporter?.chose(move, count, isOpen, isSealed);
    if (move < 0) return null;
    return move < kinds.length ? kinds[move] : (this.playerOf(move) ?? this.actions[move]);
  }

  /** The player whom the chooser picks by that move, or null if it is a card or a word. */
  playerOf(move: number): KitPlayer | null {
    const { seats, firstTarget } = this;
    return move < firstTarget ? null : seats[(this.chooser - 1 + move - firstTarget) % seats.length];
  }

  reveal(): void {
    if (this.sealedTurn !== this.turn)
      throw new RulesError('call reveal() with no sealed choice in this turn; seal and reveal in one turn');
    this.reporter?.revealed();
  }

  chance(probability: number): boolean {
    checkProbability(probability);
    const outcomes = probability === 0 || probability === 1 ? [probability] : [0, 1];
    const happened = this.pick({ kind: 'chance', outcomes, weights: [1 - probability, probability] }) === 1;
    this.reporter?.chanced(probability, happened);
    return happened;
  }

  /** A gamble with one outcome is no question. */
  pick(gamble: Gamble): number {
    if (gamble.outcomes.length === 1) return gamble.outcomes[0];
    this.gamble = gamble;
    this.forecast.noteSurprise();
    const responder = this.ask('pick');
    const outcome = responder === null ? (this.repeatAnswer() as number) : responder.pick(gamble, this);
    this.log?.add('pick', outcome);
    this.waitsFor = null;
    this.reporter?.picked(nameOutcome(gamble, outcome, this.actions));
    return outcome;
  }

  dealAgain(): void {
    const cards = Int32Array.from(this.piles.flatMap((pile) => pile.list().map(({ code }) => code))).sort();
    const order = cards.length < 2 ? [0] : this.shuffle(cards, cards.length, false);
    this.dealer.dealAgain(Array.from(cards, (_, i) => cards[order[i]]));
    this.forecast.noteSurprise();
    this.follower?.dealtAgain();
    this.reporter?.dealtAgain();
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

  end(reason: string, winner?: KitPlayer | readonly KitPlayer[]): void {
    const ending = this.reasons.indexOf(reason);
    if (ending < 0) throw new RulesError(`end by ${quote(reason)}, but "endings" has only ${listOf(this.reasons)}`);
    if (this.endedInWrongCall) return;
    if (this.isOver) throw new RulesError('end the game twice in one turn; return after table.end()');
    const isWin = this.needsWinner[ending];
    const winners = winner instanceof KitPlayer ? winner.bit : winner ? toSeats(winner, 'give the win to') : 0;
    if (isWin === (winners === 0)) {
      throw new RulesError(`end by ${quote(reason)}, which ${isWin ? 'needs a player as its' : 'can have no'} winner`);
    }
    this.ending = ending;
    this.winners = winners;
  }

  // Questions.

  /** `about` is the set of seats in a lot, or the last seat that called wrongly in a look. */
  private askForNumber(question: 'lot' | 'look', about: number): number {
    const responder = this.ask(question);
    const answer = responder === null ? (this.repeatAnswer() as number) : responder[question](about, this);
    this.log?.add(question, answer);
    this.waitsFor = null;
    return answer;
  }

  private askForWrongCalls(): void {
    if (this.definition.wrongCall === undefined) throw noPenalty();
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
    if (this.readListener === this.forecast) this.forecast.noteMove(move);
    this.moveCount = 0;
    this.waitsFor = null;
    return move;
  }

  protected fits(question: Question, answer: Answer): boolean {
    if (typeof answer !== 'number') {
      const length = question === 'race' ? this.seats.length : this.shuffled.length;
      return (question === 'race' || question === 'shuffle') && answer.length === length;
    }
    if (question === 'lot') return hasSeat(this.findFirstCallers(), answer);
    if (question === 'pick') return this.gamble?.outcomes.includes(answer) === true;
    if (question === 'look') return answer === 0 || hasSeat(this.seatsIn, answer);
    return question === 'choice' && this.isLegal(answer);
  }

  // Checks.

  private checkTurn(): void {
    if (this.waitsFor !== null) {
      throw new RulesError('catch what a race, a shuffle or a choice throws; take out the "try" around it', null, true);
    }
    if (this.readListener === this.forecast) this.forecast.check(this.winners, this.turn);
    this.reporter?.endTurn();
  }

  private findAction(word: string): number {
    const { words } = this;
    for (let i = 0; i < words.length; i++) if (words[i] === word) return this.kinds.length + i;
    throw new RulesError(`offer the move ${quote(word)}, which "moves" does not declare`);
  }

  private findTarget(item: unknown): number {
    if (!(item instanceof KitPlayer))
      throw new RulesError(`offer ${quote(item)}, which is no card; words come third, as in choose(player, [], words)`);
    if (!this.definition.choosesPlayers) throw new RulesError('offer a player; add "choosesPlayers: true" to the game');
    const { length } = this.seats;
    return this.firstTarget + ((item.seat - this.chooser + length) % length);
  }

  private badChoice(): RulesError {
    if (this.allowsChoices) return new RulesError('offer a choice to somebody who is not in the game');
    return new RulesError(
      `offer a choice, which needs family: ${this.allowsRaces ? "['snap', 'choices']" : "'choices'"}`,
    );
  }

  private checkMover(): void {
    if (this.simultaneous === 1) this.resetMover();
    if (this.table.mover?.isIn !== true) throw this.nobodyToMove();
  }

  private resetMover(): void {
    const { table } = this;
    if (table.mover !== this.seats[0] && table.mover?.seat !== lowestSeat(this.movers)) throw moverIsSet();
    table.mover = this.players[0];
  }

  private nobodyToMove(): RulesError {
    const fix = this.seatsIn === 0 ? 'end the game when nobody is left' : 'set table.mover to a player who is in';
    return new RulesError(`leave nobody to move after turn ${this.turn}; ${fix}`, null);
  }
}
