/** Decides when users' strategies are probed, and how long for. play/probe/probe.ts says what a probe looks for. */

import { type Entrant, isUserCode, runsProgram } from '../play/entrant.js';
import type { Table } from '../play/table.js';
import { checkRulesFile } from './check-rules.js';
import type { RunnerOptions } from './limits.js';
import { runProbe } from './preflight.js';

const THOROUGH = { games: 200, milliseconds: 100, fresh: true, strict: false };
const BRIEF = { games: 4, milliseconds: 4, fresh: false, strict: false };
/** Further parameters, rules and table sizes of the same code get only a brief probe, so that large grids stay quick. */
const MAX_THOROUGH = 4;

/** What one runner has probed. */
interface History {
  readonly verdicts: Map<string, Promise<void>>;
  /** How often each module or program was probed. */
  readonly counts: Map<string, number>;
}

const histories = new WeakMap<RunnerOptions, History>();

function codeOf(entrant: Entrant): string {
  return JSON.stringify(entrant.module ?? entrant.params.cmd);
}

function keyOf(entrant: Entrant, { game, game_file, players, rules }: Table): string {
  return JSON.stringify([entrant.module, entrant.params, entrant.files, game, game_file, players, rules]);
}

async function probe(table: Table, suspects: number[], options: RunnerOptions, history: History): Promise<void> {
  const { counts } = history;
  const codes = new Set(suspects.map((at) => codeOf(table.entrants[at])));
  const isNew = [...codes].some((code) => (counts.get(code) ?? 0) < MAX_THOROUGH);
  for (const code of codes) counts.set(code, (counts.get(code) ?? 0) + 1);
  // Even a brief probe would start every program twice.
  if (!isNew && table.entrants.some(runsProgram)) return;
  await runProbe(table, { ...(isNew ? THOROUGH : BRIEF), suspects }, options);
}

/** Called before a table's games are played. Throws a `StrategyError` if users' code would spoil the results. */
export async function checkDeterminism(table: Table, options: RunnerOptions): Promise<void> {
  await checkRulesFile(table, options);
  const users = [...table.entrants.keys()].filter((at) => isUserCode(table.entrants[at]));
  if (users.length === 0) return;
  const history = histories.get(options) ?? { verdicts: new Map(), counts: new Map() };
  histories.set(options, history);
  const { verdicts } = history;
  const keys = users.map((at) => keyOf(table.entrants[at], table));
  // A probe that failed clears nobody, and its error is about another table, so those entrants are probed again here.
  for (let pending = true; pending; ) {
    const awaited = keys.map((key) => verdicts.get(key));
    await Promise.allSettled(awaited);
    pending = keys.some((key, i) => verdicts.get(key) !== awaited[i]);
  }
  const unknown = keys.filter((key) => !verdicts.has(key));
  if (unknown.length === 0) return;
  const verdict = probe(table, users, options, history).catch((error) => {
    for (const key of unknown) verdicts.delete(key);
    throw error;
  });
  for (const key of unknown) verdicts.set(key, verdict);
  await verdict;
}
