/** The Nelder-Mead simplex search, for smooth functions of a few variables. */

export interface Minimum {
  readonly point: readonly number[];
  readonly value: number;
}

export interface MinimiseOptions {
  /** The size of the first simplex along each axis. */
  readonly step: number;
  /** A search ends when the values at its corners differ by no more than this. */
  readonly tolerance: number;
}

/** NaN counts as Infinity, so a function may return either for a point that is not allowed. */
export type Objective = (point: readonly number[]) => number;

const MAX_MOVES_PER_AXIS = 300;
const MAX_RESTARTS = 8;

function evaluate(objective: Objective, point: readonly number[]): Minimum {
  const value = objective(point);
  return { point, value: Number.isNaN(value) ? Infinity : value };
}

function between(from: readonly number[], to: readonly number[], share: number): number[] {
  return from.map((start, axis) => start + share * (to[axis] - start));
}

/** Replaces the worst corner of a sorted simplex by a better point, or else shrinks it towards the best corner. */
function move(objective: Objective, corners: Minimum[]): Minimum[] {
  const [best] = corners;
  const kept = corners.slice(0, -1);
  const worst = corners[kept.length];
  const centre = best.point.map((_, axis) => kept.reduce((sum, { point }) => sum + point[axis], 0) / kept.length);
  const along = (share: number): Minimum => evaluate(objective, between(centre, worst.point, share));

  const reflected = along(-1);
  if (reflected.value < best.value) {
    const expanded = along(-2);
    return [...kept, expanded.value < reflected.value ? expanded : reflected];
  }
  if (reflected.value < kept[kept.length - 1].value) return [...kept, reflected];
  const contracted = along(reflected.value < worst.value ? -0.5 : 0.5);
  if (contracted.value < Math.min(reflected.value, worst.value)) return [...kept, contracted];
  return [best, ...corners.slice(1).map(({ point }) => evaluate(objective, between(best.point, point, 0.5)))];
}

function descend(objective: Objective, start: Minimum, { step, tolerance }: MinimiseOptions): Minimum {
  const axes = start.point.length;
  const nudged = start.point.map((x, axis) => evaluate(objective, start.point.with(axis, x + step)));
  let corners = [start, ...nudged];
  for (let moves = 0; ; moves++) {
    corners.sort((a, b) => (a.value === b.value ? 0 : a.value - b.value));
    if (corners[axes].value - corners[0].value <= tolerance || moves === MAX_MOVES_PER_AXIS * axes) return corners[0];
    corners = move(objective, corners);
  }
}

/** A local minimum near `start`. A simplex can flatten and stall, so it is rebuilt until that gains nothing. */
export function minimise(objective: Objective, start: readonly number[], options: MinimiseOptions): Minimum {
  let best = descend(objective, evaluate(objective, start), options);
  for (let restart = 1; restart <= MAX_RESTARTS; restart++) {
    const again = descend(objective, best, { ...options, step: options.step * (-0.5) ** restart });
    const gain = best.value - again.value;
    best = again;
    if (!(gain > options.tolerance)) break;
  }
  return best;
}
