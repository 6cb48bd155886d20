/**
 * The library's calls. Each is loaded when it is first made, so that a script, or a strategy that imports `snaplab`
 * in every worker, does not pay for the threads, parsers and plotting that it never uses.
 * Its arguments are checked against study/signatures.ts.
 */
import { borrowHost } from './base/host.js';
import type { CallName } from './study/signatures.js';

type Call = (...args: never[]) => Promise<unknown>;

function onDemand<Name extends CallName, Module extends Record<Name, Call>>(
  name: Name,
  load: () => Promise<Module>,
): Module[Name] {
  return (async (...args: unknown[]) => {
    const giveBack = borrowHost();
    try {
      const [{ checkCall }, module] = await Promise.all([import('./study/signatures.js'), load()]);
      return await module[name](...(checkCall(name, args) as never[]));
    } finally {
      giveBack();
    }
  }) as Call as Module[Name];
}

export const catalogue = onDemand('catalogue', () => import('./study/catalogue.js'));
export const resolveTable = onDemand('resolveTable', () => import('./study/table/resolve-table.js'));
export const run = onDemand('run', () => import('./study/run.js'));
export const replay = onDemand('replay', () => import('./study/replay/replay.js'));
export const checkStrategy = onDemand('checkStrategy', () => import('./study/check-strategy.js'));
export const verifyFile = onDemand('verifyFile', () => import('./study/verify.js'));
export const verifyCertificate = onDemand('verifyCertificate', () => import('./study/verify.js'));
export const solve = onDemand('solve', () => import('./study/solve.js'));
export const search = onDemand('search', () => import('./study/search/search.js'));
export const compare = onDemand('compare', () => import('./study/compare/compare.js'));
export const tournament = onDemand('tournament', () => import('./study/tournament/tournament.js'));
export const benchmark = onDemand('benchmark', () => import('./study/benchmark/benchmark.js'));
export const tune = onDemand('tune', () => import('./study/tune/tune.js'));
export const fitFile = onDemand('fitFile', () => import('./fit/fit-file.js'));
export const experiment = onDemand('experiment', () => import('./study/experiment/experiment.js'));
export const planExperiment = onDemand('planExperiment', () => import('./study/experiment/experiment.js'));
export const report = onDemand('report', () => import('./report/report.js'));
export const recordBaseline = onDemand('recordBaseline', () => import('./study/baseline/baseline.js'));
export const checkBaseline = onDemand('checkBaseline', () => import('./study/baseline/check.js'));
export const assertBaseline = onDemand('assertBaseline', () => import('./report/assert-baseline.js'));
export const diff = onDemand('diff', () => import('./study/diff/diff.js'));
export const merge = onDemand('merge', () => import('./study/merge.js'));

/** An environment plays in the caller's thread, so it keeps the process until it is closed. */
export const openEnvironment = onDemand('openEnvironment', async () => {
  const module = await import('./study/environment.js');
  const open: typeof module.openEnvironment = async (options) => {
    const environment = await module.openEnvironment(options);
    const [close, giveBack] = [environment.close.bind(environment), borrowHost()];
    environment.close = () => {
      giveBack();
      close();
    };
    return environment;
  };
  return { openEnvironment: open };
});
