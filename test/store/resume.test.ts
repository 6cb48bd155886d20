/** @module-tag slow */
import { spawnSync } from 'node:child_process';
import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { experiment } from '../../src/study/experiment/experiment.js';
import { run } from '../../src/study/run.js';
import { tournament } from '../../src/study/tournament/tournament.js';
import { CLI, refuse, scratch, snaplab, succeed } from '../support/cli.js';
import { fingerprint, gated, savedFile, savedGames, start, stoppedAfter } from '../support/processes.js';

const SMALL = { games: 3000, perGame: true, certificates: 150, workers: 1 };

async function finished(options, job = run) {
  const out = join(scratch(), 'out');
  await job({ workers: 1, ...options, out });
  return out;
}

async function unfinished(options, games = 100, job = run) {
  const out = join(scratch(), 'out');
  await expect(job({ workers: 1, ...options, out, ...stoppedAfter(games) })).rejects.toThrow('interrupted');
  return out;
}

/** Resumes, and returns how many games were not played again. */
async function resume(options, out, job = run) {
  let recalled = 0;
  await job({ workers: 1, ...options, out, resume: true, onProgress: (progress) => (recalled = progress.recalled) });
  return recalled;
}

test('killed at 20 random moments and resumed each time, a run ends with the same bytes', async () => {
  const random = seedrandom('kills');
  const args = ['run', '--games', '200k', '--per-game', '--certificates', 3000];
  const [whole, out] = [join(scratch(), 'whole'), join(scratch(), 'out')];
  succeed([...args, '--out', whole, '--workers', 2]);
  const reached = new Set();
  for (let kills = 0; kills < 20; ) {
    const before = savedGames(out);
    const running = start([...args, '--out', out, '--resume', '--workers', 1]);
    // On a busy machine every kill might otherwise fall before the first game.
    if (kills % 5 === 0) await running.until(() => running.isOver || savedGames(out) > before);
    await sleep(random() * (kills % 5 === 0 ? 100 : 600));
    const { signal, status, stderr } = await running.stop();
    if (signal === 'SIGKILL') kills++;
    else expect(status, stderr).toBe(0);
    reached.add(savedGames(out));
    if (existsSync(join(out, 'run.json'))) {
      expect(fingerprint(out)).toMatchObject(fingerprint(whole));
      rmSync(out, { recursive: true });
    }
  }
  expect(reached.size).toBeGreaterThan(2);
  succeed([...args, '--out', out, '--resume']);
  expect(fingerprint(out)).toEqual(fingerprint(whole));
});

test('killed while putting files in place, a folder shows the old run, the new one, or no run.json', async () => {
  const killer = `import fs from 'node:fs';
    import { syncBuiltinESMExports } from 'node:module';
    const rename = fs.renameSync;
    let left = Infinity;
    fs.renameSync = (from, to) => {
      if (to.endsWith('ready') && left === Infinity) left = Number(process.env.STEP);
      if (left-- === 0) process.kill(process.pid, 'SIGKILL');
      rename(from, to);
    };
    syncBuiltinESMExports();`;
  const cwd = scratch({ 'killer.mjs': killer });
  const old = await finished({ games: 10, perGame: true });
  const wanted = await finished({ games: 10, seed: 2 });
  const seen = new Set();
  for (let step = 0; ; step += step < 3 || step > 6 ? 1 : 4) {
    const out = join(cwd, `out-${step}`);
    cpSync(old, out, { recursive: true });
    const args = ['--import', './killer.mjs', CLI, 'run', '--games', '10', '--seed', '2', '--out', out, '--force'];
    if (spawnSync(process.execPath, args, { cwd, env: { ...process.env, STEP: step } }).status === 0) break;
    const { 'unfinished.snaplab': _, ...shown } = fingerprint(out);
    seen.add(shown['run.json']);
    if (shown['run.json']) expect([fingerprint(old), fingerprint(wanted)]).toContainEqual(shown);
    await run({ games: 10, seed: 2, out, resume: true, force: step === 0, workers: 1 });
    expect(fingerprint(out)).toEqual(fingerprint(wanted));
  }
  expect(seen.size).toBe(3);
});

