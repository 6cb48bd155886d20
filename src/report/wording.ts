/** What several kinds of document say in the same way. */

import { LIMITS } from '../base/limits.js';
import { grouped, listOf, plural, quote } from '../base/text.js';
import type { Entrant } from '../play/entrant.js';
import { strategiesOf } from '../play/entrant.js';
import { changedRules, DEFAULTS, type Table } from '../play/table.js';
import { summariseGame } from '../plugins/load-game.js';
import { formatParams } from '../plugins/spec.js';
import { INTERVAL_WARNINGS, type IntervalWarning } from '../results/interval-warnings.js';
import { type Columns, estimateIn, type SummaryRow } from '../results/results.js';
import type { Quantity } from './charts/chart.js';
import { detail, heading, type Part, pairs } from './document.js';
import { type Figure, figure, markedLabel } from './figures.js';

export const SCORE_NOTE =
  'Each game gives out a score of 1. Its winners share that equally, or else all who were in at its last turn.';

/** Follows a claim about scores when games were capped. */
export const IF_CAPPED_ARE_UNWON = ', if capped games count as unwon';

export const NO_SCORES =
  'An earlier snaplab played these games and kept no scores, and win rates do not show who did better where games go ' +
  'unwon. Repeat the command in run.json with --resume to get the scores.';

export function capitalise(sentence: string): string {
  return sentence.charAt(0).toUpperCase() + sentence.slice(1);
}

export function nameOf({ label, traits }: Entrant): string {
  return markedLabel(label, traits.cheats);
}

export function listEntrants({ entrants }: Table): string {
  return entrants.map((entrant, i) => `${i + 1} ${nameOf(entrant)}`).join(', ');
}

const MAX_CELLS_NAMED = 4;

/** Each cell is given by its settings, as in "players: 2, tieMs: 0". */
export function nameCells(cells: readonly string[]): string {
  const rest = cells.length - MAX_CELLS_NAMED;
  const named = rest > 1 ? [...cells.slice(0, MAX_CELLS_NAMED), `${grouped(rest)} more`] : cells;
  return `${cells.length === 1 ? 'the cell' : 'the cells'} ${listOf(named)}`.trimEnd();
}

const STATISTICS: Readonly<Record<string, string>> = {
  mean: 'the mean number of',
  median: 'the median number of',
  sd: 'the standard deviation of',
  p90: 'the 90th percentile of',
  p99: 'the 99th percentile of',
  max: 'the greatest number of',
};

const OUTCOMES: Readonly<Record<string, string>> = {
  endless_rate: 'the share of games that never end',
  wins: 'games won',
  draws: 'games drawn',
  endless: 'games proved endless',
  capped: 'games capped',
};

/** One of snaplab's own measures, in words. */
export function describeMeasure(measure: string): string {
  const [, who, number, rate] = /^(entrant|seat)_(\d+)_(win_rate|score)$/.exec(measure) ?? [];
  if (who !== undefined) return `${who} ${number}'s ${rate.replace('_', ' ')}`;
  const [, unit, statistic] = /^(.+)_(mean|median|sd|p90|p99|max)$/.exec(measure) ?? [];
  if (unit !== undefined) return `${STATISTICS[statistic]} ${unit}`;
  return OUTCOMES[measure] ?? measure;
}

/** "Snap, 2 players" */
export function formatTitle(table: Table): string {
  return `${summariseGame(table).title}, ${table.players} players`;
}

/** "Snap, 2 players, default rules" */
export function formatGame(table: Table): string {
  const rules = changedRules(table).map(([key, value]) => `${key}=${value}`);
  return `${formatTitle(table)}, ${rules.join(' ') || 'default rules'}`;
}

/** The table in a line or two. */
export function describeTable(table: Table): string[] {
  return [
    `${formatGame(table)}, seed ${table.seed}`,
    ...(table.handicap ? [`Handicap, in cards by entrant: ${table.handicap.join(', ')}`] : []),
    ...(table.deal === null ? [] : [`For this deal only: ${table.deal}`]),
  ];
}

