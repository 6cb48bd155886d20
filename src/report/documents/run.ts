/** What a run found. */

import { grouped, listOf, plural } from '../../base/text.js';
import { entrantsDiffer } from '../../play/score.js';
import { summariseGame } from '../../plugins/load-game.js';
import { type Columns, countWins, estimateIn, hasOneWinnerEach, type WinsRow } from '../../results/results.js';
import type { RunResult } from '../../study/run.js';
import {
  type Block,
  type Column,
  charts,
  type Document,
  detail,
  type Grid,
  grid,
  heading,
  pairs,
} from '../document.js';
import { describeTurnLength, figureIn, inline, markedLabel } from '../figures.js';
import {
  capitalise,
  cappedWarnings,
  describeTable,
  endlessFigure,
  explainReasons,
  formatCaption,
  formatTitle,
  IF_CAPPED_ARE_UNWON,
  intervalWarnings,
  NO_SCORES,
  SCORE_NOTE,
  settings,
  tableWarnings,
  winRate,
} from '../wording.js';

const MAX_BARS = 10;
const LENGTHS = {
  turns_median: 'median turns',
  turns_p90: 'turns by which 90% are over',
  turns_mean: 'mean turns',
};
const MINUTES = {
  minutes_median: 'median minutes',
  minutes_p90: 'minutes by which 90% are over',
  minutes_mean: 'mean minutes',
};
const FURTHER = { turns_sd: 'standard deviation of turns', turns_p99: '99th percentile of turns' };

const labelOf = ({ label, cheats }: WinsRow): string => markedLabel(label, cheats);

/** Which entrants did best, if they differ. */
function describeLeaders({ table, summary, wins }: RunResult): Block {
  if (!entrantsDiffer(table)) return false;
  if (wins[0].score === null) return NO_SCORES;
  const proviso = summary.capped > 0 ? IF_CAPPED_ARE_UNWON : '';
  const best = Math.max(...wins.map(({ score }) => Number(score)));
  const leaders = wins.filter(({ score }) => score === best);
  if (leaders.length === wins.length) return `All entrants scored alike${proviso}.`;
  const names = listOf(leaders.map((row) => `${row.entrant} (${labelOf(row)})`));
  const who = `${leaders.length > 1 ? 'Entrants' : 'Entrant'} ${names}`;
  const score = inline(figureIn(leaders[0], 'score', '%'));
  return [
    hasOneWinnerEach({ summary, wins })
      ? `${who} won most often: ${score} of games.`
      : `${who} had the best score${proviso}: ${score}.`,
    table.seats === 'fixed' && 'Seats are fixed, so that may be due to the seat.',
  ];
}

/** Who did best; how long a game takes; and how many never end. */
function answer(result: RunResult): Block {
  const { summary } = result;
  const { endless, capped, assumed_turn_ms: turnMs } = summary;
  const pace =
    turnMs === null
      ? ''
      : `: about ${figureIn(summary, 'minutes_median')[0]} minutes, if a turn takes ${plural(turnMs / 1000, 'second')}`;
  const median = `${inline(figureIn(summary, 'turns_median'))} turns${pace}`;
  const finished = capped > 0 ? 'finish before the cap' : 'finish';
  return [
    describeLeaders(result),
    summary.turns_max === null ? 'No game finished.' : `Half of the games that ${finished} are over within ${median}.`,
    endless + capped > 0 && `${capitalise(inline(endlessFigure(summary)))} of games never finish.`,
    capped > 0 && `${plural(capped, 'game')} had to be stopped, and may or may not be endless.`,
  ];
}

function whoWins({ table, summary, wins, seats }: RunResult): Block[] {
  const isFixed = table.seats === 'fixed';
  const who = isFixed ? 'seat and entrant' : 'entrant';
  const subtitle = formatCaption(table, summary.games);
  const entrant: Column<WinsRow> = [who, (row) => `${row.entrant} ${labelOf(row)}`];
  const won: Column<Columns<'win_rate'> & { wins: number }>[] = [
    ['wins', (row) => row.wins],
    ['win rate', (row) => figureIn(row, 'win_rate', '%')],
  ];
  const entrants = (name: 'win_rate' | 'score') =>
    wins.map((row) => ({
      label: `${row.entrant}. ${labelOf(row)}`,
      keys: { entrant: row.entrant, label: labelOf(row) },
      estimate: estimateIn(row, name),
    }));
  const bySeat = seats.map((row) => ({
    label: `seat ${row.seat}`,
    keys: { seat: row.seat },
    estimate: estimateIn(row, 'win_rate'),
  }));
  const rate = winRate(countWins(wins) / summary.games / table.players);
  const score = { ...winRate(1 / table.players), column: 'score', label: 'score' };
  const showsScores = entrantsDiffer(table) && !hasOneWinnerEach({ summary, wins }) && wins[0].score !== null;
  return [
    heading('Who wins'),
    detail(
      isFixed
        ? 'Each entrant kept the seat of its number, so skill and seat are mixed here.'
        : 'Each deal was played in every rotation of the entrants, so the seats cancel out.',
    ),
    charts((draw) =>
      draw.intervalChart(
        { name: 'wins-by-entrant', title: `Win rate by ${who}`, subtitle },
        rate,
        entrants('win_rate'),
      ),
    ),
    grid(wins, [entrant, ...won]),
    countWins(wins) > summary.wins && 'Several can win one game, so the win rates add up to more than all.',
    showsScores && [
      heading('Who does best'),
      charts((draw) =>
        draw.intervalChart({ name: 'scores', title: 'Score by entrant', subtitle }, score, entrants('score')),
      ),
      grid(wins, [entrant, ['score', (row) => figureIn(row, 'score', '%')]]),
    ],
    showsScores && SCORE_NOTE,
    !isFixed && [
      heading('Does the seat matter?'),
      detail('Every entrant sat in every seat equally often. Seat 1 begins.'),
      charts((draw) => draw.intervalChart({ name: 'wins-by-seat', title: 'Win rate by seat', subtitle }, rate, bySeat)),
      grid(seats, [['seat', (row) => String(row.seat)], ...won]),
    ],
  ];
}

