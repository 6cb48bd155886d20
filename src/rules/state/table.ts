/** The two objects that a rules file handles. The declared piles and counters are added to them as properties. */
import { LIMITS } from '../../base/limits.js';
import type { Values } from '../../base/options.js';
import type { CardFace } from '../cards.js';
import { RulesError } from '../errors.js';
import { refuseUnknownNames } from '../known-names.js';

export const PLAYER_NAMES = 'seat isIn cardCount left right'.split(' ');
export const TABLE_NAMES = 'options players mover race allowWrongCalls choose drop dropEmptyHanded count end'.split(
  ' ',
);
/** Files for snaplab 0.2.0 may use these for their own piles and counters. */
const LATER_NAMES = 'seats chooseSealed reveal chance dealAgain bringBack'.split(' ');
/** What a player has for the kit alone. */
export const INNER_NAMES = ['bit', 'piles'];

const cannotSet = (name: string, cure: string): RulesError => new RulesError(`set "${name}" themselves; ${cure}`);
const USE_DROP = 'use table.drop(player) and table.bringBack(player)';
const USE_COUNTER = 'keep the direction of play in a counter, and set table.mover by it';

export class KitPlayer {
  /** This player as a set of seats. */
  readonly bit: number;
  readonly piles: { readonly size: number }[] = [];
  declare readonly seat: number;
  #isIn = true;
  #left: KitPlayer = this;
  #right: KitPlayer = this;

  constructor(seat: number) {
    Object.defineProperty(this, 'seat', { value: seat, enumerable: true });
    this.bit = 1 << (seat - 1);
  }

  /** It is static, so that a rules file cannot reach it. */
  static place(player: KitPlayer, isIn: boolean, left: KitPlayer, right: KitPlayer): void {
    player.#isIn = isIn;
    player.#left = left;
    player.#right = right;
  }

  /** No card has it. It lets cards and players be told apart without asking the guard of unknown names. */
  get code(): number {
    return LIMITS.cards + 1;
  }

  get isIn(): boolean {
    return this.#isIn;
  }

  set isIn(_: boolean) {
    throw cannotSet('isIn', USE_DROP);
  }

  get left(): KitPlayer {
    return this.#left;
  }

  set left(_: KitPlayer) {
    throw cannotSet('left', USE_COUNTER);
  }

  get right(): KitPlayer {
    return this.#right;
  }

  set right(_: KitPlayer) {
    throw cannotSet('right', USE_COUNTER);
  }

  get cardCount(): number {
    let count = 0;
    for (let i = 0; i < this.piles.length; i++) count += this.piles[i].size;
    return count;
  }
}

/** What can be offered besides words. */
export type Item = CardFace | KitPlayer;

interface Referee {
  orderCallers(race: number, winner: KitPlayer | null): readonly KitPlayer[];
}

/** `race` tells the races of one turn apart. */
export class RaceResult {
  readonly #referee: Referee;
  readonly #race: number;

  constructor(
    readonly winner: KitPlayer | null,
    readonly tied: boolean,
    referee: Referee,
    race: number,
  ) {
    this.#referee = referee;
    this.#race = race;
    Object.freeze(this);
  }

  /** It may take a lot, so it is worked out only for rules that read it. */
  get order(): KitPlayer[] {
    return [...this.#referee.orderCallers(this.#race, this.winner)];
  }
}

/** What a table does for the rules. `TableOf` describes each method. */
export interface TableActions {
  readonly players: readonly KitPlayer[];
  readonly seats: readonly KitPlayer[];
  race(card: CardFace, among?: readonly KitPlayer[]): RaceResult;
  allowWrongCalls(): void;
  choose(
    player: KitPlayer,
    items: readonly Item[],
    moves?: readonly string[],
    isSealed?: boolean,
  ): Item | string | null;
  reveal(): void;
  chance(probability: number): boolean;
  drop(player: KitPlayer): void;
  dropEmptyHanded(spared?: KitPlayer | null): void;
  bringBack(player: KitPlayer): void;
  dealAgain(): void;
  count(): void;
  end(reason: string, winner?: KitPlayer | readonly KitPlayer[]): void;
}

function tooManyArguments(method: string, cure: string): RulesError {
  return new RulesError(`gave table.${method}() more than it takes; ${cure}`);
}

/** It hides the rest of the state, above all the turn number: rules that read it would make every cycle false. */
export class KitTable {
  readonly #state: TableActions;
  declare readonly options: Values;
  mover: KitPlayer;

