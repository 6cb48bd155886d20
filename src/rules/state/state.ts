/**
 * A game in progress. It holds all that a rules file may remember, and puts the rules' open questions to a script.
 *
 * V8 inlines only so much code into a rules file's `turn`. So the methods that every turn calls, here and in a pile,
 * hold just their usual case, and leave the rest to a private method.
 */
import type { Values } from '../../base/options.js';
import { listOf, quote } from '../../base/text.js';
import type { CardFace } from '../cards.js';
import type { Parts, Rules } from '../definition.js';
import { blameRules, RulesError } from '../errors.js';
import { sealOptions } from '../known-names.js';
import { createPack, listKinds } from '../pack.js';
import { wrongCallsCost } from './free-calls.js';
import { CardPile, type PileHost, type PileListener } from './pile.js';
import { hasSeveralSeats, lowestSeat } from './seat-set.js';
import { KitPlayer, KitTable, RaceResult, type TableActions } from './table.js';

/** Answers all that the rules leave open: from live players, from a record, or in every way. Seats count from 1. */
export interface Script {
  /** Fills `state.times` for each of `state.racers`. */
  time(state: State): void;
  /** Who won that race, of the set of seats that the times allow; 0 if it is empty. Two or more is chance. */
  winner(allowed: number): number;
  /** A look with no match: calls `state.penalise` for each player who calls wrongly. */
  look(state: State): void;
  /** Gives two or more slots a new order. `fromBottom` only changes which order a random stream gives. */
  shuffle(slots: Uint16Array, count: number, state: State, fromBottom: boolean): void;
  /** One of `state.moves`, which hold two or more different ones, for `state.chooser`. */
  choose(state: State): number;
}

export interface StateListener extends PileListener {
  raced(rank: number, winner: number, tied: boolean): void;
  calledWrongly(seat: number): void;
  /** `action` is -1 if there was no move to make. The first `count` of the state's `moves` were legal. */
  chose(seat: number, action: number, wasAsked: boolean, count: number): void;
  dropped(seats: number): void;
}

export interface Counter {
  readonly name: string;
  /** Its owner, or 0 for a shared counter. */
  readonly seat: number;
  readonly holdsPlayer: boolean;
  readonly owner: Record<string, unknown>;
}

/** What `wins` said of the card that was chosen. */
interface Forecast {
  readonly card: CardFace;
  readonly wins: boolean;
  /** How many cards the chooser could not see, and whether the turn has read any since. */
  readonly hiddenCards: number;
  sawHiddenCards: boolean;
}

/** A turn that asks more than this is taken never to end. */
const MAX_QUESTIONS_PER_TURN = 100_000;
const MAX_MOVES = 4096;
export const GOING_ON = -1;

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

export class State implements TableActions, PileHost {
  readonly table: KitTable;
  /** Every player, in or out. */
  readonly seats: readonly KitPlayer[];
  /** The players who are in. */
  players: readonly KitPlayer[] = [];
  readonly options: Values;
  readonly piles: CardPile[] = [];
  readonly counters: Counter[] = [];
  readonly pack: readonly number[];
  readonly kinds: readonly CardFace[];
  readonly faces: readonly CardFace[];
  /** The name of every move: the kinds of card by code, then the declared words. A move is an index into this. */
  readonly actions: readonly string[];
  readonly reasons: readonly string[];
  /** Whether a wrong call costs anything under these options. */
  readonly hasWrongCalls: boolean;
  /** Whether looks are put to the script. One that knows that nobody calls wrongly may clear it. */
  asksAtLooks: boolean;
  script: Script | null = null;
  listener: StateListener | null = null;
  /** Set while a script or a listener runs, whose errors are not the rules' fault. */
  isOutside = false;
  somePileEmptied = false;
  viewer = 0;
  turn = 0;
  /** The game's second measure of length. */
  counted = 0;
  /** An index into `reasons`. */
  ending = GOING_ON;
  winner = 0;
  /** Sets of seats: those who are in, those whose turn it is, and those in the present race. */
  seatsIn = 0;
  movers = 0;
  racers = 0;
  /** The rank being raced for; 0 outside a race. */
  matchRank = 0;
  /** By seat, from 0. */
  readonly times: Float64Array;
  readonly turnMs: number;
  /** The seat that has been given a choice in this turn, or 0, and its moves for as long as the choice is open. */
  chooser = 0;
  readonly moves = new Uint16Array(MAX_MOVES);
  moveCount = 0;
  /** Puts the moves in the order that a family's players expect. */
  orderMoves: ((state: State) => void) | null = null;
  /** For each set of seats that has been in, its players. */
  private readonly playerLists: (readonly KitPlayer[])[] = [];
  /** By the winning seat, from 0 for nobody; then that of a tie. */
  private readonly raceResults: readonly RaceResult[];
  private readonly tieMs: number;
  private readonly drawsLots: boolean;
  private readonly allowsChoices: boolean;
  private readonly isSimultaneous: boolean;
  /** For each of `reasons`. */
  private readonly needsWinner: readonly boolean[];
  private questions = 0;
  /** The rest of the turn cannot know of that, so an ending that it comes to does not count. */
  private endedInWrongCall = false;
  private seatsInBeforeTurn = 0;
  /** Whether `wins` was consulted about the open choice, and whether it is running now. */
  private winsWasAsked = false;
  private isInWins = false;
  private forecast: Forecast | null = null;

