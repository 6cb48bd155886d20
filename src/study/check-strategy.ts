/** The contract test: plays a strategy at many kinds of table, under the probe. It needs no particular test runner. */

import pLimit from 'p-limit';
import { InputError } from '../base/errors.js';
import type { Option, Options, Value } from '../base/options.js';
import { quote } from '../base/text.js';
import type { Game } from '../engine/game.js';
import { GAMES } from '../games/index.js';
import { whyCannotPlay } from '../games/strategy-fit.js';
import { unwrap } from '../play/batch.js';
import { createContestant, instantiateStrategy, unwatched } from '../play/contestant.js';
import { createEntrant } from '../play/create-entrant.js';
import type { Entrant } from '../play/entrant.js';
import { StrategyError } from '../play/fault.js';
import { getTableFacts } from '../play/match.js';
import { type ProbePlan, type ProbeReport, probeTable } from '../play/probe/probe.js';
import type { Table } from '../play/table.js';
import type { Family, Strategy } from '../players/strategy.js';
import { fileOf } from '../plugins/load-game.js';
import { parseSpec, type Spec } from '../plugins/spec.js';
import { checkShape, familiesOf } from '../plugins/strategy.js';
import { probeContract } from '../workers/check-determinism.js';
import { openGame } from '../workers/open-game.js';
import { describeStrategy } from '../workers/preflight.js';
import { type OptionsOf, readOptions } from './signatures.js';
import { resolveEntrant } from './table/resolve-entrant.js';
import { resolveTable, type TableInput } from './table/resolve-table.js';

export interface ContractOptions extends OptionsOf<'checkStrategy'> {}

/** How much was played. */
export interface ContractReport {
  readonly tables: number;
  readonly games: number;
  /** Questions that the strategy answered, each of them twice. */
  readonly answers: number;
}

/** The smallest and some awkward values of a rule. */
function otherValues(option: Option): Value[] {
  switch (option.type) {
    case 'choice':
      return option.values.filter((value) => value !== option.default);
    case 'boolean':
      return [!option.default];
    case 'text':
    case 'file':
      return [];
    default:
      return [...new Set([option.min ?? 0, 3])].filter((value) => value !== option.default);
  }
}

/** The default rules at several sizes of table, each rule changed alone, and all switches changed together. */
function listTestTables(game: Game): TableInput[] {
  const { min, max, step = 1 } = game.players;
  const declared = Object.entries(game.ruleOptions);
  const singles = declared.flatMap(([key, option]) => otherValues(option).map((value) => ({ [key]: value })));
  const switches = declared.filter(([, { type }]) => type === 'choice' || type === 'boolean');
  const together = Object.fromEntries(switches.map(([key, option]) => [key, otherValues(option).at(-1) as Value]));
  return [
    ...[min, min + step, min + 2 * step, max].filter((players) => players <= max).map((players) => ({ players })),
    ...[...singles, together].map((rules, i) => ({ players: Math.min(min + (i % 3) * step, max), rules })),
  ].map((shape) => ({ ...shape, game: fileOf(game)?.path ?? game.name }));
}

/** A strategy that is given as an object cannot be sent to another thread, so it is probed in this one. */
async function probeHere(strategy: Strategy, table: Table, plan: ProbePlan): Promise<ProbeReport> {
  const facts = getTableFacts(table);
  const result = await probeTable(table, plan, unwatched(), (at) =>
    plan.suspects.includes(at)
      ? instantiateStrategy(strategy, table.entrants[at], facts)
      : createContestant(table.entrants[at], facts),
  );
  try {
    return unwrap<ProbeReport>(table, result);
  } catch (error) {
    // No command can name an object, so the reader is told what to put in its place.
    if (error instanceof StrategyError)
      error.details.push(`(There, put the strategy's file for ${quote(strategy.name)}.)`);
    throw error;
  }
}

/** A strategy of several families may be set up for only some of them, as `policy` is by its file. */
async function keepAccepted(
  games: readonly Game[],
  seat: (table: Table) => Promise<Entrant>,
): Promise<readonly Game[]> {
  const accepted: Game[] = [];
  for (const game of games) {
    const [{ status }] = await Promise.allSettled([resolveTable(listTestTables(game)[0]).then(seat)]);
    if (status === 'fulfilled') accepted.push(game);
  }
  return accepted.length > 0 ? accepted : games;
}

/** A probe replaces globals while it runs, so those in one thread take turns. */
const inTurn = pLimit(1);

/** Test runners show only an error's message, so the replay command goes into it. */
function withDetails(error: unknown): never {
  if (error instanceof StrategyError) error.message = [error.message, ...error.details.splice(0)].join('\n');
  throw error;
}

/**
 * Plays a strategy under many rules, at several sizes of table and from every seat. Rejects if it ever throws, gives
 * an illegal answer, plays one game in two ways, or declares a trait that it lacks.
 *
 * `given` is a `--player` spec, or a strategy object. Prefer a spec: it is played under the watchdog, and with new
 * instances of its module, which show more kinds of hidden state.
 */
export async function checkStrategy<F extends Family, Declared extends Options, Data>(
  given: string | Strategy<F, Declared, Data>,
  asked: ContractOptions = {},
): Promise<ContractReport> {
  const options = readOptions('checkStrategy', asked);
  const { folder = '.', deals } = options;
  const object = typeof given === 'string' ? null : checkShape(Object(given), 'the strategy');
  const named: Spec = object === null ? parseSpec(given as string) : { name: object.name, params: [] };
  const spec = { ...named, params: [...named.params, ...Object.entries(options.params ?? {})] };
  const families = object ? familiesOf(object) : (await describeStrategy(spec.name, options)).families;
  const games =
    options.game === undefined
      ? GAMES.filter((game) => whyCannotPlay({ family: families as Family[] }, game) === null)
      : [await openGame(options.game, options)];
  const report = { tables: 0, games: 0, answers: 0 };
  const seat = (field: Table): Promise<Entrant> =>
    object === null
      ? resolveEntrant(spec, getTableFacts(field), options)
      : createEntrant(object, null, spec, getTableFacts(field), folder);
  for (const game of families.length > 1 ? await keepAccepted(games, seat) : games) {
    for (const [number, shape] of listTestTables(game).entries()) {
      const field = await resolveTable({ ...shape, seed: options.seed });
      if (options.only?.(field) === false) continue;
      const entrant = await seat(field);
      // At every third table it also meets itself, which shows state that its players share.
      const suspects = number % 3 === 0 ? [0, 1] : [0];
      const table = {
        ...field,
        entrants: field.entrants.map((other, at) => (suspects.includes(at) ? entrant : other)),
      };
      const count = field.players === game.players.max ? field.players : deals * field.players;
      const plan = { suspects, games: count, milliseconds: Infinity, fresh: number < 3, strict: true };
      const probed =
        object === null ? probeContract(table, plan, options) : inTurn(() => probeHere(object, table, plan));
      const played = await probed.catch(withDetails);
      report.tables++;
      report.games += played.games;
      report.answers += played.answers;
    }
  }
  if (report.answers === 0) {
    throw new InputError(`the strategy ${quote(spec.name)} was never asked anything; check its "family", and "only"`);
  }
  return report;
}
