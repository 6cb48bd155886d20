/** The page of a diff. */
import { join } from 'node:path';
import { z } from 'zod';
import { checkShape } from '../../../base/stored.js';
import { plural, quote } from '../../../base/text.js';
import { columns, estimateIn } from '../../../results/results.js';
import { scaled } from '../../../stats/intervals.js';
import { MANIFEST, type Manifest } from '../../../store/manifest.js';
import { readSheet } from '../../../store/result-sheet.js';
import { checkTable } from '../../../store/stored-table.js';
import type { ChangeRow } from '../../../study/diff/changes.js';
import { ruleChanges } from '../../../study/diff/diff.js';
import { explainIdleRules } from '../../../study/diff/idle.js';
import { isResultColumn, isScoreName } from '../../../study/experiment/columns.js';
import { describeChange, describeChanges, diffWarnings, formatChange } from '../../text/diff.js';
import { capitalise, dealWarnings, SCORE_NOTE } from '../../wording.js';
import type { Chart } from '../charts/chart.js';
import { intervalChart } from '../charts/intervals.js';
import type { Figure, Page } from '../page.js';
import { readWarning } from '../read/run.js';
import { cheatWarnings, formatCaption, formatRules, formatTitle, settingsSection } from './common.js';

const diffSchema = z.object({ games: z.int().min(1), shared_deals: z.boolean() });
const HEADLINES = {
  turns_mean: 'Change in mean length, in turns',
  endless_rate: 'Change in games proved endless',
  seat_1_win_rate: 'Change in wins from seat 1',
};
const NO_DIFF_SCORES =
  'An earlier snaplab kept no scores, and win rates rise or fall with the share of games that nobody wins. Repeat the command below to see who gains.';

async function readChanges(folder: string): Promise<ChangeRow[]> {
  const { rows } = await readSheet(join(folder, 'diff.csv'), ['measure', 'before', 'after', 'change']);
  return rows.map((row) => {
    const [measure, { interval_warning }] = [row.text('measure'), readWarning(row)];
    const change = { value: row.number('change'), low: row.number('change_low'), high: row.number('change_high') };
    // snaplab 0.2.0 gave both bounds of a length in doubt, and did not say which of them is unsound.
    const isUnsound =
      interval_warning !== null && isResultColumn(measure) && change.low !== null && change.high !== null;
    return {
      ...{ measure, before: row.number('before'), after: row.number('after') },
      ...columns('change', isUnsound ? { ...change, low: null, high: null } : change),
      interval_warning,
    };
  });
}

function changeFigure(row: ChangeRow): Figure {
  const [, , , change, interval, star] = formatChange(row);
  return [change + star, interval];
}

function createCharts(changes: readonly ChangeRow[], subtitle: string): Chart[] {
  const kinds = [
    {
      name: 'rates',
      title: 'Who wins',
      label: 'change, in points',
      pattern: /^((endless|\w+_\d+_win)_rate|entrant_\d+_score)$/,
      factor: 100,
    },
    {
      name: 'lengths',
      title: 'Lengths',
      label: 'change, in turns',
      pattern: /^turns_(mean|sd|median|p\d+)$/,
      factor: 1,
    },
  ];
  return kinds.flatMap(({ name, title, label, pattern, factor }) => {
    const items = changes
      .filter(({ measure, change }) => pattern.test(measure) && change !== null)
      .map((row) => ({
        label: row.measure,
        keys: { measure: row.measure },
        estimate: scaled(estimateIn(row, 'change'), factor),
      }));
    const quantity = { column: 'change', label, unit: '', reference: { value: 0, label: 'no change' } } as const;
    const heading = { name: `change-in-${name}`, title: `${title}: after minus before`, subtitle };
    return items.length === 0 ? [] : intervalChart(heading, quantity, items);
  });
}

export async function diffPage(folder: string, manifest: Manifest): Promise<Page> {
  const where = quote(join(folder, MANIFEST));
  const [before, after] = [manifest.before, manifest.after].map((table) => checkTable(table, where));
  const { games, shared_deals: isPaired } = checkShape(diffSchema, manifest, where);
  const changes = await readChanges(folder);
  const change = describeChange(before, after);
  const deals = isPaired ? 'on the same deals' : 'unpaired, because the pack or its dealing changes';
  const keys = ruleChanges(before, after).map(([key]) => key);
  const findings = [
    ...describeChanges({ before, after, games, changes }).clear,
    ...explainIdleRules([before, after], keys, false),
  ];
  const note = changes.some(({ measure }) => isScoreName(measure)) ? SCORE_NOTE : NO_DIFF_SCORES;
  return {
    title: `What changes: ${change}`,
    subtitle: `${formatTitle(before)}, ${formatRules(before)}, seed ${before.seed}. ${plural(games, 'game')} each, ${deals}.`,
    warnings: [
      ...cheatWarnings([...before.entrants, ...after.entrants]),
      ...diffWarnings(changes, before.max_turns).map(capitalise),
      ...dealWarnings(before),
    ],
    headlines: Object.entries(HEADLINES).flatMap(([name, label]) =>
      changes.filter(({ measure }) => measure === name).map((row) => ({ label, figure: changeFigure(row) })),
    ),
    sections: [
      {
        title: 'The changes',
        text: findings.join(' ') || undefined,
        charts: createCharts(changes, `${formatCaption(before, games)} Change: ${change}.`),
      },
      {
        title: 'Every measure',
        text: `A star marks an interval that leaves out zero. Each is a 95% interval on its own, so about one in twenty does that by chance. Lengths are over finished games. ${note}`,
        table: {
          head: ['measure', 'before', 'after', 'change'],
          rows: changes.map((row) => {
            const [measure, was, now] = formatChange(row);
            return [measure, [was, ''], [now, ''], changeFigure(row)];
          }),
        },
      },
      { ...settingsSection(before.rules, before.entrants), title: 'Settings before' },
      { ...settingsSection(after.rules, after.entrants), title: 'Settings after' },
    ],
  };
}
