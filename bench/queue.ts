/** The queue against two threads, and what a batch costs Redis and the coordinator. It needs redis-server. */
import { deepStrictEqual } from 'node:assert';
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { type Row, SCRATCH, snaplab, type Words } from './measure.js';

async function findFreePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Starts a program, adds it to `children`, and waits until it has said `ready`. */
function serve(children: ChildProcess[], program: string, args: Words, ready: RegExp): Promise<void> {
  const child = spawn(program, args.map(String));
  children.push(child);
  return new Promise((resolve, reject) => {
    child.on('error', reject).on('close', (status) => reject(new Error(`${program} exited with ${status}`)));
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => ready.test(text) && resolve());
  });
}

/** What Redis has done so far. */
async function readMeters(port: number): Promise<{ batches: number; ms: number }> {
  const redis = new Redis({ host: '127.0.0.1', port });
  const [info, batches] = [await redis.info(), await redis.get('snaplab:batches:id')];
  redis.disconnect();
  const read = (name: string): number => Number(new RegExp(`^${name}:(\\S+)`, 'm').exec(info)?.[1]);
  return { batches: Number(batches), ms: 1000 * (read('used_cpu_user') + read('used_cpu_sys')) };
}

export function throughQueue(game: string, games: number): Row {
  return {
    name: `queue, ${game}`,
    async measure(checkout) {
      const port = await findFreePort();
      const onQueue = ['--queue', `redis://127.0.0.1:${port}`];
      const run = (count: number, how: Words) => snaplab(checkout, ['run', '--game', game, '--games', count, ...how]);
      const children: ChildProcess[] = [];
      try {
        const settings = ['--bind', '127.0.0.1', '--port', port, '--save', '', '--dir', SCRATCH];
        await serve(children, 'redis-server', settings, /Ready to/);
        const worker = [join(checkout, 'dist/cli.js'), 'worker', ...onQueue, '--workers', 1];
        await Promise.all([1, 2].map(() => serve(children, process.execPath, worker, /serves/)));
        const threads = await run(games, ['--workers', 2]);
        const startUp = await run(1, onQueue);
        const before = await readMeters(port);
        const queue = await run(games, onQueue);
        const after = await readMeters(port);
        deepStrictEqual(queue.json, threads.json, `the queue and the threads disagree on ${game}`);
        const batches = after.batches - before.batches;
        const figures = {
          'speed over two threads': threads.seconds / queue.seconds,
          'Redis, CPU ms a batch': (after.ms - before.ms) / batches,
          'coordinator, CPU ms a batch': (queue.cpuMs - startUp.cpuMs) / batches,
        };
        return { figures, work: queue.json.summary.turns_mean };
      } finally {
        for (const child of children) child.kill('SIGKILL');
      }
    },
  };
}