/** Says what a saved plot is of, once it has left the page. */
export function formatCaption(table: Table, games: number): string {
  const handicap = table.handicap ? `, handicap ${table.handicap.join('/')}` : '';
  const deal = table.deal === null ? '' : ', one fixed deal';
  const cheats = table.entrants.some(({ traits }) => traits.cheats) ? ' A player cheats.' : '';
  return `${formatGame(table)}${handicap}${deal}; ${plural(games, 'game')}, with 95% intervals.${cheats}`;
}

/** Every rule and parameter, defaults included, so that a page can be read without the manual of its day. */
export function settings(table: Table, title = 'Settings'): Part {
  const listed = (values: Table['rules']): string =>
    Object.entries(values)
      .map((entry) => formatParams([entry]))
      .join(', ');
  const describe = ({ strategy, params }: Entrant): string => [strategy, listed(params)].filter(Boolean).join(': ');
  const players = (summariseGame(table).strategies === null ? [] : table.entrants).map(
    (entrant) => [nameOf(entrant), strategiesOf(entrant).map(describe).join(' + ')] as const,
  );
  const distinct = new Map(players.map((row) => [row.join('\n'), row])).values();
  return detail(heading(title), pairs([['rules', listed(table.rules) || 'no options'], ...distinct], ['of', 'values']));
}

/** Win rates in a chart, held against the share that each player would get if all were alike. */
export function winRate(evenShare?: number): Quantity {
  const reference = evenShare === undefined ? undefined : { value: evenShare, label: 'even share' };
  return { column: 'win_rate', label: 'share of all games won', unit: '%', reference };
}

/** A share of games that were proved endless, shown as `show` has it. A further share `capped` may be endless too. */
export function formatEndless(proved: number, capped: number, show: (share: number) => string): string {
  const [least, most] = [show(proved), show(proved + capped)];
  return least === most ? least : `between ${least} and ${most}`;
}

/** The share of games that never end. */
export function endlessFigure(summary: Columns<'endless_rate'> & Pick<SummaryRow, 'games' | 'capped'>): Figure {
  const rate = estimateIn(summary, 'endless_rate');
  const show = (value: number): string => figure({ ...rate, value }, '%')[0];
  return [formatEndless(Number(rate.value), summary.capped / summary.games, show), figure(rate, '%')[1]];
}

/** What the reasons in these rows mean, as far as the game says. */
export function explainReasons(
  meanings: Readonly<Record<string, string>>,
  rows: readonly { readonly reason: string }[],
): string[] {
  return [...new Set(rows.map(({ reason }) => reason))]
    .filter((reason) => Object.hasOwn(meanings, reason))
    .map((reason) => `${reason}: ${meanings[reason]}`);
}

export function cheatWarnings(entrants: readonly { readonly label: string; readonly cheats: boolean }[]): string[] {
  const cheats = new Set(entrants.filter(({ cheats }) => cheats).map(({ label }) => label));
  if (cheats.size === 0) return [];
  return [`cheating: ${listOf([...cheats])} can see hidden cards. These results are a yardstick, not fair play.`];
}

/** What makes a table's results less general than they look. */
export function tableWarnings({ entrants, deal }: Table): string[] {
  return [
    ...cheatWarnings(entrants.map(({ label, traits }) => ({ label, cheats: traits.cheats }))),
    ...(deal === null ? [] : ['these estimates hold for one deal only.']),
  ];
}

/** What a table's games say about its cap. `longest` is of the finished games, and null if there is none. */
interface Capping {
  readonly capped: number;
  readonly maxTurns: number;
  readonly longest: number | null;
}

/**
 * Whether the capped games look like the far end of the finished ones, so that a higher cap would settle them. The more
 * such games there are, the closer the longest finished one comes to the cap. The slack is for lengths that come in steps.
 */
function areMerelyLong({ capped, maxTurns, longest }: Capping): boolean {
  if (maxTurns >= LIMITS.turns) return false;
  if (longest === null) return maxTurns < DEFAULTS.maxTurns;
  return capped * (maxTurns - 1.1 * longest - 10) <= 5 * longest;
}

