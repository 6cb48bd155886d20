/**
 * The migration of folders from before 0.3.0, which have no result.json. It puts a result together from their CSV
 * files, with null for an estimate that the release did not make, and with `caveats` where that matters to a reader.
 */

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isMissing } from '../../base/csv/cells.js';
import { entrantsDiffer } from '../../play/score.js';
import type { Table } from '../../play/table.js';
import { countOf } from '../../play/tally.js';
import { summariseGame } from '../../plugins/load-game.js';
import { formatParams } from '../../plugins/spec.js';
import { boundLength, INTERVAL_WARNINGS, type IntervalWarning } from '../../results/interval-warnings.js';
import { columns, type SummaryRow, toMinutes } from '../../results/results.js';
import { NO_ESTIMATE } from '../../stats/intervals.js';
import { MANIFEST } from '../../store/manifest.js';
import { mayLeaveUnwonGames } from '../../store/migrations.js';
import { readSegment, scanTallies, TALLIES } from '../../store/tally-file.js';
import type { CompareResult } from '../compare/compare.js';
import { VERDICTS, type Verdict } from '../compare/judge.js';
import { type DiffResult, ruleChanges } from '../diff/diff.js';
import { explainIdleRules } from '../diff/idle.js';
import { isResultColumn, winRateName } from '../experiment/columns.js';
import { cellTable, type ExperimentDefinition } from '../experiment/definition.js';
import { plannedCell } from '../experiment/experiment.js';
import type { CellResult } from '../experiment/results.js';
import type { Schedule } from '../tournament/schedule.js';
import type { DroppedRow, TournamentResult } from '../tournament/tournament.js';
import { readSheet, type SheetRow } from './old-sheet.js';

type Without<Result, Key extends keyof Result> = Omit<Result, Key> & Partial<Pick<Result, Key>>;

/** A comparison has no verdict if an earlier release reached it in a way that may mislead. */
export type StoredComparison = Omit<Without<CompareResult, 'turns_max'>, 'verdict'> & {
  readonly verdict: Verdict | null;
};
export type StoredTournament = Without<TournamentResult, 'fit_p_value' | 'circle'>;
export type StoredDiff = Without<DiffResult, 'packs' | 'games_changed' | 'first_changed'>;

/** The fields of these names, each read by `read`. */
function fields<Name extends string, Value>(names: readonly Name[], read: (name: Name) => Value): Record<Name, Value> {
  return Object.fromEntries(names.map((name) => [name, read(name)])) as Record<Name, Value>;
}

/** The files of 0.1.0 lack the column. */
function readWarning(row: SheetRow): IntervalWarning | null {
  const word = row.has('interval_warning') ? row.text('interval_warning').toLowerCase() : '';
  const known = INTERVAL_WARNINGS.find((warning) => warning === word);
  if (known === undefined && !isMissing(word)) throw row.fault('interval_warning', 'is not a known warning');
  return known ?? null;
}

const JUDGED_BY_WINS =
  'an earlier snaplab judged these games by win rate, which counts a game that nobody won as a loss, and so may favour ' +
  'a worse player who makes such games rarer. Repeat the command below to judge by score.';
const SHARED_AMONG_ALL =
  'an earlier snaplab shared each unwon game among all seats, even those that were out, which may favour a player who ' +
  'goes out early. Its scores and its verdict are left out here. Repeat the command below to judge by score.';

