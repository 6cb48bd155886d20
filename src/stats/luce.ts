/**
 * Ratings by Luce's choice model, which is the Bradley-Terry model for tables of any size: each seat wins with a chance
 * in proportion to exp(strength). They maximise the likelihood of all games at once, so no order enters.
 */

import { inverse, Matrix, solve } from 'ml-matrix';
import { bisect } from './bisect.js';
import { type Estimate, t95 } from './intervals.js';
import { sumOf } from './sums.js';

/** Games at one line-up: the player in each place, from 0, and the games won from that place, whole or in shares. */
export interface Contest {
  readonly players: readonly number[];
  readonly wins: readonly number[];
}

/** Games that may depend on each other, because they share deals, but not on those of other blocks. */
export interface ContestBlock<Games extends Contest = Contest> {
  readonly deals: number;
  readonly contests: readonly Games[];
}

/** Strengths are natural logarithms of odds. */
export interface Ratings {
  /** Against a player who would win half of its duels with the rated ones. */
  strength(player: number): Estimate;
  /** `t` is the interval's half-width in standard errors; by default, that of one 95% interval. */
  lead(player: number, opponent: number, t?: number): Estimate;
  /** `shared` has, for each block, the contests in which both have a seat. Null if neither won any of them. */
  fit(player: number, opponent: number, shared: readonly (readonly Contest[])[]): PairFit | null;
}

export interface PairFit {
  /** The player's share of the two's wins, as the ratings predict it. */
  readonly expected: number;
  /** How far the true share is from that, as Student's t on one degree of freedom fewer than there are blocks. */
  readonly studentised: number;
}

const MAX_STEPS = 500;
const TOLERANCE = 1e-11;
/** Far from the top, a full step of Newton's method can overshoot. */
const MAX_STEP = 1;

export function dot(a: readonly number[], b: readonly number[]): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** All blocks as one, with a contest for each line-up. */
export function pooled(blocks: readonly ContestBlock[]): Contest[] {
  const lineUps = new Map<string, Contest>();
  for (const { players, wins } of blocks.flatMap(({ contests }) => contests)) {
    const earlier = lineUps.get(String(players))?.wins;
    lineUps.set(String(players), { players, wins: wins.map((won, place) => won + (earlier?.[place] ?? 0)) });
  }
  return [...lineUps.values()];
}

/** The sum of a value over the places that a player holds. */
export function sumFor({ players }: Contest, player: number, values: readonly number[]): number {
  return sumOf(values.filter((_, place) => players[place] === player));
}

/** One imaginary win and one loss for each player, spread over all others. They keep every strength finite. */
function imaginaryDuels(count: number): Contest[] {
  const wins = [1 / (count - 1), 1 / (count - 1)];
  return Array.from({ length: count }, (_, i) =>
    Array.from({ length: i }, (_, j) => ({ players: [i, j], wins })),
  ).flat();
}

export function softmax(logits: readonly number[]): number[] {
  const top = Math.max(...logits);
  const odds = logits.map((logit) => Math.exp(logit - top));
  const total = sumOf(odds);
  return odds.map((own) => own / total);
}

function chancesIn({ players }: Contest, strengths: readonly number[]): number[] {
  return softmax(players.map((player) => strengths[player]));
}

/** The gradient of the log-likelihood: each player's wins less those expected. */
function surplus(contests: readonly Contest[], strengths: readonly number[]): number[] {
  const result = strengths.map(() => 0);
  for (const contest of contests) {
    const games = sumOf(contest.wins);
    chancesIn(contest, strengths).forEach((chance, place) => {
      result[contest.players[place]] += contest.wins[place] - games * chance;
    });
  }
  return result;
}

/** Fisher's information. Strengths are only defined up to a common shift; starting from ones pins that down. */
function information(contests: readonly Contest[], strengths: readonly number[]): Matrix {
  const rows = strengths.map(() => strengths.map(() => 1));
  for (const contest of contests) {
    const games = sumOf(contest.wins);
    const chances = chancesIn(contest, strengths);
    contest.players.forEach((player, i) => {
      contest.players.forEach((other, j) => {
        rows[player][other] += games * chances[i] * (Number(i === j) - chances[j]);
      });
    });
  }
  return new Matrix(rows);
}

function maximise(contests: readonly Contest[], count: number): number[] {
  let strengths = new Array<number>(count).fill(0);
  for (let steps = 0; steps < MAX_STEPS; steps++) {
    const step = solve(information(contests, strengths), Matrix.columnVector(surplus(contests, strengths))).to1DArray();
    const length = Math.max(...step.map(Math.abs));
    if (length < TOLERANCE) break;
    strengths = strengths.map((strength, i) => strength + step[i] * Math.min(1, MAX_STEP / length));
  }
  return strengths;
}

