/** Decides when users' code is probed, and how long for. play/probe/probe.ts says what a probe looks for. */

import { EXIT, SnaplabError } from '../base/errors.js';
import { unwrap, unwrapError } from '../play/batch.js';
import { isUserCode, runsProgram, strategiesOf } from '../play/entrant.js';
import { describeRules, replayCommand } from '../play/fault.js';
import type { ProbePlan, ProbeReport } from '../play/probe/probe.js';
import type { Table } from '../play/table.js';
import type { RunnerOptions } from './limits.js';
import { borrowThread, type ThreadExecutor } from './threads/executor.js';

/** Further parameters, rules and table sizes of the same code get only a brief probe, so that large grids stay quick. */
const THOROUGH_TABLES = { players: 4, rules: 8 };
const THOROUGH = { games: 200, milliseconds: 100, fresh: true, strict: false };
const BRIEF = { games: 4, milliseconds: 4, fresh: false, strict: false };
const BRIEF_TURNS = 200;
const PATIENCE_SECONDS = 3;

/** Probes some entrants of a table, and throws a `StrategyError` for what it finds. */
async function probePlayers(table: Table, plan: ProbePlan, threads: ThreadExecutor): Promise<ProbeReport> {
  const task = { kind: 'probe', table: { ...table, observer: null }, from: 0, plan } as const;
  return unwrap(table, (await threads.run<ProbeReport>(task, { isUrgent: true })).result);
}

/** Looks for the faults of a rules file that its games would not show. A stall is left to those, which can be replayed. */
export async function probeRules(table: Table, threads: ThreadExecutor, turns?: number): Promise<void> {
  // A copy, since the threads drop the games of a table that has stalled.
  const task = { kind: 'rules-probe', table: { ...table }, from: 0, search: { turns } } as const;
  const { result, stall } = await threads.run<null>(task, { isUrgent: true, seconds: PATIENCE_SECONDS });
  if (result === null || stall !== undefined) return;
  if ('error' in result) return unwrapError<void>(result);
  const { what, details } = result.fault;
  const again = `To see it again: ${replayCommand(table, 0)}`;
  throw new SnaplabError(`${describeRules(table)} ${what}`, EXIT.failed, [...details, again]);
}

/** A piece of users' code, and the setting in which it plays at a table. */
type Use = readonly [code: string, setting: string];

/** The probes of one study. Only one that has passed counts, so each table that fails gets an error of its own. */
export class Probes {
  private readonly passed = new Map<string, Set<string>>();
  private latest: Promise<unknown> = Promise.resolve();

  constructor(private readonly threads: ThreadExecutor) {}

  /** To be called before a table's games are played. Throws if users' code would spoil the results. */
  async check(table: Table): Promise<void> {
    const { game, game_file, players, rules, entrants } = table;
    if (game_file !== undefined) {
      const uses: Use[] = [[game_file.sha256, JSON.stringify([players, rules])]];
      await this.once(uses, (tables) =>
        probeRules(table, this.threads, tables < THOROUGH_TABLES.rules ? undefined : BRIEF_TURNS),
      );
    }
    const suspects = [...entrants.keys()].filter((at) => isUserCode(entrants[at]));
    const uses = suspects.map((at): Use => {
      const parts = strategiesOf(entrants[at]);
      const code = parts.map(({ module, params }) => module ?? params.cmd);
      const settings = parts.map(({ params, files }) => [params, files]);
      return [JSON.stringify(code), JSON.stringify([settings, game, game_file, players, rules])];
    });
    await this.once(uses, async (tables) => {
      const isThorough = tables < THOROUGH_TABLES.players;
      // Even a brief probe would start every program twice.
      if (!isThorough && entrants.some(runsProgram)) return;
      await probePlayers(table, { ...(isThorough ? THOROUGH : BRIEF), suspects }, this.threads);
    });
  }

  /** Probes take turns. `probe` is told in how many settings the least tried code has passed. */
  private async once(uses: Use[], probe: (tables: number) => Promise<void>): Promise<void> {
    const { passed } = this;
    const havePassed = (): boolean => uses.every(([code, setting]) => passed.get(code)?.has(setting));
    if (havePassed()) return;
    const verdict = this.latest.then(async () => {
      if (havePassed()) return;
      await probe(Math.min(...uses.map(([code]) => passed.get(code)?.size ?? 0)));
      for (const [code, setting] of uses) passed.set(code, (passed.get(code) ?? new Set<string>()).add(setting));
    });
    this.latest = verdict.catch(() => {});
    return verdict;
  }
}

/** For a table that no runner plays. */
export function checkDeterminism(table: Table, options: RunnerOptions): Promise<void> {
  return borrowThread(options, (thread) => new Probes(thread).check(table));
}

/** For `checkStrategy`, which has plans of its own. */
export function probeContract(table: Table, plan: ProbePlan, options: RunnerOptions): Promise<ProbeReport> {
  return borrowThread(options, (thread) => probePlayers(table, plan, thread));
}