test('a run that a strategy holds up keeps others out, and resumes after SIGTERM, Ctrl-C and kill -9', async () => {
  const args = ['run', '--player', './gated.mjs', '--games', '20k', '--workers', '1', '--strategy-timeout', '1000'];
  const cwd = scratch({ 'gated.mjs': gated(6000, 'wait()'), gate: '' });
  const out = join(cwd, 'my run');
  const held = async (...more) => {
    const before = savedGames(out);
    const running = start([...args, '--out', 'my run', ...more], { cwd });
    await running.until(() => savedGames(out) > before);
    return running;
  };
  const command = `${args.join(' ')} --out 'my run' --resume`;
  const stopped = { status: 130, stderr: `snaplab: interrupted\nTo go on: snaplab ${command}\n` };
  expect(await (await held()).stop('SIGTERM')).toMatchObject(stopped);
  expect(await (await held('--resume')).stop('SIGINT')).toMatchObject(stopped);
  const { child } = await held('--resume');
  expect(refuse(['run', '--out', out, '--force'])).toContain(`in use by process ${child.pid};`);
  // Not awaited, so the dead process is still a zombie with its id in use.
  child.kill('SIGKILL');
  rmSync(join(cwd, 'gate'));
  expect(spawnSync('sh', ['-c', `"$0" "$1" ${command}`, process.execPath, CLI], { cwd }).status).toBe(0);
  const whole = await finished({ entrants: ['./gated.mjs'], folder: cwd, games: '20k', workers: 1 });
  expect(fingerprint(out)).toEqual(fingerprint(whole));
});

test('a strategy that throws keeps the finished work, and a changed file is refused by name', async () => {
  const cwd = scratch({ 'gated.mjs': gated(6000, "throw new Error('tired')"), gate: '' });
  const args = ['run', '--player', './gated.mjs', '--games', 5000, '--workers', 1, '--out', 'out'];
  const { status, stderr } = snaplab(args, { cwd });
  expect(status).toBe(3);
  expect(stderr).toMatch(/threw: tired[\s\S]*To go on: snaplab run .* --resume\n$/);
  const before = fingerprint(join(cwd, 'out'));
  expect(savedGames(join(cwd, 'out'))).toBeGreaterThan(0);
  appendFileSync(join(cwd, 'gated.mjs'), '// edited');
  expect(refuse([...args, '--resume'], { cwd })).toMatch(/the file ".*gated.mjs" has different contents;/);
  expect(fingerprint(join(cwd, 'out'))).toEqual(before);
});

test.skipIf(process.platform === 'win32')('a write that fails gives exit code 3, and the run resumes', async () => {
  const out = join(scratch(), 'out');
  const args = ['run', '--games', '20k', '--per-game', '--out', out];
  const full = spawnSync('sh', ['-c', 'ulimit -f 200; exec "$@"', 'sh', process.execPath, CLI, ...args]);
  expect(full.status).toBe(3);
  expect(String(full.stderr)).toMatch(/^snaplab: cannot write .*\nTo go on: .* --resume\n$/);
  expect(Object.keys(fingerprint(out))).toEqual(['unfinished.snaplab']);
  expect(await resume({ games: '20k', perGame: true }, out)).toBeGreaterThan(0);
  expect(fingerprint(out)).toEqual(fingerprint(await finished({ games: '20k', perGame: true })));
});

test('a larger --games extends a finished run without playing its games again, also if interrupted', async () => {
  const wanted = fingerprint(await finished(SMALL));
  const out = await finished({ ...SMALL, games: 500 });
  const short = fingerprint(out);
  await expect(run({ ...SMALL, out })).rejects.toThrow('games was 500 and is now 3,000; add --resume to extend it');
  await expect(run({ ...SMALL, out, resume: true, ...stoppedAfter(501) })).rejects.toThrow('interrupted');
  expect(fingerprint(out)).toMatchObject(short);
  expect(await resume(SMALL, out)).toBeGreaterThan(500);
  expect(fingerprint(out)).toEqual(wanted);
  expect(await resume(SMALL, out)).toBe(3000);
  expect(fingerprint(out)).toEqual(wanted);
});

test('an extension refuses a games.csv that was edited, and loses nothing', async () => {
  const out = await finished({ ...SMALL, games: 500 });
  writeFileSync(join(out, 'games.csv'), readFileSync(join(out, 'games.csv'), 'utf8').replace('\n0,', '\n9,'));
  const before = fingerprint(out);
  await expect(resume(SMALL, out)).rejects.toThrow(/holds a games.csv that was edited/);
  expect(fingerprint(out)).toEqual(before);
});

test('an experiment resumes, cells that stop at a precision included, and a torn line loses only itself', async () => {
  const file = { games: 2000, precision: { measure: 'turns_mean', within: 10 }, axes: { players: [2, 3, 4] } };
  const job = (options) => experiment(file, options);
  const out = await unfinished({}, 4000, job);
  appendFileSync(savedFile(out, 'journal.jsonl'), '{"table":"0123');
  expect(await resume({}, out, job)).toBeGreaterThanOrEqual(2000);
  expect(fingerprint(out)).toEqual(fingerprint(await finished({}, job)));
});

