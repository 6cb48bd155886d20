/**
 * Keeps two processes from writing one folder.
 *
 * Each contender makes a file whose name says who it is, and then looks for the others' files. Of two that overlap,
 * at least one sees the other, so no lock is ever taken over and there is no race in doing so. The file of a dead
 * process on this machine is known for what it is at once, which a library that only times a lock cannot do.
 */
import { createHash, randomBytes } from 'node:crypto';
import {
  closeSync,
  existsSync,
  fstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf, InputError, InterruptedError, MachineError } from '../base/errors.js';
import { quote } from '../base/text.js';

const CLAIM = /^lock-([0-9a-f]+)-([1-9]\d*)-(\d*)-[0-9a-f]+$/;
const BEAT_MS = 1_000;
/** A claim from another machine is dead when it has gone this long without a beat. */
const SILENCE_MS = 20_000;
const TRIES = 5;

function orElse<Value>(read: () => Value, fallback: Value): Value {
  try {
    return read();
  } catch {
    return fallback;
  }
}

/** Equal for processes whose ids mean the same: those of one boot of one machine, in one container. */
function machineId(): string {
  const boot = orElse(() => readFileSync('/proc/sys/kernel/random/boot_id', 'utf8'), '');
  const namespace = orElse(() => readlinkSync('/proc/self/ns/pid'), '');
  return createHash('sha256').update([hostname(), boot, namespace].join()).digest('hex').slice(0, 12);
}

/** A process's state and start time, where the system shows them: fields 3 and 22 of /proc/PID/stat. */
function statusOf(pid: number): { state?: string; started?: string } {
  const stat = orElse(() => readFileSync(`/proc/${pid}/stat`, 'utf8'), '');
  const fields = stat === '' ? [] : stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return { state: fields[0], started: fields[19] };
}

/** Whether a process runs. Null if its id is in use, but the system does not show by whom. */
function isRunning(pid: number, since: string): boolean | null {
  const { state, started } = statusOf(pid);
  if (state !== undefined) return state !== 'Z' && started === since;
  try {
    process.kill(pid, 0);
    return null;
  } catch (error) {
    return codeOf(error) === 'EPERM' ? null : false;
  }
}

/** The file is opened because that makes a network file system ask its server. 0 if it is gone. */
function lastBeat(path: string): number {
  const file = orElse(() => openSync(path, 'r'), null);
  if (file === null) return 0;
  const { mtimeMs } = fstatSync(file);
  closeSync(file);
  return mtimeMs;
}

class InUseError extends InputError {
  constructor(
    guarded: string,
    rival: string,
    /** The other process's latest heartbeat, where nothing else shows that it is alive. */
    readonly beat: number | null,
  ) {
    super(`${quote(guarded)} is in use by ${rival}; wait for it, stop it, or name another folder`);
  }
}

/** The error to give if somebody else holds a claim in `folder`. The claims of dead processes are removed. */
function findRival(folder: string, own: string, guarded: string): InUseError | null {
  for (const name of readdirSync(folder)) {
    const [, machine, pid, since] = CLAIM.exec(name) ?? [];
    if (machine === undefined || name === own) continue;
    const isLocal = machine === machineId();
    const running = isLocal ? isRunning(Number(pid), since) : null;
    const beat = lastBeat(join(folder, name));
    // Both times are the file system's, so the machines' clocks need not agree.
    if (running ?? lastBeat(join(folder, own)) - beat < SILENCE_MS) {
      return new InUseError(guarded, `process ${pid}${isLocal ? '' : ' of another machine'}`, running ? null : beat);
    }
    rmSync(join(folder, name), { force: true });
  }
  return null;
}

/** Calls `take` again for as long as it cannot be told whether the holder of the lock is alive. */
export async function retryUntilLockExpires<Taken>(take: () => Taken, signal?: AbortSignal): Promise<Taken> {
  let firstBeat: number | undefined;
  for (const end = performance.now() + 2 * SILENCE_MS; ; await sleep(BEAT_MS / 4)) {
    if (signal?.aborted) throw new InterruptedError();
    try {
      return take();
    } catch (error) {
      if (!(error instanceof InUseError) || error.beat === null) throw error;
      firstBeat ??= error.beat;
      if (error.beat !== firstBeat || performance.now() > end) throw error;
    }
  }
}

function claim(path: string): void {
  for (let tries = 1; ; tries++) {
    try {
      mkdirSync(dirname(path), { recursive: true });
      closeSync(openSync(path, 'wx'));
      return;
    } catch (error) {
      // A process that has just finished removes the folder, and may do so between those two steps.
      if (codeOf(error) !== 'ENOENT' || tries === TRIES) throw error;
    }
  }
}

export class Lock {
  private readonly beat: NodeJS.Timeout;

  private constructor(
    private readonly path: string,
    private readonly guarded: string,
  ) {
    this.beat = setInterval(() => orElse(() => writeFileSync(path, '.', { flag: 'r+' }), undefined), BEAT_MS).unref();
  }

  /** Claims are kept in `folder`, which is made if need be. Errors name `guarded`. */
  static take(folder: string, guarded: string): Lock {
    const since = statusOf(process.pid).started ?? '';
    const name = `lock-${machineId()}-${process.pid}-${since}-${randomBytes(4).toString('hex')}`;
    for (let tries = 1; ; tries++) {
      claim(join(folder, name));
      const rival = findRival(folder, name, guarded);
      if (rival === null) return new Lock(join(folder, name), guarded);
      rmSync(join(folder, name));
      if (tries === TRIES) throw rival;
      // Two that started together have both stepped back. Chance picks who returns first.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5 + Math.random() * 40);
    }
  }

  /** False once another machine has given this process up for dead, or somebody has removed the folder. */
  get isHeld(): boolean {
    return existsSync(this.path);
  }

  check(): void {
    if (!this.isHeld) throw new MachineError(`${quote(this.guarded)} was removed, or taken over by another process`);
  }

  release(): void {
    clearInterval(this.beat);
    orElse(() => rmSync(this.path), undefined);
  }
}
