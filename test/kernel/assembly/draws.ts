/** Exports the kernels' random draws, on one stream, for `random.slow.test.ts`. */
import * as random from '../../../src/kernel/assembly/random';
import * as ziggurat from '../../../src/kernel/assembly/ziggurat';

export { setKey } from '../../../src/kernel/assembly/random';
export { ZIGGURATS } from '../../../src/kernel/assembly/ziggurat';

const STREAM = memory.data(16, 16);
export const CARDS = memory.data(2048, 16);

export function rekey(index: f64, number: i32): void {
  random.rekey(STREAM, u64(index), number);
}
export function int32(): i32 {
  return random.nextBits(STREAM);
}
export function float(): f64 {
  return random.float(STREAM);
}
export function below(count: i32): i32 {
  return random.below(STREAM, count);
}
export function normal(): f64 {
  return ziggurat.normal(STREAM);
}
export function exponential(): f64 {
  return ziggurat.exponential(STREAM);
}
export function shuffle(size: i32): void {
  random.shuffle<u16>(STREAM, CARDS, size);
}
export function shuffleTop(size: i32, count: i32): void {
  random.shuffleTop<u16>(STREAM, CARDS, size, count);
}
