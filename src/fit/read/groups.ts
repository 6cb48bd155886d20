/** Finds out whether a column of labels splits the times into unlike groups, such as trials and instruction screens. */

import { labelOf } from '../../base/csv/cells.js';
import { grouped, plural, quote } from '../../base/text.js';
import { Random } from '../../random/random.js';
import { twoSidedPValue } from '../../stats/distributions.js';
import { quantileOf } from '../sample.js';
import { type Reading, readCell } from './cells.js';
import { advice, shortList, type TimeChoices } from './choices.js';
import { foldColumn, isTimeName } from './names.js';
import type { Cell, Row } from './sheet.js';
import { foldLabel, labelCell } from './where.js';

/** A column with more different cells than this holds no groups. */
const MAX_LABELS = 100;
const MIN_MEAN_GROUP_SIZE = 3;
/** Groups are compared on a random sample of this many rows. Their counts are of all rows. */
const MAX_SAMPLED_ROWS = 10_000;
/** The chance of a note on a file whose groups are all alike is at most about this, for texts and for numbers. */
const SIGNIFICANCE = 0.01;
/** A group is unlike the rest if it is the slower, or the faster, in this share of pairs of times. */
const UNLIKE_SHARE = 0.75;
/** It is of another kind if it is so in nearly all pairs, and its median is this many times larger or smaller. */
const SEPARATE_SHARE = 0.99;
const SEPARATE_RATIO = 2;
const MIN_REST = 5;
/**
 * A group too small for the test must lie this many times beyond every other time, in a column of few labels. Among
 * many labels, a rare one often falls on a lapse by chance.
 */
const SMALL_GROUP_GAP = 1.5;
const FEW_LABELS = 5;
/** A group that a timer ended is of another kind too: the middle 80% of its times span less than this share of their median. */
const TIMER_SPREAD = 0.02;
const MIN_TIMER_SIZE = 8;

/** Columns that tell jsPsych's screens apart, folded: those that experimenters commonly add, then the plugin's name. */
const SCREEN_COLUMNS = ['task', 'testpart', 'trialpart', 'phase', 'screen', 'trialtype'];
const JSPSYCH_COLUMNS = ['trialindex', 'timeelapsed', 'internalnodeid'];
const JSPSYCH_PLUGIN = /^instructions$|^survey|-response$/i;

interface Group {
  readonly label: string;
  count: number;
  /** The sampled times, sorted, and the sum of their ranks among all sampled times. */
  readonly times: number[];
  rankSum: number;
}

interface Grouping {
  readonly column: string;
  /** Largest first. */
  readonly groups: readonly Group[];
}

interface Split extends Grouping {
  /** Whether some group cannot be the same kind of response as the rest. */
  readonly isSeparate: boolean;
}

type ToMs = (reading: Reading) => number;
type TimedRow = { readonly row: Row; readonly reading: Reading };

interface RankedRow {
  readonly row: Row;
  readonly ms: number;
  rank: number;
}

/** Sorts the rows by time. Equal times share their mean rank. */
function rankRows(sample: readonly TimedRow[], toMs: ToMs): RankedRow[] {
  const rows = sample.map(({ row, reading }) => ({ row, ms: toMs(reading), rank: 0 })).sort((a, b) => a.ms - b.ms);
  for (let from = 0, to = 0; from < rows.length; from = to) {
    while (rows[to]?.ms === rows[from].ms) to++;
    for (let i = from; i < to; i++) rows[i].rank = (from + 1 + to) / 2;
  }
  return rows;
}

function relativeSpread(sorted: ArrayLike<number>): number {
  return (quantileOf(sorted, 0.9) - quantileOf(sorted, 0.1)) / quantileOf(sorted, 0.5);
}

