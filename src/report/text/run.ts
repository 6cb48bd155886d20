/** A run's summary for the terminal. */

import { grouped, plural, printable } from '../../base/text.js';
import { entrantsDiffer } from '../../play/score.js';
import { changedRules, type Table } from '../../play/table.js';
import { summariseGame } from '../../plugins/load-game.js';
import { type Columns, estimateIn, type Results } from '../../results/results.js';
import {
  asWarnings,
  capitalise,
  cappedWarnings,
  describeLeaders,
  describeTurnLength,
  endlessText,
  explainReasons,
  intervalWarnings,
  SCORE_NOTE,
} from '../wording.js';
import { textTable } from './table.js';
import { estimateCells, estimateText, markedLabel } from './terminal.js';

const INTERVAL = '95% interval';
const BAR_WIDTH = 36;
const MAX_BARS = 10;
const MINUTES = {
  'mean minutes at the table': 'minutes_mean',
  'median minutes': 'minutes_median',
  '90th percentile of minutes': 'minutes_p90',
};

/** The table in a line or two. */
export function describeTable(table: Table): string {
  const rules = changedRules(table).map(([key, value]) => `${key}=${value}`);
  const lines = [
    `${summariseGame(table).title}, ${table.players} players, ${rules.join(' ') || 'default rules'}, seed ${table.seed}`,
    ...(table.handicap ? [`Handicap, in cards by entrant: ${table.handicap.join(', ')}`] : []),
    ...(table.deal === null ? [] : [`For this deal only: ${table.deal}`]),
  ];
  return lines.map(printable).join('\n');
}

/** Bars of a round width that cover 99% of finished games, and one more for the rest. */
function histogram({ lengths, summary }: Results): string {
  const rough = Math.max(1, (summary.turns_p99 ?? 1) / MAX_BARS);
  const magnitude = 10 ** Math.floor(Math.log10(rough));
  const width = ([1, 2, 5].find((step) => step * magnitude >= rough) ?? 10) * magnitude;
  const last = Math.ceil((summary.turns_p99 ?? 1) / width);
  const bars = new Array<number>(last + 1).fill(0);
  for (const { turns, games } of lengths) bars[Math.min(last, Math.floor((turns - 1) / width))] += games;
  const tallest = Math.max(...bars);
  const label = (i: number): string => {
    if (i === last) return `over ${grouped(i * width)}`;
    return width === 1 ? grouped(i + 1) : `${grouped(i * width + 1)} to ${grouped((i + 1) * width)}`;
  };
  const rows = bars.map((games, i) => [label(i), games, '#'.repeat(Math.round((games / tallest) * BAR_WIDTH))]);
  const shown = rows.slice(bars.findIndex(Boolean), bars.findLastIndex(Boolean) + 1);
  return textTable([['turns', 'games', ''], ...shown], 'rrl');
}

function lengthSection(table: Table, results: Results): string[] {
  const { summary } = results;
  if (summary.turns_max === null) return [];
  const turnMs = summary.assumed_turn_ms;
  const { counter } = summariseGame(table);
  const row = (name: string, column: string): string[] => [
    name,
    ...estimateCells(estimateIn(summary as object as Columns<string>, column)),
  ];
  const rows = [
    [`length of the ${plural(summary.wins + summary.draws, 'finished game')}`, '', INTERVAL],
    row('mean turns', 'turns_mean'),
    row('median turns', 'turns_median'),
    row('90th percentile of turns', 'turns_p90'),
    row('99th percentile of turns', 'turns_p99'),
    ['turns of the longest', String(summary.turns_max), ''],
    ...(turnMs === null ? [] : Object.entries(MINUTES).map(([name, column]) => row(name, column))),
    ...(counter === undefined ? [] : [row(`mean ${counter}`, `${counter}_mean`)]),
  ];
  return [textTable(rows, 'lrl'), ...(turnMs === null ? [] : [describeTurnLength([turnMs])]), histogram(results)];
}