function describeCapped(capped: number, maxTurns?: number): string {
  const cap = maxTurns === undefined ? 'the limit on turns' : plural(maxTurns, 'turn');
  return (
    `${plural(capped, 'game')} capped at ${cap}, with nothing proved. Nobody won them, the lengths leave them out, ` +
    'and the upper end of an endless rate counts them.'
  );
}

const STUCK = 'so these are probably stuck, in a way that no proof covers.';

/** `maxTurns` is left out where tables differ in their cap, and `longest` where it is not known. */
export function cappedWarnings(capped: number, maxTurns?: number, longest?: number | null): string[] {
  if (capped === 0) return [];
  const facts = describeCapped(capped, maxTurns);
  if (maxTurns === undefined || longest === undefined) return [facts];
  if (areMerelyLong({ capped, maxTurns, longest })) return [`${facts} Raise --max-turns to settle them.`];
  const evidence = longest === null ? 'No game finished' : `No game that finished took over ${plural(longest, 'turn')}`;
  return [`${facts} ${evidence}, ${STUCK}`];
}

/** The same for the cells of an experiment. */
export function cappedCellWarnings(cells: readonly (Capping & { readonly cell: string })[]): string[] {
  const capped = cells.filter((cell) => cell.capped > 0);
  if (capped.length === 0) return [];
  const say = (isLong: boolean, sentence: (which: string) => string): string[] => {
    const found = capped.filter((cell) => areMerelyLong(cell) === isLong).map(({ cell }) => cell);
    return found.length === 0 ? [] : [sentence(nameCells(found))];
  };
  const sentences = [
    describeCapped(capped.reduce((sum, cell) => sum + cell.capped, 0)),
    ...say(true, (which) => `Raise max_turns to settle those in ${which}.`),
    ...say(false, (which) => `In ${which}, no game that finished came near the limit, ${STUCK}`),
  ];
  return [sentences.join(' ')];
}

const LENGTH_WARNINGS: Partial<Record<IntervalWarning, string>> = {
  'rare-stalls':
    'a game can stall until somebody calls wrongly, and that is so rare that one more stall would move the mean length far. So these games give no upper bound on the mean or the standard deviation. Quote the median, or play many more games.',
  'heavy-tail':
    'a few long games carry most of the variance, so these games give no upper bound on the mean length or its standard deviation. Quote the median, or play many more games.',
  'heavy-tail-sd':
    'a few long games carry much of the variance, so these games give no upper bound on the standard deviation of the length (turns_sd). Quote the percentiles, or play many more games.',
};

const MEASURE_WARNINGS: Partial<Record<IntervalWarning, (name: string) => string>> = {
  'heavy-tail': (name) =>
    `a few games carry most of the variance of ${name}, so its interval may be too narrow. Declare its range in the observer, or play many more games.`,
  constant: (name) =>
    `${name} has not varied, and nothing says how far it could, so it has no interval. In the observer, declare it with rate: true or range: [MIN, MAX].`,
};

/** The `interval_warning` of the lengths, or of one of an observer's measures; in an experiment, for one cell. */
interface WarnedEstimate {
  readonly interval_warning: IntervalWarning | null;
  readonly measure?: string;
  readonly cell?: string;
}

/** One sentence for each measure and cause. */
export function intervalWarnings(estimates: readonly WarnedEstimate[]): string[] {
  return [...new Set(estimates.map(({ measure }) => measure))].flatMap((measure) =>
    INTERVAL_WARNINGS.flatMap((kind) => {
      const found = estimates.filter((one) => one.measure === measure && one.interval_warning === kind);
      const sentence = measure === undefined ? LENGTH_WARNINGS[kind] : MEASURE_WARNINGS[kind]?.(quote(measure));
      if (found.length === 0 || sentence === undefined) return [];
      const cells = found.flatMap(({ cell }) => cell ?? []);
      return cells.length === 0 ? sentence : `in ${nameCells(cells)}, ${sentence}`;
    }),
  );
}
