/** The share of games still going after each number of turns. */
import * as Plot from '@observablehq/plot';
import { columns, type LengthRow } from '../../../results/results.js';
import { type Estimate, wilson } from '../../../stats/intervals.js';
import { estimateCells } from '../../text/terminal.js';
import { type Chart, COLOURS, type Heading, type Keys, logTicks, tickText } from './chart.js';

export interface Survival {
  readonly keys: Keys;
  readonly label: string;
  readonly games: number;
  /** How many deals the games came from. */
  readonly deals: number;
  readonly maxTurns: number;
  /** In order of length. */
  readonly lengths: readonly LengthRow[];
  readonly endless: Estimate;
}

export interface SurvivalStep {
  readonly turns: number;
  readonly share: number;
}

const MAX_STEPS = 250;

/** The share still going before and after each bin of lengths. Endless and capped games never leave it. */
export function stillGoing({ games, lengths }: Pick<Survival, 'games' | 'lengths'>): SurvivalStep[] {
  let going = games;
  const steps = lengths.flatMap((row) => {
    const before = { turns: row.turns - 1, share: going / games };
    going -= row.games;
    return [before, { turns: row.turns_to, share: going / games }];
  });
  return [{ turns: 0, share: 1 }, ...steps];
}

/** Keeps both ends of each fall of about a pixel or more. */
function thinned(steps: readonly SurvivalStep[], bottom: number): SurvivalStep[] {
  const fall = bottom ** (1 / MAX_STEPS);
  const kept = new Map([[0, steps[0]]]);
  let level = 1;
  for (const [i, step] of steps.entries()) {
    if (step.share > level * fall && i < steps.length - 1) continue;
    for (const end of steps.slice(Math.max(0, i - 1), i + 1)) kept.set(end.turns, end);
    level = step.share;
  }
  return [...kept.values()];
}

/** The games of one deal count as one trial, which errs on the wide side. */
export function estimateShare({ deals }: Survival, share: number): Estimate {
  return { ...wilson(share, deals), value: share };
}

function marksOf(curve: Survival, series: number, [left, right]: number[], bottom: number): Plot.Markish[] {
  const colour = COLOURS[series];
  const steps = thinned(stillGoing(curve), bottom);
  const last = steps[steps.length - 1];
  // Nothing is known of capped games beyond the cap.
  const end = Math.min(right, curve.maxTurns);
  const data = [...steps, ...(last.share > 0 && end > last.turns ? [{ ...last, turns: end }] : [])].map(
    ({ turns, share }) => {
      const { low, high } = estimateShare(curve, share);
      const [value, from, to] = [share, low, high].map((y) => Math.max(bottom, y ?? 0));
      return { turns: Math.max(left, turns), value, from, to };
    },
  );
  return [
    Plot.areaY(data, { x: 'turns', y1: 'from', y2: 'to', fill: colour, fillOpacity: 0.18 }),
    Plot.ruleY(curve.endless.value ? [curve.endless.value] : [], { stroke: colour, strokeDasharray: '4 3' }),
    Plot.line(data, { x: 'turns', y: 'value', stroke: colour, strokeWidth: 2 }),
  ];
}

function floorText({ games, lengths, endless }: Survival): string {
  const unfinished = lengths.reduce((rest, row) => rest - row.games, games);
  const isCapped = unfinished > Math.round(Number(endless.value) * games);
  return `${isCapped ? 'at least ' : ''}${estimateCells(endless, '%')[0]} never end`;
}

/** Whether there is room for a line of text under each floor. */
function areApart(floored: readonly Survival[], bottom: number): boolean {
  const heights = floored.map(({ endless }) => Math.log(endless.value ?? 1) / Math.log(bottom)).sort((a, b) => a - b);
  return heights.slice(1).every((height, i) => height - heights[i] > 0.08);
}

/** The longest length, and whether it is so far out that an even axis would squeeze most games into its first pixels. */
function reachOf(curves: readonly Survival[]): { longest: number; isLog: boolean } {
  const longest = Math.max(1, ...curves.map(({ lengths }) => lengths.at(-1)?.turns_to ?? 0));
  const medians = curves.map(({ lengths }) => {
    const finished = lengths.reduce((sum, { games }) => sum + games, 0);
    return stillGoing({ games: finished, lengths }).find(({ share }) => share <= 0.5)?.turns ?? 0;
  });
  return { longest, isLog: longest > 100 * Math.max(1, ...medians) };
}

export function survivalChart(heading: Heading, curves: readonly Survival[]): Chart {
  const { longest, isLog } = reachOf(curves);
  const domain = [isLog ? 1 : 0, longest];
  const lowest = curves.map(
    (curve) => curve.endless.value || (stillGoing(curve).findLast(({ share }) => share > 0)?.share ?? 1),
  );
  const bottom = Math.min(...lowest) ** 1.1 * 0.75;
  const floored = curves.filter(({ endless }) => endless.value);
  const named = areApart(floored, bottom) ? floored : [];
  const floorStyle = { frameAnchor: 'right', dy: 10, fontWeight: 'bold' } as const;
  return {
    ...heading,
    legend: curves.map((curve) =>
      named.length === 0 && curve.endless.value ? `${curve.label}: ${floorText(curve)}` : curve.label,
    ),
    points: curves.flatMap((curve) =>
      thinned(stillGoing(curve), bottom).map(({ turns, share }) => ({
        ...curve.keys,
        turns,
        ...columns('still_going', estimateShare(curve, share)),
      })),
    ),
    panels: [
      {
        draw: (width) => ({
          height: width > 400 ? 340 : 280,
          ...{ marginTop: 28, marginRight: 18, marginBottom: 40, marginLeft: bottom < 1e-5 ? 68 : 50 },
          x: {
            ...{ type: isLog ? 'log' : 'linear', domain, tickSize: 3 },
            ticks: isLog ? logTicks(1, longest) : Math.min(longest, Math.floor(width / 75)),
            tickFormat: (turns: number) => tickText(turns),
            ...{ label: isLog ? 'turns (log scale)' : 'turns', labelAnchor: 'center', labelArrow: 'none' },
          },
          y: {
            ...{ type: 'log', domain: [bottom, 1], ticks: logTicks(bottom, 1), tickSize: 0, grid: true },
            tickFormat: (share: number) => tickText(share, '%'),
            ...{ label: 'games still going (log scale)', labelArrow: 'none' },
          },
          marks: [
            ...curves.flatMap((curve, i) => marksOf(curve, i, domain, bottom)),
            Plot.text(named, { y: ({ endless }) => endless.value, text: floorText, ...floorStyle }),
          ],
        }),
      },
    ],
  };
}
