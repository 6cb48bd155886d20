/** A stall is a trap that only a wrong call can break. The rarer those calls, the longer it lasts. */
import { errorRateWithin, MS_PER_SECOND } from '../../../strategies/lib/first-passage.js';
import type { Values } from '../../base/options.js';
import type { Game } from '../../rules/game.js';
import { ENDING, ENDINGS } from './endings.js';

interface Player {
  readonly strategy: string;
  readonly params: Values;
}

/** For one look. A user's strategy says so by having a parameter `falseCall`. */
function wrongCallChance({ strategy, params }: Player, turnMs: number): number {
  if (strategy !== 'diffusion') return Number(params.falseCall) || 0;
  const [drift, threshold, shift] = [params.drift, params.threshold, params.shift].map(Number);
  return errorRateWithin({ drift, threshold }, (turnMs - shift) / MS_PER_SECOND) || 0;
}

/** The mean wait for a wrong call, in turns. It is 0 at a table that cannot stall. */
export function expectedStallTurns(
  game: Pick<Game, 'isVariant' | 'endings' | 'turnMs'>,
  rules: Values,
  players: readonly Player[],
): number {
  const hasTraps = game.isVariant || game.endings.includes(ENDINGS[ENDING.noMatch]);
  if (game.turnMs === undefined || !hasTraps || rules.penalty === 0) return 0;
  const turnMs = game.turnMs(rules);
  const chance = players.reduce((sum, player) => sum + wrongCallChance(player, turnMs), 0);
  return chance > 0 ? 1 / chance : 0;
}
