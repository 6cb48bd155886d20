/** @module-tag slow */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { checkBaseline, planExperiment, recordBaseline } from '../../src/index.ts';
import { scratch } from '../support/cli.ts';
import { byteDamage, isClear, valueDamage } from '../support/damage.ts';

const EXPERIMENT = `title: All keys
table:
  entrants: [quick=ex-gaussian:mu=350, fixed]
  rules: { ranks: 3 }
  games: 20
axes:
  players: { from: 2, to: 3 }
  field.ms: [300, 500]
  house: { cases: { plain: {}, shuffled: { rules.pickup: shuffled } } }
exclude: { players: 3, house: plain }
`;

const folder = scratch();
const path = join(folder, 'file');
const eitherDamage = (text, read) =>
  fc.oneof(
    byteDamage.map((damage) => damage(Buffer.from(text))),
    valueDamage.map((damage) => JSON.stringify(damage(read(text)))),
  );

async function fuzz(text, read, use, numRuns) {
  const seen = new Set();
  const property = fc.asyncProperty(eitherDamage(text, read), async (damaged) => {
    writeFileSync(path, damaged);
    const outcome = await use(path).then(
      () => 'read',
      (error) => (isClear(error) ? 'refused' : error),
    );
    expect(['read', 'refused']).toContain(outcome);
    seen.add(outcome);
  });
  await fc.assert(property, { seed: 5, numRuns });
  expect(seen.size).toBe(2);
}

test('a damaged experiment file gives cells or a clear error', () => fuzz(EXPERIMENT, parse, planExperiment, 1500));

test.each([false, true])(
  'a damaged baseline gives a verdict or a clear error (statistical: %s)',
  async (statistical) => {
    const out = join(folder, 'base.json');
    await recordBaseline({ games: 20, rules: { ranks: 3 } }, { out });
    const check = (file) => checkBaseline(file, { statistical, workers: 1 });
    await fuzz(readFileSync(out, 'utf8'), JSON.parse, check, 120);
  },
);
