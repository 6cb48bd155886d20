/** The sentences that state a finding. The terminal and the HTML pages both take them from here. */
import { LIMITS } from '../base/limits.js';
import { grouped, listOf, plural, printable, quote } from '../base/text.js';
import { entrantsDiffer } from '../play/score.js';
import { DEFAULTS, type Table } from '../play/table.js';
import { INTERVAL_WARNINGS, type IntervalWarning } from '../results/interval-warnings.js';
import { type Columns, estimateIn, type SummaryRow } from '../results/results.js';
import type { Estimate } from '../stats/intervals.js';
import type { Comparison } from '../study/compare/compare.js';
import type { Test } from '../study/compare/judge.js';
import { findCircle, findWorstFit, type PairFacts } from '../study/tournament/findings.js';
import { estimateCells, estimateText } from './text/terminal.js';

export const RATINGS_NOTE =
  'Ratings are Elo points: at one table, a lead of 100 means 1.78 wins for each win of the other.';

export const TABLE_WIDE_NOTE =
  'With 95% confidence, the possible ranks and the intervals of pairs and of equilibrium shares are all right together. Each other interval has that confidence on its own.';

export const EQUILIBRIUM_NOTE =
  'The equilibrium shares give a mix of the players that no single player beats head to head (Nash averaging).';

/** For a tournament that snaplab 0.1.0 wrote. */
export const PAIRWISE_WARNING =
  'The intervals of these pairs hold one at a time, so among many pairs some will differ by chance. Repeat the ' +
  'command below for intervals that hold together, and a test of the ratings.';

/** With fewer deals than this, a tournament says more about those deals than about its players. */
const MIN_DEALS = 100;

function formatPValue(p: number): string {
  return p < 1e-6 ? 'p < 0.000001' : `p = ${p.toPrecision(2)}`;
}

function percent(fraction: number | null): string {
  return `${(100 * Number(fraction)).toFixed(1)}%`;
}

/** A fraction as percentage points, without the noise of binary fractions. */
function points(fraction: number): string {
  return plural(Number((100 * fraction).toPrecision(10)), 'point');
}

/** Follows a claim about scores when games were capped. */
export const IF_CAPPED_ARE_UNWON = ', if capped games count as unwon';

type Judged = Test & Pick<Comparison, 'verdict' | 'p_value' | 'games' | 'capped'> & Columns<'score_difference'>;

/** Whether capped games, played on, could change a verdict. Each could move the difference by up to one game. */
export function isLeftOpen(row: Judged): boolean {
  const swing = row.capped / row.games;
  const ends = [row.score_difference_low, row.score_difference_high].map((end) => Math.abs(Number(end)));
  if (swing === 0) return false;
  if (row.verdict === 'equivalent') return swing + Math.max(...ends) >= Number(row.sprt);
  return swing >= (row.verdict === 'undecided' ? Math.max(...ends) : Math.min(...ends));
}

export function describeVerdict(row: Judged, a: string, b: string): string {
  const finding = {
    'a-better': `${a} is better than ${b}`,
    'b-better': `${b} is better than ${a}`,
    equivalent: `${a} and ${b} are equivalent`,
    undecided: `undecided between ${a} and ${b}`,
  }[row.verdict];
  return finding + (isLeftOpen(row) && row.verdict !== 'undecided' ? IF_CAPPED_ARE_UNWON : '');
}

export function describeOpenGames({ capped }: Judged): string {
  return `The ${plural(capped, 'capped game')} could change that, if played to the end.`;
}

/** How a verdict was reached, and what follows from it. */
export function describeTest(row: Judged): string[] {
  const { sprt, alpha, beta, verdict, p_value: p } = row;
  const stop = verdict === 'undecided' ? 'reached --games' : 'stopped when the answer was known';
  const advice = isLeftOpen(row) ? '' : '; more --games may';
  return [
    ...(verdict === 'equivalent' ? [`They differ by less than ${points(sprt ?? 0)}.`] : []),
    ...(verdict === 'undecided' ? [`These games do not show that either is better${advice}.`] : []),
    ...(isLeftOpen(row) ? [describeOpenGames(row)] : []),
    p === null
      ? `The sequential test (delta ${sprt}, alpha ${alpha}, beta ${beta}) ${stop}. The intervals allow for stopping.`
      : `Two-sided test at alpha ${alpha}: ${formatPValue(p)}.`,
  ];
}

