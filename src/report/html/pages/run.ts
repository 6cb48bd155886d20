/** The page of a run. */

import { plural } from '../../../base/text.js';
import { unitSize } from '../../../play/table.js';
import { summariseGame } from '../../../plugins/load-game.js';
import { toMinutes } from '../../../results/results.js';
import type { Estimate } from '../../../stats/intervals.js';
import type { Manifest } from '../../../store/manifest.js';
import { estimateCells } from '../../text/terminal.js';
import {
  capitalise,
  cappedWarnings,
  dealWarnings,
  describeLeaders,
  describeTurnLength,
  intervalWarnings,
  SCORE_NOTE,
} from '../../wording.js';
import { intervalChart } from '../charts/intervals.js';
import { minutesChart } from '../charts/minutes.js';
import { survivalChart } from '../charts/survival.js';
import type { Page, Section } from '../page.js';
import { readLength, readRun, readWarning, type StoredRate, type StoredRun } from '../read/run.js';
import {
  cheatWarnings,
  countFigure,
  formatCaption,
  formatRules,
  formatTitle,
  getTurnMs,
  minutesHeading,
  nameOf,
  settingsSection,
  winRate,
} from './common.js';

/** The estimates that have a value. */
function listFigures(estimates: Record<string, Estimate>): Page['headlines'] {
  return Object.entries(estimates)
    .filter(([, { value }]) => value !== null)
    .map(([label, estimate]) => ({ label, figure: estimateCells(estimate) }));
}

function lengthSection(run: StoredRun): Section {
  const { table, games, summary, lengths } = run;
  const title = 'How long games last';
  if (lengths.length === 0) return { title, text: 'No game finished, so there are no lengths.' };
  const { counter } = summariseGame(table);
  const turnMs = getTurnMs(table);
  const rows = listFigures({
    'mean turns': readLength(summary, 'turns_mean'),
    'standard deviation': readLength(summary, 'turns_sd'),
    'median turns': summary.estimate('turns_median'),
    '90th percentile': summary.estimate('turns_p90'),
    '99th percentile': summary.estimate('turns_p99'),
    'mean minutes at the table': readLength(summary, 'minutes_mean'),
    'median minutes': toMinutes(summary.estimate('turns_median'), turnMs),
    '90th percentile of minutes': toMinutes(summary.estimate('turns_p90'), turnMs),
    ...(counter !== undefined && { [`mean ${counter}`]: readLength(summary, `${counter}_mean`) }),
  }).map(({ label, figure }) => [label, figure]);
  const endless = summary.rate('endless_rate', 'endless');
  const heading = {
    name: 'still-going',
    title: 'Games still going after each turn',
    subtitle: formatCaption(table, games),
  };
  const floor = endless.value ? ' The curves level off above zero, at the share of games proved never to end.' : '';
  const finished = summary.count('wins') + summary.count('draws');
  const curve = {
    keys: {},
    label: '',
    games,
    deals: games / unitSize(table),
    maxTurns: table.max_turns,
    lengths,
    endless,
  };
  const assumed = turnMs === undefined ? '' : ` ${describeTurnLength([turnMs])}`;
  return {
    title,
    text: `The curves count all games; the table counts the ${plural(finished, 'game')} that finished.${floor}${assumed}`,
    charts: [
      ...(turnMs === undefined
        ? []
        : [minutesChart(minutesHeading(heading.subtitle, [turnMs]), [{ ...curve, turnMs }])]),
      survivalChart(heading, [curve]),
    ],
    table: { head: ['length', 'estimate'], rows: [...rows, ['longest', countFigure(summary.count('turns_max'))]] },
  };
}

function winSection(run: StoredRun, by: 'entrant' | 'seat', text: string): Section {
  const { table, games, summary } = run;
  const shares: readonly StoredRate[] = by === 'seat' ? run.seats : run.wins;
  const items = shares.map(({ count, rate }, i) => ({
    label: by === 'seat' ? `seat ${i + 1}` : `${i + 1}. ${nameOf(table.entrants[i])}`,
    keys: { [by]: i + 1, ...(by === 'entrant' && { label: nameOf(table.entrants[i]) }) },
    estimate: rate,
    count,
  }));
  const who = table.seats === 'fixed' ? 'seat and entrant' : by;
  const heading = { name: `wins-by-${by}`, title: `Win rate by ${who}`, subtitle: formatCaption(table, games) };
  return {
    title: by === 'seat' ? 'Does the seat matter?' : 'Who wins',
    text,
    charts: [intervalChart(heading, winRate(table.players, summary.count('wins') / games), items)],
    table: {
      head: [who, 'wins', 'win rate'],
      rows: items.map(({ label, count, estimate }) => [label, countFigure(count), estimateCells(estimate, '%')]),
    },
  };
}

