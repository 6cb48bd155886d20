/** A set of seats is held in the bits of one integer, with seat 1 in the lowest. */

export function hasSeat(set: number, seat: number): boolean {
  return ((set >> (seat - 1)) & 1) === 1;
}

/** 0 for an empty set. */
export function lowestSeat(set: number): number {
  return 32 - Math.clz32(set & -set);
}

export function hasSeveralSeats(set: number): boolean {
  return (set & (set - 1)) !== 0;
}

export function countSeats(set: number): number {
  let count = 0;
  for (let rest = set; rest !== 0; rest &= rest - 1) count++;
  return count;
}

/** Adds the set's seats, in order, to the end of `seats`. */
export function listSeats(set: number, seats: number[] = []): number[] {
  for (let rest = set; rest !== 0; rest &= rest - 1) seats.push(lowestSeat(rest));
  return seats;
}

/** The set of seats that share the one point of a game equally: its one winner, or else all who have not lost. */
export function findScorers(winner: number, losers: number, players: number): number {
  return winner === 0 ? ((1 << players) - 1) & ~losers : 1 << (winner - 1);
}
