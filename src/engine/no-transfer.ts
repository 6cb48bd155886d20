/**
 * The proof that no card will change hands again. It takes all positions in which each player holds the cards that they
 * hold now, in any order and any of their own piles, plays one turn from all of them, and finds that none leads out.
 * docs/proofs.md says why that is sound.
 */

import type { CardFace } from '../rules/cards.js';
import type { Counter } from '../rules/state/board.js';
import { EveryChance } from '../rules/state/branches.js';
import { checkProbability } from '../rules/state/gamble.js';
import { ANY, type Decider, Holding, ONE, OpenPile } from '../rules/state/open-pile.js';
import type { CardPile } from '../rules/state/pile.js';
import { readCounter } from '../rules/state/position.js';
import type { State } from '../rules/state/state.js';
import type { Item } from '../rules/state/table.js';
import { KitPlayer, KitTable, RaceResult, type TableActions } from '../rules/state/table.js';
import type { SeatAssumptions } from './certificate.js';

const MAX_TRIAL_TURNS = 100_000;
const MAX_READS_PER_TURN = 10_000;
/** For each player: how many ways the mover and the counters may stand. A counter that only grows has no end of them. */
const MAX_HEADERS = 16;
const NOBODY_CALLS = new RaceResult(null, false, { orderCallers: () => [] }, 0);
const GIVE_UP = Object.freeze({ givesUp: true });

/** The mover's seat, and then each counter. */
type Header = readonly number[];

const listCodes = (pile: CardPile): number[] => pile.list().map(({ code }) => code);

/** A table for the rules, like the real one but for its piles. */
class Trial implements TableActions, Decider {
  readonly kinds: readonly CardFace[];
  readonly players: readonly KitPlayer[];
  readonly choices = new EveryChance();
  /** For each of the players' piles, whether it is empty between all turns; missing for one that may or may not be. */
  readonly emptiness = new Map<OpenPile, boolean>();
  private readonly table: KitTable;
  readonly seats: readonly KitPlayer[];
  private readonly counters: readonly Counter[];
  /** By seat, with the table's first. */
  private readonly holdings: readonly { holding: Holding; cards: number[]; piles: OpenPile[] }[];
  private reads = 0;
  private hasGivenUp = false;

  constructor(
    private readonly real: State,
    private readonly assumptions: readonly SeatAssumptions[],
  ) {
    const seats = real.seats.map(({ seat }) => new KitPlayer(seat));
    this.kinds = real.kinds;
    this.seats = seats;
    this.players = real.players.map(({ seat }) => seats[seat - 1]);
    this.table = new KitTable(this, real.table.options, seats[0]);
    const owners = [this.table, ...seats] as unknown as Record<string, unknown>[];
    this.holdings = owners.map((_, seat) => ({ holding: new Holding(seat === 0), cards: [], piles: [] }));
    for (const { seat, isIn, left, right, cardCount } of real.seats) {
      KitPlayer.place(seats[seat - 1], isIn, seats[left.seat - 1], seats[right.seat - 1]);
      seats[seat - 1].piles.push({ size: cardCount });
    }
    for (const pile of real.piles) {
      const { holding, cards, piles } = this.holdings[pile.seat];
      const open = new OpenPile(this, holding, pile.kind);
      Object.defineProperty(owners[pile.seat], pile.name, { value: open, enumerable: true });
      if (pile.seat === 0) {
        OpenPile.fill(open, pile.kind === 'face-up' ? listCodes(pile).reverse() : listCodes(pile));
        continue;
      }
      cards.push(...listCodes(pile));
      piles.push(open);
      this.emptiness.set(open, pile.isEmpty);
    }
    this.counters = real.counters.map((counter) => ({ ...counter, owner: owners[counter.seat] }));
    for (const { owner, name } of this.counters)
      Object.defineProperty(owner, name, { writable: true, enumerable: true });
    for (const owner of owners) Object.seal(owner);
  }

  /** Plays one turn, and returns the header after it. Adds to `broken` the piles that did not keep their `emptiness`. */
  playTurn(header: Header, broken: Set<OpenPile>): Header {
    const { table, real } = this;
    this.setUp(header);
    real.definition.turn(table);
    const { mover } = table;
    const isMoverWrong = real.definition.simultaneous ? mover.seat !== header[0] : !this.players.includes(mover);
    if (this.hasGivenUp || isMoverWrong) this.giveUp();
    for (const [pile, isEmpty] of this.emptiness) if (!broken.has(pile) && pile.isEmpty !== isEmpty) broken.add(pile);
    return [real.definition.simultaneous ? this.players[0].seat : mover.seat, ...this.counters.map(readCounter)];
  }

