/** A tally as estimates with intervals. Each list here is one CSV file, and its keys are the columns. */

import { scoreIn } from '../play/score.js';
import type { Table } from '../play/table.js';
import { countMoments, countOf, type Tally } from '../play/tally.js';
import { summariseGame } from '../plugins/load-game.js';
import { formatParams } from '../plugins/spec.js';
import { type Estimate, estimateMean, estimateRate, NO_ESTIMATE, scaled } from '../stats/intervals.js';
import { binRange, estimateDeviation, quantileOf, unpackHistogram } from '../stats/lengths.js';
import type { Moments } from '../stats/sums.js';
import { boundLength, findLengthWarning, type IntervalWarning } from './interval-warnings.js';
import { estimateMeasure } from './measure-estimate.js';

/** An estimate as three columns: `name`, `name_low` and `name_high`. */
export type Columns<Name extends string> = { readonly [Key in Name | `${Name}_low` | `${Name}_high`]: number | null };

export function columns<Name extends string>(name: Name, { value, low, high }: Estimate): Columns<Name> {
  return { [name]: value, [`${name}_low`]: low, [`${name}_high`]: high } as Columns<Name>;
}

/** The inverse of `columns`. */
export function estimateIn<Name extends string>(row: Columns<NoInfer<Name>>, name: Name): Estimate {
  return { value: row[name], low: row[`${name}_low`], high: row[`${name}_high`] };
}

type Counts<Name extends string> = { readonly [Key in Name]: number };

/** Lengths are over finished games. A game with a second measure of length adds its mean, such as `tricks_mean`. */
export type SummaryRow = {
  readonly game: string;
  readonly turns_max: number | null;
  readonly cheats: boolean;
  /** Why the intervals of the mean lengths, or of `turns_sd`, have no upper end. */
  readonly interval_warning: IntervalWarning | null;
  /** The length of a turn that the minutes assume. Null for a game whose turns take no set time. */
  readonly assumed_turn_ms: number | null;
} & Counts<'players' | 'games' | 'wins' | 'draws' | 'endless' | 'capped'> &
  Columns<'endless_rate' | 'turns_mean' | 'turns_sd' | 'turns_median' | 'turns_p90' | 'turns_p99'> &
  Columns<'minutes_mean' | 'minutes_median' | 'minutes_p90'>;
export type WinsRow = Counts<'entrant' | 'games' | 'wins'> &
  Columns<'win_rate' | 'score'> & {
    readonly label: string;
    readonly strategy: string;
    readonly params: string;
    readonly cheats: boolean;
  };
export type SeatRow = Counts<'seat' | 'games' | 'wins'> & Columns<'win_rate'>;
export type EndingRow = { readonly outcome: string; readonly reason: string; readonly games: number } & Columns<'rate'>;
export type LengthRow = Counts<'turns' | 'turns_to' | 'games'>;
export type MeasureRow = {
  readonly measure: string;
  readonly games: number;
  readonly interval_warning: IntervalWarning | null;
} & Columns<'mean'>;

export interface Results {
  readonly summary: SummaryRow;
  readonly wins: readonly WinsRow[];
  readonly seats: readonly SeatRow[];
  readonly endings: readonly EndingRow[];
  readonly lengths: readonly LengthRow[];
  readonly measures: readonly MeasureRow[];
}

export function rateIn(tally: Tally, key: string): Estimate {
  return estimateRate(countMoments(tally, key));
}

/** Only proved games count as endless, but a capped game might be one, so the upper end counts those too. */
export function endlessRate(tally: Tally): Estimate {
  const proved = rateIn(tally, 'outcome:endless');
  return { ...proved, high: proved.high && Math.max(proved.high, rateIn(tally, 'unfinished').high ?? 0) };
}

/** A mean of lengths. None is negative, so neither is the interval. Where long games are too few, it has no upper end. */
function meanLength(moments: Moments, warning: IntervalWarning | null): Estimate {
  const { value, low, high } = estimateMean(moments);
  return boundLength({ value, low: low && Math.max(0, low), high }, 'mean', warning);
}

