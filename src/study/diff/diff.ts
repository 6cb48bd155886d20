/** `snaplab diff`: what a change of rules does. */

import { InputError } from '../../base/errors.js';
import { foldName } from '../../base/names.js';
import type { Value } from '../../base/options.js';
import { ruleEntries, splitAssignment } from '../../play/resolve-game.js';
import { type Table, tableFlags } from '../../play/table.js';
import { getGame } from '../../plugins/load-game.js';
import { toCsv } from '../../store/csv.js';
import { runStudy, type StudyOptions } from '../study.js';
import { resolveGames, resolveTable, type TableInput } from '../table/resolve-table.js';
import { type ChangeRow, changeRows } from './changes.js';
import { DiffBlock, playPairs } from './pairs.js';

export interface DiffOptions extends TableInput, StudyOptions {
  /** The rules to change: by name, or as `KEY=VALUE` texts. */
  readonly change: TableInput['rules'];
  /** At each table, rounded up to whole rotations. */
  readonly games?: number | string;
}

export interface DiffResult {
  readonly before: Table;
  readonly after: Table;
  readonly games: number;
  /** False when the change alters the pack, or how it is dealt. */
  readonly shared_deals: boolean;
  /** How many games have another ending, winner or length, and the index of the first. */
  readonly games_changed: number;
  readonly first_changed: number | null;
  readonly changes: readonly ChangeRow[];
}

/** The rules that differ between two tables of one game, with their values at the second. */
export function ruleChanges(before: Table, after: Table): [string, Value][] {
  return Object.entries(after.rules).filter(([key, value]) => before.rules[key] !== value);
}

async function resolveChanged(options: DiffOptions, before: Table): Promise<Table> {
  const { change = {} } = options;
  const changes = Array.isArray(change) ? change.map((text) => splitAssignment(text, '--change')) : ruleEntries(change);
  if (changes.length === 0) throw new InputError('name the rule to change, such as --change pickup=shuffled');
  const kept = ruleEntries(options.rules).filter(
    ([key]) => !changes.some(([other]) => foldName(other) === foldName(key)),
  );
  const after = await resolveTable({
    ...options,
    rules: [...kept, ...changes].map(([key, value]) => `${key}=${value}`),
  });
  if (ruleChanges(before, after).length === 0) {
    throw new InputError(
      '--change gives the rules that this table has already; give another value, or set the old one with --rule',
    );
  }
  return after;
}

function sharesDeals(before: Table, after: Table): boolean {
  const { packOf } = getGame(before);
  return before.deal !== null || packOf(before.rules, before.players) === packOf(after.rules, after.players);
}

export async function diff(options: DiffOptions): Promise<DiffResult> {
  const before = await resolveTable(options);
  const after = await resolveChanged(options, before);
  const games = resolveGames(before, options.games);
  const changeFlags = ruleChanges(before, after).flatMap(([key, value]) => ['--change', `${key}=${value}`]);
  const definition = { before, after, games, shared_deals: sharesDeals(before, after) };
  const command = ['diff', ...tableFlags(before), '--games', String(games), ...changeFlags];
  return runStudy(options, { kind: 'diff', definition, command, files: ['diff.csv'] }, async (runner) => {
    const blocks = await playPairs(runner, [before, after], games);
    const whole = new DiffBlock(before);
    for (const block of blocks) whole.add(block);
    const changes = changeRows({ tables: [before, after], blocks, whole });
    return {
      result: { ...definition, games_changed: whole.changed, first_changed: whole.firstChanged, changes },
      files: () => ({ 'diff.csv': toCsv(changes) }),
    };
  });
}
