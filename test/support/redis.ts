import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { Redis } from 'ioredis';
import { onTestFinished } from 'vitest';
import { scratch } from './cli.js';
import { start, startProgram } from './processes.js';
import { describeWith } from './tools.js';

export const describeWithRedis = describeWith(
  spawnSync('redis-server', ['--version']).status === 0,
  'redis-server is not on the PATH',
);

/** A loopback port that was free a moment ago. */
export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** A server of the test's own, which keeps nothing across a restart. */
export async function startRedis(password, settings = []) {
  const port = await freePort();
  const args = ['--bind', '127.0.0.1', '--port', port, '--save', '', '--dir', scratch(), ...settings];
  let server = null;
  const boot = () => {
    server = startProgram('redis-server', password ? [...args, '--requirepass', password] : args);
    return server.says(/Ready to accept/);
  };
  await boot();
  const client = new Redis({ host: '127.0.0.1', port, password, maxRetriesPerRequest: null }).on('error', () => {});
  onTestFinished(() => client.disconnect());
  return { port, url: `redis://127.0.0.1:${port}`, client, kill: () => server.stop(), boot };
}

export async function startWorker(url, more = [], options = {}) {
  const worker = start(['worker', '--queue', url, '--workers', 1, ...more], options);
  await worker.says(/serves/);
  return worker;
}
