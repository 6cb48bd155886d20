/** The sentences that state a finding. The terminal and the HTML pages both take them from here. */
import { listOf, plural, printable, quote } from '../base/text.js';
import type { Estimate } from '../stats/intervals.js';
import type { Test, Verdict } from '../study/compare/judge.js';
import { estimateText } from './text/terminal.js';
import { wrapLines } from './text/wrap.js';

export const RATINGS_NOTE =
  'Ratings are Elo points: at one table, a lead of 100 means 1.78 wins for each win of the other.';

/** A fraction as percentage points, without the noise of binary fractions. */
function points(fraction: number): string {
  return plural(Number((100 * fraction).toPrecision(10)), 'point');
}

export function describeVerdict(verdict: Verdict, a: string, b: string): string {
  return {
    'a-better': `${a} is better than ${b}`,
    'b-better': `${b} is better than ${a}`,
    equivalent: `${a} and ${b} are equivalent`,
    undecided: `undecided between ${a} and ${b}`,
  }[verdict];
}

/** How a verdict was reached, and what follows from it. */
export function describeTest({ sprt, alpha, beta }: Test, verdict: Verdict, p: number | null): string[] {
  const stop = verdict === 'undecided' ? 'reached --games' : 'stopped when the answer was known';
  return [
    ...(verdict === 'equivalent' ? [`They differ by less than ${points(sprt ?? 0)}.`] : []),
    ...(verdict === 'undecided' ? ['These games do not show that either is better; more --games may.'] : []),
    p === null
      ? `The sequential test (delta ${sprt}, alpha ${alpha}, beta ${beta}) ${stop}. The intervals allow for stopping.`
      : `Two-sided test at alpha ${alpha}: ${p < 1e-6 ? 'p < 0.000001' : `p = ${p.toPrecision(2)}`}.`,
  ];
}

export function describeScore(players: number): string {
  return `The score counts a win as 1, and a game that nobody won as 1/${players}.`;
}

/** For two sides whose shares of unwon games are shown to differ. */
export function describeUnwonGap([a, b]: readonly [string, string], rateA: Estimate, rateB: Estimate): string {
  return (
    `Nobody won ${estimateText(rateA, '%')} of the games with ${a}, and ${estimateText(rateB, '%')} of those with ` +
    `${b}. That alone moves the win rates apart, so judge by the score.`
  );
}

/** For a comparison that was judged by win rate, as in snaplab 0.1.0. */
export const WIN_RATE_VERDICT_WARNING =
  'This verdict is by win rate, which counts a game that nobody won as a loss, and so may favour a worse player who ' +
  'makes such games rarer. Repeat the command below to judge by score.';

/** `maxTurns` is left out where tables differ in their cap. */
export function cappedWarnings(capped: number, maxTurns?: number): string[] {
  if (capped === 0) return [];
  const cap = maxTurns === undefined ? 'the limit on turns' : plural(maxTurns, 'turn');
  return [
    `${plural(capped, 'game')} capped at ${cap}, with nothing proved. Nobody won them, the lengths leave them out, ` +
      'and the upper end of an endless rate counts them. Raise --max-turns to settle them.',
  ];
}

/** `labels` are the entrants of a tournament whose ratings the games do not bound. */
export function separationWarnings(labels: readonly string[]): string[] {
  if (labels.length === 0) return [];
  return [
    `wins between ${listOf(labels.map(quote))} and others went one way only, or nowhere, so the true gaps may be any ` +
      'amount larger than the ratings and their intervals show.',
  ];
}

/** Paragraphs for the terminal. */
export function asWarnings(sentences: readonly string[]): string[] {
  return sentences.map((sentence) => wrapLines(printable(`Warning: ${sentence}`)));
}

export function capitalise(sentence: string): string {
  return sentence.charAt(0).toUpperCase() + sentence.slice(1);
}