  /** `faces` is for an imagined game, in which each card has a slot of its own. */
  constructor(
    readonly rules: Rules,
    options: Values,
    players: number,
    faces?: readonly CardFace[],
  ) {
    const sealed = sealOptions(options);
    this.options = Object.freeze({ ...options });
    this.pack = createPack(rules, options, players);
    this.kinds = listKinds(rules, this.pack);
    this.faces = faces ?? this.kinds;
    this.actions = Object.freeze([...this.kinds.map(({ name }) => name), ...(rules.moves ?? [])]);
    this.reasons = Object.keys(rules.endings);
    this.needsWinner = this.reasons.map((reason) => rules.endings[reason] === 'win');
    this.isSimultaneous = Boolean(rules.simultaneous);
    this.hasWrongCalls = wrongCallsCost(rules, sealed);
    this.asksAtLooks = this.hasWrongCalls;
    this.times = new Float64Array(players);
    this.turnMs = Number(options.turnMs);
    this.tieMs = Number(options.tieMs);
    this.drawsLots = options.ties === 'random';
    this.allowsChoices = rules.family !== undefined && rules.family !== 'snap';
    this.seats = Array.from({ length: players }, (_, i) => new KitPlayer(i + 1));
    const untied = [null, ...this.seats].map((winner) => new RaceResult(winner, false));
    this.raceResults = [...untied, new RaceResult(null, true)].map((result) => Object.freeze(result));
    this.table = new KitTable(this, sealed, this.seats[0]);
    this.addParts(rules.each, this.seats);
    this.addParts(rules.shared ?? {}, [this.table]);
    for (const owner of [this.table, ...this.seats]) Object.seal(owner);
    this.clear();
  }

  /** The set of seats that are out. If all are, those that were out before the last turn. */
  get seatsOut(): number {
    return ((1 << this.seats.length) - 1) & ~(this.seatsIn || this.seatsInBeforeTurn);
  }

  /** Empties the table for a new deal. */
  clear(): void {
    const { piles, counters } = this;
    for (let i = 0; i < piles.length; i++) piles[i].reset();
    for (let i = 0; i < counters.length; i++) counters[i].owner[counters[i].name] = counters[i].holdsPlayer ? null : 0;
    this.turn = this.counted = this.movers = 0;
    this.resume(1, (1 << this.seats.length) - 1);
  }

  /** Makes this a game that goes on, between two turns. */
  resume(mover: number, seatsIn: number): void {
    this.table.mover = this.seats[mover - 1];
    this.ending = GOING_ON;
    this.winner = this.matchRank = this.moveCount = this.viewer = 0;
    this.isOutside = this.winsWasAsked = this.endedInWrongCall = false;
    this.forecast = null;
    this.somePileEmptied = true;
    if (seatsIn !== this.seatsIn) this.setSeatsIn(seatsIn);
  }

  /** Runs the rules' `start` on the cards as dealt. */
  start(): void {
    const { script, listener } = this;
    if (this.rules.start === undefined) return;
    this.script = this.listener = null;
    try {
      this.rules.start(this.table);
    } catch (error) {
      throw blameRules(error);
    } finally {
      this.script = script;
      this.listener = listener;
    }
    if (this.ending !== GOING_ON) throw new RulesError('ended the game in "start"; do that in the first turn', null);
    this.checkMover();
  }