/** What a sentence needs of an entrant of a run. */
export interface Scorer {
  readonly name: string;
  readonly score: Estimate;
}

/** Which entrants of a run did best, if they differ. */
export function describeLeaders(table: Table, entrants: readonly Scorer[], unwon: number, capped: number): string[] {
  if (!entrantsDiffer(table)) return [];
  if (entrants[0].score.value === null) return [NO_SCORES];
  const best = Math.max(...entrants.map(({ score }) => Number(score.value)));
  const leaders = entrants.flatMap(({ name, score }, i) =>
    score.value === best ? [{ name: `${i + 1} (${name})`, score }] : [],
  );
  if (leaders.length === entrants.length) return [`All entrants scored alike${capped > 0 ? IF_CAPPED_ARE_UNWON : ''}.`];
  const who = `${leaders.length > 1 ? 'Entrants' : 'Entrant'} ${listOf(leaders.map(({ name }) => name))}`;
  const score = estimateText(leaders[0].score, '%');
  return [
    unwon === 0
      ? `${who} won most often: ${score} of games.`
      : `${who} had the best score${capped > 0 ? IF_CAPPED_ARE_UNWON : ''}: ${score}.`,
    ...(table.seats === 'fixed' ? ['Seats are fixed, so that may be due to the seat.'] : []),
  ];
}

export const NO_SCORES =
  'An earlier snaplab played these games and kept no scores, and win rates do not show who did better where games go ' +
  'unwon. Repeat the command in run.json with --resume to get the scores.';

/** A share of games that were proved endless, shown as `show` has it. A further share `capped` may be endless too. */
export function formatEndless(proved: number, capped: number, show: (share: number) => string): string {
  const [least, most] = [show(proved), show(proved + capped)];
  return least === most ? least : `between ${least} and ${most}`;
}

/** The share of games that never end, with its interval. */
export function endlessText(summary: Columns<'endless_rate'> & Pick<SummaryRow, 'games' | 'capped'>): string {
  const rate = estimateIn(summary, 'endless_rate');
  const show = (value: number): string => estimateCells({ ...rate, value }, '%')[0];
  return `${formatEndless(Number(rate.value), summary.capped / summary.games, show)} (${estimateCells(rate, '%')[1]})`;
}

/** What the minutes assume. `turnMs` has an entry for each table. */
export function describeTurnLength(turnMs: readonly number[]): string {
  const seconds = [...new Set(turnMs)].sort((a, b) => a - b).map((ms) => Number((ms / 1000).toPrecision(10)));
  const last = plural(seconds[seconds.length - 1], 'second');
  return `Minutes assume ${seconds.length > 1 ? `${seconds[0]} to ${last}` : last} a turn (the rule turnMs).`;
}

/** What the reasons that a report prints mean, as far as the game says. */
export function explainReasons(meanings: Readonly<Record<string, string>>, reasons: readonly string[]): string[] {
  return [...new Set(reasons)]
    .filter((reason) => Object.hasOwn(meanings, reason))
    .map((reason) => `${reason}: ${meanings[reason]}`);
}

export const SCORE_NOTE =
  'The score counts a win as 1. A game that nobody won is shared equally among those who were in at its last turn.';

/** For two sides whose shares of unwon games are shown to differ. */
export function describeUnwonGap([a, b]: readonly [string, string], rateA: Estimate, rateB: Estimate): string {
  return (
    `Nobody won ${estimateText(rateA, '%')} of the games with ${a}, and ${estimateText(rateB, '%')} of those with ` +
    `${b}. That alone moves the win rates apart, so judge by the score.`
  );
}

