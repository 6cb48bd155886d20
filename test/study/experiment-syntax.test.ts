import { join } from 'node:path';
import { expect, test } from 'vitest';
import { planExperiment } from '../../src/index.js';
import { scratch } from '../support/cli.js';

const plan = (text) => planExperiment(join(scratch({ 'a.yaml': text }), 'a.yaml'));

test.each([
  ['rules: {<<: [{tieMs: 5}, {tieMs: 50}]}', 5],
  ['rules: {tieMs: 7, <<: [{tieMs: 5}, {tieMs: 50}]}', 7],
  ['rules: {<<: [{<<: {tieMs: 3}}, {tieMs: 50}]}', 3],
])('merges as YAML says: %s', async (text, tieMs) => {
  expect((await plan(text)).setups[0].rules.tieMs).toBe(tieMs);
});

test.each([
  ['axes:\n  params.miss: { from: 0, to: 0.25 }', /line 2, .*add a "step", such as step: 0.05/],
  ['axes:\n  params.miss: { from: 0, to: 0.25, step: 5 }', /line 2, .*smaller "step"/],
  ['// note\n{\n  "games": 10\n}', /line 1: a \/\/ comment/],
  ['{\n  "seed": 2 // note\n}', /line 2: a \/\/ comment/],
  ['{ /* note */ "games": 10 }', /line 1: a \/\* comment/],
  ['```yaml\ngames: 10\n```', /line 1: .*code fence/],
  ['Here it is:\n\n```json\n{ "games": 10 }\n```', /line 3: .*code fence/],
  ['seed: !env SEED', /line 1: .*YAML tag/],
  ['rules:\n  <<: {tieMs: 5}\n  <<: {tieMs: 50}', /line 3, .*also on line 2/],
])('refuses %j', async (text, message) => {
  await expect(plan(text)).rejects.toThrow(message);
});

test('slashes and fences inside text are text', async () => {
  expect((await plan('{ "title": "a // b /* c" } # d // e')).title).toBe('a // b /* c');
  expect((await plan('description: |\n  ```\n  // a\n  ```')).description).toBe('```\n// a\n```');
});
