import { join } from 'node:path';
import { resolveOptions } from '../../src/base/options.js';
import { SNAP_RULES } from '../../src/games/snap-family/rules.js';
import { Random } from '../../src/random/random.js';
import { scratch } from '../support/cli.js';

export const VIEW = { seat: 1, players: 2, turn: 1, justTurned: false, pilesShowing: 2 };

/** A built-in strategy's player, outside any game. */
export async function playerOf(name, given = {}, rules = resolveOptions(SNAP_RULES, [], 'rule')) {
  const { default: strategy } = await import(`../../strategies/${name}.ts`);
  const params = resolveOptions(strategy.params, Object.entries(given), 'parameter');
  return strategy.create({
    params,
    data: await strategy.load?.(params),
    game: 'snap',
    players: 2,
    rules,
  });
}

export async function reactions(name, given, count, seed = 1) {
  const player = await playerOf(name, given);
  const random = Random.of(seed);
  return Float64Array.from({ length: count }, () => player.react(VIEW, random));
}

/** Their mean is 445.917. */
export const TWELVE = [405, 395, 450, 507, 340, 422, 600, 408, 470, 426, 538, 390];

/** 500 whole times from the default player, with 2% replaced by anticipations and 2% by lapses. */
export async function dirtyTimes(seed) {
  const times = await reactions('ex-gaussian', {}, 500, seed);
  const random = Random.of(seed + 1000);
  for (let i = 0; i < 10; i++) {
    times[i] = 110 + 90 * random.float();
    times[10 + i] = 1500 + 2500 * random.float();
  }
  return times.map(Math.round);
}

export function mean(values) {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** How many standard errors `hits` out of `trials` lies from `chance`. */
export function zOfShare(hits, trials, chance) {
  return Math.abs(hits - trials * chance) / Math.sqrt(trials * chance * (1 - chance));
}

export function write(name, content) {
  return join(scratch({ [name]: content }), name);
}