/**
 * The zero of the scale, and how much it moves with each strength. Unlike the mean, it hardly moves with a player
 * who is far from the rest, so one that never wins does not blur everybody's rating.
 */
function anchorOf(strengths: readonly number[]): { zero: number; weights: number[] } {
  const duels = (at: number): number[] => strengths.map((strength) => Math.tanh((at - strength) / 2));
  const zero = bisect((at) => sumOf(duels(at)) < 0, Math.min(...strengths), Math.max(...strengths));
  const slopes = strengths.map((strength) => Math.cosh((zero - strength) / 2) ** -2);
  return { zero, weights: slopes.map((slope) => slope / sumOf(slopes)) };
}

/**
 * Rates `count` players from two or more blocks. The intervals come from how the blocks scatter (the cluster-robust
 * sandwich estimator, with Student's t), so they need neither independent games nor a model that fits.
 */
export function rate(blocks: readonly ContestBlock[], count: number): Ratings {
  const real = pooled(blocks);
  const contests = [...real, ...imaginaryDuels(count)];
  const strengths = maximise(contests, count);
  const response = inverse(information(contests, strengths)).to2DArray();
  const deals = sumOf(blocks.map((block) => block.deals));
  const overall = surplus(real, strengths);
  const residuals = blocks.map((block) =>
    surplus(block.contests, strengths).map((own, i) => own - (overall[i] * block.deals) / deals),
  );
  const { zero, weights } = anchorOf(strengths);
  const anchorResponse = response.map((row) => dot(row, weights));
  const variance = (values: readonly number[]): number => (dot(values, values) * blocks.length) / (blocks.length - 1);

  /** `perWin` is how far the value would move with one more win by each player. */
  const estimate = (value: number, perWin: readonly number[], t = t95(blocks.length - 1)): Estimate => {
    const seen = variance(residuals.map((block) => dot(block, perWin)));
    // One imaginary upset a player, so that blocks which happen to be all alike do not claim certainty.
    const unseen = (dot(perWin, perWin) * count - sumOf(perWin) ** 2) / (count - 1);
    const half = t * Math.sqrt(seen + unseen);
    return { value, low: value - half, high: value + half };
  };
  const less = (a: readonly number[], b: readonly number[]): number[] => a.map((value, i) => value - b[i]);
  const fit: Ratings['fit'] = (player, other, shared) => {
    let [decided, expected, slope] = [0, 0, 0];
    const excesses = shared.map((block) => {
      let excess = 0;
      for (const contest of block) {
        const chances = chancesIn(contest, strengths);
        const own = sumFor(contest, player, chances);
        const share = own / (own + sumFor(contest, other, chances));
        const wins = sumFor(contest, player, contest.wins);
        const both = wins + sumFor(contest, other, contest.wins);
        decided += both;
        expected += both * share;
        slope += both * share * (1 - share);
        excess += wins - both * share;
      }
      return excess;
    });
    if (decided === 0) return null;
    const excess = sumOf(excesses);
    // A block's wins also move the ratings, which takes up part of its excess.
    const perWin = less(response[player], response[other]);
    const influences = excesses.map(
      (own, at) => own - (excess * blocks[at].deals) / deals - slope * dot(residuals[at], perWin),
    );
    // One imaginary deal that goes the other way in every rotation, for blocks that happen to be all alike.
    const unseen = real[0].players.length ** 2;
    return { expected: expected / decided, studentised: excess / Math.sqrt(variance(influences) + unseen) };
  };
  return {
    fit,
    strength: (player) => estimate(strengths[player] - zero, less(response[player], anchorResponse)),
    lead: (player, other, t) =>
      estimate(strengths[player] - strengths[other], less(response[player], response[other]), t),
  };
}

/**
 * The players whose distance from the rest the games do not bound, as when one never wins: those outside the largest
 * group in which everybody has beaten everybody, directly or through others.
 */
export function separatedPlayers(contests: readonly Contest[], count: number): boolean[] {
  const beats = Array.from({ length: count }, (_, i) => Array.from({ length: count }, (_, j) => i === j));
  for (const { players, wins } of contests) {
    for (const winner of players.filter((_, place) => wins[place] > 0)) {
      for (const loser of players) beats[winner][loser] = true;
    }
  }
  for (let via = 0; via < count; via++) {
    for (const row of beats) if (row[via]) for (let j = 0; j < count; j++) row[j] ||= beats[via][j];
  }
  const groups = beats.map((row, i) => row.filter((reaches, j) => reaches && beats[j][i]).length);
  const largest = Math.max(...groups);
  const isTied = groups.filter((size) => size === largest).length > largest;
  return groups.map((size) => isTied || size < largest);
}
