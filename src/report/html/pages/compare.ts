/** The page of a comparison. */
import { join } from 'node:path';
import { listOf, plural, quote } from '../../../base/text.js';
import { MANIFEST, type Manifest } from '../../../run/folder.js';
import { checkTable } from '../../../store/stored-table.js';
import { scaled } from '../../../stats/intervals.js';
import { distinct } from '../charts/chart.js';
import { intervalChart } from '../charts/intervals.js';
import { figureOf, type Page } from '../page.js';
import { type Row, readSheet } from '../read/sheet.js';
import {
  cappedWarnings,
  captionOf,
  cheatWarnings,
  countFigure,
  dealWarnings,
  nameOf,
  rulesOf,
  settingsSection,
  titleOf,
} from './common.js';

function verdictOf(row: Row, a: string, b: string): string {
  const verdict = row.text('verdict').toLowerCase();
  if (verdict === 'a-better') return `${a} is better than ${b}`;
  if (verdict === 'b-better') return `${b} is better than ${a}`;
  if (verdict === 'equivalent') return `${a} and ${b} are equivalent`;
  if (verdict === 'undecided') return `${a} or ${b}? Undecided`;
  throw row.fault('verdict', 'is not a verdict');
}

function testOf(row: Row, { sprt, alpha, beta }: Manifest): string {
  if (typeof sprt === 'number') {
    return (
      `A sequential test, with alpha ${alpha} and beta ${beta}, in which a difference of under ` +
      `${plural(Number((100 * sprt).toPrecision(10)), 'point')} counts as equivalent. The intervals allow for stopping early.`
    );
  }
  const p = row.number('p_value');
  const found = p === null ? '' : p < 1e-6 ? ': p < 0.000001' : `: p = ${p.toPrecision(2)}`;
  return `A two-sided test at alpha ${alpha}${found}.`;
}

export function comparePage(folder: string, manifest: Manifest): Page {
  const [a, b] = [manifest.a, manifest.b].map((table) => checkTable(table, quote(join(folder, MANIFEST))));
  const [row] = readSheet(join(folder, 'compare.csv'), ['games', 'difference', 'verdict']).exactly(1);
  const [first, second] = [a, b].map(({ entrants }) => nameOf(entrants[0]));
  const games = row.count('games');
  const field = a.entrants.slice(1);
  const entrants = [a.entrants[0], b.entrants[0], ...field];
  const sides = [`A: ${first}`, `B: ${second}`].map((label, i) => ({
    label,
    wins: row.count(`wins_${'ab'[i]}`),
    estimate: row.rate(`win_rate_${'ab'[i]}`, `wins_${'ab'[i]}`),
  }));
  const difference = scaled(row.estimate('difference'), 100);
  const saved = row.estimate('games_saved');
  const subtitle = `${captionOf({ ...a, entrants }, games)} Each played that many, against ${listOf(distinct(field.map(nameOf)))}.`;
  const differenceChart = intervalChart(
    { name: 'difference', title: `${first} minus ${second}`, subtitle },
    { label: 'difference in win rate, in points', unit: '', reference: { value: 0, label: 'equal' } },
    [{ label: 'A minus B', estimate: difference }],
  );
  const winChart = intervalChart(
    { name: 'win-rates', title: 'Win rates', subtitle },
    { label: 'share of all games won', unit: '%' },
    sides,
  );
  return {
    title: verdictOf(row, first, second),
    subtitle:
      `${titleOf(a)}, ${rulesOf(a)}, seed ${a.seed}. Each played ${plural(games, 'game')} on the same deals, ` +
      `${a.seats === 'rotate' ? 'in every seat' : 'in seat 1'}, against ${listOf(distinct(field.map(nameOf)))}.`,
    warnings: [...cheatWarnings(entrants), ...cappedWarnings(row.count('capped')), ...dealWarnings(a)],
    headlines: [
      { label: 'A minus B, in points', figure: figureOf(difference) },
      ...sides.map(({ label, estimate }) => ({ label, figure: figureOf(estimate, '%') })),
      ...(saved.value === null ? [] : [{ label: 'Games saved by pairing, each', figure: figureOf(saved) }]),
    ],
    sections: [
      { title: 'The difference', text: testOf(row, manifest), charts: [differenceChart] },
      {
        title: 'Who wins',
        text: 'The two share their luck, so judge by the difference above, and not by whether these intervals overlap.',
        charts: [winChart],
        table: {
          head: ['player', 'wins', 'win rate'],
          rows: sides.map(({ label, wins, estimate }) => [label, countFigure(wins), figureOf(estimate, '%')]),
        },
      },
      settingsSection(a.rules, entrants),
    ],
  };
}