/** Who did best, if the entrants differ. Where every game was won, the win rates say the rest. */
function scoreSections({ table, games, summary, scores }: StoredRun): Section[] {
  const unwon = games - summary.count('wins');
  const entrants = scores.map((score, i) => ({ name: nameOf(table.entrants[i]), score }));
  const text = describeLeaders(table, entrants, unwon, summary.count('capped')).join(' ');
  const title = 'Who does best';
  if (text === '') return [];
  if (unwon === 0 || scores[0].value === null) return [{ title, text }];
  const items = entrants.map(({ name, score }, i) => ({
    label: `${i + 1}. ${name}`,
    keys: { entrant: i + 1, label: name },
    estimate: score,
  }));
  const heading = { name: 'scores', title: 'Score by entrant', subtitle: formatCaption(table, games) };
  const rows = items.map(({ label, estimate }) => [label, estimateCells(estimate, '%')]);
  return [
    {
      title,
      text: `${text} ${SCORE_NOTE}`,
      charts: [intervalChart(heading, { ...winRate(table.players), column: 'score', label: 'score' }, items)],
      table: { head: ['entrant', 'score'], rows },
    },
  ];
}

function winSections(run: StoredRun): Section[] {
  if (run.table.seats === 'fixed') {
    return [winSection(run, 'entrant', 'Each entrant kept the seat of its number, so skill and seat are mixed here.')];
  }
  return [
    winSection(run, 'entrant', 'Each deal was played in every rotation of the entrants, so the seats cancel out.'),
    winSection(run, 'seat', 'Every entrant sat in every seat equally often. Seat 1 begins.'),
  ];
}

function endingSection({ endings }: StoredRun): Section {
  const rows = endings.map(({ outcome, reason, count, rate }) => [
    `${outcome}: ${reason}`,
    countFigure(count),
    estimateCells(rate, '%'),
  ]);
  return { title: 'How games end', table: { head: ['ending', 'games', 'share'], rows } };
}

function measureSections({ table, measures }: StoredRun): Section[] {
  if (table.observer === null) return [];
  const rows = measures.map(({ measure, games, mean }) => [measure, countFigure(games), estimateCells(mean)]);
  return [
    {
      title: `Measures of ${table.observer.name}`,
      text: 'Each mean is over the games in which the observer gave that measure a value.',
      table: { head: ['measure', 'games', 'mean'], rows },
    },
  ];
}

export async function runPage(folder: string, manifest: Manifest): Promise<Page> {
  const run = await readRun(folder, manifest);
  const { table, games, summary } = run;
  const seats = table.seats === 'rotate' ? 'seats rotated' : 'seats fixed';
  return {
    title: formatTitle(table),
    subtitle: `${plural(games, 'game')}, ${formatRules(table)}, ${seats}, seed ${table.seed}`,
    warnings: [
      ...cheatWarnings(table.entrants),
      ...cappedWarnings(summary.count('capped'), table.max_turns, summary.number('turns_max')),
      ...intervalWarnings([readWarning(summary), ...run.measures]).map(capitalise),
      ...dealWarnings(table),
    ],
    headlines: [
      { label: 'Proved endless', figure: estimateCells(summary.rate('endless_rate', 'endless'), '%') },
      ...listFigures({
        'Mean turns': readLength(summary, 'turns_mean'),
        'Median turns': summary.estimate('turns_median'),
        'Median minutes': toMinutes(summary.estimate('turns_median'), getTurnMs(table)),
      }),
    ],
    sections: [
      lengthSection(run),
      ...scoreSections(run),
      ...winSections(run),
      endingSection(run),
      ...measureSections(run),
      settingsSection(table.rules, summariseGame(table).strategies === null ? [] : table.entrants),
    ],
  };
}
