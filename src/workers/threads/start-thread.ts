/**
 * Starts worker threads. A thread that inherited a preload of tsx, from Node's flags or from NODE_OPTIONS, would run
 * out of memory on adding the hooks for a user's strategy.
 */
import { Piscina } from 'piscina';

type PoolOptions = ConstructorParameters<typeof Piscina>[0];

const FLAG = '(?:--import|--require|-r|--loader|--experimental-loader)';
const PRELOAD = new RegExp(`^${FLAG}(?:=|$)`);
const PRELOAD_OPTION = new RegExp(String.raw`(?<=^|\s)${FLAG}(?:=|\s+)("(?:\\.|[^"\\])*"|\S+)`, 'g');
const TSX = /(?:^|["\\/])tsx(?:["\\/]|$)/;

/** Other preloads stay: a package manager may need its own to find any module. */
export function withoutTsx(nodeOptions: string): string {
  return nodeOptions.replace(PRELOAD_OPTION, (option, module) => (TSX.test(module) ? '' : option));
}

/** A pool of one thread, which starts at once and stays. */
export function startThread<Task, Answer>(options: PoolOptions): Piscina<Task, Answer> {
  const { NODE_OPTIONS: nodeOptions } = process.env;
  const kept = nodeOptions && withoutTsx(nodeOptions);
  // Node refuses flags of the whole process in a thread's own `execArgv` or `env`, so neither can be a filtered copy.
  const execArgv = kept !== nodeOptions || process.execArgv.some((flag) => PRELOAD.test(flag)) ? [] : undefined;
  if (kept !== nodeOptions) process.env.NODE_OPTIONS = kept;
  try {
    return new Piscina({
      ...options,
      execArgv,
      minThreads: 1,
      maxThreads: 1,
      idleTimeout: Infinity,
      recordTiming: false,
    });
  } finally {
    if (kept !== nodeOptions) process.env.NODE_OPTIONS = nodeOptions;
  }
}
