/** What a comparison found. Tuning ends in one too. */

import { grouped, plural } from '../../base/text.js';
import { estimateIn } from '../../results/results.js';
import { scaled } from '../../stats/intervals.js';
import type { StoredComparison } from '../../study/stored/results.js';
import { type Block, charts, type Document, detail, type Grid, grid, heading } from '../document.js';
import { figure, figureIn, formatPValue, inline, markedLabel, scoreDiffers } from '../figures.js';
import {
  cappedWarnings,
  describeTable,
  formatCaption,
  IF_CAPPED_ARE_UNWON,
  nameOf,
  SCORE_NOTE,
  settings,
  tableWarnings,
  winRate,
} from '../wording.js';

const SIDES = ['a', 'b'] as const;
const LETTERS = { a: 'A', b: 'B' };
type Names = Readonly<Record<(typeof SIDES)[number], string>>;

/** Whether capped games, played on, could change a verdict. Each could move the difference by up to one game. */
export function isLeftOpen(result: StoredComparison): boolean {
  const swing = result.capped / result.games;
  const ends = [result.score_difference_low, result.score_difference_high].map((end) => Math.abs(Number(end)));
  if (swing === 0) return false;
  if (result.verdict === 'equivalent') return swing + Math.max(...ends) >= Number(result.sprt);
  return swing >= (result.verdict === 'undecided' ? Math.max(...ends) : Math.min(...ends));
}

export function describeOpenGames({ capped }: StoredComparison): string {
  return `The ${plural(capped, 'capped game')} could change that, if played to the end.`;
}

export function describeField({ a, games, field, cheats_field }: StoredComparison): string {
  const seats = a.seats === 'rotate' ? 'in every seat' : 'in seat 1';
  return `${plural(games, 'game')} each, on the same deals, ${seats}, against ${markedLabel(field, cheats_field)}`;
}

/** The verdict, how it was reached, and what follows from it. */
function answer(result: StoredComparison, names: Names): Block {
  const { sprt, alpha, beta, verdict, p_value: p } = result;
  if (verdict === null) return `A is ${names.a}, and B is ${names.b}.`;
  const [a, b] = [`A (${names.a})`, `B (${names.b})`];
  const finding = {
    'a-better': `${a} is better than ${b}`,
    'b-better': `${b} is better than ${a}`,
    equivalent: `${a} and ${b} are equivalent`,
    undecided: `undecided between ${a} and ${b}`,
  }[verdict];
  const [isOpen, isUndecided] = [isLeftOpen(result), verdict === 'undecided'];
  const stop = isUndecided ? 'reached --games' : 'stopped when the answer was known';
  const points = Number((100 * Number(sprt)).toPrecision(10));
  return [
    `Verdict: ${finding}${isOpen && !isUndecided ? IF_CAPPED_ARE_UNWON : ''}.`,
    verdict === 'equivalent' && `They differ by less than ${plural(points, 'point')}.`,
    isUndecided && `These games do not show that either is better${isOpen ? '' : '; more --games may'}.`,
    isOpen && describeOpenGames(result),
    p === null
      ? `The sequential test (delta ${sprt}, alpha ${alpha}, beta ${beta}) ${stop}. The intervals allow for stopping.`
      : `Two-sided test at alpha ${alpha}: ${formatPValue(p)}.`,
  ];
}

function isByScore(result: StoredComparison): boolean {
  return SIDES.some((side) => scoreDiffers(result[`score_${side}`], result[`win_rate_${side}`]));
}

function rateTable(result: StoredComparison, names: Names, rate: 'win_rate' | 'score'): Grid {
  const isWins = rate === 'win_rate';
  const sides = SIDES.map((side) => ({
    name: markedLabel(names[side], result[`cheats_${side}`]),
    count: result[`${isWins ? 'wins' : 'unwon'}_${side}`],
    unwon: figureIn(result, `unwon_rate_${side}`, '%'),
    rate: figureIn(result, `${rate}_${side}`, '%'),
  }));
  const difference = {
    name: 'difference, in points',
    count: sides[0].count - sides[1].count,
    unwon: ['', ''] as const,
    rate: figure(scaled(estimateIn(result, isWins ? 'difference' : 'score_difference'), 100)),
  };
  return grid(
    [...sides, difference],
    [
      ['', (row) => row.name],
      [isWins ? 'wins' : 'nobody won', (row) => row.count],
      !isWins && ['share of games', (row) => row.unwon, 'detail'],
      [isWins ? 'win rate' : 'score', (row) => row.rate],
    ],
  );
}

/** The win rates, and the scores where they are not the same thing. `names` head the two rows. */
export function comparisonTables(result: StoredComparison, names: Names): Block[] {
  const wins = rateTable(result, names, 'win_rate');
  return isByScore(result) ? [wins, rateTable(result, names, 'score'), SCORE_NOTE] : [wins];
}

export function comparisonWarnings(result: StoredComparison, names: Names): string[] {
  const [a, b] = SIDES.map((side) => inline(figureIn(result, `unwon_rate_${side}`, '%')));
  const gap = `nobody won ${a} of the games with ${names.a}, and ${b} of those with ${names.b}. That alone moves the win rates apart, so judge by the score.`;
  return [
    ...(result.unwon_differs ? [gap] : []),
    ...cappedWarnings(result.capped, result.a.max_turns, result.turns_max),
  ];
}

function describePairing({
  games_saved: saved,
  games_saved_low: low,
  games_saved_high: high,
}: StoredComparison): string {
  if (saved === null)
    return 'The difference was the same on every deal, so the games that pairing saved are not defined.';
  const range = `${grouped(low ?? 0)} to ${grouped(high ?? 0)}`;
  return `Games saved by pairing: on separate deals, each would need ${grouped(saved)} more (${range}) for the same precision.`;
}

export function compareDocument(result: StoredComparison): Document {
  const { a, b, games } = result;
  const names = { a: nameOf(a.entrants[0]), b: nameOf(b.entrants[0]) };
  const everybody = { ...a, entrants: a.entrants.toSpliced(1, 0, b.entrants[0]) };
  const subtitle = `${formatCaption(everybody, games)} Each played that many, against ${markedLabel(result.field, result.cheats_field)}.`;
  const measure = isByScore(result) ? 'score' : 'win rate';
  const difference = scaled(estimateIn(result, isByScore(result) ? 'score_difference' : 'difference'), 100);
  const sides = SIDES.map((side) => ({
    label: `${side.toUpperCase()}: ${names[side]}`,
    keys: { side, label: names[side] },
    estimate: estimateIn(result, `win_rate_${side}`),
  }));
  return {
    title: `${names.a} against ${names.b}`,
    answer: answer(result, names),
    body: [
      [describeTable(a), describeField(result)],
      heading('The difference'),
      charts((draw) =>
        draw.intervalChart(
          { name: 'difference', title: `${names.a} minus ${names.b}`, subtitle },
          {
            column: 'difference_in_points',
            label: `difference in ${measure}, in points`,
            unit: '',
            reference: { value: 0, label: 'equal' },
          },
          [{ keys: { ...names, measure }, label: 'A minus B', estimate: difference }],
        ),
      ),
      heading('Who wins'),
      result.verdict !== null &&
        detail(
          'The two share their luck, so judge by the difference above, and not by whether these intervals overlap.',
        ),
      charts((draw) => draw.intervalChart({ name: 'win-rates', title: 'Win rates', subtitle }, winRate(), sides)),
      ...comparisonTables(result, LETTERS),
      describePairing(result),
      settings(everybody),
    ],
    warnings: [...tableWarnings(everybody), ...comparisonWarnings(result, LETTERS)],
  };
}
