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

/** Null if it can. Otherwise the cause and the fix, which complete the sentence "the strategy NAME ...". */
export function whyCannotPlay(strategy: Declaration, game: Game): string | null {
  const families = listFamilies(strategy);
  if (!families.some((family) => family === game.strategies?.family) && !needsChoiceView(strategy, game)) {
    return `plays ${families.join(' and ')}, not ${game.name}; change the game, or pick one from "snaplab list"`;
  }
  if (!game.isVariant || strategy.needsExactRules === undefined) return null;
  return `cannot play ${game.name}: it ${strategy.needsExactRules}, which a rules file may have changed; pick another, such as ${game.strategies?.default}`;
}
