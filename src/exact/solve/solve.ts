/** Exact probabilities for a small pack. docs/solve.md describes the method and says what fits. */

import { setImmediate } from 'node:timers/promises';
import { InputError, InterruptedError } from '../../base/errors.js';
import { parseCount, parseNumber } from '../../base/numbers.js';
import type { Values } from '../../base/options.js';
import { grouped, plural } from '../../base/text.js';
import { type Guard, UNGUARDED } from '../../engine/check-rules.js';
import type { Game } from '../../engine/game.js';
import { hasSeat } from '../../rules/state/seat-set.js';
import { Chain, type Problem } from './chain.js';
import { countOrders } from './deals.js';
import { Flow } from './flow.js';
import { type Racers, racersByChance } from './racers.js';
import { estimateSize, type Size } from './size.js';
import { MAX_RANKS } from './states.js';

export const STATES = { default: 2_000_000, max: 50_000_000 } as const;
/** A shuffle gives one state many ways on, so these are limited too: to this many for each state allowed. */
const EDGES_PER_STATE = 4;
/** A chain with more deals or edges than this is sized up before any more of it is built. */
const LARGE = 50_000;
/** The states that a sample visits. The rough one is enough if it finds the chain `MARGIN` times smaller than is allowed. */
const VISITS = { rough: 8000, thorough: 40_000 } as const;
const MARGIN = 4;
const EDGES_BETWEEN_PAUSES = 20_000;
const DECIMALS = 12;
/** So that 0.33,0.33,0.33 will do. */
const ROUNDING_ALLOWED = 0.021;

const WHAT_FITS =
  'in Snap, what fits by default is 12 cards for two players (--rule ranks=3), without ties 14 for two or 12 for three, and with shuffles about 9';

/** A table whose rules are resolved and whose deal, if it has one, is in canonical text. */
export interface SmallTable {
  readonly game: Game;
  readonly players: number;
  readonly rules: Values;
  readonly deal: string | null;
  /** The cards dealt to each seat, if not the usual share. */
  readonly handicap?: readonly number[];
}

export interface SolverOptions {
  /** Each seat's chance of winning a race that is not tied; equal by default. Whole odds such as 2, 1 do too. */
  readonly race?: readonly (number | string)[];
  /** The chance that a race is tied; 0 by default. */
  readonly tie?: number | string;
  readonly maxStates?: number | string;
  readonly signal?: AbortSignal;
}

export interface Solution {
  readonly endless: number;
  readonly draw: number;
  /** By seat. Where several can win together, they add up to more. */
  readonly wins: readonly number[];
  /** The expected length of a finished game; null when none finishes. */
  readonly turns_mean: number | null;
  readonly states: number;
  /** The different deals; in a built-in game, up to renaming of ranks. */
  readonly deals: number;
  readonly closed_classes: number;
}

/** A table that has been checked and found small enough, as far as can be told before the work. */
export interface Solver {
  /** The chances that will be used, with `race` scaled to add up to 1. It is empty for a game without races. */
  readonly race: readonly number[];
  readonly tie: number;
  solve(): Promise<Solution>;
}

function raceChances(given: SolverOptions['race'], players: number): number[] {
  const weights =
    given?.map((weight) => parseNumber(weight, 'each number in --race', 0, 1e9)) ?? Array(players).fill(1);
  if (weights.length !== players) {
    throw new InputError(
      `--race has ${plural(weights.length, 'number')} for ${players} players; give one for each seat, separated by commas, with decimal points`,
    );
  }
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  if (total === 0) throw new InputError('--race gives nobody a chance; make at least one number more than 0');
  // Anything else is more likely a slip, such as decimal commas, than a ratio.
  const areOdds = weights.every((weight) => Number.isInteger(weight) && weight > 0);
  if (!areOdds && Math.abs(total - 1) > ROUNDING_ALLOWED) {
    throw new InputError(
      `--race adds up to ${rounded(total)}; give chances that add up to 1, such as 0.7,0.3, or whole odds, such as 2,1`,
    );
  }
  return weights.map((weight) => weight / total);
}

function tieChance(given: SolverOptions['tie'], rules: Values): number {
  const tie = parseNumber(given ?? 0, '--tie', 0, 1);
  if (tie > 0 && rules.ties === 'random') {
    throw new InputError('with ties=random every race has a winner; leave out --tie, and count those wins in --race');
  }
  return tie;
}