  /** False once the game is over. */
  playTurn(): boolean {
    const { table, rules } = this;
    this.turn++;
    this.questions = this.chooser = 0;
    this.seatsInBeforeTurn = this.seatsIn;
    this.movers = this.isSimultaneous ? this.seatsIn : table.mover.bit;
    try {
      rules.turn(table);
    } catch (error) {
      throw this.isOutside ? error : blameRules(error);
    }
    if (this.forecast !== null) this.checkForecast(this.forecast);
    if (this.ending !== GOING_ON) return false;
    this.checkMover();
    return true;
  }

  race(card: CardFace, among?: readonly KitPlayer[]): RaceResult {
    if (this.rules.family !== 'snap') throw new RulesError("hold a race, which needs family: 'snap'");
    if (typeof card?.rank !== 'number') throw new RulesError('hold a race for no card; pass the card that matches');
    const { seatsIn } = this;
    this.racers = among === undefined ? seatsIn : toRacers(among);
    this.matchRank = card.rank;
    const script = this.ask();
    script.time(this);
    const first = this.firstCallers();
    const tied = hasSeveralSeats(first) && !this.drawsLots;
    const winner = script.winner(tied ? 0 : first);
    this.isOutside = false;
    this.matchRank = 0;
    this.listener?.raced(card.rank, winner, tied);
    return this.raceResults[tied ? this.seats.length + 1 : winner];
  }

  allowWrongCalls(): void {
    if (this.asksAtLooks) this.askForWrongCalls();
    else if (this.rules.wrongCall === undefined) throw noPenalty();
  }

  /** For a script: the player has called wrongly. */
  penalise(caller: KitPlayer): void {
    if (this.ending !== GOING_ON) return;
    this.listener?.calledWrongly(caller.seat);
    this.isOutside = false;
    this.rules.wrongCall?.(this.table, caller);
    this.endedInWrongCall = this.ending !== GOING_ON;
    this.isOutside = true;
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
    const action = isOpen ? this.askForMove(count) : count === 0 ? -1 : moves[0];
    this.listener?.chose(player.seat, action, isOpen, count);
    if (action < 0) return null;
    return action < kinds.length ? kinds[action] : this.actions[action];
  }

  isLegal(move: unknown): move is number {
    for (let i = 0; i < this.moveCount; i++) if (this.moves[i] === move) return true;
    return false;
  }

  /** What the rules' `wins` says of a move in the open choice. The turn is then held to it. */
  wins(move: number): boolean {
    const card = this.kinds[move];
    if (card === undefined || this.rules.wins === undefined) return false;
    this.winsWasAsked = this.isInWins = true;
    this.viewer = this.chooser;
    try {
      return Boolean(this.rules.wins(this.table, card));
    } catch (error) {
      throw blameRules(error);
    } finally {
      this.isInWins = false;
    }
  }

  noteRead(pile: CardPile): void {
    if (pile.isSeenBy(this.viewer)) return;
    if (this.isInWins) {
      const what = `read ${pile.describe()} in "wins", which would tell a player of cards that it cannot see; make that test in "turn" alone`;
      throw new RulesError(what, undefined, true);
    }
    if (this.forecast !== null) this.forecast.sawHiddenCards = true;
  }

  drop(player: KitPlayer): void {
    if (!(player instanceof KitPlayer)) throw new RulesError('drop something that is no player');
    this.dropSeats(player.bit & this.seatsIn);
  }

  dropEmptyHanded(spared?: KitPlayer | null): void {
    if (this.somePileEmptied) this.dropSeatsWithoutCards(spared);
  }

  count(): void {
    if (this.rules.counts === undefined) throw new RulesError('call table.count(), but name no measure in "counts"');
    this.counted++;
  }

  end(reason: string, winner?: KitPlayer): void {
    const ending = this.reasons.indexOf(reason);
    if (ending < 0) throw new RulesError(`end by ${quote(reason)}, but "endings" has only ${listOf(this.reasons)}`);
    if (this.endedInWrongCall) return;
    if (this.ending !== GOING_ON) throw new RulesError('end the game twice in one turn; return after table.end()');
    const isWin = this.needsWinner[ending];
    if (isWin ? !(winner instanceof KitPlayer) : winner) {
      throw new RulesError(`end by ${quote(reason)}, which ${isWin ? 'needs a player as its' : 'can have no'} winner`);
    }
    this.ending = ending;
    this.winner = winner?.seat ?? 0;
  }

  shuffle(slots: Uint16Array, count: number, fromBottom: boolean): void {
    this.ask().shuffle(slots, count, this, fromBottom);
    this.isOutside = false;
  }