/** Who did best, if the entrants differ; how long a game takes; and how many never end. */
function answer(table: Table, { summary, wins }: Results): string {
  const { games, endless, capped } = summary;
  const entrants = wins.map((row) => ({
    name: printable(markedLabel(row.label, row.cheats)),
    score: estimateIn(row, 'score'),
  }));
  const median =
    summary.minutes_median === null
      ? `${estimateText(estimateIn(summary, 'turns_median'))} turns`
      : `${estimateText(estimateIn(summary, 'minutes_median'))} minutes, at ${plural(Number(summary.assumed_turn_ms) / 1000, 'second')} a turn`;
  const finished = capped > 0 ? 'finish before the cap' : 'finish';
  return [
    ...describeLeaders(table, entrants, games - summary.wins, capped),
    summary.turns_max === null ? 'No game finished.' : `Half of the games that ${finished} are over within ${median}.`,
    endless + capped > 0 && `${capitalise(endlessText(summary))} of games never finish.`,
    capped > 0 && `${plural(capped, 'game')} had to be stopped, and may or may not be endless.`,
  ]
    .filter(Boolean)
    .join('\n');
}

function winSections(table: Table, { summary, wins, seats }: Results): string[] {
  const heads = ['wins', 'win rate', INTERVAL];
  const winCells = (row: Columns<'win_rate'> & { wins: number }): (string | number)[] => [
    row.wins,
    ...estimateCells(estimateIn(row, 'win_rate'), '%'),
  ];
  const isFixed = table.seats === 'fixed';
  const who = isFixed ? 'seat and entrant' : 'entrant';
  const names = wins.map((row) => `${row.entrant} ${markedLabel(row.label, row.cheats)}`);
  const scores = wins.map((row, i) => [names[i], ...estimateCells(estimateIn(row, 'score'), '%')]);
  const showsScores = entrantsDiffer(table) && summary.wins < summary.games && wins[0].score !== null;
  return [
    textTable([[who, ...heads], ...wins.map((row, i) => [names[i], ...winCells(row)])], 'lrrl'),
    ...(showsScores ? [textTable([[who, 'score', INTERVAL], ...scores], 'lrl'), SCORE_NOTE] : []),
    ...(isFixed ? [] : [textTable([['seat', ...heads], ...seats.map((row) => [row.seat, ...winCells(row)])], 'lrrl')]),
  ];
}

function endingSection(table: Table, { endings }: Results): string[] {
  const seen = endings.filter(({ games }) => games > 0);
  const rows = seen.map((row) => [
    `${row.outcome}: ${row.reason}`,
    row.games,
    ...estimateCells(estimateIn(row, 'rate'), '%'),
  ]);
  const meanings = explainReasons(
    summariseGame(table).meanings,
    seen.map(({ reason }) => reason),
  );
  return [
    textTable([['ending', 'games', 'rate', INTERVAL], ...rows], 'lrrl'),
    ...(meanings.length > 0 ? [meanings.join('\n')] : []),
  ];
}

export function runText(table: Table, results: Results): string {
  const { summary, measures } = results;
  const sections = [
    answer(table, results),
    `${describeTable(table)}\n${plural(summary.games, 'game')}, ${table.seats === 'rotate' ? 'with each entrant taking each seat in turn' : 'with each entrant in the seat of its number'}`,
    ...winSections(table, results),
    ...endingSection(table, results),
    `Proved endless: ${estimateText(estimateIn(summary, 'endless_rate'), '%')}`,
    ...lengthSection(table, results),
  ];
  if (measures.length > 0) {
    const rows = measures.map((row) => [row.measure, row.games, ...estimateCells(estimateIn(row, 'mean'))]);
    sections.push(textTable([['measure', 'games', 'mean', INTERVAL], ...rows], 'lrrl'));
  }
  sections.push(
    ...asWarnings([
      ...cappedWarnings(summary.capped, table.max_turns, summary.turns_max),
      ...intervalWarnings([summary, ...measures]),
    ]),
  );
  return sections.join('\n\n');
}