export function createProblem({ game, players, rules, deal, handicap }: SmallTable, racers: Racers): Problem {
  if (game.strategies?.method === 'choose') {
    throw new InputError(`in ${game.title} players choose moves, so it cannot be solved; use "snaplab run"`);
  }
  const state = game.createState(players, rules);
  const given = deal === null ? null : game.parseDeal(deal, rules);
  if (given !== null && new Set(given.flat()).size > MAX_RANKS) {
    throw new InputError(`a deal to solve may have at most ${MAX_RANKS} different ranks; use "snaplab run"`);
  }
  return { state, theory: game.createTheory(rules), racers, deal: given, shares: handicap };
}

function refuseIfTooLarge({ states, edges }: Size, maxStates: number): void {
  if (states <= maxStates && edges <= maxStates * EDGES_PER_STATE) return;
  const excess =
    states > maxStates
      ? `more than ${plural(maxStates, 'state')}`
      : `more than ${grouped(maxStates * EDGES_PER_STATE)} ways from state to state`;
  throw new InputError(
    `this table is too large to solve, with ${excess}: ${WHAT_FITS}; take fewer cards, raise --max-states, or estimate with "snaplab run"`,
  );
}

/** Refuses at once a pack that has too many deals, and returns a check to call as its chain grows. */
export function sizeGuard(problem: Problem, maxStates: number): (chain: Chain) => void {
  const { state, theory } = problem;
  const pack = problem.deal === null ? state.pack : [];
  const deals = new Set(pack).size > MAX_RANKS ? Infinity : countOrders(pack, theory.ranksAreInterchangeable);
  refuseIfTooLarge({ states: deals, edges: 0 }, maxStates);
  const sizeUp = (): Size => {
    const rough = estimateSize(problem, VISITS.rough);
    const fitsEasily = rough.states < maxStates / MARGIN && rough.edges < (maxStates * EDGES_PER_STATE) / MARGIN;
    const size = fitsEasily ? rough : estimateSize(problem, VISITS.thorough);
    refuseIfTooLarge(size, maxStates);
    return size;
  };
  const expected = deals > LARGE ? sizeUp() : null;
  return (chain) => {
    refuseIfTooLarge({ states: chain.states.size, edges: chain.edges }, maxStates);
    if (chain.edges === LARGE) chain.reserve(expected ?? sizeUp());
  };
}

async function pause(signal: AbortSignal | undefined): Promise<void> {
  await setImmediate();
  if (signal?.aborted) throw new InterruptedError();
}

async function buildChain(
  problem: Problem,
  checkSize: (chain: Chain) => void,
  guard: Guard,
  signal?: AbortSignal,
): Promise<Chain> {
  const chain = guard(() => new Chain(problem));
  const onEdge = (): void => checkSize(chain);
  while (!chain.complete) {
    const goal = chain.edges + EDGES_BETWEEN_PAUSES;
    guard(() => {
      while (!chain.complete && chain.edges < goal) chain.expandNext(onEdge);
    });
    await pause(signal);
  }
  return chain;
}

/** The last digits of a double hold only the rounding of a long sum. */
function rounded(value: number): number {
  return Number(value < 1 ? value.toFixed(DECIMALS) : value.toPrecision(DECIMALS));
}

async function solveChain(chain: Chain, players: number, signal?: AbortSignal): Promise<Solution> {
  const flow = new Flow(chain, players);
  while (flow.drainSome()) await pause(signal);
  const finished = flow.finished.reduce((sum, probability) => sum + probability, 0);
  const winsOf = (seat: number): number =>
    flow.finished.reduce((sum, p, set) => (hasSeat(set, seat) ? sum + p : sum), 0);
  return {
    endless: rounded(flow.endless),
    draw: rounded(flow.finished[0]),
    wins: Array.from({ length: players }, (_, i) => rounded(winsOf(i + 1))),
    turns_mean: finished > 0 ? rounded(flow.finishedTurns / finished) : null,
    states: chain.states.size,
    deals: chain.deals,
    closed_classes: flow.closedClasses,
  };
}

export async function solverFor(table: SmallTable, options: SolverOptions = {}, guard = UNGUARDED): Promise<Solver> {
  const hasRaces = table.game.strategies !== null;
  if (!hasRaces && (options.race ?? options.tie) !== undefined) {
    throw new InputError(`${table.game.title} has no races; leave out ${options.race ? '--race' : '--tie'}`);
  }
  const race = raceChances(options.race, table.players);
  const tie = tieChance(options.tie, table.rules);
  const maxStates = parseCount(options.maxStates ?? STATES.default, '--max-states', 1, STATES.max);
  const problem = guard(() => createProblem(table, racersByChance(race, tie)));
  const checkSize = guard(() => sizeGuard(problem, maxStates));
  const { signal } = options;
  return {
    race: hasRaces ? race.map(rounded) : [],
    tie,
    solve: async () => solveChain(await buildChain(problem, checkSize, guard, signal), table.players, signal),
  };
}
