/** `snaplab search`: look for the deals with the longest games, or with endless ones. */

import { replayCommand } from '../../play/fault.js';
import { GAME_INDEX } from '../../play/search/climb.js';
import type { Find, Goal } from '../../play/search/finds.js';
import { optionsOf, type Table } from '../../play/table.js';
import { summariseGame } from '../../plugins/load-game.js';
import { toCsv } from '../../store/csv.js';
import { openAndResolveGame } from '../../workers/open-game.js';
import { describeStrategy } from '../../workers/preflight.js';
import { type Checked, type OptionsOf, readOptions, repeatCommand } from '../signatures.js';
import { runStudy } from '../study.js';
import { resolveTable, type TableInput } from '../table/resolve-table.js';
import { scheduleClimbs } from './schedule-climbs.js';

/** The default players: seat 1 is the fastest, and no two are close enough to tie. */
const PURE = { strategy: 'fixed', firstMs: 300, gapMs: 50 } as const;

export interface SearchOptions extends OptionsOf<'search'> {}

/** A row of deals.csv. A game with a second measure of length adds it, such as `tricks`. */
export interface DealRow {
  readonly rank: number;
  readonly deal: string;
  readonly outcome: string;
  readonly reason: string;
  readonly turns: number | null;
  /** Whether the game drew random numbers, and so goes this way only with the search's seed, as game 0. */
  readonly needs_seed: boolean;
  readonly cheats: boolean;
  /** The command that shows the game. */
  readonly replay: string;
}

export interface SearchResult {
  readonly table: Table;
  readonly goal: Goal;
  /** The games played, and those of them that hit the cap. */
  readonly games: number;
  readonly capped: number;
  readonly deals: readonly DealRow[];
  /** The best find of the kind that was not the goal. */
  readonly also: DealRow | null;
}

/** The named players; or pure ones, where the game has them; or else the game's default. */
async function playersFor(options: Checked<'search'>): Promise<TableInput['entrants']> {
  if (options.entrants?.length) return options.entrants;
  const { game, players } = await openAndResolveGame(options);
  const { families } = await describeStrategy(PURE.strategy);
  if (!families.includes(game.strategies?.family ?? '')) return [];
  return Array.from({ length: players }, (_, seat) => `${PURE.strategy}:ms=${PURE.firstMs + seat * PURE.gapMs}`);
}

function rowOf(table: Table, find: Find, place: number): DealRow {
  const { endings, counter } = summariseGame(table);
  const { outcome, reason } = endings[find.ending];
  const ifFinished = (length: number): number | null => (outcome === 'endless' ? null : length);
  return {
    rank: place + 1,
    deal: find.deal,
    outcome,
    reason,
    turns: ifFinished(find.turns),
    ...(counter && { [counter]: ifFinished(find.counter) }),
    needs_seed: !find.isSure,
    cheats: table.entrants.some(({ traits }) => traits.cheats),
    replay: replayCommand({ ...table, deal: find.deal }, GAME_INDEX),
  };
}

export async function search(given: SearchOptions = {}): Promise<SearchResult> {
  const options = readOptions('search', given);
  const { goal, games, top } = options;
  const entrants = await playersFor(options);
  const table = await resolveTable({ ...options, entrants, seats: 'fixed' });
  const { counter } = summariseGame(table);
  const columns = ['rank', 'deal', 'outcome', 'reason', 'turns', ...(counter ? [counter] : []), 'needs_seed', 'cheats'];
  const rows = (finds: readonly Find[]): DealRow[] => finds.slice(0, top).map((find, i) => rowOf(table, find, i));
  return runStudy(options, {
    command: repeatCommand('search', { ...options, ...optionsOf(table) }),
    definition: { ...table, goal, games, top },
    async play(runner) {
      const finds = await scheduleClimbs(runner, { table, goal, games, top });
      const also = rows(goal === 'longest' ? finds.endless : finds.longest)[0] ?? null;
      return { table, goal, games: finds.games, capped: finds.capped, deals: rows(finds[goal]), also };
    },
    files: { 'deals.csv': ({ deals }) => toCsv(deals, columns) },
  });
}
