import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach } from 'vitest';
import { CLI } from './cli.js';

const children = new Set();
afterEach(() => {
  for (const child of children) child.kill('SIGKILL');
});

/** Starts a program, which is killed when the test is done. */
export function startProgram(program, args, options = {}) {
  const child = spawn(program, args.map(String), options);
  const started = { child, stdout: '', stderr: '', isOver: false };
  children.add(child);
  for (const name of ['stdout', 'stderr']) child[name].on('data', (text) => (started[name] += text));
  started.done = new Promise((resolve) =>
    child.on('close', (status, signal) => {
      children.delete(child);
      started.isOver = true;
      resolve({ status, signal, stdout: started.stdout, stderr: started.stderr });
    }),
  );
  started.stop = (signal = 'SIGKILL') => {
    child.kill(signal);
    return started.done;
  };
  /** Waits for a condition that needs this program to be running. */
  started.until = (isMet) =>
    until(async () => {
      const wasOver = started.isOver;
      if (await isMet()) return true;
      if (wasOver) throw new Error(`it ended too soon: ${started.stderr}`);
    });
  started.says = (pattern) => started.until(() => pattern.test(started.stdout + started.stderr));
  return started;
}

export function start(args, options = {}) {
  return startProgram(process.execPath, [CLI, ...args], options);
}

/** The test's own time limit is the only one. */
export async function until(isMet) {
  while (!(await isMet())) await sleep(10);
}

export function savedFile(out, name) {
  return join(out, 'unfinished.snaplab', 'saved', name);
}

/** How far the saved progress of a run has got. */
export function savedGames(out) {
  const file = savedFile(out, 'progress.jsonl');
  try {
    return Number(/"to":(\d+)/.exec(readFileSync(file, 'utf8'))?.[1] ?? 0);
  } catch {
    return 0;
  }
}

/** The hash of every file in a folder and its subfolders, by path. */
export function fingerprint(folder) {
  if (!existsSync(folder)) return null;
  return Object.fromEntries(
    readdirSync(folder, { withFileTypes: true }).map((entry) => {
      const path = join(folder, entry.name);
      return [
        entry.name,
        entry.isDirectory() ? fingerprint(path) : createHash('sha1').update(readFileSync(path)).digest('hex'),
      ];
    }),
  );
}

/**
 * A Snap strategy that plays `games` games in each thread and then, while a file named "gate" lies beside it, does
 * `what`. The file is no part of its hash, so a test can hold a run at a known place and then let it finish.
 */
export function gated(games, what) {
  return `import { existsSync } from 'node:fs';
const isShut = () => existsSync(new URL('gate', import.meta.url));
const wait = () => { while (isShut()) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20); };
let played = 0;
export default {
  name: 'gated',
  family: 'snap',
  create: () => ({
    reset() { if (++played > ${games} && isShut()) ${what}; },
    react: (view, random) => 300 + 200 * random.float(),
  }),
};
`;
}

/** Options that interrupt work once it has played so many games. */
export function stoppedAfter(games) {
  const interruption = new AbortController();
  return { signal: interruption.signal, onProgress: ({ played }) => played >= games && interruption.abort() };
}

export const OBSERVER = `export default {
  name: 'turns',
  measures: { root: 'the root of the length' },
  create: () => ({ finish: ({ turns }) => ({ root: turns === null ? null : Math.sqrt(turns) }) }),
};
`;
