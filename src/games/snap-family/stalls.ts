/** A stall is a trap that only a wrong call can break. The rarer those calls, the longer it lasts. */
import { errorRateWithin, MS_PER_SECOND } from '../../../strategies/lib/first-passage.js';
import type { Values } from '../../base/options.js';
import type { Game } from '../../engine/game.js';
import { ENDING, ENDINGS } from './endings.js';

interface Player {
  readonly strategy: string;
  readonly params: Values;
}

/** The parameters of a built-in say this exactly. */
function declaredChance({ strategy, params }: Player, turnMs: number): number {
  if (strategy !== 'diffusion') return Number(params.falseCall) || 0;
  const [drift, threshold, shift] = [params.drift, params.threshold, params.shift].map(Number);
  return errorRateWithin({ drift, threshold }, (turnMs - shift) / MS_PER_SECOND) || 0;
}

/**
 * Each player's chance of calling wrongly at one look. `waits` is a tally's, and holds what users' players answered.
 * Tallies of snaplab 0.1.0 and 0.2.0 have none, and a user's parameter `falseCall` then stands in.
 */
export function wrongCallChances(
  players: readonly Player[],
  turnMs: number,
  waits?: readonly (readonly [answers: string, looks: string])[],
): number[] {
  return players.map((player, i) => {
    const [answers, looks] = (waits?.[i] ?? [0, 0]).map(Number);
    return answers > 0 ? answers / (answers + looks) : declaredChance(player, turnMs);
  });
}

/**
 * The mean wait for a wrong call, in turns, once only the two most careful players are left who can end a stall. It is
 * 0 at a table that cannot stall. `hasEndless` says whether any game was proved endless.
 */
export function expectedStallTurns(
  game: Pick<Game, 'isVariant' | 'endings'>,
  rules: Values,
  chances: readonly number[],
  hasEndless: boolean,
): number {
  const [lowest, ...others] = chances.toSorted((a, b) => a - b);
  const chance = lowest + (others.find((other) => other > 0) ?? 0);
  // Among players who all call wrongly, a game is proved endless only if such a call costs nothing.
  const canStall = game.isVariant
    ? !(hasEndless && lowest > 0)
    : rules.penalty !== 0 && game.endings.includes(ENDINGS[ENDING.noMatch]);
  return canStall && chance > 0 ? 1 / chance : 0;
}
