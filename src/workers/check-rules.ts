/** Before a rules file's games are played, looks for the faults that those games would not show. */
import { EXIT, SnaplabError } from '../base/errors.js';
import type { FaultSearch, HiddenFault } from '../engine/check-rules.js';
import { describeRules, replayCommand } from '../play/fault.js';
import type { Table } from '../play/table.js';
import type { GuardOptions } from './limits.js';
import { runPreflightTask } from './preflight.js';

/** Further options and table sizes of one file get only a brief probe, so that large grids stay quick. */
const MAX_THOROUGH = 8;
const BRIEF_TURNS = 200;

/** For each study: the verdict on each table, by file. */
const histories = new WeakMap<GuardOptions, Map<string, Map<string, Promise<void>>>>();

async function probe(table: Table, search: FaultSearch, options: GuardOptions, command: string): Promise<void> {
  const fault = await runPreflightTask<HiddenFault | null>({ kind: 'rules-probe', table, from: 0, search }, options);
  if (fault === null) return;
  throw new SnaplabError(`${describeRules(table)} ${fault.what}`, EXIT.failed, [
    ...fault.details,
    `To see it again: ${command}`,
  ]);
}

/** `command` is one that makes this check again, as a replay does once it has shown its game. `long` is for work with no games. */
export async function checkRulesFile(
  table: Table,
  options: GuardOptions,
  { command, long }: { command?: string; long?: FaultSearch['long'] } = {},
): Promise<void> {
  const { game_file: file, players, rules } = table;
  if (file === undefined) return;
  const history = histories.get(options) ?? new Map();
  const verdicts: Map<string, Promise<void>> = history.get(file.sha256) ?? new Map();
  histories.set(options, history.set(file.sha256, verdicts));
  const key = JSON.stringify([players, rules]);
  const turns = verdicts.size < MAX_THOROUGH ? undefined : BRIEF_TURNS;
  if (!verdicts.has(key)) verdicts.set(key, probe(table, { turns, long }, options, command ?? replayCommand(table, 0)));
  await verdicts.get(key);
}
