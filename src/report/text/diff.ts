/** What a change of rules does, for the terminal. */

import { grouped, listOf, plural, printable } from '../../base/text.js';
import { replayCommand } from '../../play/fault.js';
import { estimateIn } from '../../play/results.js';
import { changedRules, type Table } from '../../play/table.js';
import { gameFlag } from '../../plugins/load-game.js';
import type { ChangeRow } from '../../study/diff/changes.js';
import { type DiffResult, describePack, isSameGame, ruleChanges } from '../../study/diff/diff.js';
import { isResultColumn } from '../../study/experiment/columns.js';
import { asWarnings, intervalWarnings } from '../wording.js';
import { describeTable } from './run.js';
import { textTable } from './table.js';
import { estimateCells, markedLabel } from './terminal.js';

/** A row as its measure, its two values, the change, its interval, and a star if that leaves out zero. */
export function formatChange(given: ChangeRow): string[] {
  const row = inWholeGames(given);
  const unit = row.measure.endsWith('_rate') ? '%' : '';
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

/** What to know before reading the changes. */
export function diffWarnings(changes: readonly ChangeRow[]): string[] {
  const isCapped = changes.some((row) => row.measure === 'capped' && (row.before || row.after));
  const capped =
    'games were capped, and the interval of the endless rate allows for each being endless. Raise --max-turns to settle them.';
  return [
    ...(isCapped ? [capped] : []),
    ...intervalWarnings(changes.map((row) => (isLength(row) ? { ...row, measure: undefined } : row))),
  ];
}

const HEADLINES: Record<string, string> = {
  endless_rate: 'the share of games that never end',
  turns_mean: 'the mean number of turns',
  entrant_1_win_rate: "entrant 1's win rate",
};

/** The main measures whose interval leaves out zero. */
function answer({ before, changes, shared_deals, first_changed }: DiffResult): string {
  if (shared_deals && first_changed === null) return 'The change altered none of these games.';
  const isMixed = new Set(before.entrants.map(({ label }) => label)).size > 1;
  const main = changes.filter(
    ({ measure }) => Object.hasOwn(HEADLINES, measure) && (isMixed || !measure.startsWith('entrant')),
  );
  const sentences = main.flatMap((row) => {
    const [measure, was, is, , interval, star] = formatChange(row);
    const verb = Number(row.after) > Number(row.before) ? 'raises' : 'lowers';
    return star === ''
      ? []
      : [
          `The change ${verb} ${HEADLINES[measure]} from ${was} to ${is} (95% interval of the difference: ${interval}).`,
        ];
  });
  if (sentences.length > 0) return sentences.join('\n');
  return `These games show no clear change in ${listOf(
    main.map(({ measure }) => HEADLINES[measure]),
    'or',
  )}.`;
}

export function diffText(result: DiffResult): string {
  const { before, after, changes } = result;
  const entrants = new Set([before, after].map(listEntrants));
  const notes = [
    '* The interval leaves out zero. Each is a 95% interval on its own, so about one in twenty does that by chance.',
    'Lengths are over finished games: sd is their standard deviation, and p90 the length that 90% do not exceed.',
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
    ...asWarnings(diffWarnings(changes)),
  ].join('\n\n');
}
