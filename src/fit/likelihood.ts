/** Maximum-likelihood estimates with profile-likelihood intervals, which respect limits such as shift >= 0. */
import { Z95 } from '../stats/intervals.js';
import { type Minimum, minimise } from '../stats/minimise.js';
import type { ParameterRange, TimeModel } from './models.js';
import type { TimeSample } from './sample.js';

/** A fitted parameter with its 95% interval. */
export interface Parameter {
  readonly name: string;
  readonly value: number;
  readonly low: number;
  readonly high: number;
}

const Z_TOLERANCE = 1e-3;
const MAX_PROFILE_STEPS = 60;
/** Where the angle of a parameter puts it at its upper limit. */
const QUARTER_TURN = Math.PI / 2;

/** The search moves angles, whose sines place the parameters in their ranges: it cannot leave one, but can reach its end. */
function valueAt({ min, max, log }: ParameterRange, angle: number): number {
  const share = (1 + Math.sin(angle)) / 2;
  return Math.min(log ? min * (max / min) ** share : min + share * (max - min), max);
}

function angleOf({ min, max, log }: ParameterRange, value: number): number {
  const inside = Math.min(Math.max(value, min), max);
  const share = log ? Math.log(inside / min) / Math.log(max / min) : (inside - min) / (max - min);
  return Math.asin(2 * share - 1);
}

/** A point on a profile: the best fit with one angle held, and how far below the peak it is, as a z score. */
interface ProfilePoint {
  readonly angle: number;
  readonly z: number;
  readonly others: readonly number[];
}

export class Likelihood {
  private readonly fixed: number[];
  private readonly ranges: ParameterRange[];
  /** About one standard error, as an angle. */
  private readonly step: number;
  private readonly tolerance: number;

  constructor(
    private readonly model: TimeModel,
    private readonly sample: TimeSample,
  ) {
    this.ranges = model.ranges(sample);
    this.fixed = Object.values(model.fixed?.(sample) ?? {});
    this.step = 0.1 / Math.sqrt(sample.n);
    this.tolerance = 1e-7 + 1e-13 * sample.n;
  }

  /** All the model's parameters at a point of the search. */
  paramsAt(angles: readonly number[]): number[] {
    return [...this.ranges.map((range, i) => valueAt(range, angles[i])), ...this.fixed];
  }

  /** Minus the log-likelihood. */
  private cost(angles: readonly number[]): number {
    const { values, weights } = this.sample;
    const logDensity = this.model.logDensity(this.paramsAt(angles));
    let sum = 0;
    for (let i = 0; i < values.length; i++) sum -= weights[i] * logDensity(values[i]);
    return sum;
  }

  peak(): Minimum {
    const peaks = this.model.starts(this.sample).map((start) => {
      const angles = this.ranges.map((range, i) => angleOf(range, start[i]));
      return minimise((point) => this.cost(point), angles, { step: 0.02, tolerance: this.tolerance });
    });
    const { point, value } = peaks.reduce((best, peak) => (peak.value < best.value ? peak : best));
    let angles = point.map((angle) => Math.asin(Math.sin(angle)));
    // A search only comes near a limit. Where the limit itself is as good, a shift of 0.00002 becomes a plain 0.
    for (const axis of angles.keys()) {
      const atLimit = angles.with(axis, Math.sign(angles[axis]) * QUARTER_TURN);
      if (this.cost(atLimit) <= value + this.tolerance) angles = atLimit;
    }
    return { point: angles, value };
  }

  private profile(peak: Minimum, axis: number, angle: number, from: ProfilePoint): ProfilePoint {
    const cost = (others: readonly number[]): number => this.cost(others.toSpliced(axis, 0, angle));
    const options = { step: this.step, tolerance: 100 * this.tolerance };
    let best = minimise(cost, from.others, options);
    // A small sample can have a second ridge, which following this one would miss.
    if (best.value - peak.value > Z95 ** 2 / 2) {
      for (const start of this.model.starts(this.sample)) {
        const others = this.ranges.map((range, i) => angleOf(range, start[i])).toSpliced(axis, 1);
        if (cost(others) - peak.value > 20) continue;
        const rival = minimise(cost, others, options);
        if (rival.value < best.value) best = rival;
      }
    }
    return { angle, z: Math.sqrt(2 * Math.max(best.value - peak.value, 0)), others: best.point };
  }

  /** Walks out from the peak until the likelihood has dropped enough or the range ends, then closes in on the spot. */
  private limit(peak: Minimum, axis: number, direction: 1 | -1): number {
    let inside: ProfilePoint = { angle: peak.point[axis], z: 0, others: peak.point.toSpliced(axis, 1) };
    let outside: ProfilePoint | undefined;
    for (let steps = 0, stride = this.step; steps < MAX_PROFILE_STEPS; steps++, stride *= 2) {
      let angle = direction * Math.min(direction * inside.angle + stride, QUARTER_TURN);
      if (outside) {
        const share = Math.min(Math.max((Z95 - inside.z) / (outside.z - inside.z), 0.05), 0.95);
        angle = inside.angle + share * (outside.angle - inside.angle);
      }
      const point = this.profile(peak, axis, angle, inside);
      if (Math.abs(point.z - Z95) < Z_TOLERANCE) return angle;
      if (point.z > Z95) outside = point;
      else if (angle === direction * QUARTER_TURN) return angle;
      else inside = point;
    }
    return (outside ?? inside).angle;
  }

  estimates(peak: Minimum): Parameter[] {
    return this.ranges.map((range, axis) => ({
      name: range.name,
      value: valueAt(range, peak.point[axis]),
      low: valueAt(range, this.limit(peak, axis, -1)),
      high: valueAt(range, this.limit(peak, axis, 1)),
    }));
  }
}
