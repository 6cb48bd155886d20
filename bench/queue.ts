/**
 * `npm run bench:queue`: two workers of one thread each on a local Redis against two threads, and what a batch
 * costs Redis and the coordinator. It needs redis-server, and fails unless both sides gave the same results.
 */
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Redis } from 'ioredis';
import { machine, median, ROOT, repeat, scratch, snaplab, spread } from './measure.js';

const { values: options } = parseArgs({
  options: { rounds: { type: 'string', default: '3' }, scale: { type: 'string', default: '1' } },
});

const CASES = [
  { game: 'snap', games: 12e6 },
  { game: 'exploding-snap', games: 80e6 },
];
/** With many workers, a batch takes a thread this long. */
const MAX_BATCH_SECONDS = 2;
const REPORT_CPU = `data:text/javascript,import{isMainThread as m}from"node:worker_threads";m&&process.on("exit",()=>{const u=process.cpuUsage();console.error("cpu",u.user+u.system)})`;

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Starts a program that ends with the benchmark, and waits until it has said `ready`. */
function serve(program: string, args: readonly string[], ready: RegExp): Promise<ChildProcess> {
  const child = spawn(program, args);
  process.on('exit', () => child.kill('SIGKILL'));
  return new Promise((resolve, reject) => {
    child.on('error', reject).on('close', (status) => reject(new Error(`${program} exited with ${status}`)));
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => ready.test(text) && resolve(child));
  });
}

const port = await freePort();
const url = `redis://127.0.0.1:${port}`;
await serve('redis-server', ['--bind', '127.0.0.1', '--port', `${port}`, '--save', '', '--dir', scratch()], /Ready to/);
await repeat(2, () =>
  serve(process.execPath, [join(ROOT, 'dist/cli.js'), 'worker', '--queue', url, '--workers', '1'], /serves/),
);
const redis = new Redis({ host: '127.0.0.1', port });

/** What Redis has done so far. */
async function meters(): Promise<{ batches: number; ms: number; bytes: number }> {
  const info = await redis.info();
  const read = (name: string): number => Number(new RegExp(`^${name}:(\\S+)`, 'm').exec(info)?.[1]);
  return {
    batches: Number(await redis.get('snaplab:batches:id')),
    ms: 1000 * (read('used_cpu_user') + read('used_cpu_sys')),
    bytes: read('total_net_input_bytes') + read('total_net_output_bytes'),
  };
}

async function play(game: string, games: number, how: readonly string[]) {
  const args = ['run', '--game', game, '--games', games, '--json', ...how];
  const { seconds, stdout, stderr } = await snaplab(args, ['--import', REPORT_CPU]);
  return { seconds, stdout, cpuMs: Number(/cpu (\d+)/.exec(stderr)?.[1]) / 1000 };
}

async function measure(game: string, games: number) {
  const threads = await play(game, games, ['--workers', '2']);
  const startUp = await play(game, 1, ['--queue', url]);
  const before = await meters();
  const queue = await play(game, games, ['--queue', url]);
  const after = await meters();
  if (queue.stdout !== threads.stdout) throw new Error(`the queue and the threads disagree on ${game}`);
  const batches = after.batches - before.batches;
  return {
    share: threads.seconds / queue.seconds,
    batches,
    redisMs: (after.ms - before.ms) / batches,
    coordinatorMs: (queue.cpuMs - startUp.cpuMs) / batches,
    kilobytes: (after.bytes - before.bytes) / batches / 1000,
  };
}

console.log(`${machine()}; median (range); whole processes, start-up included`);
for (const { game, games } of CASES) {
  const count = Math.round(games * Number(options.scale));
  const rounds = await repeat(Number(options.rounds), () => measure(game, count));
  const all = (key: keyof (typeof rounds)[number]): number[] => rounds.map((round) => round[key]);
  const threadsFed = (ms: number[]): number => Math.round((1000 * MAX_BATCH_SECONDS) / median(ms));
  console.log(`
${game}, ${count} games in ${spread(all('batches'), 0)} batches
  rate of the queue over that of two threads   ${spread(all('share'))}
  Redis, CPU ms a batch                        ${spread(all('redisMs'))}, enough for ${threadsFed(all('redisMs'))} threads
  coordinator, CPU ms a batch                  ${spread(all('coordinatorMs'))}, enough for ${threadsFed(all('coordinatorMs'))} threads
  traffic at Redis, kB a batch                 ${spread(all('kilobytes'), 0)}`);
}
process.exit();
