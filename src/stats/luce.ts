/**
 * Ratings by Luce's choice model, which is the Bradley-Terry model for tables of any size: each seat wins with a chance
 * in proportion to exp(strength). They maximise the likelihood of all games at once, so no order enters.
 */
import { inverse, Matrix, solve } from 'ml-matrix';
import { bisect } from './bisect.js';
import { type Estimate, t95 } from './intervals.js';

/** Games at one line-up: the player in each place, from 0, and the games won from that place. */
export interface Contest {
  readonly players: readonly number[];
  readonly wins: readonly number[];
}

/** Games that may depend on each other, because they share deals, but not on those of other blocks. */
export interface ContestBlock {
  readonly deals: number;
  /** Every block lists the same line-ups in the same order. */
  readonly contests: readonly Contest[];
}

/** Strengths are natural logarithms of odds. */
export interface Ratings {
  /** Against a player who would win half of its duels with the rated ones. */
  strength(player: number): Estimate;
  lead(player: number, opponent: number): Estimate;
}

const MAX_STEPS = 500;
const TOLERANCE = 1e-11;
/** Far from the top, a full step of Newton's method can overshoot. */
const MAX_STEP = 1;

export function sumOf(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0);
}

function dot(a: readonly number[], b: readonly number[]): number {
  return sumOf(a.map((value, i) => value * b[i]));
}

/** All blocks as one. */
export function pooled(blocks: readonly ContestBlock[]): Contest[] {
  return blocks[0].contests.map(({ players }, at) => ({
    players,
    wins: players.map((_, place) => sumOf(blocks.map(({ contests }) => contests[at].wins[place]))),
  }));
}

/** One imaginary win and one loss for each player, spread over all others. They keep every strength finite. */
function imaginaryDuels(count: number): Contest[] {
  const wins = [1 / (count - 1), 1 / (count - 1)];
  return Array.from({ length: count }, (_, i) =>
    Array.from({ length: i }, (_, j) => ({ players: [i, j], wins })),
  ).flat();
}

function chancesIn({ players }: Contest, strengths: readonly number[]): number[] {
  const top = Math.max(...players.map((player) => strengths[player]));
  const odds = players.map((player) => Math.exp(strengths[player] - top));
  const total = sumOf(odds);
  return odds.map((own) => own / total);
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
  const t = t95(blocks.length - 1);

  /** `perWin` is how far the value would move with one more win by each player. */
  const estimate = (value: number, perWin: readonly number[]): Estimate => {
    const seen = (sumOf(residuals.map((block) => dot(block, perWin) ** 2)) * blocks.length) / (blocks.length - 1);
    // One imaginary upset a player, so that blocks which happen to be all alike do not claim certainty.
    const unseen = (dot(perWin, perWin) * count - sumOf(perWin) ** 2) / (count - 1);
    const half = t * Math.sqrt(seen + unseen);
    return { value, low: value - half, high: value + half };
  };
  const less = (a: readonly number[], b: readonly number[]): number[] => a.map((value, i) => value - b[i]);
  return {
    strength: (player) => estimate(strengths[player] - zero, less(response[player], anchorResponse)),
    lead: (player, other) => estimate(strengths[player] - strengths[other], less(response[player], response[other])),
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
