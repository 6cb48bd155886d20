/** The page of a run. */

import { plural } from '../../../base/text.js';
import { unitSize } from '../../../play/table.js';
import { summariseGame } from '../../../plugins/load-game.js';
import type { Manifest } from '../../../store/manifest.js';
import { estimateCells } from '../../text/terminal.js';
import { capitalise, cappedWarnings, dealWarnings, intervalWarnings } from '../../wording.js';
import { intervalChart } from '../charts/intervals.js';
import { survivalChart } from '../charts/survival.js';
import type { Page, Section } from '../page.js';
import { readRun, readWarning, type StoredRate, type StoredRun } from '../read/run.js';
import {
  cheatWarnings,
  countFigure,
  formatCaption,
  formatRules,
  formatTitle,
  nameOf,
  settingsSection,
  winRate,
} from './common.js';

function lengthSection(run: StoredRun): Section {
  const { table, games, summary, lengths } = run;
  const title = 'How long games last';
  if (lengths.length === 0) return { title, text: 'No game finished, so there are no lengths.' };
  const { counter } = summariseGame(table);
  const columns = {
    'mean turns': 'turns_mean',
    'standard deviation': 'turns_sd',
    median: 'turns_median',
    '90th percentile': 'turns_p90',
    '99th percentile': 'turns_p99',
    'mean minutes at the table': 'minutes_mean',
    ...(counter !== undefined && { [`mean ${counter}`]: `${counter}_mean` }),
  };
  const rows = Object.entries(columns)
    .filter(([, column]) => summary.estimate(column).value !== null)
    .map(([name, column]) => [name, estimateCells(summary.estimate(column))]);
  const endless = summary.rate('endless_rate', 'endless');
  const heading = {
    name: 'still-going',
    title: 'Games still going after each turn',
    subtitle: formatCaption(table, games),
  };
  const floor = endless.value ? ' The curve levels off towards the dashed line: the games proved never to end.' : '';
  const finished = summary.count('wins') + summary.count('draws');
  return {
    title,
    text: `The plot counts all games; the table counts the ${plural(finished, 'game')} that finished.${floor}`,
    charts: [
      survivalChart(heading, [
        { label: '', games, deals: games / unitSize(table), maxTurns: table.max_turns, lengths, endless },
      ]),
    ],
    table: { head: ['length', 'estimate'], rows: [...rows, ['longest', countFigure(summary.count('turns_max'))]] },
  };
}

function winSection(run: StoredRun, by: 'entrant' | 'seat', text: string): Section {
  const { table, games, summary } = run;
  const shares: readonly StoredRate[] = by === 'seat' ? run.seats : run.wins;
  const items = shares.map(({ count, rate }, i) => ({
    label: by === 'seat' ? `seat ${i + 1}` : `${i + 1}. ${nameOf(table.entrants[i])}`,
    estimate: rate,
    count,
  }));
  const heading = { name: `wins-by-${by}`, title: `Win rate by ${by}`, subtitle: formatCaption(table, games) };
  return {
    title: by === 'seat' ? 'Does the seat matter?' : 'Who wins',
    text,
    charts: [intervalChart(heading, winRate(table.players, summary.count('wins') / games), items)],
    table: {
      head: [by, 'wins', 'win rate'],
      rows: items.map(({ label, count, estimate }) => [label, countFigure(count), estimateCells(estimate, '%')]),
    },
  };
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
      ...cappedWarnings(summary.count('capped'), table.max_turns),
      ...intervalWarnings([readWarning(summary), ...run.measures]).map(capitalise),
      ...dealWarnings(table),
    ],
    headlines: [
      { label: 'Proved endless', figure: estimateCells(summary.rate('endless_rate', 'endless'), '%') },
      ...Object.entries({ 'Mean turns': 'turns_mean', 'Median turns': 'turns_median', 'Mean minutes': 'minutes_mean' })
        .filter(([, column]) => summary.estimate(column).value !== null)
        .map(([label, column]) => ({ label, figure: estimateCells(summary.estimate(column)) })),
    ],
    sections: [
      lengthSection(run),
      ...winSections(run),
      endingSection(run),
      ...measureSections(run),
      settingsSection(table.rules, summariseGame(table).strategies === null ? [] : table.entrants),
    ],
  };
}
