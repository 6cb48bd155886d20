/** A strategy's score on a suite. */

import { plural } from '../../base/text.js';
import { estimateIn } from '../../results/results.js';
import type { BenchmarkResult } from '../../study/benchmark/benchmark.js';
import { SUITES } from '../../study/benchmark/suites.js';
import type { Document } from '../document.js';
import { charts, detail, grid, heading } from '../document.js';
import { figureIn, inline, markedLabel } from '../figures.js';
import { cheatWarnings, SCORE_NOTE } from '../wording.js';

export function benchmarkDocument(result: BenchmarkResult): Document {
  const { suite, tables, standings } = result;
  const name = markedLabel(result.label, result.cheats);
  const ranked = [{ ...result, isOwn: true }, ...standings.map((row) => ({ ...row, isOwn: false }))]
    .map((row) => ({ ...row, name: `${markedLabel(row.label, row.cheats)}${row.isOwn ? '' : ' (built in)'}` }))
    .sort((a, b) => Number(b.points) - Number(a.points));
  const { reflexes, maxTurns } = SUITES[suite];
  const capped = tables.reduce((sum, row) => sum + row.capped, 0);
  return {
    title: `${name} on ${suite}`,
    answer: `${name} scores ${inline(figureIn(result, 'points'))} on the suite ${suite}.`,
    body: [
      heading('Standings'),
      charts((draw) =>
        draw.intervalChart(
          { name: 'standings', title: 'Standings', subtitle: `The suite ${suite}, with 95% intervals.` },
          { column: 'points', label: 'points', unit: '', reference: { value: 100, label: 'as good as the field' } },
          ranked.map((row) => ({ label: row.name, keys: { label: row.name }, estimate: estimateIn(row, 'points') })),
        ),
      ),
      grid(ranked, [
        ['strategy', (row) => row.name],
        ['points', (row) => figureIn(row, 'points')],
      ]),
      heading('Table by table'),
      grid(tables, [
        ['game', (row) => row.game],
        ['players', (row) => row.players],
        ['against', (row) => row.field],
        ['points', (row) => figureIn(row, 'points')],
        ['win rate', (row) => figureIn(row, 'win_rate', '%'), 'detail'],
      ]),
      [
        `Points are the score as a percentage of an even share, so 100 is as good as the field. The total is the mean of these tables, of ${plural(tables[0].games, 'game')} each.`,
        detail(SCORE_NOTE),
        reflexes !== undefined && `It raced with the reflexes of ${reflexes}, so only its blind calls count.`,
        capped > 0 &&
          `The suite stops a game after ${plural(maxTurns, 'turn')}, and shares it among those still in. It did so in ${plural(capped, 'game')}.`,
      ],
    ],
    warnings: cheatWarnings([result]),
  };
}
