/**
 * Each numbered folder holds files as one version of the formats wrote them. They are never remade: a later snaplab
 * must open them as they are. A new version of a format gets a new folder.
 */
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { replay } from '../../src/index.js';
import { ROOT, readCsv, scratch, succeed } from '../support/cli.ts';

const VERSIONS = readdirSync(join(ROOT, 'test/stored')).filter((name) => /^\d+$/.test(name));

test('the first version is there', () => expect(VERSIONS).toContain('1'));

describe.each(VERSIONS)('format version %s', (version) => {
  const cwd = scratch();
  cpSync(join(ROOT, 'test/stored', version), cwd, { recursive: true });
  const json = (...words) => JSON.parse(succeed([...words, '--json'], { cwd }));

  test.each(['snap', 'exploding-snap'])('a run of %s replays as it was played, and has a report', async (run) => {
    for (const { index, turns, winner_seat, reason } of readCsv(join(cwd, run, 'games.csv')).slice(-4)) {
      expect(await replay(join(cwd, run), index, () => {})).toMatchObject({
        reason,
        turns: turns || null,
        winnerSeat: winner_seat || null,
      });
    }
    expect(json('report', run).kind).toBe('run');
  });

  test('shards merge into the rows of their run', () => {
    json('merge', 'snap-shard-1', 'snap-shard-2', '--out', 'merged');
    for (const file of ['summary.csv', 'lengths.csv', 'games.csv']) {
      expect(readCsv(join(cwd, 'merged', file))).toMatchObject(readCsv(join(cwd, 'snap', file)));
    }
  });

  test('certificates are accepted', () => {
    expect(json('verify', 'snap')).toMatchObject({ accepted: 3, rejected: 0 });
  });

  test('an experiment gives its results again, its folder has a report, and its baseline passes', {
    tags: ['slow'],
  }, () => {
    json('experiment', 'experiment.yaml', '--out', 'again');
    expect(readCsv(join(cwd, 'again/results.csv'))).toMatchObject(readCsv(join(cwd, 'experiment/results.csv')));
    expect(json('report', 'experiment').kind).toBe('experiment');
    expect(json('check', 'baseline.json').passed).toBe(true);
  });
});
