/** What a change of rules does, for the terminal. */

import { grouped, listOf, plural, printable } from '../../base/text.js';
import { replayCommand } from '../../play/fault.js';
import { entrantsDiffer } from '../../play/score.js';
import { changedRules, type Table } from '../../play/table.js';
import { gameFlag } from '../../plugins/load-game.js';
import { estimateIn } from '../../results/results.js';
import type { ChangeRow } from '../../study/diff/changes.js';
import { type DiffResult, describePack, isSameGame, ruleChanges } from '../../study/diff/diff.js';
import { isResultColumn, isScoreName, scoreName } from '../../study/experiment/columns.js';
import {
  asWarnings,
  cappedWarnings,
  formatEndless,
  IF_CAPPED_ARE_UNWON,
  intervalWarnings,
  SCORE_NOTE,
} from '../wording.js';
import { describeTable } from './run.js';
import { textTable } from './table.js';
import { estimateCells, markedLabel } from './terminal.js';

/** A row as its measure, its two values, the change, its interval, and a star if that leaves out zero. */
export function formatChange(given: ChangeRow): string[] {
  const row = inWholeGames(given);
  const unit = row.measure.endsWith('_rate') || isScoreName(row.measure) ? '%' : '';
  const estimate = estimateIn(row, 'change');
  const [change, interval] = estimateCells(estimate, unit);
  const decimals = estimate.value === null ? 2 : (/\.(\d+)/.exec(change)?.[1].length ?? 0);
  const show = (value: number | null): string =>
    value === null ? '-' : (value * (unit ? 100 : 1)).toFixed(decimals) + unit;
  const isClear = (estimate.low ?? 0) > 0 || (estimate.high ?? 0) < 0;
  const signed = (estimate.value ?? 0) > 0 ? `+${change}` : change;
  return [
    row.measure,
    show(row.before),
    show(row.after),
    signed,
    row.measure === 'turns_max' ? '' : interval,
    isClear ? '*' : '',
  ];
}

/** A count's interval reads best in whole games. */
function inWholeGames(row: ChangeRow): ChangeRow {
  const { measure, change_low: low, change_high: high } = row;
  if (!['wins', 'draws', 'endless', 'capped'].includes(measure) || low === null || high === null) return row;
  return { ...row, change_low: Math.floor(low), change_high: Math.ceil(high) };
}

function pairingLines({ before, after, games, shared_deals, games_changed, first_changed }: DiffResult): string[] {
  if (!shared_deals) {
    const [was, is] = [before, after].map(describePack);
    return [
      `${plural(games, 'game')} each. Deals cannot be shared, so the games are unpaired: the pack or its dealing changes (${was} -> ${is}).`,
    ];
  }
  const head = `${plural(games, 'game')} each, on the same deals.`;
  if (first_changed === null) return [`${head} No game has another ending, winner or length.`];
  return [
    `${head} Of those, ${grouped(games_changed)} got another ending, winner or length. To see the first:`,
    `  before: ${replayCommand(before, first_changed)}`,
    `  after:  ${replayCommand(after, first_changed)}`,
  ];
}

/** An observer's measure never has the name of one of snaplab's own. */
function isLength({ measure }: ChangeRow): boolean {
  return isResultColumn(measure);
}

function listEntrants({ entrants }: Table): string {
  return entrants.map(({ label, traits }, i) => `${i + 1} ${markedLabel(label, traits.cheats)}`).join(', ');
}

export function describeChange(before: Table, after: Table): string {
  const games = [before, after].map((table) => (before.game === after.game ? gameFlag(table) : table.game));
  const added = changedRules(after).filter(([key]) => !(key in before.rules));
  return [
    ...(isSameGame(before, after) ? [] : [games.join(' -> ')]),
    ...ruleChanges(before, after).map(([key, value]) => `${key} ${before.rules[key]} -> ${value}`),
    ...added.map(([key, value]) => `${key}=${value}`),
  ].join(', ');
}

const SIDES = ['before', 'after'] as const;

function findRow(changes: readonly ChangeRow[], name: string): ChangeRow | undefined {
  return changes.find(({ measure }) => measure === name);
}

