/** The share of games still going: after each number of turns on a log axis, and after so many minutes on linear ones. */
import * as Plot from '@observablehq/plot';
import { columns, type LengthRow, type SummaryRow } from '../../results/results.js';
import { wilson } from '../../stats/intervals.js';
import { describeTurnLength, figureIn } from '../figures.js';
import {
  bottomAxis,
  type Chart,
  COLOURS,
  distinct,
  type Keys,
  leftAxis,
  logTicks,
  margins,
  panelsOf,
  tickText,
} from './chart.js';

/** The games of one table. */
export interface Survival {
  readonly keys: Keys;
  readonly label: string;
  readonly panel?: string;
  readonly summary: SummaryRow;
  /** In order of length. */
  readonly lengths: readonly LengthRow[];
  readonly max_turns: number;
  readonly fixed_seats: boolean;
}

interface Step {
  readonly turns: number;
  readonly share: number;
}

/** A curve has about as many steps as its height has pixels. */
const LOG_STEPS = 250;
const LINEAR_STEPS = 400;
/** The axis of minutes ends where this share of the finished games is over, so that a few long games do not squeeze the rest. */
const SHARE_SHOWN = 0.9;

/** The share of `games` still going before and after each bin of lengths. Endless and capped games never leave it. */
function stillGoing(lengths: readonly LengthRow[], games: number): Step[] {
  let going = games;
  const steps = lengths.flatMap((row) => {
    const before = { turns: row.turns - 1, share: going / games };
    going -= row.games;
    return [before, { turns: row.turns_to, share: going / games }];
  });
  return [{ turns: 0, share: 1 }, ...steps];
}

function stepsOf({ lengths, summary }: Survival): Step[] {
  return stillGoing(lengths, summary.games);
}

/** The turn by which this share of the finished games is over. */
function turnsUntil({ lengths, summary }: Survival, over: number): number {
  return stillGoing(lengths, summary.wins + summary.draws).find(({ share }) => 1 - share >= over)?.turns ?? 0;
}

/** Keeps the last step, and both ends of each fall that can be seen. */
function thinned(steps: readonly Step[], isSeen: (from: number, to: number) => boolean): Step[] {
  const kept = new Map([[0, steps[0]]]);
  let level = 1;
  for (const [i, step] of steps.entries()) {
    if (!isSeen(level, step.share) && i < steps.length - 1) continue;
    for (const end of steps.slice(Math.max(0, i - 1), i + 1)) kept.set(end.turns, end);
    level = step.share;
  }
  return [...kept.values()].sort((a, b) => a.turns - b.turns);
}

/** The games of one deal count as one trial, which errs on the wide side. */
function estimateShare({ summary, fixed_seats }: Survival, share: number) {
  const deals = fixed_seats ? summary.games : summary.games / summary.players;
  return columns('still_going', { ...wilson(share, deals), value: share });
}

/** A curve through points that have the columns of `estimateShare`, and the band of its interval. */
function curveMarks(points: object[], x: string, colour: string): Plot.Markish[] {
  return [
    Plot.areaY(points, { x, y1: 'still_going_low', y2: 'still_going_high', fill: colour, fillOpacity: 0.18 }),
    Plot.line(points, { x, y: 'still_going', stroke: colour, strokeWidth: 2 }),
  ];
}

const percentText = (share: number): string => tickText(share, '%');

/** The known points of a curve up to `lastTurn`. */
function stepsUpTo(curve: Survival, lastTurn: number): Step[] {
  const all = stepsOf(curve);
  const steps = all.filter(({ turns }) => turns <= lastTurn);
  const { share } = steps[steps.length - 1];
  // Within a bin of lengths, and beyond the cap, the share is not known.
  const isLevel = (all[steps.length]?.share ?? share) === share;
  if (isLevel) steps.push({ turns: Math.min(lastTurn, curve.max_turns), share });
  return thinned(steps, (from, to) => from - to >= 1 / LINEAR_STEPS);
}

