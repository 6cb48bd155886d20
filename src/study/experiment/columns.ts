/** The names of an experiment's columns. */
import { GAMES } from '../../games/index.js';

const COUNTS =
  'cell game players games wins draws endless capped cheats not_applied precision_met interval_warning assumed_turn_ms';
/** The columns of the files beside results.csv, which carry the axes too. */
const OTHER_FILES = 'entrant label strategy params seat outcome reason measure turns turns_to';
const FIXED = new Set(`${COUNTS} ${OTHER_FILES}`.split(' '));
const MEANS = ['minutes', ...GAMES.flatMap(({ counter }) => counter ?? [])].map((name) => `${name}_mean`).join('|');
const ESTIMATES = new RegExp(
  `^(endless_rate|turns_(mean|sd|median|p90|p99|max)|minutes_(median|p90)|${MEANS}|((entrant|seat)_\\d+_)?win_rate|entrant_\\d+_score|rate|mean)(_low|_high)?$`,
);

/** Whether an axis of this name would clash with a column of results. */
export function isResultColumn(name: string): boolean {
  return FIXED.has(name) || ESTIMATES.test(name);
}

/** "overturnWhen" and "House rule" as "overturn_when" and "house_rule". */
export function snakeCase(name: string): string {
  const words = name.replace(/(\p{Ll}|\d)(\p{Lu})/gu, '$1 $2').toLowerCase();
  return (words.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join('_');
}

/** The measure of one entrant's or seat's win rate, counted from 1. */
export function winRateName(kind: 'entrant' | 'seat', number: number): string {
  return `${kind}_${number}_win_rate`;
}

/** The measure of one entrant's score, counted from 1. */
export function scoreName(entrant: number): string {
  return `entrant_${entrant}_score`;
}

export function isScoreName(measure: string): boolean {
  return /^entrant_\d+_score$/.test(measure);
}

/** An observer's measure in a list that also holds snaplab's own. */
export function observedName(name: string): string {
  return isResultColumn(name) ? `observer_${name}` : name;
}
