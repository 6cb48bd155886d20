/** Counts what happened in one unit: the games that share a deal. Every tally, single or paired, sums these counts. */
import type { Ending } from '../engine/game.js';
import type { Records } from '../engine/records.js';
import { lowestSeat } from '../rules/state/seat-set.js';
import { pointsPerGame, scorersOf } from './score.js';

const OUTCOMES = ['win', 'draw', 'endless', 'capped'];
const [WIN, DRAW] = [0, 1];

/** The entrant in a seat, both from 0. Who wins is a matter of chance, so a branch here would be costly. */
export function entrantIn(seat: number, rotation: number, players: number): number {
  return seat - rotation + (players & ((seat - rotation) >> 31));
}

export class UnitCounter {
  /** The keys of a tally's `counts`, then "score:1" and so on for each entrant's points, and last "unwon". */
  readonly keys: readonly string[];
  /** By key, for the games counted since `clear`. */
  readonly counts: Int32Array;
  /** By ending: its place in `OUTCOMES`. */
  private readonly outcomes: Uint8Array;
  /** By how many share a game's score: the points of each. */
  private readonly shares: Int32Array;

  /** A unit has `size` games: one, or one in each rotation of the entrants. */
  constructor(
    endings: readonly Ending[],
    readonly players: number,
    readonly size: number,
  ) {
    const numbered = (kind: string): string[] => Array.from({ length: players }, (_, i) => `${kind}:${i + 1}`);
    this.keys = [
      ...endings.map(({ reason }) => `ending:${reason}`),
      ...OUTCOMES.map((outcome) => `outcome:${outcome}`),
      'unfinished',
      ...['seat', 'entrant', 'score'].flatMap(numbered),
      'unwon',
    ];
    this.counts = new Int32Array(this.keys.length);
    this.outcomes = Uint8Array.from(endings, ({ outcome }) => OUTCOMES.indexOf(outcome));
    this.shares = Int32Array.from({ length: players + 1 }, (_, sharing) => pointsPerGame(players) / sharing);
  }

  isFinished(ending: number): boolean {
    return this.outcomes[ending] <= DRAW;
  }

  /** The counts of the unit whose records begin at entry `start`. They hold until the next call. */
  read(records: Records, start: number): Int32Array {
    this.clear();
    for (let at = start; at < start + this.size; at++) {
      this.count(records.ending[at], scorersOf(records, at, this.players), at - start);
    }
    return this.counts;
  }

  clear(): void {
    const { counts } = this;
    for (let key = 0; key < counts.length; key++) counts[key] = 0;
  }

  /** Adds one game to `counts`. */
  count(ending: number, scorers: number, rotation: number): void {
    const { counts, outcomes, players } = this;
    const unfinished = outcomes.length + OUTCOMES.length;
    const seats = unfinished + 1;
    counts[ending]++;
    counts[outcomes.length + outcomes[ending]]++;
    if (!this.isFinished(ending)) counts[unfinished]++;
    if (outcomes[ending] !== WIN) counts[counts.length - 1]++;
    let sharing = 0;
    for (let rest = scorers; rest !== 0; rest &= rest - 1) sharing++;
    for (let rest = scorers; rest !== 0; rest &= rest - 1) {
      const seat = lowestSeat(rest) - 1;
      const entrant = entrantIn(seat, rotation, players);
      counts[seats + 2 * players + entrant] += this.shares[sharing];
      if (outcomes[ending] !== WIN) continue;
      counts[seats + seat]++;
      counts[seats + players + entrant]++;
    }
  }
}
