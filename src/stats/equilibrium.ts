/** Nash averaging (Balduzzi, Tuyls, Perolat and Graepel, "Re-evaluating evaluation", arXiv 1806.02643). */
import { Matrix, solve } from 'ml-matrix';
import type { Estimate } from './intervals.js';
import { maximiseOverMixes } from './linear-program.js';
import { dot, softmax } from './luce.js';

/** `payoffs[i][j]` is what i gains against j, and so what j loses against i. */
export type Payoffs = readonly (readonly number[])[];

/** The weights are within about 1 / (rationality * the smallest payoff that matters) of their limit. */
const MAX_RATIONALITY = 2 ** 30;
const GROWTH = 4;
const MAX_STEPS = 100;
const MIN_DAMPING = 2 ** -20;

/** Solves logits = rationality * payoffs * softmax(logits) by Newton's method with backtracking. */
function solveLogits(payoffs: Payoffs, rationality: number, start: readonly number[]): readonly number[] {
  const evaluate = (logits: readonly number[]) => {
    const weights = softmax(logits);
    const gains = payoffs.map((row) => dot(row, weights));
    const residual = gains.map((gain, i) => rationality * gain - logits[i]);
    return { logits, weights, gains, residual, error: Math.hypot(...residual) };
  };
  let now = evaluate(start);
  for (let steps = 0; steps < MAX_STEPS && now.error > 1e-9 + rationality * 1e-14; steps++) {
    const { logits, weights, gains, residual, error } = now;
    const jacobian = payoffs.map((row, i) =>
      row.map((payoff, j) => Number(i === j) - rationality * weights[j] * (payoff - gains[i])),
    );
    const step = solve(new Matrix(jacobian), Matrix.columnVector(residual)).to1DArray();
    for (let damping = 1; !(now.error < error); damping /= 2) {
      if (damping < MIN_DAMPING) return logits;
      now = evaluate(logits.map((logit, i) => logit + damping * step[i]));
    }
  }
  return now.logits;
}

/**
 * The logit equilibrium of a zero-sum game is its saddle point with entropy added to both sides' payoffs. As the weight
 * of the entropy falls to zero, it tends to the Nash equilibrium that has the most entropy.
 */
function followLogitEquilibrium(payoffs: Payoffs): number[] {
  let logits: readonly number[] = payoffs.map(() => 0);
  for (let rationality = 1; rationality <= MAX_RATIONALITY; rationality *= GROWTH) {
    logits = solveLogits(payoffs, rationality, logits);
  }
  return softmax(logits);
}

/**
 * Each player's weight in the maximum-entropy Nash equilibrium. Players with the same payoffs count as one and split
 * its weight, or else a copy would draw weight from the others wherever there are several equilibria.
 */
export function findEquilibrium(payoffs: Payoffs): number[] {
  const originals = payoffs.map((row) => payoffs.findIndex((other) => other.every((payoff, j) => payoff === row[j])));
  const distinct = [...new Set(originals)];
  const weights = followLogitEquilibrium(distinct.map((i) => distinct.map((j) => payoffs[i][j])));
  return originals.map(
    (original) => weights[distinct.indexOf(original)] / originals.filter((other) => other === original).length,
  );
}

/**
 * Each player's weight in the equilibrium of `payoffs`. Its interval holds the player's weight in every equilibrium of
 * every game whose payoffs are at least those in `least`, so it is right whenever those bounds are. Resampling would not
 * do: among near equals, the slightest change in the payoffs moves all the weight.
 */
export function estimateEquilibrium(payoffs: Payoffs, least: Payoffs): Estimate[] {
  /** The players who can have some weight. */
  let mixed = [...payoffs.keys()];
  const mostWeight = (counts: (player: number) => boolean, ...limits: number[][]): number =>
    maximiseOverMixes(
      mixed.map((player) => Number(counts(player))),
      // Nobody gains against an equilibrium.
      [...least, ...limits].map((row) => mixed.map((player) => row[player])),
    );
  const highs = mixed.map(() => 0);
  for (let before = Infinity; mixed.length < before; ) {
    before = mixed.length;
    for (const player of mixed) {
      // Nor does an equilibrium gain against a player who has weight in it.
      const against = least.map((row) => row[player]);
      highs[player] = roundWeight(mostWeight((other) => other === player, against));
      if (highs[player] === 0) mixed = mixed.filter((other) => other !== player);
    }
  }
  return findEquilibrium(payoffs)
    .map(roundWeight)
    .map((value, player) => ({
      value,
      low: value && Math.min(value, roundWeight(1 - mostWeight((other) => other !== player))),
      high: Math.max(value, highs[player]),
    }));
}

/** Drops the digits that the solvers leave unsettled. */
function roundWeight(weight: number): number {
  return Math.max(0, Math.round(weight * 1e6) / 1e6);
}