/** What to know before reading the changes. */
export function diffWarnings(changes: readonly ChangeRow[], maxTurns: number): string[] {
  const capped = SIDES.flatMap((side) =>
    cappedWarnings(findRow(changes, 'capped')?.[side] ?? 0, maxTurns, findRow(changes, 'turns_max')?.[side]).map(
      (warning) => `${side} the change, ${warning}`,
    ),
  );
  return [...capped, ...intervalWarnings(changes.map((row) => (isLength(row) ? { ...row, measure: undefined } : row)))];
}

/** The main measures, by name, with the words for them. */
function listHeadlines({ before, after }: Changes, isCapped: boolean): Record<string, string> {
  const seat = before.seats === 'fixed' ? ' in seat 1' : '';
  const finished = isCapped ? ' in games that finish before the cap' : '';
  return {
    endless_rate: 'the share of games that never end',
    turns_mean: `the mean number of turns${finished}`,
    ...(before.rules.turnMs !== after.rules.turnMs && { minutes_mean: `the mean number of minutes${finished}` }),
    ...(entrantsDiffer(before) && { [scoreName(1)]: `entrant 1's score${seat}` }),
  };
}

type Changes = Pick<DiffResult, 'before' | 'after' | 'games' | 'changes'>;

/** A sentence on each main measure that changes or that capped games leave open, and the words for the others. */
export function describeChanges(result: Changes): { clear: string[]; unclear: string[] } {
  const { changes, games } = result;
  const capped = SIDES.map((side) => Number(findRow(changes, 'capped')?.[side]) / games);
  const isCapped = capped.some((share) => share > 0);
  const headlines = listHeadlines(result, isCapped);
  const main = changes.filter(({ measure }) => Object.hasOwn(headlines, measure));
  const [clear, unclear]: string[][] = [[], []];
  for (const row of main) {
    const what = headlines[row.measure];
    const isEndless = row.measure === 'endless_rate';
    const [, , , , interval, star] = formatChange(row);
    const [was, is] = SIDES.map((side, i) =>
      formatEndless(
        Number(row[side]),
        isEndless ? capped[i] : 0,
        (value) => formatChange({ ...row, before: value })[1],
      ),
    );
    const figures = `(95% interval of the difference: ${interval})`;
    const proviso = isCapped && row.measure === scoreName(1) ? IF_CAPPED_ARE_UNWON : '';
    const verb = Number(row.change) > 0 ? 'raises' : 'lowers';
    if (star !== '') clear.push(`The change ${verb} ${what} from ${was} to ${is} ${figures}${proviso}.`);
    else if (isEndless && isCapped)
      clear.push(`Capped games leave open whether ${what} changes: it is ${was} before, and ${is} after.`);
    else unclear.push(what);
  }
  return { clear, unclear };
}

function answer(result: DiffResult): string {
  const { clear, unclear } = describeChanges(result);
  const isUnchanged = result.shared_deals && result.first_changed === null;
  const nothing = clear.length > 0 ? [] : [`These games show no clear change in ${listOf(unclear, 'or')}.`];
  const sentences = isUnchanged
    ? [...result.idle_rules, 'No game took another course.', ...clear]
    : [...clear, ...nothing, ...result.idle_rules];
  return sentences.join('\n');
}

export function diffText(result: DiffResult): string {
  const { before, after, changes } = result;
  const entrants = new Set([before, after].map(listEntrants));
  const notes = [
    '* The interval leaves out zero. Each is a 95% interval on its own, so about one in twenty does that by chance.',
    'Lengths are over finished games: sd is their standard deviation, and p90 the length that 90% do not exceed.',
    SCORE_NOTE,
  ];
  return [
    answer(result),
    [
      describeTable(before),
      ...[
        `Entrants: ${[...entrants].join(' -> ')}`,
        `Change: ${describeChange(before, after)}`,
        ...pairingLines(result),
      ].map(printable),
    ].join('\n'),
    textTable([['measure', 'before', 'after', 'change', '95% interval', ''], ...changes.map(formatChange)], 'lrrrll'),
    notes.join('\n'),
    ...asWarnings(diffWarnings(changes, before.max_turns)),
  ].join('\n\n');
}
