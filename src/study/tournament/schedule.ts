/** Which games a tournament plays: its line-ups, and the ranges of indices that each one gets. */
import { LIMITS } from '../../base/limits.js';
import type { Table } from '../../play/table.js';
import { seedKey } from '../../random/keys.js';
import { Random } from '../../random/random.js';
import { designFor, type LineUp } from './design.js';

/** A tally does not say how entrants' results vary together within a deal; the scatter between blocks of deals does. */
const BLOCKS = 20;
/** No scatter can be seen in fewer. */
const MIN_DEALS = 2;

export interface ScheduledLineUp {
  /** Its place in lineups.csv, from 1. */
  readonly number: number;
  readonly players: LineUp;
  readonly table: Table;
  /** The games that it plays: each range runs from `from` up to, but not including, `to`. */
  readonly ranges: readonly { readonly block: number; readonly from: number; readonly to: number }[];
}

export interface Schedule {
  readonly lineUps: readonly ScheduledLineUp[];
  /** Whether those are all the line-ups there are, and each plays every deal. */
  readonly complete: boolean;
  /** The deals in each block. */
  readonly blockDeals: readonly number[];
}

function shuffleEntrants({ entrants, seed }: Table, block: number): number[] {
  const order = [...entrants.keys()];
  const random = new Random();
  random.rekey(seedKey(`${seed}/line-ups`), block, 0);
  random.shuffle(order);
  return order;
}

/**
 * `candidates` is a table whose entrants are all the candidates. `games` is rounded up to whole deals.
 *
 * In each block, a sampled design is played with the entrants in a new random order. A block is then an unbiased sample
 * of all line-ups, and whatever the design leaves uneven shows in the scatter between blocks, and so in the intervals.
 * Version 1, that of snaplab 0.1.0, kept one order throughout.
 */
export function createSchedule(candidates: Table, games: number, version: 1 | 2 = 2): Schedule {
  const seats = candidates.players;
  const design = designFor(candidates.entrants.length, seats, version);
  const deals = Math.max(MIN_DEALS, Math.ceil(games / (design.lineUps.length * seats)));
  const blockDeals = Array.from({ length: Math.min(BLOCKS, deals) }, (_, block) => Math.ceil((deals - block) / BLOCKS));
  // Each block begins at an index of its own, whatever the number of games, so a longer tournament extends a shorter one.
  const stride = Math.floor(LIMITS.games / BLOCKS / seats) * seats;
  const lineUps = new Map<string, ScheduledLineUp>();
  for (const [block, size] of blockDeals.entries()) {
    const order =
      design.complete || version === 1 ? [...candidates.entrants.keys()] : shuffleEntrants(candidates, block);
    const range = { block, from: block * stride, to: block * stride + size * seats };
    for (const pattern of design.lineUps) {
      const players = pattern.map((entrant) => order[entrant]);
      const lineUp = lineUps.get(String(players)) ?? {
        number: lineUps.size + 1,
        players,
        table: { ...candidates, entrants: players.map((player) => candidates.entrants[player]) },
        ranges: [],
      };
      lineUps.set(String(players), { ...lineUp, ranges: [...lineUp.ranges, range] });
    }
  }
  return { lineUps: [...lineUps.values()], complete: design.complete, blockDeals };
}
