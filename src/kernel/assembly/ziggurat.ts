/** The normal and exponential draws of `src/random/random.ts`, bit for bit. A kernel that uses them exports `ZIGGURATS`. */
import { exp } from './math';
import { float, nextBits, Stream } from './random';

const TABLE_BYTES = 257 * 8;

/** The loader copies JavaScript's tables here, in the order below. */
export const ZIGGURATS = memory.data(6 * TABLE_BYTES, 8);
const NORMAL = 0;
const EXPONENTIAL = 3 * TABLE_BYTES;
const WIDTHS = 0;
const HEIGHTS = TABLE_BYTES;
const STEPS = 2 * TABLE_BYTES;

// @inline
function lookUp(table: usize, layer: u32): f64 {
  return load<f64>(ZIGGURATS + table + (layer << 3));
}

/** Normal with mean 0 and standard deviation 1. */
// @inline
export function normal(stream: Stream): f64 {
  const bits = nextBits(stream);
  const layer = bits & 255;
  const x = f64((i32(bits) >> 7) | 1) * lookUp(NORMAL + STEPS, layer);
  return abs(x) < lookUp(NORMAL + WIDTHS + 8, layer) ? x : normalEdge(stream, layer, x);
}

/** Exponential with mean 1. */
// @inline
export function exponential(stream: Stream): f64 {
  const bits = nextBits(stream);
  const layer = bits & 255;
  const x = f64(i32(bits >>> 7) | 1) * lookUp(EXPONENTIAL + STEPS, layer);
  return x < lookUp(EXPONENTIAL + WIDTHS + 8, layer) ? x : exponentialEdge(stream, layer, x);
}

function normalEdge(stream: Stream, layer: u32, x: f64): f64 {
  if (layer > 0) return isUnder(stream, NORMAL, layer, exp(-0.5 * x * x)) ? x : normal(stream);
  const tail = lookUp(NORMAL + WIDTHS, 1);
  let beyond: f64;
  do beyond = exponential(stream) / tail;
  while (2 * exponential(stream) <= beyond * beyond);
  return copysign(tail + beyond, x);
}

function exponentialEdge(stream: Stream, layer: u32, x: f64): f64 {
  if (layer === 0) return lookUp(EXPONENTIAL + WIDTHS, 1) + exponential(stream);
  return isUnder(stream, EXPONENTIAL, layer, exp(-x)) ? x : exponential(stream);
}

function isUnder(stream: Stream, ziggurat: usize, layer: u32, density: f64): bool {
  const height = lookUp(ziggurat + HEIGHTS, layer);
  return height + float(stream) * (lookUp(ziggurat + HEIGHTS, layer + 1) - height) < density;
}

/**
 * `mu + sigma * normal(stream) + tau * exponential(stream)`. Both draws nearly always land in a layer's core, so the
 * generator's two steps are taken in registers, and stored only once that is known.
 */
// @inline
export function exGaussian(stream: Stream, mu: f64, sigma: f64, tau: f64): f64 {
  const b = load<u32>(stream, 4);
  const c = load<u32>(stream, 8);
  const counter = load<u32>(stream, 12) + 2;
  const first = load<u32>(stream) + b + counter - 1;
  const nextB = c * 9;
  const nextC = rotl<u32>(c, 21) + first;
  const second = (b ^ (b >>> 9)) + nextB + counter;
  // `lookUp` is written out, so that each table's address is part of the instruction.
  const normalLayer = (first & 255) << 3;
  const x = f64((i32(first) >> 7) | 1) * load<f64>(normalLayer, ZIGGURATS + NORMAL + STEPS);
  if (abs(x) < load<f64>(normalLayer, ZIGGURATS + NORMAL + WIDTHS + 8)) {
    const layer = (second & 255) << 3;
    const y = f64(i32(second >>> 7) | 1) * load<f64>(layer, ZIGGURATS + EXPONENTIAL + STEPS);
    if (y < load<f64>(layer, ZIGGURATS + EXPONENTIAL + WIDTHS + 8)) {
      store<u32>(stream, nextB ^ (nextB >>> 9));
      store<u32>(stream, nextC * 9, 4);
      store<u32>(stream, rotl<u32>(nextC, 21) + second, 8);
      store<u32>(stream, counter, 12);
      return mu + sigma * x + tau * y;
    }
  }
  return exGaussianStepByStep(stream, mu, sigma, tau);
}

function exGaussianStepByStep(stream: Stream, mu: f64, sigma: f64, tau: f64): f64 {
  return mu + sigma * normal(stream) + tau * exponential(stream);
}
