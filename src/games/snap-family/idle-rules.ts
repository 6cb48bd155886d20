/** Why a change to a rule of the three built-in races may leave their games as they were. */
import type { Values } from '../../base/options.js';

export interface Callers {
  readonly anyCalls: boolean;
  readonly anyCallsWrongly: boolean;
}

const RULES_OF_RACES = ['tieMs', 'ties', 'pickup', 'poolWin'];

/** Why a change to the rule `key` can alter no game at all with these players, or null if it can. */
export function whyRuleIsIdle(
  game: string,
  key: string,
  before: Values,
  after: Values,
  callers: Callers,
): string | null {
  if (key === 'penalty' && !callers.anyCallsWrongly) {
    return 'These players never call wrongly, so penalty cannot matter. To see what it does, seat one who does, such as ex-gaussian:falseCall=0.01.';
  }
  if (RULES_OF_RACES.includes(key) && !callers.anyCalls)
    return `These players never call a match, so ${key} cannot matter.`;
  if (key === 'poolWin' && before.ties === 'random' && after.ties === 'random') {
    return 'With ties=random no card ever goes to the pool, so poolWin cannot matter.';
  }
  if (key === 'overturnWhen' && game === 'speed-snap') {
    return 'Everybody turns a card in every turn, so both values of overturnWhen give the same game.';
  }
  return null;
}

/** What has to happen in a game before a change to the rule `key` alters it, where that is easy to overlook. */
export function whenRuleMatters(key: string, before: Values, after: Values): string | null {
  const range = `${Math.min(Number(before[key]), Number(after[key]))} to ${Math.max(Number(before[key]), Number(after[key]))} ms`;
  if (key === 'turnMs') return `This change of turnMs alters a game only if a call takes ${range}.`;
  if (key === 'tieMs') return `This change of tieMs matters only if two calls come ${range} apart.`;
  if (key === 'penalty') return 'The rule penalty matters only after a wrong call.';
  if (key !== 'ties' && key !== 'poolWin') return null;
  return `The rule ${key} matters only after a tie, for which two calls must come within ${after.tieMs} ms (tieMs).`;
}
