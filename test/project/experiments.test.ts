/** @module-tag slow */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { experimentSchema } from '../../scripts/schema.ts';
import { experiment, planExperiment, report, verifyFile } from '../../src/index.ts';
import { ROOT, readCsv, scratch } from '../support/cli.ts';

const FILES = readdirSync(join(ROOT, 'experiments'));
const fitsSchema = new Ajv({ strict: false }).compile(experimentSchema());

test('the schema refuses what an editor should underline', () => {
  expect(FILES).toContain('forever.yaml');
  const wrong = [{ gmae: 'snap' }, { axes: { game: ['snpa'] } }, { table: { rules: { tieMs: -1 } } }];
  expect(wrong.map((file) => fitsSchema(file))).toEqual([false, false, false]);
});

describe.each(FILES)('%s', (file) => {
  const path = join(ROOT, 'experiments', file);
  const stored = () => readCsv(join(ROOT, 'results/studies', file.replace('.yaml', ''), 'results.csv'));

  test('fits the schema, and its committed results are of its present cells', async () => {
    expect(fitsSchema(parse(readFileSync(path, 'utf8'))), JSON.stringify(fitsSchema.errors)).toBe(true);
    const { axes, cells } = await planExperiment(path);
    expect(stored().map((row) => [...axes.map(({ name }) => row[name]), row.games])).toEqual(
      cells.map(({ values, games }) => [...values, games]),
    );
  });

  test('runs at a small scale, agrees with those results, and can be reported', async () => {
    const out = join(scratch(), 'out');
    const { cells } = await experiment(path, { scale: 0.005, out });
    // Two and a half times the reach of a 95% interval is five standard errors.
    const expectNear = (ours, name, value) => {
      const reach = Math.max(ours[name] - ours[`${name}_low`], ours[`${name}_high`] - ours[name]);
      expect(Math.abs(ours[name] - value), name).toBeLessThanOrEqual(2.5 * reach);
    };
    for (const [i, row] of stored().entries()) {
      expectNear(cells[i].summary, 'endless_rate', row.endless_rate);
      expectNear(cells[i].summary, 'turns_mean', row.turns_mean);
      expectNear(cells[i].wins[0], 'win_rate', row.entrant_1_win_rate);
    }
    expect((await report(out)).plots.length).toBeGreaterThan(1);
  });
});

test('the certificates behind the headline are true', async () => {
  expect(await verifyFile(join(ROOT, 'results/studies/forever-10m'))).toMatchObject({ accepted: 5, rejected: 0 });
});