  /** Each seat's time in the last race, or null for no call. */
  listCalls(): (number | null)[] {
    return this.seats.map(({ bit }, i) =>
      (this.racers & bit) !== 0 && this.times[i] <= this.turnMs ? this.times[i] : null,
    );
  }

  private addParts(parts: Parts, owners: readonly (KitPlayer | KitTable)[]): void {
    for (const [name, kind] of Object.entries(parts)) {
      for (const holder of owners) {
        const owner = holder as unknown as Record<string, unknown>;
        const seat = holder instanceof KitPlayer ? holder.seat : 0;
        if (kind === 'number' || kind === 'player') {
          owner[name] = kind === 'player' ? null : 0;
          this.counters.push({ name, seat, holdsPlayer: kind === 'player', owner });
          continue;
        }
        const pile = new CardPile(this, this.faces, name, kind, seat);
        Object.defineProperty(owner, name, { value: pile, enumerable: true });
        this.piles.push(pile);
        if (holder instanceof KitPlayer) holder.piles.push(pile);
      }
    }
  }

  private ask(): Script {
    if (this.script === null) throw new RulesError('shuffle, race or choose in "start"; do that in a turn');
    if (++this.questions > MAX_QUESTIONS_PER_TURN) throw new RulesError(`never finish turn ${this.turn}`);
    this.isOutside = true;
    return this.script;
  }

  private askForWrongCalls(): void {
    this.ask().look(this);
    this.isOutside = false;
  }

  private askForMove(count: number): number {
    this.moveCount = count;
    this.orderMoves?.(this);
    const action = this.ask().choose(this);
    const card = this.winsWasAsked ? this.kinds[action] : undefined;
    this.forecast =
      card === undefined
        ? null
        : { card, wins: this.wins(action), hiddenCards: this.countHiddenCards(), sawHiddenCards: false };
    if (this.forecast === null) this.viewer = 0;
    this.isOutside = this.winsWasAsked = false;
    this.moveCount = 0;
    return action;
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

  /** The set of seats that called in time, and too soon after the fastest to be told apart. */
  private firstCallers(): number {
    const { times, racers, turnMs, tieMs } = this;
    let fastest = Infinity;
    for (let i = 0; i < times.length; i++) if ((racers >> i) & 1) fastest = Math.min(fastest, times[i]);
    let first = 0;
    for (let i = 0; i < times.length; i++) first |= (+(times[i] <= turnMs) & +(times[i] - fastest <= tieMs)) << i;
    return first & racers;
  }

  private dropSeatsWithoutCards(spared?: KitPlayer | null): void {
    const { seats } = this;
    if (spared && !(spared instanceof KitPlayer)) throw new RulesError('spare something that is no player');
    let empty = 0;
    for (let i = 0; i < seats.length; i++) if (seats[i].isIn && seats[i].cardCount === 0) empty |= seats[i].bit;
    const kept = empty & (spared?.bit ?? 0);
    this.somePileEmptied = kept !== 0;
    this.dropSeats(empty ^ kept);
  }

  private dropSeats(seats: number): void {
    if (seats === 0) return;
    this.setSeatsIn(this.seatsIn & ~seats);
    this.listener?.dropped(seats);
  }

  private setSeatsIn(seatsIn: number): void {
    const { seats } = this;
    this.seatsIn = seatsIn;
    this.playerLists[seatsIn] ??= seats.filter(({ bit }) => (seatsIn & bit) !== 0);
    const players = this.playerLists[seatsIn];
    this.players = players;
    for (let i = 0, before = 0; i < seats.length; i++) {
      const player = seats[i];
      const isIn = (seatsIn & player.bit) !== 0;
      const right = players[(before === 0 ? players.length : before) - 1] ?? player.right;
      if (isIn) before++;
      KitPlayer.place(player, isIn, players[before === players.length ? 0 : before] ?? player.left, right);
    }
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

  private countHiddenCards(): number {
    let count = 0;
    for (const pile of this.piles) if (!pile.isSeenBy(this.chooser)) count += pile.size;
    return count;
  }

  private checkForecast({ card, wins, hiddenCards, sawHiddenCards }: Forecast): void {
    this.forecast = null;
    this.viewer = 0;
    if (wins === (this.winner === this.chooser)) return;
    // A win that hung on hidden cards could not have been foreseen.
    if (!wins && (sawHiddenCards || this.countHiddenCards() < hiddenCards)) return;
    throw new RulesError(
      `say in "wins" that ${card.name} ${wins ? 'wins' : 'does not win'} in turn ${this.turn}, but "turn" has it otherwise; make the two agree`,
      null,
    );
  }
}