function howGamesEnd({ table, summary, endings }: RunResult): Block[] {
  const seen = endings.filter(({ games }) => games > 0);
  return [
    heading('How games end'),
    grid(seen, [
      ['ending', (row) => `${row.outcome}: ${row.reason}`],
      ['games', (row) => row.games],
      ['rate', (row) => figureIn(row, 'rate', '%')],
    ]),
    explainReasons(summariseGame(table).meanings, seen),
    `Proved endless: ${inline(figureIn(summary, 'endless_rate', '%'))}`,
  ];
}

/** Bars of a round width that cover 99% of finished games, and one more for the rest. */
function histogram({ lengths, summary }: RunResult): Grid {
  const rough = Math.max(1, (summary.turns_p99 ?? 1) / MAX_BARS);
  const magnitude = 10 ** Math.floor(Math.log10(rough));
  const width = ([1, 2, 5].find((step) => step * magnitude >= rough) ?? 10) * magnitude;
  const last = Math.ceil((summary.turns_p99 ?? 1) / width);
  const bars = new Array<number>(last + 1).fill(0);
  for (const { turns, games } of lengths) bars[Math.min(last, Math.floor((turns - 1) / width))] += games;
  const label = (i: number): string => {
    if (i === last) return `over ${grouped(i * width)}`;
    return width === 1 ? grouped(i + 1) : `${grouped(i * width + 1)} to ${grouped((i + 1) * width)}`;
  };
  return grid([...bars.keys()].slice(bars.findIndex(Boolean), bars.findLastIndex(Boolean) + 1), [
    ['turns', (i) => [label(i), '']],
    ['games', (i) => bars[i]],
    ['', (i) => ({ bar: bars[i] / Math.max(...bars) })],
  ]);
}

function howLongGamesLast(result: RunResult): Block[] {
  const { table, summary } = result;
  if (summary.turns_max === null) return [];
  const turnMs = summary.assumed_turn_ms;
  const { counter } = summariseGame(table);
  const rows = (names: Record<string, string>) =>
    Object.entries(names).map(
      ([column, name]) => [name, figureIn(summary as object as Columns<string>, column)] as const,
    );
  const curves = [{ ...result, keys: {}, label: '', max_turns: table.max_turns, fixed_seats: table.seats === 'fixed' }];
  const caption = formatCaption(table, summary.games);
  return [
    heading('How long games last'),
    detail(
      'The curves count all games, and the tables only those that finished.',
      summary.endless > 0 && 'The curves level off above zero, at the share of games proved never to end.',
    ),
    charts((draw) => [...draw.minutesCharts(caption, curves), draw.survivalChart(caption, curves)]),
    pairs(
      [
        ...rows(LENGTHS),
        ...rows(turnMs === null ? {} : MINUTES),
        ...rows(counter === undefined ? {} : { [`${counter}_mean`]: `mean ${counter}` }),
      ],
      [`length of the ${plural(summary.wins + summary.draws, 'finished game')}`, ''],
    ),
    turnMs !== null && describeTurnLength([turnMs]),
    detail(pairs([...rows(FURTHER), ['turns of the longest', summary.turns_max]], ['further measures', ''])),
    histogram(result),
  ];
}

export function runDocument(result: RunResult): Document {
  const { table, summary, measures } = result;
  const seats = table.seats === 'rotate' ? 'taking each seat in turn' : 'in the seat of its number';
  return {
    title: formatTitle(table),
    answer: answer(result),
    body: [
      [describeTable(table), `${plural(summary.games, 'game')}, with each entrant ${seats}`],
      ...whoWins(result),
      ...howGamesEnd(result),
      ...howLongGamesLast(result),
      measures.length > 0 && [
        heading(`Measures of ${table.observer?.name}`),
        detail('Each mean is over the games in which the observer gave that measure a value.'),
        grid(measures, [
          ['measure', (row) => row.measure],
          ['games', (row) => row.games],
          ['mean', (row) => figureIn(row, 'mean')],
        ]),
      ],
      settings(table),
    ],
    warnings: [
      ...tableWarnings(table),
      ...cappedWarnings(summary.capped, table.max_turns, summary.turns_max),
      ...intervalWarnings([summary, ...measures]),
    ],
  };
}
