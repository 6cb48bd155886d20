/** @module-tag slow */
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Queue, Worker } from 'bullmq';
import { expect, onTestFinished, test } from 'vitest';
import { Match } from '../../../src/play/match.js';
import { playBatch } from '../../../src/play/play-batch.js';
import { experiment } from '../../../src/study/experiment/experiment.js';
import { run } from '../../../src/study/run.js';
import { resolveTable } from '../../../src/study/table/resolve-table.js';
import { announceCoordinator, postReply, repliesKey } from '../../../src/workers/queue/heartbeats.js';
import { formatJob, formatReply, readJob, readReply } from '../../../src/workers/queue/messages.js';
import { withRunner } from '../../../src/workers/runner.js';
import { refuse, scratch, snaplab, succeed } from '../../support/cli.js';
import { fingerprint, gated, OBSERVER, savedFile, savedGames, start, until } from '../../support/processes.js';
import { describeWithRedis, freePort, startRedis, startWorker } from '../../support/redis.js';

const activeJobs = (client) => client.llen('snaplab:batches:active');

async function bothWays(job, queue) {
  const [threads, queued] = [scratch(), scratch()];
  await job({ out: threads, workers: 1 });
  await job({ out: queued, queue });
  expect(fingerprint(queued)).toEqual(fingerprint(threads));
}

test('with no Redis, a run and a worker say so, and show no password', async () => {
  const place = `127.0.0.1:${await freePort()}`;
  const out = join(scratch(), 'out');
  for (const args of [['run', '--out', out], ['worker']]) {
    const { status, stderr } = snaplab([...args, '--queue', `redis://:hunter2@${place}`]);
    expect(status).toBe(3);
    expect(stderr).toBe(
      `snaplab: cannot reach Redis at redis://${place}: nothing listens there; start redis-server, or check --queue\n`,
    );
  }
  expect(fingerprint(out)).toBeNull();
  expect(refuse(['run', '--queue', `http://:hunter2@${place}`])).not.toContain('hunter2');
});

