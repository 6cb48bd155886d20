/** Plays a tournament's games. */

import { totalScore } from '../../play/score.js';
import type { Table } from '../../play/table.js';
import { countOf } from '../../play/tally.js';
import type { Contest, ContestBlock } from '../../stats/luce.js';
import type { Runner } from '../../workers/runner.js';
import { createSchedule, type ScheduledLineUp } from './schedule.js';

export const LINE_UPS_FILE = 'lineups.csv';

/** A row of lineups.csv. After these come `entrant_K` and `wins_K` for each place K at the table. */
export interface LineUpRow {
  readonly line_up: number;
  readonly games: number;
  readonly unwon: number;
  readonly capped: number;
  /** The games that it played, as "FIRST..LAST" with spaces between. */
  readonly indices: string;
  readonly [column: `entrant_${number}`]: string;
  readonly [column: `wins_${number}`]: number;
}

export interface ScoredContest extends Contest {
  /** By place: the wins, plus the shares of games that nobody won. */
  readonly scores: readonly number[];
  readonly hasSeveralWinners?: boolean;
}

export interface Played {
  readonly blocks: readonly ContestBlock<ScoredContest>[];
  readonly rows: readonly LineUpRow[];
  readonly line_ups: number;
  /** Whether those are all the line-ups there are, or a random sample. */
  readonly complete: boolean;
  readonly deals: number;
  readonly games: number;
  /** The games that nobody won, and those of them that hit the cap. */
  readonly unwon: number;
  readonly capped: number;
  /** The longest game that finished, or null if none did. */
  readonly turns_max: number | null;
}

/** One line-up's games in one block. */
interface Outcome extends ScoredContest {
  readonly block: number;
  readonly games: number;
  readonly unwon: number;
  readonly capped: number;
}

function total<Item>(items: readonly Item[], value: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + value(item), 0);
}

function sumCounts(
  items: readonly Pick<Outcome, 'games' | 'unwon' | 'capped'>[],
): Pick<Outcome, 'games' | 'unwon' | 'capped'> {
  return {
    games: total(items, ({ games }) => games),
    unwon: total(items, ({ unwon }) => unwon),
    capped: total(items, ({ capped }) => capped),
  };
}

function createRow({ number, table, ranges }: ScheduledLineUp, outcomes: readonly Outcome[]): LineUpRow {
  const places = table.entrants.flatMap(({ label }, place) => [
    [`entrant_${place + 1}`, label],
    [`wins_${place + 1}`, total(outcomes, ({ wins }) => wins[place])],
  ]);
  return {
    line_up: number,
    ...Object.fromEntries(places),
    ...sumCounts(outcomes),
    indices: [...new Set(ranges.map(({ from, to }) => `${from}..${to - 1}`))].join(' '),
  };
}

export async function playLineUps(runner: Runner, candidates: Table, asked: number): Promise<Played> {
  const { lineUps, complete, blockDeals } = createSchedule(candidates, asked);
  const jobs = lineUps.flatMap(({ table, players, ranges }) => ranges.map((range) => ({ table, players, ...range })));
  runner.plan(total(jobs, ({ from, to }) => to - from));
  let longest = 0;
  const outcomes = await runner.map(jobs, async ({ table, players, block, from, to }): Promise<Outcome> => {
    const tally = await runner.tally(table, from, to);
    longest = Math.max(longest, tally.longest);
    const wins = players.map((_, place) => countOf(tally, `entrant:${place + 1}`));
    return {
      ...{ block, players, games: tally.games, wins },
      hasSeveralWinners: total(wins, (count) => count) > countOf(tally, 'outcome:win'),
      scores: players.map((_, place) => totalScore(tally, place + 1)),
      unwon: tally.games - countOf(tally, 'outcome:win'),
      capped: countOf(tally, 'outcome:capped'),
    };
  });
  let next = 0;
  const rows = lineUps.map((lineUp) => {
    next += lineUp.ranges.length;
    return createRow(lineUp, outcomes.slice(next - lineUp.ranges.length, next));
  });
  return {
    blocks: blockDeals.map((deals, at) => ({ deals, contests: outcomes.filter(({ block }) => block === at) })),
    rows,
    line_ups: lineUps.length,
    complete,
    deals: total(blockDeals, (deals) => deals),
    ...sumCounts(rows),
    turns_max: longest || null,
  };
}