/** `table` is that of side A. */
export async function readComparison(folder: string, table: Table) {
  const [row] = (await readSheet(join(folder, 'compare.csv'), ['games', 'difference', 'verdict'])).exactly(1);
  const verdict = VERDICTS.find((word) => word === row.text('verdict').toLowerCase());
  if (verdict === undefined) throw row.fault('verdict', 'is not a verdict');
  const hasScores = row.has('score_difference');
  const unwon = fields(['unwon_a', 'unwon_b'], (name) => (hasScores ? row.count(name) : 0));
  const isSound = hasScores && !(unwon.unwon_a + unwon.unwon_b > 0 && mayLeaveUnwonGames(table));
  const scored = <Name extends string>(name: Name) => columns(name, isSound ? row.estimate(name) : NO_ESTIMATE);
  return {
    game: table.game,
    ...fields(['label_a', 'label_b', 'field'], (name) => row.text(name)),
    ...fields(['cheats_a', 'cheats_b', 'cheats_field'], (name) => row.flag(name)),
    ...fields(['players', 'games', 'wins_a', 'wins_b', 'capped'], (name) => row.count(name)),
    ...fields(['p_value', 'sprt', 'beta'], (name) => row.number(name)),
    alpha: Number(row.number('alpha')),
    ...row.rate('win_rate_a', 'wins_a'),
    ...row.rate('win_rate_b', 'wins_b'),
    ...row.columns('difference'),
    ...row.columns('games_saved'),
    ...unwon,
    ...scored('score_a'),
    ...scored('score_b'),
    ...scored('score_difference'),
    ...scored('unwon_rate_a'),
    ...scored('unwon_rate_b'),
    unwon_differs: isSound && row.flag('unwon_differs'),
    verdict: isSound ? verdict : null,
    caveats: isSound ? [] : [hasScores ? SHARED_AMONG_ALL : JUDGED_BY_WINS],
  };
}

const NO_CHANGE_IN_SCORES =
  'an earlier snaplab kept no scores, and win rates rise or fall with the share of games that nobody wins. Repeat the ' +
  'command below to see who gains.';

export async function readDiff(folder: string, before: Table, after: Table) {
  const { rows } = await readSheet(join(folder, 'diff.csv'), ['measure', 'before', 'after', 'change']);
  const changes = rows.map((row) => {
    const [measure, interval_warning] = [row.text('measure'), readWarning(row)];
    const numbers = fields(['before', 'after', 'change', 'change_low', 'change_high'], (name) => row.number(name));
    // 0.2.0 gave both bounds of a length in doubt, and did not say which of them is unsound.
    const isUnsound = interval_warning !== null && isResultColumn(measure);
    return { measure, ...numbers, ...(isUnsound && { change_low: null, change_high: null }), interval_warning };
  });
  const keys = ruleChanges(before, after).map(([key]) => key);
  return { changes, idle_rules: explainIdleRules([before, after], keys, false), caveats: [NO_CHANGE_IN_SCORES] };
}

function readSummary(row: SheetRow, table: Table, games: number): SummaryRow {
  const counts = fields(['games', 'wins', 'draws', 'endless', 'capped'], (name) => row.count(name));
  if (counts.games !== games || counts.wins + counts.draws + counts.endless + counts.capped !== games) {
    throw row.fault('games', `does not agree with ${MANIFEST} or with the counts beside it`);
  }
  const warning = readWarning(row);
  // 0.2.0 gave an upper bound even where it is too low.
  const bounded = (name: string) => boundLength(row.estimate(name), name, warning);
  const turnMs = summariseGame(table).turnMs?.(table.rules);
  return {
    game: table.game,
    players: table.players,
    ...counts,
    ...row.rate('endless_rate', 'endless'),
    ...columns('turns_mean', bounded('turns_mean')),
    ...columns('turns_sd', bounded('turns_sd')),
    ...row.columns('turns_median'),
    ...row.columns('turns_p90'),
    ...row.columns('turns_p99'),
    turns_max: row.number('turns_max'),
    ...columns('minutes_mean', toMinutes(bounded('turns_mean'), turnMs)),
    ...columns('minutes_median', toMinutes(row.estimate('turns_median'), turnMs)),
    ...columns('minutes_p90', toMinutes(row.estimate('turns_p90'), turnMs)),
    cheats: table.entrants.some(({ traits }) => traits.cheats),
    interval_warning: warning,
    assumed_turn_ms: turnMs ?? null,
  };
}

/** The rows of a file that has several for each cell, by cell. */
async function readByCell(path: string, known: readonly string[], cells: number) {
  const sheet = await readSheet(path, ['cell', ...known]);
  const byCell = Array.from({ length: cells }, (): SheetRow[] => []);
  for (const row of sheet.rows) {
    if (byCell[row.count('cell') - 1]?.push(row) === undefined) throw row.fault('cell', 'is out of sequence');
  }
  return { sheet, byCell };
}