describeWithRedis('a queue', () => {
  test('gives the same bytes though a worker is killed, Redis restarts, and the coordinator is killed', async () => {
    const redis = await startRedis();
    // Each worker's thread stops after 3,000 games while its gate is shut, so the run cannot end too soon.
    const [cwd, a, b, c] = [0, 1, 2, 3].map((i) =>
      scratch({ 'gated.mjs': gated(6000, 'wait()'), ...(i > 0 && { gate: '' }) }),
    );
    const args = ['run', '--player', './gated.mjs', '--games', '30k', '--per-game', '--strategy-timeout', 1000];
    succeed([...args, '--out', 'whole', '--workers', 1], { cwd });
    const out = join(cwd, 'out');
    const coordinate = () => start([...args, '--out', out, '--resume', '--queue', redis.url], { cwd });
    const progress = async (coordinator) => {
      const before = savedGames(out);
      await coordinator.until(() => savedGames(out) > before);
    };

    const first = coordinate();
    await first.says(/no worker is serving/);
    const doomed = await startWorker(redis.url, ['--strategies', a]);
    await progress(first);
    await until(async () => (await activeJobs(redis.client)) > 0);
    await doomed.stop();
    await startWorker(redis.url, ['--strategies', b]);
    await until(async () =>
      (await redis.client.xrange('snaplab:batches:events', '-', '+')).flat(2).includes('stalled'),
    );

    await redis.kill();
    await first.says(/lost Redis/);
    await redis.boot();
    await first.says(/is back/);
    await until(async () => (await redis.client.llen('snaplab:batches:wait')) > 0);

    await first.stop();
    const second = coordinate();
    for (const folder of [b, c]) rmSync(join(folder, 'gate'));
    await startWorker(redis.url, ['--strategies', c]);
    expect((await second.done).status, second.stderr).toBe(0);
    expect(fingerprint(out)).toEqual(fingerprint(join(cwd, 'whole')));
  });

  test('outlives a Redis that restarts empty, with the same coordinator and worker', async () => {
    const redis = await startRedis();
    const folder = scratch({ 'gated.mjs': gated(6000, 'wait()') });
    const directory = scratch({ 'gated.mjs': gated(6000, 'wait()'), gate: '' });
    const worker = await startWorker(redis.url, ['--strategies', directory]);
    await bothWays(async ({ out, queue }) => {
      const done = run({ entrants: ['./gated.mjs'], folder, games: '20k', strategyTimeout: 1000, out, queue });
      if (queue !== undefined) {
        await until(() => savedGames(out) > 0);
        await redis.kill();
        await worker.says(/lost Redis/);
        rmSync(join(directory, 'gate'));
        await redis.boot();
      }
      await done;
    }, redis.url);
  });

  test('is refused by a worker at which the first games go differently', async () => {
    const { url } = await startRedis();
    const [folder, theirs] = [200, 900].map((ms) =>
      scratch({
        'bot.mjs': `import { ms } from 'h'; export default { name: 'b', family: 'snap', create: () => ({ react: () => ms }) };`,
        'node_modules/h/index.js': "exports.ms = require('./inner.js');",
        'node_modules/h/inner.js': `module.exports = ${ms};`,
      }),
    );
    await startWorker(url, ['--strategies', theirs]);
    const played = run({ entrants: ['bot.mjs', 'fixed'], folder, games: 20, queue: url, onWarning() {} });
    await expect(played).rejects.toThrow('the first games go differently here');
  });

  test('plays runs, experiments and records as threads do, and leaves no job behind', async () => {
    const { url, client } = await startRedis();
    const times = `rt\n${Array.from({ length: 60 }, (_, i) => 300 + ((i * 37) % 200)).join('\n')}\n`;
    const folder = scratch({ 'turns.mjs': OBSERVER, 'times.csv': times });
    const worker = await startWorker(url, ['--strategies', scratch({ 'a/other.mjs': OBSERVER, 'b/times.csv': times })]);
    const table = { entrants: ['empirical:file=times.csv', 'fixed'], observer: 'turns.mjs', folder };
    await bothWays((options) => run({ ...table, games: 500, perGame: true, ...options }), url);
    const choices = { game: 'exploding-snap', games: 300, perGame: true, decisions: true };
    await bothWays((options) => run({ ...choices, ...options }), url);
    const file = { games: 500, axes: { game: ['speed-snap', 'exploding-snap', 'beggar-my-neighbour'] } };
    await bothWays((options) => experiment(file, options), url);
    const beggar = await resolveTable({ game: 'beggar-my-neighbour' });
    const recordsOf = async (runner) => {
      const games = [];
      for await (const { records } of runner.batches(beggar, 0, 300, { records: true })) {
        games.push(
          ...Array.from(records.turns, (_, i) =>
            Object.keys(records)
              .sort()
              .map((key) => records[key][i]),
          ),
        );
      }
      return games;
    };
    expect(await withRunner({ queue: url }, recordsOf)).toEqual(await withRunner({ workers: 1 }, recordsOf));
    expect((await worker.stop('SIGTERM')).status).toBe(130);
    const isShared = (key) => /^snaplab:batches:(meta|id|events|marker|stalled|stalled-check)$/.test(key);
    expect((await client.keys('*')).filter((key) => !isShared(key))).toEqual([]);
  });

  test('counts once a batch that is answered twice', async () => {
    const { url, client } = await startRedis();
    const stutter = async ({ data }) => {
      const { batch } = readJob(data);
      const reply = formatReply({
        number: data.number,
        worker: 'x',
        answer: playBatch(await Match.open(batch.table), batch),
      });
      for (const _ of [1, 2]) await postReply(client, data.coordinator, reply);
    };
    const worker = new Worker('batches', stutter, { connection: client, prefix: 'snaplab' }).on('error', () => {});
    await bothWays((options) => run({ games: 2000, perGame: true, ...options }), url).finally(() => worker.close(true));
  });

  test("reports a strategy's fault as threads do, under the coordinator's timeout, and the worker lives on", async () => {
    const { url } = await startRedis();
    const folder = scratch({ 'gated.mjs': gated(6000, 'for (;;);'), gate: '' });
    await startWorker(url, ['--strategies', folder]);
    const stuck = run({ entrants: ['./gated.mjs'], folder, games: 5000, strategyTimeout: 2, queue: url });
    await expect(stuck).rejects.toThrow(/^in game \d+, the strategy "gated" .* 2 s/);
    expect((await run({ games: 100, queue: url })).summary.games).toBe(100);
  });

  test('passes over a worker with another file, and stops if there is no other worker', async () => {
    const { url } = await startRedis();
    const folder = scratch({ 'gated.mjs': gated(0, '') });
    const job = (options) => run({ entrants: ['./gated.mjs'], folder, games: 2000, ...options });
    await startWorker(url, ['--strategies', scratch({ 'gated.mjs': gated(1, '') })]);
    await expect(job({ queue: url })).rejects.toThrow(/no worker will play .* "gated.mjs".* has a different hash/);
    await startWorker(url, ['--strategies', folder]);
    await bothWays(job, url);
  });

  test('has workers refuse other versions, programs, and files outside their folder', async () => {
    const { url, client } = await startRedis();
    const folder = scratch({ 'gated.mjs': gated(0, ''), 'times.csv': 'rt\n300\n' });
    await startWorker(url, ['--strategies', scratch()]);
    const queue = new Queue('batches', { connection: client, prefix: 'snaplab' }).on('error', () => {});
    onTestFinished(() => queue.close());
    const jobFor = (table) =>
      formatJob({ coordinator: 'c0', number: 1 }, { batch: { table, from: 0, to: 2, wants: {} }, strategyTimeout: 30 });
    const plain = await resolveTable();
    const withEntrant = (fields) =>
      jobFor({ ...plain, entrants: plain.entrants.map((entrant) => ({ ...entrant, ...fields })) });
    for (const [job, words] of [
      [{ ...jobFor(plain), snaplab_version: '0.0.1' }, 'the job is from "0.0.1"'],
      [withEntrant({ strategy: 'exec', params: { cmd: 'true' } }), '"exec" runs a program'],
      [jobFor(await resolveTable({ entrants: ['./gated.mjs'], folder })), 'it has no strategy "gated.mjs"'],
      [withEntrant({ strategy: 'empirical', params: { file: join(folder, 'times.csv') } }), 'no hash for the file'],
      [{ ...jobFor(plain), to: 3 }, 'are not a batch'],
    ]) {
      await announceCoordinator(client, 'c0');
      await client.persist('snaplab:coordinator:c0');
      await queue.add('batch', job);
      await until(() => client.llen(repliesKey('c0')));
      expect(readReply(await client.lpopBuffer(repliesKey('c0'))).answer.refusal).toContain(words);
    }
  });

  test('keeps the password out of every message and file', async () => {
    const { port, url } = await startRedis('hunter/2');
    const secret = `redis://:hunter%2F2@127.0.0.1:${port}`;
    const cwd = scratch({ 'gated.mjs': gated(6000, 'wait()'), gate: '' });
    const args = ['run', '--player', './gated.mjs', '--games', 5000, '--strategy-timeout', 1000, '--out', 'out'];
    expect(refuse(['run', '--queue', url])).toContain('needs a password');
    expect(refuse(['worker', '--queue', secret.replace('2F2', '2F3')])).toMatch(/^[^%]*refused the user or password/);
    const worker = await startWorker(secret, ['--strategies', cwd]);
    const coordinator = start([...args, `--queue=${secret}`], { cwd });
    await coordinator.until(() => savedGames(join(cwd, 'out')) > 0);
    const { status, stderr } = await coordinator.stop('SIGINT');
    expect(status).toBe(130);
    expect(stderr).toContain(`SNAPLAB_REDIS_PASSWORD.\nTo go on: snaplab ${args.join(' ')} --queue=${url} --resume\n`);
    const plan = readFileSync(savedFile(join(cwd, 'out'), 'plan.json'), 'utf8');
    // This worker leaves in the middle of a batch that will never end.
    expect((await worker.stop('SIGINT')).status).toBe(130);
    rmSync(join(cwd, 'gate'));
    const env = { ...process.env, SNAPLAB_REDIS_PASSWORD: 'hunter/2' };
    await startWorker(url, ['--strategies', cwd], { env });
    succeed([...args, '--queue', url, '--resume'], { cwd, env });
    expect(stderr + worker.stderr + plan + readFileSync(join(cwd, 'out/run.json'))).not.toContain('hunter');
  });
});