/** Compares a group with all the other times, by the Mann-Whitney test. `tests` is how many groups are so compared. */
function compareWithRest(group: Group, groups: readonly Group[], tests: number): 'alike' | 'unlike' | 'separate' {
  const size = group.times.length;
  const others = groups.reduce((sum, { times }) => sum + times.length, -size);
  if (size === 0 || others < MIN_REST) return 'alike';
  const slowerShare = (group.rankSum - (size * (size + 1)) / 2) / (size * others);
  const share = Math.max(slowerShare, 1 - slowerShare);
  const isSteady = size >= MIN_TIMER_SIZE && relativeSpread(group.times) < TIMER_SPREAD;
  if (share < UNLIKE_SHARE && !isSteady) return 'alike';
  const rest = Float64Array.from(groups.flatMap((other) => (other === group ? [] : other.times))).sort();
  const z = (share - 0.5) * Math.sqrt((12 * size * others) / (size + others + 1));
  const isUnlike = share >= UNLIKE_SHARE && twoSidedPValue(z) * tests < SIGNIFICANCE;
  const ratio = quantileOf(group.times, 0.5) / quantileOf(rest, 0.5);
  const gap = Math.max(group.times[0] / rest[rest.length - 1], rest[0] / group.times[size - 1]);
  const isApart = isUnlike ? share >= SEPARATE_SHARE : gap >= SMALL_GROUP_GAP && groups.length <= FEW_LABELS;
  const isFar = isApart && Math.max(ratio, 1 / ratio) >= SEPARATE_RATIO;
  const isTimer = isSteady && relativeSpread(rest) > 10 * TIMER_SPREAD;
  return isFar || isTimer ? 'separate' : isUnlike ? 'unlike' : 'alike';
}

/** Whether a column of numbers only restates the times, as a count of frames does: no two of its many groups overlap. */
function restatesTimes({ column, groups }: Grouping): boolean {
  const spans = groups.filter(({ times }) => times.length > 0).sort((a, b) => a.times[0] - b.times[0]);
  const isInSteps = spans.slice(1).every(({ times }, i) => times[0] >= Number(spans[i].times.at(-1)));
  return isTimeName(column) || (groups.length > FEW_LABELS && isInSteps);
}

/** The columns that split the times, of these, which are tested together. */
function testColumns(columns: readonly Grouping[]): Split[] {
  // Of two groups, each is the other's rest, which makes one test.
  const tests = columns.reduce((sum, { groups }) => sum + (groups.length === 2 ? 1 : groups.length), 0);
  return columns.flatMap(({ column, groups }) => {
    const verdicts = groups.map((group) => compareWithRest(group, groups, tests));
    const isSeparate = verdicts.includes('separate');
    return isSeparate || verdicts.includes('unlike') ? [{ column, groups, isSeparate }] : [];
  });
}

/** The variance of ranks between the groups, for each degree of freedom: large when few groups explain much. */
function betweenGroupVariance({ groups }: Split, sampled: number): number {
  const squares = groups.map(({ times: { length }, rankSum }) =>
    length === 0 ? 0 : length * (rankSum / length - (sampled + 1) / 2) ** 2,
  );
  return squares.reduce((sum, square) => sum + square, 0) / (groups.length - 1);
}

/** The labels of the rows that gave one column's times. */
export class GroupFinder {
  /** For each column that may still hold groups, how often each cell came. */
  private readonly counts: Map<number, Map<Cell, number>>;
  private readonly sample: TimedRow[] = [];
  private readonly random = Random.of(1);
  private rows = 0;

  constructor(
    private readonly columns: readonly string[],
    timeColumn: number,
  ) {
    this.counts = new Map(columns.flatMap((name, i) => (name === '' || i === timeColumn ? [] : [[i, new Map()]])));
  }

  add(row: Row, reading: Reading): void {
    for (const [column, counts] of this.counts) {
      const cell = labelCell(row, column);
      if (counts.set(cell, (counts.get(cell) ?? 0) + 1).size > MAX_LABELS) this.counts.delete(column);
    }
    // Reservoir sampling.
    const place = ++this.rows <= MAX_SAMPLED_ROWS ? this.rows - 1 : this.random.below(this.rows);
    if (place < MAX_SAMPLED_ROWS) this.sample[place] = { row, reading };
  }

  /** Takes these columns for no groups. */
  ignore(columns: readonly number[]): void {
    for (const column of columns) this.counts.delete(column);
  }

  /** Some of the rows that gave a time, or all if they are few. */
  get sampledRows(): Row[] {
    return this.sample.map(({ row }) => row);
  }