/** The cells have no `endings`, which a report does not show. */
export async function readCells(folder: string, definition: ExperimentDefinition) {
  const count = definition.cells.length;
  const results = await readByCell(join(folder, 'results.csv'), ['games', 'endless_rate'], count);
  results.sheet.exactly(count);
  const bins = await readByCell(join(folder, 'lengths.csv'), ['turns', 'turns_to', 'games'], count);
  const isObserved = definition.setups.some(({ observer }) => observer !== null);
  const observed = isObserved ? await readByCell(join(folder, 'measures.csv'), ['measure', 'mean'], count) : null;
  const cells = definition.cells.map((cell, i): CellResult => {
    const [table, [row]] = [cellTable(definition, cell), results.byCell[i]];
    if (row === undefined) throw results.sheet.fault(`lacks cell ${i + 1}`);
    const summary = readSummary(row, table, cell.precision ? Math.min(cell.games, row.count('games')) : cell.games);
    const lengths = bins.byCell[i].map((bin) => fields(['turns', 'turns_to', 'games'], (name) => bin.count(name)));
    if (lengths.reduce((sum, { games }) => sum + games, 0) !== summary.wins + summary.draws) {
      throw bins.sheet.fault(`does not hold all the finished games of cell ${i + 1}`);
    }
    const measures = (table.observer?.measures ?? []).map((measure) => {
      const own = observed?.byCell[i].find((one) => one.text('measure') === measure.trim());
      if (own === undefined) throw observed?.sheet.fault(`lacks a measure of cell ${i + 1}`);
      return { measure, games: own.count('games'), ...own.columns('mean'), interval_warning: readWarning(own) };
    });
    const winsOf = (who: 'entrant' | 'seat', at: number) => {
      const rate = row.estimate(winRateName(who, at + 1));
      return {
        games: summary.games,
        wins: Math.round(Number(rate.value) * summary.games),
        ...columns('win_rate', rate),
      };
    };
    // If all games were won, the score is the win rate.
    const scoreOf = (at: number) =>
      summary.wins === summary.games ? row.estimate(winRateName('entrant', at + 1)) : NO_ESTIMATE;
    return {
      ...plannedCell(definition, i),
      summary,
      wins: table.entrants.map(({ label, strategy, params, traits }, at) => ({
        entrant: at + 1,
        label,
        strategy,
        params: formatParams(Object.entries(params)),
        cheats: traits.cheats,
        ...winsOf('entrant', at),
        ...columns('score', scoreOf(at)),
      })),
      seats: table.entrants.map((_, at) => ({ seat: at + 1, ...winsOf('seat', at) })),
      endings: [],
      lengths: lengths.sort((a, b) => a.turns - b.turns),
      measures,
      fixed_seats: table.seats === 'fixed',
      entrants_differ: entrantsDiffer(table),
      max_turns: table.max_turns,
      precision_met: cell.precision ? row.flag('precision_met') : null,
    };
  });
  return { cells };
}

/** The candidate whom a row of a tournament's file names. */
function candidateIn(row: SheetRow, column: string, { entrants }: Table) {
  const found = entrants.find(({ label }) => label.trim() === row.text(column));
  if (found === undefined) throw row.fault(column, `is not a player in ${MANIFEST}`);
  return { label: found.label, strategy: found.strategy, cheats: found.traits.cheats };
}

export async function readDropped(folder: string, table: Table): Promise<DroppedRow[]> {
  const sheet = await readSheet(join(folder, 'dropped.csv'), ['label', 'reason']);
  const dropped = sheet.rows.map((row) => ({ ...candidateIn(row, 'label', table), reason: row.text('reason') }));
  const isDoubled = new Set(dropped.map(({ label }) => label)).size < dropped.length;
  if (!isDoubled && table.entrants.length - dropped.length >= 2) return dropped;
  throw sheet.fault(`does not agree with the players in ${MANIFEST}`);
}