/** For a comparison that was judged by win rate, as in snaplab 0.1.0. */
export const WIN_RATE_VERDICT_WARNING =
  'An earlier snaplab judged these games by win rate, which counts a game that nobody won as a loss, and so may favour ' +
  'a worse player who makes such games rarer. Repeat the command below to judge by score.';

/** For a comparison of snaplab 0.2.0 at a table that players may leave. */
export const OLD_SCORE_WARNING =
  'An earlier snaplab shared each unwon game among all seats, even those that were out, which may favour a player who ' +
  'goes out early. Its scores and its verdict are left out here. Repeat the command below to judge by score.';

/** What a table's games say about its cap. `longest` is of the finished games, and null if there is none. */
export interface Capping {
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
export function cappedCellWarnings(cells: readonly (Capping & { readonly cell: number })[]): string[] {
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

/** `cells` are those of an experiment's `all` cells whose seats are fixed. */
export function fixedSeatNotes(cells: readonly number[], all: number): string[] {
  if (cells.length === 0) return [];
  const where = cells.length === all ? '' : ` in ${nameCells(cells)}`;
  return [`Seats are fixed${where}: each entrant keeps the seat of its number, so even equals may win unequally.`];
}

/** `labels` are the entrants of a tournament whose ratings the games do not bound. */
export function separationWarnings(labels: readonly string[]): string[] {
  if (labels.length === 0) return [];
  return [
    `wins between ${listOf(labels.map(quote))} and others went one way only, or nowhere, so the true gaps may be any ` +
      'amount larger than the ratings and their intervals show.',
  ];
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
export interface WarnedEstimate {
  readonly interval_warning: IntervalWarning | null;
  readonly measure?: string;
  readonly cell?: number;
}

export function nameCells(cells: readonly number[]): string {
  const more = cells.length > 8 ? [`${grouped(cells.length - 8)} more`] : [];
  return `${cells.length === 1 ? 'cell' : 'cells'} ${listOf([...cells.slice(0, 8), ...more])}`;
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

export function formatRanks(best: number, worst: number): string {
  return best === worst ? String(best) : `${best} to ${worst}`;
}

/** What the pairs of a tournament say against its ranking. */
export function rankingWarnings(pairs: readonly PairFacts[]): string[] {
  const warnings: string[] = [];
  const links = findCircle(pairs).map(
    ({ label, opponent, score_share }) => `${quote(label)} beats ${quote(opponent)} (${percent(score_share)})`,
  );
  if (links.length > 0) {
    warnings.push(
      `some players beat each other in a circle: ${listOf(links)}. No ranking can show that, so read the pairs and ` +
        'the equilibrium shares.',
    );
  }
  const worst = findWorstFit(pairs);
  if (worst !== undefined) {
    warnings.push(
      `one rating a player does not fit these results (${formatPValue(Number(worst.fit_p_value))}): ` +
        `${quote(worst.label)} takes ${percent(worst.score_share)} against ${quote(worst.opponent)}, ` +
        `where the ratings predict ${percent(worst.expected_share)} at the tables that they shared. The ratings hold for this field only; pairs.csv ` +
        'has each pair.',
    );
  }
  return warnings;
}

export function dealWarnings({ deal }: Table): string[] {
  return deal === null ? [] : [`These estimates hold for one deal only: ${deal}`];
}

/** `games` were played on `deals` deals, which were shuffled unless the table fixes one. */
export function fewDealsWarnings(table: Table, deals: number, games: number): string[] {
  if (table.deal !== null) return dealWarnings(table);
  if (deals >= MIN_DEALS) return [];
  return [
    `only ${plural(deals, 'distinct deal')} stand behind these ${plural(games, 'game')}, so the intervals are rough. ` +
      `For ${MIN_DEALS} deals, use --games ${(games / deals) * MIN_DEALS}.`,
  ];
}

/** Paragraphs for the terminal. */
export function asWarnings(sentences: readonly string[]): string[] {
  return sentences.map((sentence) => printable(`Warning: ${sentence}`));
}

export function capitalise(sentence: string): string {
  return sentence.charAt(0).toUpperCase() + sentence.slice(1);
}
