/** `snaplab replay`: one game of a table or of a folder, turn by turn. */
import { InputError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { parseCount } from '../../base/numbers.js';
import { quote } from '../../base/text.js';
import type { Entrant } from '../../play/entrant.js';
import { getTableFacts } from '../../play/match.js';
import type { ReplayEntry, ReplayScope } from '../../play/replay/entries.js';
import type { Table } from '../../play/table.js';
import type { GameResult } from '../../plugins/observer.js';
import type { Spec } from '../../plugins/spec.js';
import { checkFound } from '../../store/paths.js';
import { type LoadOptions, resolveLimits } from '../../workers/limits.js';
import { reopenGame } from '../../workers/open-game.js';
import { type GameToReplay, replayAsking, replayGame } from '../../workers/replay.js';
import { checkFingerprints } from '../fingerprints.js';
import { type OptionsOf, readOptions } from '../signatures.js';
import { resolveEntrant } from '../table/resolve-entrant.js';
import { findGameToReplay } from './find-game.js';

export interface ReplayOptions extends OptionsOf<'replay'> {}

/** A replay whose options have all been checked. */
export interface ReplayPlan extends GameToReplay {
  readonly scope: ReplayScope;
  readonly asked: Entrant | null;
}

function parseTurns(given = '..'): Pick<ReplayScope, 'from' | 'to'> {
  const match = /^([^.-]*)(?:(?:\.\.|-)([^.-]*))?$/.exec(given.trim());
  const malformed = new InputError(`--turns must be like 10..20, 10.., ..20 or 10, not ${quote(given)}`);
  if (match === null || /^(-|$)/.test(match[0])) throw malformed;
  const [from, to] = [match[1], match[2] ?? match[1]].map((end) =>
    end.trim() === '' ? null : parseCount(end, 'each end of --turns', 1, Number.MAX_SAFE_INTEGER),
  );
  if (from !== null && to !== null && from > to) {
    throw new InputError(`--turns ${quote(given)} runs backwards; write ${to}..${from}`);
  }
  return { from: from ?? 1, to: to ?? Infinity };
}

function resolveAsked(spec: string | Spec, table: Table, options: LoadOptions): Promise<Entrant> {
  const facts = getTableFacts(table);
  if (facts.game.strategies?.method === 'choose') return resolveEntrant(spec, facts, options);
  throw new InputError(`--ask needs a game with choices, such as exploding-snap, and ${table.game} has none; drop it`);
}

/** Without an `index`, it is the first game of the table. */
export async function planReplay(
  source: Table | string,
  index: number | string | undefined,
  given: ReplayOptions,
): Promise<ReplayPlan> {
  const options = readOptions('replay', given);
  const hands = options.hands === true;
  const scope = { ...parseTurns(options.turns), hands, choices: hands };
  const limits = resolveLimits(options);
  const wanted = index === undefined ? undefined : parseCount(index, '--index', 0, 2 * LIMITS.games);
  const { manifest, ...game } = await findGameToReplay(source, wanted, options);
  if (manifest !== undefined) checkFound(game.table, String(source));
  await reopenGame(game.table, options);
  if (manifest !== undefined) await checkFingerprints(manifest, String(source), options, game.table);
  const asked = options.ask === undefined ? null : await resolveAsked(options.ask, game.table, options);
  return { ...game, limits, scope, asked };
}

export function playReplay(plan: ReplayPlan, emit: (entry: ReplayEntry) => void): Promise<GameResult | null> {
  return plan.asked === null ? replayGame(plan, plan.scope, emit) : replayAsking(plan, plan.scope, plan.asked, emit);
}

/**
 * Plays game `index` alone, and reports it to `emit`. `source` is a table, or a folder that `out` wrote. The result is
 * null if the game goes on after the last of the `turns` that were asked for.
 */
export async function replay(
  source: Table | string,
  index: number | string,
  emit: (entry: ReplayEntry) => void,
  options: ReplayOptions = {},
): Promise<GameResult | null> {
  return playReplay(await planReplay(source, index, options), emit);
}
