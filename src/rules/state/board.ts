/** Where everything is: the piles, the counters and the players. A `State` adds the progress of a game to it. */

import type { Values } from '../../base/options.js';
import type { CardFace } from '../cards.js';
import type { Definition, Parts } from '../definition.js';
import { RulesError } from '../errors.js';
import { sealOptions } from '../known-names.js';
import { createPack, listKinds } from '../pack.js';
import type { Gamble } from './gamble.js';
import type { CardFollower } from './pile.js';
import { CardPile, type PileHost, type PileListener } from './pile.js';
import type { Reporter } from './reporter.js';
import type { Item } from './table.js';
import { KitPlayer, KitTable, type RaceResult, type TableActions } from './table.js';

export interface Counter {
  readonly name: string;
  /** Its owner, or 0 for a shared counter. */
  readonly seat: number;
  readonly holdsPlayer: boolean;
  readonly owner: Record<string, unknown>;
}

export abstract class Board implements TableActions, PileHost {
  /** What the rules file is handed. */
  readonly table: KitTable;
  /** Every player, in or out, and the set of their seats. */
  readonly seats: readonly KitPlayer[];
  readonly everybody: number;
  /** The players who are in, and the set of their seats. */
  players: readonly KitPlayer[] = [];
  seatsIn = 0;
  /** The values of the rule options. */
  readonly options: Values;
  readonly piles: CardPile[] = [];
  readonly counters: Counter[] = [];
  readonly pack: readonly number[];
  readonly kinds: readonly CardFace[];
  /** The name of every move: the kinds of card by code, the declared words, then the players. A move is an index into this. */
  readonly actions: readonly string[];
  /** The move that picks the chooser itself. Those that pick the players to its left follow. */
  readonly firstTarget: number;
  readonly hasHands: boolean;
  /** Null while nobody listens. `pileListener` is the same, but only while events are wanted: they are dear to build. */
  protected reporter: Reporter | null = null;
  pileListener: PileListener | null = null;
  readListener: PileHost['readListener'] = null;
  follower: CardFollower | null = null;
  watchers = 0;
  tracksSeen = false;
  somePileEmptied = false;
  /** For each set of seats that has been in, its players. */
  private readonly playerLists: (readonly KitPlayer[])[] = [];

  constructor(
    readonly definition: Definition,
    options: Values,
    players: number,
  ) {
    this.options = Object.freeze({ ...options });
    this.pack = createPack(definition, options, players);
    this.kinds = listKinds(definition, this.pack);
    const names = [...this.kinds.map(({ name }) => name), ...(definition.moves ?? [])];
    const targets = Array.from({ length: definition.choosesPlayers ? players : 0 }, (_, i) =>
      i ? `left-${i}` : 'self',
    );
    this.actions = Object.freeze([...names, ...targets]);
    this.firstTarget = names.length;
    this.hasHands = Object.values(definition.each).includes('hand');
    this.seats = Array.from({ length: players }, (_, i) => new KitPlayer(i + 1));
    this.everybody = (1 << players) - 1;
    this.table = new KitTable(this, sealOptions(options), this.seats[0]);
    this.addParts(definition.each, this.seats);
    this.addParts(definition.shared ?? {}, [this.table]);
    for (const owner of [this.table, ...this.seats]) Object.seal(owner);
  }

  abstract race(card: CardFace, among?: readonly KitPlayer[]): RaceResult;
  abstract allowWrongCalls(): void;
  abstract choose(
    player: KitPlayer,
    items: readonly Item[],
    words?: readonly string[],
    isSealed?: boolean,
  ): Item | string | null;
  abstract reveal(): void;
  abstract chance(probability: number): boolean;
  abstract pick(gamble: Gamble): number;
  abstract dealAgain(): void;
  abstract shuffle(cards: Int32Array, count: number, fromBottom: boolean): ArrayLike<number>;
  abstract count(): void;
  abstract end(reason: string, winner?: KitPlayer | readonly KitPlayer[]): void;

  /** Has `follower` told of each card that moves. The board must track what is seen. */
  watchPiles(follower: CardFollower | null): void {
    this.follower = follower;
    this.watchers = Number(follower !== null) + Number(this.pileListener !== null);
  }

  /** Empties the board for a new deal. */
  clear(): void {
    const { piles, counters } = this;
    for (let i = 0; i < piles.length; i++) piles[i].reset();
    for (let i = 0; i < counters.length; i++) counters[i].owner[counters[i].name] = counters[i].holdsPlayer ? null : 0;
    this.placePlayers(1, this.everybody);
  }

  /** Part of setting up any position. */
  placePlayers(mover: number, seatsIn: number): void {
    this.seatPlayers(mover, seatsIn);
  }

  /** Says who moves next, and who is in. */
  seatPlayers(mover: number, seatsIn: number): void {
    this.table.mover = this.seats[mover - 1];
    this.somePileEmptied = true;
    if (seatsIn !== this.seatsIn) this.setSeatsIn(seatsIn);
  }

  drop(player: KitPlayer): void {
    if (!(player instanceof KitPlayer)) throw new RulesError('drop something that is no player');
    this.dropSeats(player.bit & this.seatsIn);
  }

  bringBack(player: KitPlayer): void {
    if (!(player instanceof KitPlayer)) throw new RulesError('bring back something that is no player');
    if (player.isIn) return;
    this.setSeatsIn(this.seatsIn | player.bit);
    this.somePileEmptied = true;
    this.reporter?.cameBack(player.seat);
  }

  dropEmptyHanded(spared?: KitPlayer | null): void {
    if (this.somePileEmptied) this.dropSeatsWithoutCards(spared);
  }

  private addParts(parts: Parts, holders: readonly (KitPlayer | KitTable)[]): void {
    for (const [name, kind] of Object.entries(parts)) {
      for (const holder of holders) {
        const owner = holder as unknown as Record<string, unknown>;
        const seat = holder instanceof KitPlayer ? holder.seat : 0;
        if (kind === 'number' || kind === 'player') {
          // A part may have the name of something that the kit gained later, and then hides that.
          Object.defineProperty(owner, name, { value: kind === 'player' ? null : 0, writable: true, enumerable: true });
          this.counters.push({ name, seat, holdsPlayer: kind === 'player', owner });
          continue;
        }
        const pile = new CardPile(this, this.kinds, name, kind, seat);
        Object.defineProperty(owner, name, { value: pile, enumerable: true });
        this.piles.push(pile);
        if (holder instanceof KitPlayer) holder.piles.push(pile);
      }
    }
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
    this.reporter?.dropped(seats);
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
}
