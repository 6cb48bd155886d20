/** The share of games still going after so many minutes at the table, on linear axes. */
import * as Plot from '@observablehq/plot';
import { columns } from '../../../results/results.js';
import { type Chart, COLOURS, distinct, type Heading, type Panel, tickText } from './chart.js';
import { estimateShare, type Survival, type SurvivalStep, stillGoing } from './survival.js';

export interface TimedSurvival extends Survival {
  readonly turnMs: number;
  readonly panel?: string;
}

/** The axis ends where this share of the finished games is over, so that a few long games do not squeeze the rest. */
const SHARE_SHOWN = 0.9;
const MIN_FALL = 1 / 400;

function lastMsShown({ lengths, turnMs }: TimedSurvival): number {
  const games = lengths.reduce((sum, row) => sum + row.games, 0);
  if (games === 0) return 0;
  return turnMs * (stillGoing({ games, lengths }).find(({ share }) => 1 - share >= SHARE_SHOWN)?.turns ?? 0);
}

/** The known points of a curve up to `lastTurn`, without those that fall by less than a pixel. */
function stepsUpTo(curve: Survival, lastTurn: number): SurvivalStep[] {
  const all = stillGoing(curve);
  const steps = all.filter(({ turns }) => turns <= lastTurn);
  const { share } = steps[steps.length - 1];
  // Within a bin of lengths, and beyond the cap, the share is not known.
  const isLevel = (all[steps.length]?.share ?? share) === share;
  if (isLevel) steps.push({ turns: Math.min(lastTurn, curve.maxTurns), share });
  const kept = new Map([[0, steps[0]]]);
  let level = 1;
  for (const [i, step] of steps.entries()) {
    if (level - step.share < MIN_FALL && i < steps.length - 1) continue;
    for (const end of steps.slice(Math.max(0, i - 1), i + 1)) kept.set(end.turns, end);
    level = step.share;
  }
  return [...kept.values()].sort((a, b) => a.turns - b.turns);
}

export function minutesChart(heading: Heading, curves: readonly TimedSurvival[]): Chart {
  const lastMs = Math.max(1, ...curves.map(lastMsShown));
  const legend = distinct(curves.map(({ label }) => label));
  const lines = curves.map((curve) => ({
    ...curve,
    colour: COLOURS[legend.indexOf(curve.label)],
    points: stepsUpTo(curve, Math.round(lastMs / curve.turnMs)).map(({ turns, share }) => ({
      ...curve.keys,
      after_minutes: (turns * curve.turnMs) / 60_000,
      ...columns('still_going', estimateShare(curve, share)),
    })),
  }));
  const createPanel = (title: string | undefined): Panel => ({
    title,
    draw: (width) => ({
      height: width > 400 ? 340 : 240,
      ...{ marginTop: 28, marginRight: 18, marginBottom: 40, marginLeft: 44 },
      x: {
        ...{ domain: [0, lastMs / 60_000], ticks: Math.floor(width / 75), tickSize: 3, grid: true },
        tickFormat: (minutes: number) => tickText(minutes),
        ...{ label: 'minutes at the table', labelAnchor: 'center', labelArrow: 'none' },
      },
      y: {
        ...{ domain: [0, 1], ticks: [0, 0.25, 0.5, 0.75, 1], tickSize: 0, grid: true },
        tickFormat: (share: number) => tickText(share, '%'),
        ...{ label: 'games still going', labelArrow: 'none' },
      },
      marks: lines
        .filter(({ panel }) => panel === title)
        .flatMap(({ points, colour }) => [
          Plot.areaY(points, {
            ...{ x: 'after_minutes', y1: 'still_going_low', y2: 'still_going_high' },
            ...{ fill: colour, fillOpacity: 0.18 },
          }),
          Plot.line(points, { x: 'after_minutes', y: 'still_going', stroke: colour, strokeWidth: 2 }),
        ]),
    }),
  });
  return {
    ...heading,
    legend,
    panels: distinct(curves.map(({ panel }) => panel)).map(createPanel),
    points: lines.flatMap(({ points }) => points),
  };
}