/** No CSV file of a tournament has its longest game, but the tallies do. Null if they are lost. */
async function readCapping(path: string): Promise<Pick<TournamentResult, 'capped' | 'turns_max'> | null> {
  const { places, damaged } = existsSync(path) ? await scanTallies(path) : { places: [], damaged: 1 };
  if (damaged > 0) return null;
  let [capped, longest] = [0, 0];
  for (const place of places) {
    const { tally } = await readSegment(path, place);
    capped += countOf(tally, 'outcome:capped');
    longest = Math.max(longest, tally.longest);
  }
  return { capped, turns_max: longest || null };
}

const PAIRWISE =
  'the intervals of these pairs hold one at a time, so among many pairs some will differ by chance. Repeat the ' +
  'command below for intervals that hold together, and a test of the ratings.';

/**
 * The ratings went by wins. They are not worked out again from the tallies, which have no scores either, so that the
 * page agrees with the files beside it. 0.1.0 made no claims that hold for the whole table.
 */
export async function readStandings(folder: string, table: Table, dropped: readonly DroppedRow[], schedule: Schedule) {
  const count = table.entrants.length - dropped.length;
  const rankingSheet = await readSheet(join(folder, 'ranking.csv'), ['rank', 'label', 'rating']);
  const pairSheet = await readSheet(join(folder, 'pairs.csv'), ['label', 'opponent', 'win_share']);
  const isTableWide = pairSheet.has('beats');
  const ranking = rankingSheet.exactly(count).map((row) => ({
    ...candidateIn(row, 'label', table),
    ...fields(['rank', 'games', 'wins'], (name) => row.count(name)),
    ...row.columns('rating'),
    ...row.rate('win_rate', 'wins'),
    ...columns('score', NO_ESTIMATE),
    ...columns('equilibrium_share', isTableWide ? row.estimate('equilibrium_share') : NO_ESTIMATE),
    ...(isTableWide ? fields(['rank_low', 'rank_high'], (name) => row.count(name)) : { rank_low: 1, rank_high: count }),
    separated: row.flag('separated'),
    params: row.text('params'),
    players: table.players,
  }));
  const ranked = {
    ...table,
    entrants: table.entrants.filter(({ label }) => ranking.some((row) => row.label === label)),
  };
  const pairs = pairSheet.exactly(count * (count - 1)).map((row) => {
    const [own, other] = [candidateIn(row, 'label', ranked), candidateIn(row, 'opponent', ranked)];
    return {
      label: own.label,
      opponent: other.label,
      cheats: own.cheats,
      opponent_cheats: other.cheats,
      ...fields(['games', 'wins', 'opponent_wins'], (name) => row.count(name)),
      ...row.columns('win_share'),
      ...columns('score_share', row.estimate('win_share')),
      ...row.columns('rating_difference'),
      ...fields(['beats', 'in_circle'], (name) => isTableWide && row.flag(name)),
      ...fields(['expected_share', 'fit_p_value'], (name) => (isTableWide ? row.number(name) : null)),
    };
  });
  const games = schedule.lineUps.flatMap(({ ranges }) => ranges).reduce((sum, { from, to }) => sum + to - from, 0);
  const capping = await readCapping(join(folder, TALLIES));
  return {
    ranking: ranking.sort((a, b) => a.rank - b.rank),
    pairs,
    line_ups: schedule.lineUps.length,
    complete: schedule.complete,
    deals: schedule.blockDeals.reduce((sum, deals) => sum + deals),
    games,
    unwon: games - ranking.reduce((sum, { wins }) => sum + wins, 0),
    ...(capping ?? { capped: 0, turns_max: null }),
    caveats: [
      capping === null && `${TALLIES} is missing or damaged, so this page cannot tell whether games were capped.`,
      Boolean(capping?.capped) &&
        dropped.length > 0 &&
        'the count of capped games may include some that were played before a player was dropped.',
      !isTableWide && count > 2 && PAIRWISE,
    ].filter((caveat) => caveat !== false),
  };
}
