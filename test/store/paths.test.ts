/** @module-tag slow */
import { cpSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { contentsOf, ROOT, readCsv, scratch, succeed } from '../support/cli.js';

const STORED = join(ROOT, 'test/stored/0.2.0');
const TABLE = '--game games/my-snap.ts --player bots/bot.mjs --player empirical:file=times.csv --observer races.mjs';

function expectReplay(folder) {
  const { index, turns } = readCsv(join(folder, 'games.csv')).findLast(({ outcome }) => outcome === 'win');
  expect(JSON.parse(succeed(['replay', folder, '--index', index, '--json'], { cwd: scratch() })).turns).toBe(turns);
}

test('a project that has moved replays, and what it wrote does not say where it was', () => {
  const home = scratch({ 'first/times.csv': `rt\n${Array.from({ length: 40 }, (_, i) => 350 + 7 * i).join('\n')}` });
  const [cwd, moved] = [join(home, 'first'), join(home, 'second')];
  for (const name of ['games', 'bots', 'races.mjs']) cpSync(join(STORED, name), join(cwd, name), { recursive: true });
  succeed(['run', ...TABLE.split(' '), '--games', 20, '--per-game', '--out', 'results/a'], { cwd });
  const written = contentsOf(join(cwd, 'results/a'));
  succeed(['report', 'results/a'], { cwd });
  expect(JSON.stringify(written) + readFileSync(join(cwd, 'results/a/report.html'))).not.toContain(home);
  renameSync(cwd, moved);
  expectReplay(join(moved, 'results/a'));
  succeed([...JSON.parse(written['run.json']).command, '--out', 'again'], { cwd: moved });
  expect(contentsOf(join(moved, 'again'))).toEqual(written);
});

test('so does one whose folders hold full paths, which a report and a merge leave out', () => {
  const cwd = scratch();
  cpSync(STORED, cwd, { recursive: true });
  expectReplay(join(cwd, 'rules-file'));
  succeed(['report', 'rules-file'], { cwd });
  succeed(['merge', 'rules-file-shard-1', 'rules-file-shard-2', '--out', 'merged'], { cwd });
  for (const file of ['rules-file/report.html', 'merged/run.json']) {
    expect(readFileSync(join(cwd, file), 'utf8')).toMatch(/[">]\.\/games\/my-snap\.ts/);
    expect(readFileSync(join(cwd, file), 'utf8')).not.toContain('/tmp/');
  }
});

test('the reason why a player was dropped names files from the working folder', () => {
  const cwd = scratch({
    'bot.mjs': `import { readFileSync } from 'node:fs';
      export default { name: 'b', family: 'snap', create: () => ({ react: () => readFileSync(new URL('gone', import.meta.url)) }) };`,
  });
  const players = ['bot.mjs', 'fixed', 'adult'].flatMap((spec) => ['--player', spec]);
  succeed(['tournament', ...players, '--games', 12, '--keep-going', '--out', 'out'], { cwd });
  expect(readCsv(join(cwd, 'out/dropped.csv'))[0].reason).toContain("open './gone'");
});