/** One chart of the tables whose turns take a set time, or none if no game of theirs finished. */
export function minutesCharts(caption: string, all: readonly Survival[]): Chart[] {
  const curves = all.flatMap((curve) => {
    const turnMs = curve.summary.assumed_turn_ms;
    return turnMs === null ? [] : [{ ...curve, turnMs }];
  });
  if (curves.every(({ lengths }) => lengths.length === 0)) return [];
  const lastMs = Math.max(1, ...curves.map((curve) => curve.turnMs * turnsUntil(curve, SHARE_SHOWN)));
  const legend = distinct(curves.map(({ label }) => label));
  const lines = curves.map((curve) => ({
    ...curve,
    points: stepsUpTo(curve, Math.round(lastMs / curve.turnMs)).map(({ turns, share }) => ({
      ...curve.keys,
      after_minutes: (turns * curve.turnMs) / 60_000,
      ...estimateShare(curve, share),
    })),
  }));
  const panels = panelsOf(lines, (own, width) => ({
    height: width > 400 ? 340 : 240,
    ...margins(28, 18, 44),
    x: {
      ...bottomAxis('minutes at the table'),
      domain: [0, lastMs / 60_000],
      ticks: Math.floor(width / 75),
      grid: true,
    },
    y: { ...leftAxis('games still going'), domain: [0, 1], ticks: [0, 0.25, 0.5, 0.75, 1], tickFormat: percentText },
    marks: own.flatMap(({ points, label }) => curveMarks(points, 'after_minutes', COLOURS[legend.indexOf(label)])),
  }));
  const subtitle = `${caption} ${describeTurnLength(curves.map(({ turnMs }) => turnMs))}`;
  const heading = { name: 'still-going-minutes', title: 'Games still going after so many minutes', subtitle };
  return [{ ...heading, legend, panels, points: lines.flatMap(({ points }) => points) }];
}

/** The share of games proved endless, below which a curve cannot fall. */
function floorOf({ summary }: Survival): number {
  return Number(summary.endless_rate);
}

function floorText({ summary }: Survival): string {
  return `${summary.capped > 0 ? 'at least ' : ''}${figureIn(summary, 'endless_rate', '%')[0]} never end`;
}

/** Whether there is room for a line of text under each floor. */
function areApart(floored: readonly Survival[], bottom: number): boolean {
  const heights = floored.map((curve) => Math.log(floorOf(curve)) / Math.log(bottom)).sort((a, b) => a - b);
  return heights.slice(1).every((height, i) => height - heights[i] > 0.08);
}

export function survivalChart(subtitle: string, curves: readonly Survival[]): Chart {
  const longest = Math.max(1, ...curves.map(({ lengths }) => lengths.at(-1)?.turns_to ?? 0));
  // On an even axis, a length so far out would squeeze most games into the first pixels.
  const isLog = longest > 100 * Math.max(1, ...curves.map((curve) => turnsUntil(curve, 0.5)));
  const first = isLog ? 1 : 0;
  const lowest = curves.map(
    (curve) => floorOf(curve) || (stepsOf(curve).findLast(({ share }) => share > 0)?.share ?? 1),
  );
  const bottom = Math.min(...lowest) ** 1.1 * 0.75;
  const steps = curves.map((curve) => thinned(stepsOf(curve), (from, to) => to <= from * bottom ** (1 / LOG_STEPS)));
  const floored = curves.filter(floorOf);
  const named = areApart(floored, bottom) ? floored : [];
  const marksOf = (curve: Survival, i: number): Plot.Markish[] => {
    const last = steps[i][steps[i].length - 1];
    // Nothing is known of capped games beyond the cap.
    const end = Math.min(longest, curve.max_turns);
    const shown = [...steps[i], ...(last.share > 0 && end > last.turns ? [{ ...last, turns: end }] : [])];
    const points = shown.map(({ turns, share }) => {
      const clipped = Object.entries(estimateShare(curve, share)).map(([name, y]) => [name, Math.max(bottom, y ?? 0)]);
      return { turns: Math.max(first, turns), ...Object.fromEntries(clipped) };
    });
    const floor = Plot.ruleY([floorOf(curve)].filter(Boolean), { stroke: COLOURS[i], strokeDasharray: '4 3' });
    return curveMarks(points, 'turns', COLOURS[i]).toSpliced(1, 0, floor);
  };
  const draw = (width: number) => ({
    height: width > 400 ? 340 : 280,
    ...margins(28, 18, bottom < 1e-5 ? 68 : 50),
    x: {
      ...bottomAxis(isLog ? 'turns (log scale)' : 'turns'),
      type: isLog ? ('log' as const) : ('linear' as const),
      domain: [first, longest],
      ticks: isLog ? logTicks(1, longest) : Math.min(longest, Math.floor(width / 75)),
    },
    y: {
      ...leftAxis('games still going (log scale)'),
      type: 'log' as const,
      domain: [bottom, 1],
      ticks: logTicks(bottom, 1),
      tickFormat: percentText,
    },
    marks: [
      ...curves.flatMap(marksOf),
      Plot.text(named, { y: floorOf, text: floorText, frameAnchor: 'right', dy: 10, fontWeight: 'bold' }),
    ],
  });
  return {
    name: 'still-going',
    title: 'Games still going after each turn',
    subtitle,
    legend: curves.map((curve) =>
      named.length === 0 && floorOf(curve) ? `${curve.label}: ${floorText(curve)}` : curve.label,
    ),
    points: curves.flatMap((curve, i) =>
      steps[i].map(({ turns, share }) => ({ ...curve.keys, turns, ...estimateShare(curve, share) })),
    ),
    panels: [{ draw }],
  };
}
