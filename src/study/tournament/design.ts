/**
 * Who plays with whom. A line-up lists entrants, from 0, round the table. Each is played in every rotation, which
 * balances seats; the design balances opponents, and who sits after whom.
 */
import { Random } from '../../random/random.js';

export type LineUp = readonly number[];

/** Past about this many, a sample of the line-ups is played. */
const MAX_LINE_UPS = 120;
const BALANCING_TRIES = 20_000;

/** A line-up uses the entrants as evenly as it can: `spare` of them sit `each` + 1 times, and the rest `each` times. */
function sharesOf(entrants: number, seats: number): { each: number; spare: number } {
  return { each: Math.floor(seats / entrants), spare: seats % entrants };
}

/** About how many line-ups there are, counting rotations of one as the same. */
function countLineUps(entrants: number, seats: number): number {
  const { each, spare } = sharesOf(entrants, seats);
  const factorial = (n: number): number => (n < 2 ? 1 : n * factorial(n - 1));
  let count = factorial(seats - 1) / factorial(each) ** entrants / (each + 1) ** spare;
  for (let i = 0; i < spare; i++) count *= (entrants - i) / (i + 1);
  return count;
}

function isFirstRotation(lineUp: LineUp): boolean {
  return lineUp.every((_, turn) => {
    const gaps = lineUp.map((entrant, seat) => lineUp[(seat + turn) % lineUp.length] - entrant);
    return (gaps.find((gap) => gap !== 0) ?? 0) >= 0;
  });
}

function allLineUps(entrants: number, seats: number): LineUp[] {
  const { each, spare } = sharesOf(entrants, seats);
  const used = new Array<number>(entrants).fill(0);
  const found: LineUp[] = [];
  const extend = (lineUp: LineUp, spareLeft: number): void => {
    if (lineUp.length === seats) {
      if (isFirstRotation(lineUp)) found.push(lineUp);
      return;
    }
    for (let entrant = 0; entrant < entrants; entrant++) {
      const needsSpare = used[entrant] === each;
      if (used[entrant] > each || (needsSpare && spareLeft === 0)) continue;
      used[entrant]++;
      extend([...lineUp, entrant], spareLeft - Number(needsSpare));
      used[entrant]--;
    }
  };
  extend([], spare);
  return found;
}

/**
 * How often the patterns put two entrants together, and one right after another, by the difference of their numbers.
 * The sum of the squares of those counts is least when they are even.
 */
class Meetings {
  imbalance = 0;
  private readonly counts: Int32Array;

  constructor(private readonly entrants: number) {
    this.counts = new Int32Array(2 * entrants);
  }

  count(pattern: LineUp, change: 1 | -1): void {
    const { entrants } = this;
    const gap = (from: number, to: number): number => (to - from + entrants) % entrants;
    pattern.forEach((entrant, seat) => {
      for (const other of pattern) this.bump(gap(entrant, other), change);
      this.bump(entrants + gap(entrant, pattern[(seat + 1) % pattern.length]), change);
    });
  }

  private bump(at: number, change: number): void {
    if (at % this.entrants === 0) return;
    this.imbalance += change * (2 * this.counts[at] + change);
    this.counts[at] += change;
  }
}

/** Exchanges two seats, or two entrants, of whom one may be absent. Either keeps the line-up even. */
function varied(pattern: LineUp, entrants: number, random: Random): LineUp {
  const exchange = (x: number, a: number, b: number): number => (x === a ? b : x === b ? a : x);
  const seat = random.below(pattern.length);
  const movesSeats = random.chance(0.5);
  const other = random.below(movesSeats ? pattern.length : entrants);
  return pattern.map((entrant, at) =>
    movesSeats ? pattern[exchange(at, seat, other)] : exchange(entrant, pattern[seat], other),
  );
}

function countPatterns(entrants: number, seats: number, version: 1 | 2): number {
  const others = entrants - 1;
  const room = Math.floor(MAX_LINE_UPS / entrants);
  // A multiple of `others` patterns can be exactly even, and `others / seats` can seat everybody after everybody.
  const count = Math.max(room - (room % others) || room, Math.ceil(others / seats));
  if (version === 1) return count;
  // Failing that, the nearest number that can be: one whose seats are a multiple of `others`.
  const even = Array.from({ length: 2 * count }, (_, i) => i + 1).filter(
    (patterns) => (patterns * seats) % others === 0,
  );
  return even.findLast((patterns) => patterns <= count) ?? even[0] ?? count;
}

/**
 * A cyclic design: a few patterns, each played with every number added to it, modulo the entrants. That makes games
 * and seats exactly equal, and the patterns are then varied until meetings are as even as they will get.
 */
function cyclicLineUps(entrants: number, seats: number, count: number): LineUp[] {
  const random = Random.of(entrants * 100 + seats);
  const patterns: LineUp[] = Array.from({ length: count }, () => {
    const order = Array.from({ length: Math.max(entrants, seats) }, (_, i) => i % entrants);
    random.shuffle(order);
    return order.slice(0, seats);
  });
  const meetings = new Meetings(entrants);
  for (const pattern of patterns) meetings.count(pattern, 1);
  const replace = (at: number, pattern: LineUp): void => {
    meetings.count(patterns[at], -1);
    meetings.count(pattern, 1);
    patterns[at] = pattern;
  };
  for (let tries = 0; tries < BALANCING_TRIES; tries++) {
    const at = tries % count;
    const [before, imbalance] = [patterns[at], meetings.imbalance];
    replace(at, varied(before, entrants, random));
    if (meetings.imbalance > imbalance) replace(at, before);
  }
  return patterns.flatMap((pattern) =>
    Array.from({ length: entrants }, (_, shift) => pattern.map((entrant) => (entrant + shift) % entrants)),
  );
}

export interface Design {
  readonly lineUps: readonly LineUp[];
  /** Whether these are all the line-ups there are. */
  readonly complete: boolean;
}

/** Version 1 is the design of snaplab 0.1.0, whose folders must still replay. */
export function designFor(entrants: number, seats: number, version: 1 | 2 = 2): Design {
  // At tables of two, nothing less than all pairs lets everybody meet.
  const complete = seats === 2 || Math.round(countLineUps(entrants, seats)) <= MAX_LINE_UPS;
  const lineUps = complete
    ? allLineUps(entrants, seats)
    : cyclicLineUps(entrants, seats, countPatterns(entrants, seats, version));
  return { lineUps, complete };
}
