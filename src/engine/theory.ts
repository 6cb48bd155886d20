/** What can be known of a game beyond its rules file, by a built-in game alone: an edit could make any of it false. */
import type { Position } from '../rules/record.js';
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

export interface Theory<P = Position> {
  /** In order of priority. */
  readonly proofs: readonly Proof<P>[];
  /** The position `turns` turns on, by arithmetic, if only a wrong call could disturb them; otherwise null. */
  fastForward?(position: P, turns: number): P | null;
  /** Whether cards matter only by being alike or not. */
  readonly ranksAreInterchangeable?: boolean;
}