  /** Cells that `spell` writes alike make one group. By default, those are the cells that `--where` takes as equal. */
  private groupsIn(
    column: number,
    counts: Map<Cell, number>,
    ranked: readonly RankedRow[],
    spell = foldLabel,
  ): Group[] {
    const byLabel = new Map<string, Group>();
    const byCell = new Map<Cell, Group>();
    for (const [cell, count] of counts) {
      const group = byLabel.get(spell(cell)) ?? { label: labelOf(cell), count: 0, times: [], rankSum: 0 };
      group.count += count;
      byLabel.set(spell(cell), group);
      byCell.set(cell, group);
    }
    for (const { row, ms, rank } of ranked) {
      const group = byCell.get(labelCell(row, column)) as Group;
      group.times.push(ms);
      group.rankSum += rank;
    }
    return [...byLabel.values()].sort((a, b) => b.count - a.count);
  }

  /** The groups in each of `columns` that has few enough different cells. */
  private listGroups(columns: readonly number[], toMs: ToMs): Grouping[] {
    const ranked = rankRows(this.sample, toMs);
    return columns.flatMap((column) => {
      const counts = this.counts.get(column);
      return counts ? [{ column: this.columns[column], groups: this.groupsIn(column, counts, ranked) }] : [];
    });
  }

  /**
   * jsPsych times every screen in one column, instructions too, however few of them there are. For its files this gives
   * the columns that name kinds of screen, and for any other null.
   */
  findScreens(toMs: ToMs): Split[] | null {
    const folded = this.columns.map(foldColumn);
    const places = SCREEN_COLUMNS.map((name) => folded.indexOf(name));
    const kinds = this.listGroups(places, toMs).map((kind) => ({ ...kind, isSeparate: true }));
    const hasPlugin = kinds.some(({ groups }) => groups.some(({ label }) => JSPSYCH_PLUGIN.test(label)));
    return hasPlugin || JSPSYCH_COLUMNS.filter((name) => folded.includes(name)).length > 1 ? kinds : null;
  }

  /** Labels such as "A" and "a", which are taken for one, where their times show that they are not. */
  findLookalikes(toMs: ToMs): Split | undefined {
    const candidates = [...this.counts].flatMap(([column, counts]) => {
      const spellings = new Map<string, Map<Cell, number>>();
      for (const [cell, count] of counts) {
        spellings.set(foldLabel(cell), (spellings.get(foldLabel(cell)) ?? new Map()).set(cell, count));
      }
      return [...spellings.values()].flatMap((cells) => {
        if (cells.size === 1) return [];
        const rows = this.sample.filter(({ row }) => cells.has(labelCell(row, column)));
        const groups = this.groupsIn(column, cells, rankRows(rows, toMs), labelOf);
        return groups.length > 1 ? [{ column: this.columns[column], groups }] : [];
      });
    });
    return testColumns(candidates)[0];
  }

  /** The column that splits the times most clearly, if any does. */
  findSplit(toMs: ToMs): Split | undefined {
    const labelled = this.listGroups([...this.counts.keys()], toMs).filter(
      ({ groups }) => groups.length > 1 && groups.length * MIN_MEAN_GROUP_SIZE <= this.rows,
    );
    const ofText = labelled.filter(({ groups }) => groups.some(({ label }) => readCell(label) === 'text'));
    const ofNumbers = labelled.filter((column) => !ofText.includes(column) && !restatesTimes(column));
    // Tested apart, so that a program's many counters do not hide a small group that has a name.
    const splits = [...testColumns(ofText), ...testColumns(ofNumbers)];
    const clarity = (split: Split): number => betweenGroupVariance(split, this.sample.length);
    return splits.sort((a, b) => Number(b.isSeparate) - Number(a.isSeparate) || clarity(b) - clarity(a))[0];
  }
}

const UNLIKE_GROUPS = 'unlike groups';

/** A sentence, without its first word "column", that tells of a split and how to choose a group. */
export function describeSplit(
  { column, groups, isSeparate }: Split,
  choices: TimeChoices,
  into = UNLIKE_GROUPS,
): string {
  const options = groups.map(({ label, count, times }) => {
    const median = times.length === 0 ? '' : `, median ${grouped(Math.round(quantileOf(times, 0.5)))} ms`;
    return `${advice(choices, 'where', `${column}=${label}`)} (${plural(count, 'value')}${median})`;
  });
  const mayBePeople = choices.advise !== 'params' && into === UNLIKE_GROUPS && groups.length > FEW_LABELS;
  const people = mayBePeople ? `${advice(choices, 'person', column)} if they are people, or ` : '';
  return `${quote(column)} splits the times into ${into}; add ${people}${shortList(options, 'or', isSeparate ? undefined : 3)}`;
}
