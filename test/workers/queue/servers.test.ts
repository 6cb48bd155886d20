/** @module-tag slow */
/** Servers that snaplab cannot use, and what it sends over TLS. */

import { once } from 'node:events';
import { createConnection, createServer } from 'node:net';
import { createServer as createTlsServer } from 'node:tls';
import { expect, onTestFinished, test } from 'vitest';
import { run } from '../../../src/study/run.js';
import { parseAddress } from '../../../src/workers/queue/address.js';
import { connect } from '../../../src/workers/queue/connection.js';
import { serve } from '../../../src/workers/queue/serve.js';
import { scratch } from '../../support/cli.js';
import { start } from '../../support/processes.js';
import { describeWithRedis, freePort, startRedis, startWorker } from '../../support/redis.js';

async function listen(server, host = '127.0.0.1') {
  await once(server.listen(0, host), 'listening');
  onTestFinished(() => server.close());
  return server.address().port;
}

async function expectRefusal(queue, pattern) {
  const refusal = { exitCode: 3, message: expect.stringMatching(pattern) };
  await expect(serve({ queue, workers: 1 })).rejects.toMatchObject(refusal);
  await expect(run({ queue, games: 100 })).rejects.toMatchObject(refusal);
}

test.each([
  ['localhost', ['localhost']],
  ['127.0.0.1', []],
])('rediss://%s sends the server names %j', async (host, expected) => {
  const names = [];
  const SNICallback = (name, done) => {
    names.push(name);
    done(new Error('this server has no certificate'));
  };
  const port = await listen(createTlsServer({ SNICallback }), host);
  await expect(connect(parseAddress(`rediss://${host}:${port}`), {})).rejects.toThrow(/cannot reach Redis/);
  expect(names).toEqual(expected);
});

describeWithRedis('a worker and a coordinator refuse', () => {
  test('a user who may not ask for INFO', async () => {
    const { client, port } = await startRedis();
    await client.acl('SETUSER', 'limited', 'on', '>hunter2', '~*', '+@all', '-info');
    await expectRefusal(`redis://limited:hunter2@127.0.0.1:${port}`, /refuses the INFO command.*allow it/);
  });

  test('a server in cluster mode', async () => {
    // Its second port would be 10,000 higher than the first, which may be past the last.
    const { url } = await startRedis(undefined, ['--cluster-enabled', 'yes', '--cluster-port', await freePort()]);
    await expectRefusal(url, /is in cluster mode/);
  });

  test('a server that is too old', async () => {
    const redis = await startRedis();
    const asOld = (bytes) =>
      bytes.toString('latin1').replace(/(?<=redis_version:)\d+/, (major) => '4'.padStart(major.length, '0'));
    const proxy = createServer((client) => {
      const server = createConnection(redis.port, '127.0.0.1').on('error', () => {});
      client.on('error', () => {}).pipe(server);
      server.on('data', (bytes) => client.write(asOld(bytes), 'latin1'));
    });
    await expectRefusal(`redis://127.0.0.1:${await listen(proxy)}`, /is version 0*4\.[\d.]+; use 5\.0 or later/);
  });
});

describeWithRedis('a queue', () => {
  test('tells apart two copies of a strategy that play by where they lie', async () => {
    const { url } = await startRedis();
    const source =
      "export default { name: 'bot', family: 'snap', create: () => ({ react: () => (import.meta.url.includes('/v1/') ? 100 : 1400) }) };";
    const cwd = scratch({ 'v1/bot.mjs': source, 'v2/bot.mjs': source });
    await startWorker(url, ['--strategies', cwd]);
    const words = ['compare', '--player', './v1/bot.mjs', '--player', './v2/bot.mjs', '--games', 40, '--json'];
    const { status, stdout, stderr } = await start([...words, '--queue', url], { cwd }).done;
    expect(status, stderr).toBe(0);
    expect(JSON.parse(stdout)).toEqual(JSON.parse((await start(words, { cwd }).done).stdout));
    expect(JSON.parse(stdout).verdict).toBe('a-better');
  });
});
