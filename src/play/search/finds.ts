/** What a search has found, and the piece of work that finds more. */
import type { Table } from '../table.js';

export const GOALS = ['longest', 'endless'] as const;
export type Goal = (typeof GOALS)[number];

/** A deal, and how its game went. */
export interface Find {
  readonly deal: string;
  /** An index into the game's endings. */
  readonly ending: number;
  readonly turns: number;
  readonly counter: number;
  /** Whether the game drew no random number, so that it goes the same way with any seed. */
  readonly isSure: boolean;
}

export interface Finds {
  readonly games: number;
  readonly capped: number;
  /** Finished games, longest first, one of each length: deals of one length are mostly the same game in disguise. */
  readonly longest: readonly Find[];
  /** In the order in which they were found. */
  readonly endless: readonly Find[];
}

export const NO_FINDS: Finds = { games: 0, capped: 0, longest: [], endless: [] };

/** One climb. Its result depends on these fields alone. */
export interface ClimbTask {
  /** Its deal, if it has one, gives the cards and the sizes of the piles. */
  readonly table: Table;
  readonly goal: Goal;
  /** Names the climb's random stream. */
  readonly number: number;
  readonly games: number;
  /** The deal to climb from, or null for the best of some shuffled ones. */
  readonly start: string | null;
  /** How many finds of each kind to bring back. */
  readonly keep: number;
}

function firstOfEach(finds: readonly Find[], key: (find: Find) => unknown): Find[] {
  const seen = new Set<unknown>();
  return finds.filter((find) => !seen.has(key(find)) && seen.add(key(find)));
}

/** The best `keep` of each kind. Between equals, the earlier find stays. */
export function mergeFinds(a: Finds, b: Finds, keep: number): Finds {
  const longest = firstOfEach([...a.longest, ...b.longest], (find) => find.turns);
  return {
    games: a.games + b.games,
    capped: a.capped + b.capped,
    longest: longest.sort((x, y) => y.turns - x.turns).slice(0, keep),
    endless: firstOfEach([...a.endless, ...b.endless], (find) => find.deal).slice(0, keep),
  };
}