  /** A position that play never reaches may keep the rules in a loop. */
  noteRead(): void {
    if (++this.reads > MAX_READS_PER_TURN) this.giveUp();
  }

  pick(count: number): number {
    this.noteRead();
    return count === 1 ? 0 : this.choices.below(count);
  }

  giveUp(): never {
    this.hasGivenUp = true;
    throw GIVE_UP;
  }

  race(_card: CardFace, among: readonly KitPlayer[] = this.players): RaceResult {
    return among.every(({ seat }) => this.assumptions[seat - 1].never_calls) ? NOBODY_CALLS : this.giveUp();
  }

  allowWrongCalls(): void {
    const mayCall = ({ seat }: KitPlayer): boolean => !this.assumptions[seat - 1].never_calls_wrongly;
    if (this.real.hasWrongCalls && this.players.some(mayCall)) this.giveUp();
  }

  choose(_player: KitPlayer, items: readonly Item[], words: readonly string[] = []): Item | string | null {
    const moves = [...new Set([...items, ...words])];
    return moves.length === 0 ? null : moves[this.pick(moves.length)];
  }

  reveal(): void {}

  chance(probability: number): boolean {
    checkProbability(probability);
    return probability === 0 || probability === 1 ? probability === 1 : this.pick(2) === 1;
  }

  dealAgain(): void {
    this.giveUp();
  }

  bringBack(player: KitPlayer): void {
    if (!player.isIn) this.giveUp();
  }

  drop(player: KitPlayer): void {
    if (player.isIn) this.giveUp();
  }

  dropEmptyHanded(spared?: KitPlayer | null): void {
    if (this.players.some((player) => player.cardCount === 0 && player !== spared)) this.giveUp();
  }

  count(): void {}

  end(): void {
    this.giveUp();
  }

  private setUp([mover, ...values]: Header): void {
    this.reads = 0;
    this.table.mover = this.seats[mover - 1];
    for (const [i, { owner, name, holdsPlayer }] of this.counters.entries()) {
      owner[name] = holdsPlayer ? (this.seats[values[i] - 1] ?? null) : values[i];
    }
    for (const { holding, cards, piles } of this.holdings) {
      holding.undecided = [...cards];
      holding.spare = cards.length;
      holding.gaps = 0;
      for (const pile of piles) {
        const isEmpty = this.emptiness.get(pile);
        OpenPile.fill(pile, isEmpty === undefined ? [ANY] : isEmpty ? [] : [ONE, ANY]);
      }
    }
  }
}

/**
 * Whether the game is proved never to leave those positions, and so never to end. It first supposes that each pile stays
 * as empty or not as it is, and drops that for each pile that does not, until a whole pass has dropped nothing.
 * `beforeTurn` is called for each trial turn.
 */
export function provesNoTransfer(state: State, seats: readonly SeatAssumptions[], beforeTurn?: () => void): boolean {
  const trial = new Trial(state, seats);
  const first = [state.table.mover.seat, ...state.counters.map(readCounter)];
  const headers = new Map<string, Header>([[first.join(), first]]);
  const broken = new Set<OpenPile>();
  let turns = 0;
  try {
    do {
      for (const pile of broken) trial.emptiness.delete(pile);
      broken.clear();
      for (const header of headers.values()) {
        do {
          beforeTurn?.();
          const next = trial.playTurn(header, broken);
          headers.set(next.join(), next);
          if (++turns > MAX_TRIAL_TURNS || headers.size > MAX_HEADERS * seats.length) return false;
        } while (trial.choices.advance());
      }
    } while (broken.size > 0);
    return true;
  } catch {
    // The rules may also throw of their own accord, in a position that play never reaches.
    return false;
  }
}

/** A number that stays the same for as long as no card changes hands, and otherwise nearly always changes. */
export function hashHoldings({ piles }: State): number {
  let hash = 0;
  for (const pile of piles) {
    for (let i = 0; i < pile.size; i++) {
      const mixed = Math.imul(32 * pile.cardAt(i).code + pile.seat + 1, 0x9e3779b1);
      hash = (hash + Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b)) | 0;
    }
  }
  return hash;
}
