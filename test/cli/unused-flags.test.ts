import { expect, test } from 'vitest';
import { tournament } from '../../src/calls.js';
import { scratch, snaplab } from '../support/cli.js';
import { refusal } from '../support/refusal.js';

test.each([
  [['run', '--games', 2, '--force'], '--force replaces a run in the --out folder'],
  [['run', '--games', 2, '--certificates', 5], 'certificates are written only to a folder'],
  [['run', '--games', 2, '--game', 'beggar-my-neighbour', '--seats', 'rotate'], 'its seats are fixed'],
  [['experiment', 'e.yaml', '--dry-run', '--out', 'x', '--workers', 1], 'does not use --out and --workers'],
])('a flag with no effect gets a warning: %j', (words, warning) => {
  const { status, stderr } = snaplab(words, { cwd: scratch({ 'e.yaml': 'table: { games: 2 }' }) });
  expect(stderr).toMatch(new RegExp(`^Warning: .*${warning}`));
  expect(status).toBe(0);
});

test('a flag that takes one value is refused when it is given two', async () => {
  expect(await refusal(['run', '--games', 4, '--games', 2])).toContain('--games takes one value, and is given twice');
});

test('a study whose shards could not be merged refuses to play one', async () => {
  const options = { entrants: ['fixed', 'adult'], shard: '1/2', out: scratch() };
  await expect(tournament(options)).rejects.toThrow('tournament() has no option "shard"');
});
