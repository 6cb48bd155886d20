/** `snaplab diff`: what a change of rules does. */

import { InputError } from '../../base/errors.js';
import type { Value } from '../../base/options.js';
import { quote } from '../../base/text.js';
import type { Game } from '../../engine/game.js';
import { checkPolicyLayouts } from '../../learn/policy-layouts.js';
import { findRule, type RuleEntry, withChanges } from '../../play/resolve-game.js';
import { changedRules, optionsOf, type Table } from '../../play/table.js';
import { gameFlag, getGame } from '../../plugins/load-game.js';
import { toCsv } from '../../store/csv.js';
import { formatResult, RESULT_FILE } from '../../store/result-file.js';
import { isGamePath, openGame } from '../../workers/open-game.js';
import { type Checked, type OptionsOf, readOptions, repeatCommand } from '../signatures.js';
import { runStudy } from '../study.js';
import { resolveTable, wholeUnits } from '../table/resolve-table.js';
import { type ChangeRow, changeRows } from './changes.js';
import { explainIdleRules } from './idle.js';
import { DiffBlock, playPairs } from './pairs.js';

export interface DiffOptions extends OptionsOf<'diff'> {}

export interface DiffResult {
  readonly before: Table;
  readonly after: Table;
  readonly games: number;
  /** False when the change alters the pack, or how it is dealt. */
  readonly shared_deals: boolean;
  /** The pack and how it is dealt, in words, before and after. */
  readonly packs: readonly string[];
  /** How many games have another ending, winner or length, and the index of the first. */
  readonly games_changed: number;
  readonly first_changed: number | null;
  readonly changes: readonly ChangeRow[];
  /** Sentences on why a changed rule did nothing. */
  readonly idle_rules: readonly string[];
}

/** The rules that both tables have and that differ, with their values at the second. */
export function ruleChanges(before: Table, after: Table): [string, Value][] {
  return Object.entries(after.rules).filter(([key, value]) => key in before.rules && before.rules[key] !== value);
}

export function isSameGame(before: Table, after: Table): boolean {
  return gameFlag(before) === gameFlag(after);
}

/** A `--rule` holds in each of the two games that has it. One that neither has is left in, to be refused. */
function pickRules(rules: readonly RuleEntry[], game: Game, other: Game): RuleEntry[] {
  return rules.filter(([key]) => findRule(game, key) !== undefined || findRule(other, key) === undefined);
}

async function resolveTables(options: Checked<'diff'>): Promise<[before: Table, after: Table]> {
  const { against = options.game, rules = [], change: changes = [] } = options;
  if (changes.length === 0 && options.against === undefined) {
    throw new InputError(
      'name the rule to change, such as --change pickup=shuffled, or another game, such as --against ./my-snap.ts',
    );
  }
  const [game, other] = [await openGame(options.game, options), await openGame(against, options)];
  const before = await resolveTable({ ...options, rules: pickRules(rules, game, other) });
  const changed = withChanges(pickRules(rules, other, game), changes);
  const after = await resolveTable({ ...options, game: against, players: before.players, rules: changed });
  if (isSameGame(before, after) && ruleChanges(before, after).length === 0) {
    throw new InputError(
      changes.length === 0
        ? `--game and --against are both ${quote(before.game)}; give the old game to --game, and the new to --against`
        : '--change gives the rules that this table has already; give another value, or set the old one with --rule',
    );
  }
  // A game without strategies has fixed seats, and games are paired by index.
  return before.seats === after.seats
    ? [before, after]
    : [
        { ...before, seats: 'fixed' },
        { ...after, seats: 'fixed' },
      ];
}

/** The pack of a table, and how it is dealt, in words. */
function describePack(table: Table): string {
  return getGame(table).packOf(table.rules, table.players);
}

/** The options that describe the first table, and make the second of it. */
function optionsOfBoth(before: Table, after: Table): object {
  // Without `--player`, each game is played by its own default strategy.
  const isAlike = before.entrants[0].strategy === after.entrants[0].strategy;
  const first = optionsOf(isAlike ? before : { ...before, entrants: [] });
  if (isSameGame(before, after)) return { ...first, against: null, change: ruleChanges(before, after) };
  const keys = new Set([...changedRules(before), ...changedRules(after)].map(([key]) => key));
  const changes = Object.entries(after.rules).filter(([key]) => keys.has(key));
  return { ...first, against: gameFlag(after), change: changes };
}

/** A rules file is a change to a built-in game, whichever of the two flags names it. */
function putBuiltInFirst(options: Checked<'diff'>): Checked<'diff'> {
  const { game = '', against } = options;
  const isReversed = against !== undefined && isGamePath(game) && !isGamePath(against);
  return isReversed ? { ...options, game: against, against: game } : options;
}

export async function diff(given: DiffOptions): Promise<DiffResult> {
  const options = readOptions('diff', given);
  const [before, after] = await resolveTables(putBuiltInFirst(options));
  await checkPolicyLayouts([before, after]);
  const games = wholeUnits(before, options.games);
  const packs = [before, after].map(describePack);
  const sharesDeals = before.deal !== null || packs[0] === packs[1];
  const definition = { before, after, games, shared_deals: sharesDeals };
  const found = await runStudy(options, {
    command: repeatCommand('diff', { ...options, ...optionsOfBoth(before, after), games }),
    definition,
    async play(runner) {
      const blocks = await playPairs(runner, [before, after], games);
      const whole = new DiffBlock([before, after]);
      for (const block of blocks) whole.add(block);
      const changes = changeRows({ tables: [before, after], blocks, whole });
      const keys = ruleChanges(before, after).map(([key]) => key);
      const idle = explainIdleRules([before, after], keys, whole.changed === 0, [whole.before, whole.after]);
      return { games_changed: whole.changed, first_changed: whole.firstChanged, changes, idle_rules: idle, packs };
    },
    files: { 'diff.csv': ({ changes }) => toCsv(changes), [RESULT_FILE]: formatResult },
  });
  return { ...definition, ...found };
}
