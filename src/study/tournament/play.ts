/** Plays a tournament's games. Every line-up gets the same deals. */
import { LIMITS } from '../../base/limits.js';
import type { Lab } from '../../workers/runner.js';
import { countOf } from '../../play/results.js';
import type { Table } from '../../play/table.js';
import type { Block } from '../../stats/luce.js';
import { designFor } from './design.js';

/** A tally does not say how entrants' results vary together within a deal; the scatter between blocks of deals does. */
const BLOCKS = 20;
/** No scatter can be seen in fewer. */
const FEWEST_DEALS = 2;

export interface Played {
  readonly blocks: readonly Block[];
  readonly line_ups: number;
  /** Whether those are all the line-ups there are, or a balanced sample. */
  readonly complete: boolean;
  readonly deals: number;
  readonly games: number;
  /** The games that nobody won, and those of them that hit the cap. */
  readonly unwon: number;
  readonly capped: number;
}

/** `roster` is a table whose entrants are all the candidates. `asked` is rounded up to whole deals for all line-ups. */
export async function playLineUps(lab: Lab, roster: Table, asked: number): Promise<Played> {
  const seats = roster.players;
  const { lineUps, complete } = designFor(roster.entrants.length, seats);
  const deals = Math.max(FEWEST_DEALS, Math.ceil(asked / (lineUps.length * seats)));
  const games = deals * lineUps.length * seats;
  const sizes = Array.from({ length: Math.min(BLOCKS, deals) }, (_, block) => Math.ceil((deals - block) / BLOCKS));
  // Each block begins at an index of its own, whatever the number of games, so a longer tournament extends a shorter one.
  const stride = Math.floor(LIMITS.games / BLOCKS / seats) * seats;
  const tables = lineUps.map((lineUp) => ({ ...roster, entrants: lineUp.map((entrant) => roster.entrants[entrant]) }));
  const jobs = tables.flatMap((table) => sizes.map((size, block) => ({ table, from: block * stride, size })));
  let [unwon, capped] = [games, 0];
  lab.plan(games);
  const wins = await lab.map(jobs, async ({ table, from, size }) => {
    const tally = await lab.tally(table, from, from + size * seats);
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
