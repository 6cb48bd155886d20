/** A game's rules at one table with no players at it, as `verify` and `solve` use them. */
import type { Values } from '../base/options.js';
import type { Rules } from '../rules/definition.js';
import { RuleBreach } from '../rules/errors.js';
import type { Deal, Position } from '../rules/record.js';
import { CardDealer } from '../rules/state/deal.js';
import { readPosition, writePosition } from '../rules/state/position.js';
import { type Script, State } from '../rules/state/state.js';
import type { SeatAssumptions } from './certificate.js';

/** A proof that is read off one position. The proofs by cycle and by closed class are played, and alike in all games. */
export interface Proof<P = Position> {
  readonly reason: string;
  /** Whether this is the reason to give where a cycle could be shown too. */
  readonly outranksCycle: boolean;
  /** Null when the game can never end from this position; otherwise what stands in the proof's way. */
  whyNotProved(position: P, seats: readonly SeatAssumptions[]): string | null;
  /** For a proof by a loop: the length of one lap, or null for a position that only leads into the loop. */
  lap?(position: P): bigint | null;
  /**
   * For a proof that yields to a cycle: the length of the cycle that holds here too (Infinity while the position only
   * leads into it), or null if none does. A run falls back on this proof when such a lap is longer than its cap.
   */
  rivalLap?(position: P, seats: readonly SeatAssumptions[]): number | null;
}

/** What is known of one built-in game beyond its rules file. An edit could make any of it false, so no copy has it. */
export interface Theory<P = Position> {
  /** In order of priority. */
  readonly proofs?: readonly Proof<P>[];
  /** The position `turns` turns on, by arithmetic, if only a wrong call could disturb them; otherwise null. */
  fastForward?(position: P, turns: number): P | null;
  /** Whether cards matter only by being alike or not. */
  readonly ranksAreInterchangeable?: boolean;
}

export interface PlayedTurn {
  readonly position: Position;
  /** Null while the game goes on. */
  readonly finish: { readonly outcome: 'win' | 'draw'; readonly reason: string; readonly winner: number | null } | null;
  /** What the turn adds to the game's second measure of length. */
  readonly count: number;
}

/** Whether two lists hold the same cards, in any order. */
export function sameCards<Card>(some: readonly Card[], others: readonly Card[]): boolean {
  const sorted = others.toSorted();
  return some.length === others.length && some.toSorted().every((card, i) => card === sorted[i]);
}

export class Model {
  readonly state: State;
  readonly dealer: CardDealer;

  constructor(
    rules: Rules,
    options: Values,
    players: number,
    public theory: Theory,
  ) {
    this.state = new State(rules, options, players);
    this.dealer = new CardDealer(this.state);
  }

  get proofs(): readonly Proof[] {
    return this.theory.proofs ?? [];
  }

  /** The first position of a deal. Throws a `RuleBreach` if it is no deal for this table. */
  start(deal: Deal): Position {
    const { length } = this.dealer.piles;
    if (deal.length !== length) throw new RuleBreach(`it should have ${length} piles, and has ${deal.length}`);
    this.dealer.dealGiven(deal);
    this.state.start();
    return writePosition(this.state);
  }

  /** Throws a `RuleBreach` unless shuffling and dealing the pack can give this deal, with `shares` as its handicap. */
  checkShuffled(deal: Deal, shares?: readonly number[]): void {
    const { pack } = this.state;
    if (!sameCards(deal.flat(), pack)) throw new RuleBreach('its cards are not those of the pack');
    const sizes = shares ?? this.dealer.usualShares;
    if (sizes.some((size, i) => size !== deal[i].length)) {
      throw new RuleBreach(`the players should be dealt ${sizes.join(', ')} cards`);
    }
  }

  /** `position` must be one that play has reached. */
  playTurn(position: Position, script: Script): PlayedTurn {
    const { state } = this;
    readPosition(state, position);
    state.script = script;
    state.counted = 0;
    const goesOn = state.playTurn();
    const reason = state.reasons[state.ending];
    const finish = goesOn ? null : { outcome: state.rules.endings[reason], reason, winner: state.winner || null };
    return { position: writePosition(state), finish, count: state.counted };
  }
}
