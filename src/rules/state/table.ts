/** The two objects that a rules file handles. The declared piles and counters are added to them as properties. */
import type { Values } from '../../base/options.js';
import type { CardFace } from '../cards.js';
import { RulesError } from '../errors.js';
import { refuseUnknownNames } from '../known-names.js';

export const PLAYER_NAMES = 'seat isIn cardCount left right'.split(' ');
export const TABLE_NAMES = 'options players mover race allowWrongCalls choose drop dropEmptyHanded count end'.split(
  ' ',
);
/** What a player has for the kit alone. */
export const INNER_NAMES = ['bit', 'piles'];

const cannotSet = (name: string, cure: string): RulesError => new RulesError(`set "${name}" themselves; ${cure}`);
const USE_DROP = 'put a player out with table.drop(player); nobody can come back';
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

export class RaceResult {
  constructor(
    readonly winner: KitPlayer | null,
    readonly tied: boolean,
  ) {}
}

/** What a table does for the rules. `TableOf` describes each method. */
export interface TableActions {
  readonly players: readonly KitPlayer[];
  race(card: CardFace, among?: readonly KitPlayer[]): RaceResult;
  allowWrongCalls(): void;
  choose(player: KitPlayer, cards: readonly CardFace[], moves?: readonly string[]): CardFace | string | null;
  drop(player: KitPlayer): void;
  dropEmptyHanded(spared?: KitPlayer | null): void;
  count(): void;
  end(reason: string, winner?: KitPlayer): void;
}

function tooManyArguments(method: string, cure: string): RulesError {
  return new RulesError(`gave table.${method}() more than it takes; ${cure}`);
}

/** It hides the rest of the state, above all the turn number: rules that read it would make every cycle false. */
export class KitTable implements TableActions {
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

  race(card: CardFace, among?: readonly KitPlayer[]): RaceResult {
    return this.#state.race(card, among);
  }

  allowWrongCalls(extra?: unknown): void {
    if (extra !== undefined) throw tooManyArguments('allowWrongCalls', 'let "wrongCall" return for those it spares');
    this.#state.allowWrongCalls();
  }

  choose(player: KitPlayer, cards: readonly CardFace[], moves?: readonly string[]): CardFace | string | null {
    return this.#state.choose(player, cards, moves);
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

  end(reason: string, winner?: KitPlayer, extra?: unknown): void {
    if (extra !== undefined) throw tooManyArguments('end', 'a game has one winner at most');
    this.#state.end(reason, winner);
  }
}

function listNames(own: readonly string[]): (object: object) => string[] {
  return (object) => [...new Set([...Object.keys(object).filter((name) => !INNER_NAMES.includes(name)), ...own])];
}

refuseUnknownNames(KitPlayer, 'a player', listNames(PLAYER_NAMES));
refuseUnknownNames(KitTable, 'the table', listNames(TABLE_NAMES));
refuseUnknownNames(RaceResult, 'the result of a race', Object.keys);
