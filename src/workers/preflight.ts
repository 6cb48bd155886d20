/** A watched thread in which users' modules are loaded and probed before a run, so that they cannot hang this one. */
import { resolve } from 'node:path';
import { EXIT, InputError, SnaplabError } from '../base/errors.js';
import { isFailure, unwrap } from '../play/batch.js';
import type { ProbePlan, ProbeReport } from '../play/probe/probe.js';
import type { Table } from '../play/table.js';
import { isModulePath } from '../plugins/spec.js';
import { loadBuiltIn, pickBuiltIn, type StrategySummary, summarise } from '../plugins/strategy.js';
import {
  type GuardOptions,
  type Limits,
  type LoadOptions,
  type RunnerOptions,
  resolveLimits,
  resolveRunLimits,
} from './limits.js';
import { startThreadsForModule } from './start-early.js';
import { ThreadExecutor } from './threads/executor.js';
import type { ModuleRequest, TableTask } from './threads/tasks.js';
import { Watchdog } from './threads/watchdog.js';

/** The thread stays this long after its last use, since a study resolves and probes many tables in a row. */
const IDLE_MS = 1500;

let current: Watchdog | null = null;
let users = 0;
let closing: NodeJS.Timeout | undefined;

async function withPreflightWorker<Result>(
  limits: Limits,
  work: (executor: ThreadExecutor) => Promise<Result>,
): Promise<Result> {
  clearTimeout(closing);
  current ??= new Watchdog(1);
  users++;
  try {
    return await work(new ThreadExecutor(1, limits, current));
  } finally {
    if (--users === 0) {
      closing = setTimeout(() => {
        current?.close();
        current = null;
      }, IDLE_MS).unref();
    }
  }
}

/** Imports the module at `path`, and returns the answer to `request`. */
export async function inspectModule<Answer>(
  path: string,
  request: ModuleRequest,
  options: GuardOptions,
): Promise<Answer> {
  const limits = resolveLimits(options);
  if (current === null) startThreadsForModule(path, options);
  const module = await (await import('../plugins/scan-module.js')).scanModule(path, request.what);
  const answer = await withPreflightWorker(limits, (executor) => executor.inspect<Answer>({ ...request, module }));
  if (!isFailure(answer) || !('error' in answer)) return answer as Answer;
  const { message, exitCode, details } = answer.error;
  throw exitCode === EXIT.badInput ? new InputError(message) : new SnaplabError(message, exitCode, details);
}

/** What the strategy of this name or path declares. Relative paths start from `folder`. */
export async function describeStrategy(name: string, options: LoadOptions = {}): Promise<StrategySummary> {
  if (!isModulePath(name)) return summarise(await loadBuiltIn(pickBuiltIn(name)));
  return inspectModule(resolve(options.folder ?? '.', name), { kind: 'summary', what: 'strategy' }, options);
}

/** A fault is told as one at `table`. */
export async function runPreflightTask<Answer>(
  task: TableTask,
  options: RunnerOptions,
  table = task.table,
): Promise<Answer> {
  // The run's own threads share the process, so the task gets the run's limit on memory.
  const limits = resolveRunLimits(options);
  return unwrap(table, (await withPreflightWorker(limits, (executor) => executor.run<Answer>(task))).result);
}

/** Probes some entrants of a table, and throws a `StrategyError` for what it finds. */
export function runProbe(table: Table, plan: ProbePlan, options: RunnerOptions): Promise<ProbeReport> {
  return runPreflightTask({ kind: 'probe', table: { ...table, observer: null }, from: 0, plan }, options, table);
}
