/** Connections to Redis: they fail quickly at the start, and afterwards wait for the server to come back. */

import { isIP } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { codeOf, InputError, InterruptedError, MachineError, messageOf } from '../../base/errors.js';
import { settlesWithin } from '../wait.js';
import { type Address, PASSWORD_VARIABLE } from './address.js';

const CONNECT_MS = 5_000;
const RECONNECT_MS = 500;
/** A server that owes an answer and is silent this long is taken for gone. No command blocks that long. */
const SILENCE_MS = 15_000;

/** The oldest that BullMQ accepts. */
const MIN_REDIS_MAJOR = 5;

const CAUSES: Record<string, string> = {
  ECONNREFUSED: 'nothing listens there',
  ENOTFOUND: 'there is no such host',
  EAI_AGAIN: 'the host name cannot be looked up',
  ETIMEDOUT: 'it does not answer',
};

/** What went wrong, in words that are sure to hold no password. */
export function describeFailure({ password }: Address, error: unknown): string {
  const cause = CAUSES[codeOf(error) ?? ''] ?? messageOf(error).split('\n')[0];
  return password === undefined ? cause : cause.replaceAll(password, '***');
}

function refusal(address: Address, error: unknown): Error {
  const { shown } = address;
  if (/^(NOAUTH|WRONGPASS)/.test(messageOf(error))) {
    const problem = address.password === undefined ? 'needs a password' : 'refused the user or password';
    return new InputError(`Redis at ${shown} ${problem}; give it in the URL or in ${PASSWORD_VARIABLE}`);
  }
  return new MachineError(
    `cannot reach Redis at ${shown}: ${describeFailure(address, error)}; start redis-server, or check --queue`,
  );
}

/** Why BullMQ cannot work with this server, if it cannot. Left to find out itself, it would try again for ever. */
async function findServerProblem(address: Address, redis: Redis): Promise<string | undefined> {
  let info: string;
  try {
    info = await redis.info();
  } catch (error) {
    if (!/^(NOPERM|ERR unknown command)/.test(messageOf(error))) throw error;
    return `refuses the INFO command, which BullMQ needs (${describeFailure(address, error)}); allow it for this user`;
  }
  if (/^cluster_enabled:1/m.test(info)) return 'is in cluster mode, which snaplab cannot use; give it a single server';
  const [, version, major] = /^redis_version:((\d+)[\d.]*)/m.exec(info) ?? [];
  return Number(major) < MIN_REDIS_MAJOR ? `is version ${version}; use ${MIN_REDIS_MAJOR}.0 or later` : undefined;
}

/** Waits until a BullMQ queue or worker is ready, and fails if it never will be. */
export async function awaitReady(address: Address, client: { waitUntilReady(): Promise<unknown> }): Promise<void> {
  const ready = client.waitUntilReady();
  try {
    if (!(await settlesWithin(ready, CONNECT_MS))) throw new Error(CAUSES.ETIMEDOUT);
    await ready;
  } catch (error) {
    throw new MachineError(`cannot use Redis at ${address.shown}: ${describeFailure(address, error)}`);
  }
}

export interface Listeners {
  readonly signal?: AbortSignal;
  readonly onWarning?: (message: string) => void;
}

/** A connection that is ready. */
export async function connect(address: Address, { signal, onWarning }: Listeners): Promise<Redis> {
  const { host, port, db, username, password, isTls, shown } = address;
  const redis = new Redis({
    ...{ host, port, db, username, password },
    // Hosted servers share an address, and pick the certificate by this name. TLS allows no IP address as the name.
    ...(isTls && { tls: isIP(host) ? {} : { servername: host } }),
    // BullMQ's workers require this: a command waits out a restart of the server.
    maxRetriesPerRequest: null,
    retryStrategy: () => RECONNECT_MS,
    connectTimeout: CONNECT_MS,
    socketTimeout: SILENCE_MS,
    disconnectTimeout: 100,
    // The first check is `findServerProblem`. The client's own would print advice that is not for our users.
    enableReadyCheck: false,
  });
  let failure: unknown;
  let problem: string | undefined;
  let isChecked = false;
  let stopWaiting = (): void => {};
  const outcome = new Promise<void>((resolve) => {
    stopWaiting = resolve;
    redis.once('ready', async () => {
      try {
        problem = await findServerProblem(address, redis);
        isChecked = true;
      } catch (error) {
        failure = error;
      }
      resolve();
    });
    redis.on('error', (error) => {
      failure = error;
      resolve();
    });
  });
  signal?.addEventListener('abort', stopWaiting);
  await settlesWithin(outcome, CONNECT_MS);
  signal?.removeEventListener('abort', stopWaiting);
  if (!isChecked || failure !== undefined) {
    redis.disconnect();
    throw signal?.aborted ? new InterruptedError() : refusal(address, failure ?? new Error(CAUSES.ETIMEDOUT));
  }
  if (problem !== undefined) {
    redis.disconnect();
    throw new MachineError(`Redis at ${shown} ${problem}`);
  }
  redis.options.enableReadyCheck = true;
  let isLost = false;
  redis.on('reconnecting', () => {
    if (!isLost) onWarning?.(`lost Redis at ${shown}; waiting for it to come back`);
    isLost = true;
  });
  redis.on('ready', () => {
    if (isLost) onWarning?.(`Redis at ${shown} is back`);
    isLost = false;
  });
  return redis;
}

/** Reports each kind of trouble once, and leaves a lost connection to `connect`. */
export function troubleReporter(address: Address, redis: Redis, { onWarning }: Listeners): (error: unknown) => void {
  const reported = new Set<string>();
  return (error) => {
    // Only the server's own refusals, such as "OOM command not allowed": a lost lock just means a batch played twice.
    if (redis.status !== 'ready' || (error as Error | null)?.name !== 'ReplyError') return;
    const cause = describeFailure(address, error);
    const [kind] = cause.split(' ');
    if (!reported.has(kind)) onWarning?.(`Redis at ${address.shown} answered "${cause}"; trying again`);
    reported.add(kind);
  };
}

/** Does `step` every so often, never two at once, until `signal` is aborted. */
export async function repeat(
  step: () => Promise<void>,
  milliseconds: number,
  signal: AbortSignal,
  onError: (error: unknown) => void,
): Promise<void> {
  for (;;) {
    await sleep(milliseconds, undefined, { signal }).catch(() => {});
    if (signal.aborted) return;
    await step().catch(onError);
  }
}