  constructor(state: TableActions, options: Values, mover: KitPlayer) {
    this.#state = state;
    Object.defineProperty(this, 'options', { value: options, enumerable: true });
    this.mover = mover;
  }

  get players(): readonly KitPlayer[] {
    return this.#state.players;
  }

  set players(_: readonly KitPlayer[]) {
    throw cannotSet('players', USE_DROP);
  }

  get seats(): KitPlayer[] {
    return [...this.#state.seats];
  }

  race(card: CardFace, among?: readonly KitPlayer[]): RaceResult {
    return this.#state.race(card, among);
  }

  allowWrongCalls(extra?: unknown): void {
    if (extra !== undefined) throw tooManyArguments('allowWrongCalls', 'let "wrongCall" return for those it spares');
    this.#state.allowWrongCalls();
  }

  choose(player: KitPlayer, items: readonly Item[], moves?: readonly string[], extra?: unknown): Item | string | null {
    if (extra !== undefined) throw tooManyArguments('choose', 'for a choice that nobody hears, call chooseSealed');
    return this.#state.choose(player, items, moves, false);
  }

  chooseSealed(player: KitPlayer, items: readonly Item[], moves?: readonly string[]): Item | string | null {
    return this.#state.choose(player, items, moves, true);
  }

  reveal(extra?: unknown): void {
    if (extra !== undefined)
      throw tooManyArguments('reveal', 'it tells all sealed choices; show a card with pile.show');
    this.#state.reveal();
  }

  chance(probability: number, extra?: unknown): boolean {
    if (extra !== undefined) throw tooManyArguments('chance', 'give one probability, such as 1 / 6');
    return this.#state.chance(probability);
  }

  dealAgain(extra?: unknown): void {
    if (extra !== undefined) throw tooManyArguments('dealAgain', 'it deals as the first deal did');
    this.#state.dealAgain();
  }

  bringBack(player: KitPlayer, extra?: unknown): void {
    if (extra !== undefined) throw tooManyArguments('bringBack', 'call it once for each player');
    this.#state.bringBack(player);
  }

  drop(player: KitPlayer, extra?: unknown): void {
    if (extra !== undefined) throw tooManyArguments('drop', 'call it once for each player');
    this.#state.drop(player);
  }

  dropEmptyHanded(spared?: KitPlayer | null, extra?: unknown): void {
    if (extra !== undefined) throw tooManyArguments('dropEmptyHanded', 'to spare several, drop the others one by one');
    this.#state.dropEmptyHanded(spared);
  }

  count(extra?: unknown): void {
    if (extra !== undefined) throw tooManyArguments('count', 'it adds one, so call it that many times');
    this.#state.count();
  }

  end(reason: string, winner?: KitPlayer | readonly KitPlayer[], extra?: unknown): void {
    if (extra !== undefined) throw tooManyArguments('end', 'put several winners in a list');
    this.#state.end(reason, winner);
  }
}

function listNames(own: readonly string[]): (object: object) => string[] {
  return (object) => [...new Set([...Object.keys(object).filter((name) => !INNER_NAMES.includes(name)), ...own])];
}

refuseUnknownNames(KitPlayer, 'a player', listNames(PLAYER_NAMES));
refuseUnknownNames(KitTable, 'the table', listNames([...TABLE_NAMES, ...LATER_NAMES]));
refuseUnknownNames(RaceResult, 'the result of a race', () => ['winner', 'tied', 'order']);
