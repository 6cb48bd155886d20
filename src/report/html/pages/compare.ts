/** The page of a comparison. */

import { join } from 'node:path';
import { z } from 'zod';
import { checkShape } from '../../../base/stored.js';
import { listOf, plural, quote } from '../../../base/text.js';
import { columns, estimateIn } from '../../../results/results.js';
import { scaled } from '../../../stats/intervals.js';
import { MANIFEST, type Manifest } from '../../../store/manifest.js';
import { mayLeaveUnwonGames } from '../../../store/old-tally.js';
import { readSheet } from '../../../store/result-sheet.js';
import { checkTable } from '../../../store/stored-table.js';
import { VERDICTS } from '../../../study/compare/judge.js';
import { estimateCells } from '../../text/terminal.js';
import {
  cappedWarnings,
  dealWarnings,
  describeTest,
  describeUnwonGap,
  describeVerdict,
  OLD_SCORE_WARNING,
  SCORE_NOTE,
  WIN_RATE_VERDICT_WARNING,
} from '../../wording.js';
import { distinct } from '../charts/chart.js';
import { intervalChart } from '../charts/intervals.js';
import type { Page } from '../page.js';
import {
  cheatWarnings,
  countFigure,
  formatCaption,
  formatRules,
  formatTitle,
  nameOf,
  settingsSection,
} from './common.js';

const testSchema = z.object({ sprt: z.number().nullable(), alpha: z.number(), beta: z.number().nullable() });

export async function comparePage(folder: string, manifest: Manifest): Promise<Page> {
  const [a, b] = [manifest.a, manifest.b].map((table) => checkTable(table, quote(join(folder, MANIFEST))));
  const sheet = await readSheet(join(folder, 'compare.csv'), ['games', 'difference', 'verdict']);
  const [row] = sheet.exactly(1);
  const hasScore = sheet.has('score_difference');
  const hasUnwon = hasScore && row.count('unwon_a') + row.count('unwon_b') > 0;
  // The column turns_max came with the present score. The one before it differs only where players are out.
  const isSound = sheet.has('turns_max') || (hasScore && !(hasUnwon && mayLeaveUnwonGames(a)));
  const isByScore = isSound && hasUnwon;
  const judged = isByScore ? 'score' : 'win rate';
  const [first, second] = [a, b].map(({ entrants }) => nameOf(entrants[0]));
  const verdict = VERDICTS.find((word) => word === row.text('verdict').toLowerCase());
  if (verdict === undefined) throw row.fault('verdict', 'is not a verdict');
  const test = checkShape(testSchema, manifest, quote(join(folder, MANIFEST)));
  const games = row.count('games');
  const capped = row.count('capped');
  const finding = {
    ...{ ...test, verdict, games, capped, p_value: row.number('p_value') },
    ...columns('score_difference', row.estimate(isByScore ? 'score_difference' : 'difference')),
  };
  const field = a.entrants.slice(1);
  const entrants = [a.entrants[0], b.entrants[0], ...field];
  const sides = [`A: ${first}`, `B: ${second}`].map((label, i) => ({
    label,
    keys: { side: 'ab'[i], label: [first, second][i] },
    wins: row.count(`wins_${'ab'[i]}`),
    estimate: row.rate(`win_rate_${'ab'[i]}`, `wins_${'ab'[i]}`),
    more: isByScore ? [row.rate(`unwon_rate_${'ab'[i]}`, `unwon_${'ab'[i]}`), row.estimate(`score_${'ab'[i]}`)] : [],
  }));
  const difference = scaled(estimateIn(finding, 'score_difference'), 100);
  const saved = row.estimate('games_saved');
  const subtitle = `${formatCaption({ ...a, entrants }, games)} Each played that many, against ${listOf(distinct(field.map(nameOf)))}.`;
  const differenceChart = intervalChart(
    { name: 'difference', title: `${first} minus ${second}`, subtitle },
    {
      column: 'difference_in_points',
      label: `difference in ${judged}, in points`,
      unit: '',
      reference: { value: 0, label: 'equal' },
    },
    [{ keys: { a: first, b: second, measure: judged }, label: 'A minus B', estimate: difference }],
  );
  const winChart = intervalChart(
    { name: 'win-rates', title: 'Win rates', subtitle },
    { column: 'win_rate', label: 'share of all games won', unit: '%' },
    sides,
  );
  return {
    title: isSound ? describeVerdict(finding, first, second) : `Win rates of ${first} and ${second}`,
    subtitle:
      `${formatTitle(a)}, ${formatRules(a)}, seed ${a.seed}. Each played ${plural(games, 'game')} on the same deals, ` +
      `${a.seats === 'rotate' ? 'in every seat' : 'in seat 1'}, against ${listOf(distinct(field.map(nameOf)))}.`,
    warnings: [
      ...(isSound ? [] : [hasScore ? OLD_SCORE_WARNING : WIN_RATE_VERDICT_WARNING]),
      ...(isByScore && row.flag('unwon_differs')
        ? [describeUnwonGap(['A', 'B'], sides[0].more[0], sides[1].more[0])]
        : []),
      ...cheatWarnings(entrants),
      ...cappedWarnings(capped, a.max_turns, row.has('turns_max') ? row.number('turns_max') : undefined),
      ...dealWarnings(a),
    ],
    headlines: [
      { label: `A minus B in ${judged}, in points`, figure: estimateCells(difference) },
      ...sides.map(({ label, estimate, more: [, score] }) => ({
        label: score ? `Score of ${label}` : label,
        figure: estimateCells(score ?? estimate, '%'),
      })),
      ...(saved.value === null ? [] : [{ label: 'Games saved by pairing, each', figure: estimateCells(saved) }]),
    ],
    sections: [
      {
        title: 'The difference',
        text: [...(isByScore ? [SCORE_NOTE] : []), ...(isSound ? describeTest(finding) : [])].join(' '),
        charts: [differenceChart],
      },
      {
        title: 'Who wins',
        text: isSound
          ? 'The two share their luck, so judge by the difference above, and not by whether these intervals overlap.'
          : undefined,
        charts: [winChart],
        table: {
          head: ['player', 'wins', 'win rate', ...(isByScore ? ['nobody won', 'score'] : [])],
          rows: sides.map(({ label, wins, estimate, more }) => [
            label,
            countFigure(wins),
            ...[estimate, ...more].map((rate) => estimateCells(rate, '%')),
          ]),
        },
      },
      settingsSection(a.rules, entrants),
    ],
  };
}
