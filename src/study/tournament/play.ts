/** Plays a tournament's games. Every line-up gets the same deals. */
import { LIMITS } from '../../base/limits.js';
import { countOf } from '../../play/results.js';
import type { Table } from '../../play/table.js';
import type { ContestBlock } from '../../stats/luce.js';
import type { Runner } from '../../workers/runner.js';
import { designFor } from './design.js';

/** A tally does not say how entrants' results vary together within a deal; the scatter between blocks of deals does. */
const BLOCKS = 20;
/** No scatter can be seen in fewer. */
const MIN_DEALS = 2;

export interface Played {
  readonly blocks: readonly ContestBlock[];
  readonly line_ups: number;
  /** Whether those are all the line-ups there are, or a balanced sample. */
  readonly complete: boolean;
  readonly deals: number;
  readonly games: number;
  /** The games that nobody won, and those of them that hit the cap. */
  readonly unwon: number;
  readonly capped: number;
}

/** `candidates` is a table whose entrants are all the candidates. `asked` is rounded up to whole deals for all line-ups. */
export async function playLineUps(runner: Runner, candidates: Table, asked: number): Promise<Played> {
  const seats = candidates.players;
  const { lineUps, complete } = designFor(candidates.entrants.length, seats);
  const deals = Math.max(MIN_DEALS, Math.ceil(asked / (lineUps.length * seats)));
  const games = deals * lineUps.length * seats;
  const sizes = Array.from({ length: Math.min(BLOCKS, deals) }, (_, block) => Math.ceil((deals - block) / BLOCKS));
  // Each block begins at an index of its own, whatever the number of games, so a longer tournament extends a shorter one.
  const stride = Math.floor(LIMITS.games / BLOCKS / seats) * seats;
  const tables = lineUps.map((lineUp) => ({
    ...candidates,
    entrants: lineUp.map((entrant) => candidates.entrants[entrant]),
  }));
  const jobs = tables.flatMap((table) => sizes.map((size, block) => ({ table, from: block * stride, size })));
  let [unwon, capped] = [games, 0];
  runner.plan(games);
  const wins = await runner.map(jobs, async ({ table, from, size }) => {
    const tally = await runner.tally(table, from, from + size * seats);
    unwon -= countOf(tally, 'outcome:win');
    capped += countOf(tally, 'outcome:capped');
    return table.entrants.map((_, place) => countOf(tally, `entrant:${place + 1}`));
  });
  const blocks = sizes.map((size, block) => ({
    deals: size,
    contests: lineUps.map((players, at) => ({ players, wins: wins[at * sizes.length + block] })),
  }));
  return { blocks, line_ups: lineUps.length, complete, deals, games, unwon, capped };
}