/** A length in turns as minutes at the table. */
export function toMinutes(turns: Estimate, turnMs: number | undefined): Estimate {
  return turnMs === undefined ? NO_ESTIMATE : scaled(turns, turnMs / 60_000);
}

export function summariseTally(table: Table, tally: Tally): SummaryRow {
  const game = summariseGame(table);
  const { turns, longest: largest } = tally;
  const sample = { histogram: unpackHistogram(tally.lengths), largest, size: turns.n, units: turns.units };
  const turnMs = game.turnMs?.(table.rules);
  const warning = findLengthWarning(table, sample, tally);
  const mean = meanLength(turns, warning);
  const deviation = estimateDeviation(sample, BigInt(turns.x), BigInt(tally.turnSquares));
  const [median, p90] = [0.5, 0.9].map((share) => quantileOf(sample, share));
  return {
    game: table.game,
    players: table.players,
    games: tally.games,
    wins: countOf(tally, 'outcome:win'),
    draws: countOf(tally, 'outcome:draw'),
    endless: countOf(tally, 'outcome:endless'),
    capped: countOf(tally, 'outcome:capped'),
    ...columns('endless_rate', endlessRate(tally)),
    ...columns('turns_mean', mean),
    ...columns('turns_sd', boundLength(deviation, 'turns_sd', warning)),
    ...columns('turns_median', median),
    ...columns('turns_p90', p90),
    ...columns('turns_p99', quantileOf(sample, 0.99)),
    turns_max: turns.n === 0 ? null : largest,
    ...columns('minutes_mean', toMinutes(mean, turnMs)),
    ...(game.counter && columns(`${game.counter}_mean`, meanLength(tally.counter, warning))),
    cheats: table.entrants.some(({ traits }) => traits.cheats),
    interval_warning: warning,
    ...columns('minutes_median', toMinutes(median, turnMs)),
    ...columns('minutes_p90', toMinutes(p90, turnMs)),
    assumed_turn_ms: turnMs ?? null,
  };
}

const OUTCOME_ORDER = ['win', 'draw', 'endless', 'capped'];

export function computeResults(table: Table, tally: Tally): Results {
  const winsOf = (key: string): Counts<'games' | 'wins'> & Columns<'win_rate'> => ({
    games: tally.games,
    wins: countOf(tally, key),
    ...columns('win_rate', rateIn(tally, key)),
  });
  return {
    summary: summariseTally(table, tally),
    wins: table.entrants.map(({ label, strategy, params, traits }, i) => ({
      entrant: i + 1,
      label,
      strategy,
      ...winsOf(`entrant:${i + 1}`),
      params: formatParams(Object.entries(params)),
      cheats: traits.cheats,
      ...columns('score', scoreIn(tally, i + 1)),
    })),
    seats: table.entrants.map((_, i) => ({ seat: i + 1, ...winsOf(`seat:${i + 1}`) })),
    endings: summariseGame(table)
      .endings.toSorted((a, b) => OUTCOME_ORDER.indexOf(a.outcome) - OUTCOME_ORDER.indexOf(b.outcome))
      .map(({ outcome, reason }) => ({
        outcome,
        reason,
        games: countOf(tally, `ending:${reason}`),
        ...columns('rate', rateIn(tally, `ending:${reason}`)),
      })),
    lengths: unpackHistogram(tally.lengths).map(([bin, games]) => {
      const [turns, turns_to] = binRange(bin);
      return { turns, turns_to, games };
    }),
    measures: tally.measures.map(({ moments }, i) => {
      const { mean, warning } = estimateMeasure(table, tally, i);
      return {
        measure: table.observer?.measures[i] ?? '',
        games: moments.n,
        ...columns('mean', mean),
        interval_warning: warning,
      };
    }),
  };
}

export function countWins(rows: readonly WinsRow[]): number {
  return rows.reduce((sum, { wins }) => sum + wins, 0);
}

/** If every game has exactly one winner, the score is the win rate. */
export function hasOneWinnerEach({ summary, wins }: Pick<Results, 'summary' | 'wins'>): boolean {
  return summary.wins === summary.games && countWins(wins) === summary.games;
}
