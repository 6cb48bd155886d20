/** Workers and coordinators each keep a key alive, which lapses soon after they die. */
import type { Redis } from 'ioredis';
import { LIMITS } from '../../base/limits.js';

/** In BullMQ's terms the prefix and the name, so all keys begin "snaplab:". */
export const PREFIX = 'snaplab';
export const QUEUE = 'batches';

export const BEAT_MS = 1_000;
const WORKER_LAPSE_MS = 5_000;
/** Longer, since a coordinator may be busy merging tallies. If it lapses, batches are only dropped and sent again. */
const COORDINATOR_LAPSE_MS = 10_000;

const WORKERS = `${PREFIX}:workers`;
const workerKey = (id: string): string => `${PREFIX}:worker:${id}`;
const coordinatorKey = (id: string): string => `${PREFIX}:coordinator:${id}`;

/** The list where a coordinator's replies wait. */
export function repliesKey(coordinator: string): string {
  return `${PREFIX}:replies:${coordinator}`;
}

export async function announceWorker(redis: Redis, id: string, threads: number): Promise<void> {
  await Promise.all([
    redis.set(workerKey(id), threads, 'PX', WORKER_LAPSE_MS),
    redis.sadd(WORKERS, id),
    redis.pexpire(WORKERS, WORKER_LAPSE_MS),
  ]);
}

export async function retireWorker(redis: Redis, id: string): Promise<void> {
  await Promise.all([redis.del(workerKey(id)), redis.srem(WORKERS, id)]);
}

/** The threads of each living worker, by id. */
export async function readWorkers(redis: Redis): Promise<Map<string, number>> {
  const ids = await redis.smembers(WORKERS);
  const threads = ids.length === 0 ? [] : (await redis.mget(ids.map(workerKey))).map(Number);
  const isAlive = (i: number): boolean =>
    Number.isInteger(threads[i]) && threads[i] >= 1 && threads[i] <= LIMITS.workers;
  const dead = ids.filter((_, i) => !isAlive(i));
  if (dead.length > 0) await redis.srem(WORKERS, dead);
  return new Map(ids.flatMap((id, i) => (isAlive(i) ? [[id, threads[i]] as const] : [])));
}

export async function announceCoordinator(redis: Redis, id: string): Promise<void> {
  await redis.set(coordinatorKey(id), 1, 'PX', COORDINATOR_LAPSE_MS);
}

export async function retireCoordinator(redis: Redis, id: string): Promise<void> {
  await redis.del(coordinatorKey(id), repliesKey(id));
}

export async function isCoordinating(redis: Redis, id: string): Promise<boolean> {
  return (await redis.exists(coordinatorKey(id))) === 1;
}

/** Replies that nobody collects lapse. One that lapses too soon is only asked for again. */
export async function postReply(redis: Redis, coordinator: string, reply: Buffer): Promise<void> {
  const key = repliesKey(coordinator);
  await Promise.all([redis.rpush(key, reply), redis.pexpire(key, 3 * COORDINATOR_LAPSE_MS)]);
}
