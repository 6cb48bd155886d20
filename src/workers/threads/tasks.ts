/** What a worker thread can be asked to do, besides playing a batch. A task and its answer are plain data. */

import { parentPort } from 'node:worker_threads';
import { InputError } from '../../base/errors.js';
import type { Values } from '../../base/options.js';
import type { Certificate } from '../../engine/certificate.js';
import { type FaultSearch, searchForHiddenFault } from '../../engine/check-rules.js';
import type { Deal, Game } from '../../engine/game.js';
import type { SmallTable, SolverOptions } from '../../exact/solve/solve.js';
import { findGame } from '../../games/index.js';
import { loadRewinder } from '../../games/rewind.js';
import type { Session, Request as SessionRequest, SessionSettings } from '../../learn/session.js';
import type { Batch, BatchFailure } from '../../play/batch.js';
import { seatEntrant } from '../../play/contestant.js';
import type { Role } from '../../play/create-entrant.js';
import { createEntrant } from '../../play/create-entrant.js';
import { explainCap } from '../../play/explain-cap.js';
import { createFault, RULES, StrategyError } from '../../play/fault.js';
import { getTableFacts, Match } from '../../play/match.js';
import { hashMeasures } from '../../play/measure-hashes.js';
import { type ProbePlan, probeTable } from '../../play/probe/probe.js';
import { askAtEachChoice, type PlayedMoves } from '../../play/replay/ask.js';
import type { ReplayScope } from '../../play/replay/entries.js';
import { findCertificate, type ReplayMessage, streamReplay } from '../../play/replay/replay.js';
import { type GameInput, resolveGame } from '../../play/resolve-game.js';
import { Climb } from '../../play/search/climb.js';
import type { ClimbTask } from '../../play/search/finds.js';
import { writeSharedDeal } from '../../play/search/shared-deal.js';
import type { Table } from '../../play/table.js';
import type { FileRef } from '../../plugins/file-refs.js';
import { describeVariant, loadVariant } from '../../plugins/load-game.js';
import { describeObserver } from '../../plugins/load-observer.js';
import { CHECKED_COPY } from '../../plugins/modules.js';
import type { Spec } from '../../plugins/spec.js';
import { loadUserStrategy, summarise } from '../../plugins/strategy.js';
import { measureRetainedMemory } from './retained-memory.js';
import { STAGE } from './status.js';
import { callRules, status, watch } from './this-thread.js';
import { printTo, STDERR } from './worker-output.js';

/** About a table, from game `from` on. */
type AtTable<More = unknown> = { readonly table: Table; readonly from: number } & Readonly<More>;
/** About a user's module that is not at a table. `what` names its kind in errors. */
type OfModule<More = unknown> = { readonly module: FileRef; readonly what: string } & Readonly<More>;

/** Characters of a strategy's own output that a replay shows. */
const REPLAY_OUTPUT = 1_000_000;
let copies = 0;
/** The environment that this thread serves. It keeps its games between tasks. */
let session: Session | undefined;

function loadRules(module: FileRef): Promise<Game> {
  return watch.setUp(RULES, () => loadVariant(module));
}

/** Seats a table's players for the length of `work`, and says whose fault it is if that fails. */
async function withMatch<Answer>(
  table: Table,
  work: (match: Match) => Answer,
): Promise<Awaited<Answer> | BatchFailure> {
  const match = await Match.open(table, watch);
  try {
    return await work(match);
  } catch (error) {
    return { fault: error instanceof StrategyError ? error.fault : createFault(error, status.currentCall) };
  } finally {
    watch.close(match.contestants);
  }
}

/** Returns the function that reports an item. What strategies print takes its place among the items. */
function startReporting(): (item: unknown) => void {
  const post = (message: ReplayMessage<unknown>): void => {
    parentPort?.postMessage(message);
    status.noteSent();
  };
  printTo({ room: REPLAY_OUTPUT, write: (output) => post({ output }) });
  return (item) => post({ item });
}

