/** Which strategies can play which games. */

import type { Game } from '../engine/game.js';
import type { Family, Strategy } from '../players/strategy.js';

type Declaration = Pick<Strategy, 'family' | 'needsExactRules'>;

const listFamilies = ({ family }: Declaration): readonly Family[] => [family].flat();

/** Whether a strategy plays a game only as one of any games with choices. It is a contestant's `needsChoiceView`. */
export function needsChoiceView(strategy: Declaration, { strategies }: Game): boolean {
  const families = listFamilies(strategy);
  return strategies?.method === 'choose' && families.includes('choices') && !families.includes(strategies.family);
}

export function gameHasRaces({ strategies }: Pick<Game, 'strategies'>): boolean {
  return strategies?.family === 'snap' || strategies?.reflexes !== undefined;
}

/** Whether a strategy can make a game's choices. */
export function canChoose(strategy: Declaration, game: Game): boolean {
  const { method, family } = game.strategies ?? {};
  return (method === 'choose' && listFamilies(strategy).includes(family as Family)) || needsChoiceView(strategy, game);
}

export function canRace(strategy: Declaration, game: Game): boolean {
  return gameHasRaces(game) && listFamilies(strategy).includes('snap');
}

/** Null if it can. Otherwise the cause and the fix, which complete the sentence "the strategy NAME ...". */
export function whyCannotPlay(strategy: Declaration, game: Game): string | null {
  if (!canChoose(strategy, game) && !canRace(strategy, game)) {
    const families = listFamilies(strategy).join(' and ');
    return `plays ${families}, not ${game.name}; change the game, or pick one from "snaplab list"`;
  }
  if (!game.isVariant || strategy.needsExactRules === undefined) return null;
  return `cannot play ${game.name}: it ${strategy.needsExactRules}, which a rules file may have changed; pick another, such as ${game.strategies?.default}`;
}