test('a tournament resumes and extends', async () => {
  const options = { entrants: ['fixed', 'ex-gaussian', 'lognormal'], games: 400, workers: 1 };
  const out = await unfinished(options, 300, tournament);
  expect(await resume(options, out, tournament)).toBeGreaterThan(0);
  const more = { ...options, games: 800 };
  expect(await resume(more, out, tournament)).toBeGreaterThanOrEqual(400);
  expect(fingerprint(out)).toEqual(fingerprint(await finished(more, tournament)));
});

test('what has changed is named, in a finished folder and in an unfinished one', async () => {
  const changes = [
    [{ seed: 'x' }, 'seed was "1" and is now "x";'],
    [{ rules: ['pickup=shuffled'] }, /: rule pickup was "\S+" and is now "shuffled";/],
    [{ entrants: ['ex-gaussian', 'ex-gaussian:mu=350'] }, ': entrant 2 param mu was 400 and is now 350;'],
    [{ game: 'exploding-snap' }, ': game was "snap" and is now "exploding-snap";'],
    [{ games: 2000 }, 'games was 3,000 and is now 2,000;'],
    [{ perGame: false }, 'per_game was true and is now false;'],
    [{ shard: '1/2' }, 'shard was none and is now "1/2";'],
  ];
  for (const out of [await finished(SMALL), await unfinished(SMALL)]) {
    const before = fingerprint(out);
    for (const [change, words] of changes) await expect(resume({ ...SMALL, ...change }, out)).rejects.toThrow(words);
    expect(fingerprint(out)).toEqual(before);
  }
});

test('unfinished work is not thrown away without --force, nor by a forced run that gets nowhere', async () => {
  const out = await unfinished(SMALL);
  const before = fingerprint(out);
  await expect(run({ ...SMALL, out })).rejects.toThrow('holds unfinished work; add --resume');
  expect(refuse(['replay', out, '--index', 0])).toContain('is unfinished');
  await expect(run({ seed: 2, out, force: true, signal: AbortSignal.abort() })).rejects.toThrow('interrupted');
  expect(fingerprint(out)).toEqual(before);
  await run({ games: 10, seed: 2, out, force: true });
  expect(fingerprint(out)).toEqual(fingerprint(await finished({ games: 10, seed: 2 })));
});

test('--force keeps the old files until the new ones are whole, and never touches other files', async () => {
  const out = await finished(SMALL);
  writeFileSync(join(out, 'notes.txt'), 'mine');
  const old = fingerprint(out);
  const other = { games: 3000, seed: 2, workers: 1 };
  await expect(run({ ...other, out, force: true, ...stoppedAfter(10) })).rejects.toThrow('interrupted');
  expect(fingerprint(out)).toMatchObject(old);
  await resume(other, out);
  expect(fingerprint(out)).toEqual({ ...fingerprint(await finished(other)), 'notes.txt': old['notes.txt'] });
});

test('--resume starts on an empty folder, and work that got nowhere leaves no folder', async () => {
  const out = scratch();
  expect(await resume({ games: 10 }, out)).toBe(0);
  expect(fingerprint(out)).toEqual(fingerprint(await finished({ games: 10 })));
  await expect(run({ out: join(out, 'a/b'), signal: AbortSignal.abort() })).rejects.toThrow('interrupted');
  expect(existsSync(join(out, 'a'))).toBe(false);
  await expect(run({ resume: true })).rejects.toThrow('add the --out');
});

test("another machine's lock holds while it beats, and lapses when it does not", async () => {
  const out = scratch();
  const claim = join(out, 'unfinished.snaplab', 'lock-0123456789ab-77-1-00');
  mkdirSync(join(claim, '..'));
  writeFileSync(claim, '');
  const beat = setInterval(() => writeFileSync(claim, '.'), 50);
  await expect(run({ games: 10, out }).finally(() => clearInterval(beat))).rejects.toThrow('77 of another machine');
  const lastBeat = new Date(Date.now() - 19_000);
  utimesSync(claim, lastBeat, lastBeat);
  await run({ games: 10, out });
  expect(fingerprint(out)).not.toHaveProperty(['unfinished.snaplab']);
});

test('of two runs started together on one folder, one goes on', async () => {
  const out = scratch();
  const outcomes = await Promise.allSettled([1, 2].map((seed) => run({ games: 10, seed, out, force: true })));
  expect(outcomes.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
});