const TASKS = {
  summary: ({ module }: OfModule) =>
    watch.setUp(1, async () => summarise(await loadUserStrategy(module, CHECKED_COPY))),

  observer: ({ module, folder }: OfModule<{ folder: string }>) =>
    watch.setUp(0, () => describeObserver(module, folder)),

  rules: ({ module }: OfModule) => watch.setUp(RULES, () => describeVariant(module)),

  /** Shows that the main thread can do the same. It refuses bad input itself. */
  async resolve({ module, input }: OfModule<{ input: GameInput }>) {
    const game = await loadRules(module);
    try {
      callRules(() => resolveGame(game, input));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  },

  verify: async ({ module, value }: OfModule<{ value: unknown }>) =>
    (await import('../../exact/verify/verify.js')).verifyCertificate(value, await loadRules(module), callRules),

  'verify-file': async ({ module, path }: OfModule<{ path: string }>) =>
    (await import('../../exact/verify/verify.js')).verifyFile(path, await loadRules(module), callRules),

  /** Without `isDue` it only checks the rules and the table. */
  async solve(task: OfModule<{ small: Omit<SmallTable, 'game'>; options: SolverOptions; isDue: boolean }>) {
    const [game, { solverFor }] = [await loadRules(task.module), await import('../../exact/solve/solve.js')];
    const { small, options, isDue } = task;
    if (!isDue) searchForHiddenFault(game, small.players, small.rules, { long: {} }, callRules);
    const { solve, ...chances } = await solverFor({ ...small, game }, options, callRules);
    return { ...chances, solution: isDue ? await solve() : null };
  },

  /** `game` is the name of a built-in game, or a rules file. */
  async entrant(
    task: OfModule<{ spec: Spec; game: string | FileRef; players: number; rules: Values; folder: string; role?: Role }>,
  ) {
    const { module, spec, game: given, players, rules, folder, role } = task;
    const game = typeof given === 'string' ? findGame(given) : await loadRules(given);
    return watch.setUp(1, async () =>
      createEntrant(await loadUserStrategy(module, CHECKED_COPY), module, spec, { game, players, rules }, folder, role),
    );
  },

  'rules-probe'({ table, search }: AtTable<{ search: FaultSearch }>): BatchFailure | null {
    const { game, players, rules } = getTableFacts(table);
    try {
      searchForHiddenFault(game, players, rules, search, callRules);
      return null;
    } catch (error) {
      return { fault: createFault(error, status.currentCall) };
    }
  },

  probe({ table, plan }: AtTable<{ plan: ProbePlan }>) {
    const facts = getTableFacts(table);
    const passes = plan.fresh ? [++copies, ++copies] : [CHECKED_COPY, CHECKED_COPY];
    return probeTable(table, plan, watch, (at, pass) => seatEntrant(table, at, facts, watch, passes[pass]));
  },

  memory: ({ table, from }: AtTable) => withMatch(table, (match) => measureRetainedMemory(match, from)),

  'hash-measures': ({ table, games }: AtTable<{ games: number }>) =>
    withMatch(table, (match) => hashMeasures(match, games)),

  'explain-cap': ({ table, from, to }: AtTable<{ to: number }>) =>
    withMatch(table, (match) => explainCap(match, from, to)),

  certificate: ({ table, from, lastTurn }: AtTable<{ lastTurn: number }>) =>
    withMatch(table, (match) => findCertificate(match, from, lastTurn)),

  replay({ table, from, certificate, scope }: AtTable<{ certificate: Certificate | null; scope: ReplayScope }>) {
    const report = startReporting();
    return withMatch(table, (match) => streamReplay(match, from, certificate, scope, report));
  },

  ask({ table, from, played }: AtTable<{ played: PlayedMoves }>) {
    const report = startReporting();
    return withMatch(table, (match) => askAtEachChoice(match, from, played, report));
  },

  climb({ table, climb, sharedDeal }: AtTable<{ climb: ClimbTask; sharedDeal: Int32Array }>) {
    printTo(STDERR);
    return withMatch(table, async (match) => {
      const beforeGame = (deal: Deal): void => {
        if (match.game.strategies === null && !match.game.isVariant) return;
        writeSharedDeal(sharedDeal, deal);
        // Every deal is played under one index, which the watchdog could take for one long call.
        status.enter(STAGE.play);
      };
      return new Climb(match, await loadRewinder(match.game), climb, beforeGame).run();
    });
  },

  async environment({ table, settings, request }: AtTable<{ settings: SessionSettings; request: SessionRequest }>) {
    printTo(STDERR);
    session ??= await (await import('../../learn/session.js')).openSession(table, settings, watch);
    return session.respond(request);
  },
};

type Kind = keyof typeof TASKS;
type OtherTask = { [K in Kind]: { readonly kind: K } & Parameters<(typeof TASKS)[K]>[0] }[Kind];

export type Task = OtherTask | ({ readonly kind: 'batch' } & Batch);
export type TableTask = Extract<Task, AtTable>;
export type ModuleTask = Extract<Task, OfModule>;
/** A `ModuleTask` without its module. */
export type Request<Of = ModuleTask> = Of extends unknown ? Omit<Of, keyof OfModule> : never;
export type AnswerTo<K extends Kind> = Awaited<ReturnType<(typeof TASKS)[K]>>;

export function perform(task: OtherTask): unknown {
  return TASKS[task.kind](task as never);
}
