import { parseHTML } from 'linkedom';
import { expect, test } from 'vitest';
import { minutesCharts, survivalChart } from '../../src/report/charts/survival.ts';
import { chartSvg } from '../../src/report/charts/svg.ts';
import { sweepChart } from '../../src/report/charts/sweep.ts';
import { shorten, textWidth } from '../../src/report/charts/text.ts';

const HEADING = { name: 'plot', title: 'Title', subtitle: 'Subtitle.' };

function drawn(chart) {
  const { document } = parseHTML(`<html><body>${chartSvg(chart).text}</body></html>`);
  return (selector) => [...document.querySelectorAll(selector)];
}

/** The games of a table: those that finish in `lengths`, and the rest of `games` endless. */
function curveOf(games, lengths) {
  const wins = lengths.reduce((sum, row) => sum + row.games, 0);
  const rate = 1 - wins / games;
  const endless = { endless_rate: rate, endless_rate_low: rate - 0.01, endless_rate_high: rate + 0.01 };
  const summary = { games, wins, draws: 0, capped: 0, assumed_turn_ms: 3000, ...endless };
  return { keys: { cell: 3 }, label: '', summary, lengths, max_turns: 9999, fixed_seats: true };
}

test('endless games stay among those still going', () => {
  const lengths = [
    { turns: 2, turns_to: 2, games: 5 },
    { turns: 9, turns_to: 12, games: 3 },
  ];
  const { points } = survivalChart('', [curveOf(10, lengths)]);
  expect(points.map(({ turns, still_going }) => [turns, still_going])).toEqual([
    [0, 1],
    [1, 1],
    [2, 0.5],
    [8, 0.5],
    [12, 0.2],
  ]);
});

test('halvings are evenly spaced on the log axis, and the curve ends on the floor', () => {
  const lengths = [400, 200, 100].map((games, i) => ({ turns: i + 1, turns_to: i + 1, games }));
  const find = drawn(survivalChart('', [curveOf(800, lengths)]));
  const path = find('[aria-label=line] path')[0].getAttribute('d');
  const ys = [...path.matchAll(/,([\d.]+)/g)].map(([, y]) => Number(y));
  expect(ys).toHaveLength(4);
  for (const i of [2, 3]) expect(ys[i] - ys[i - 1]).toBeCloseTo(ys[1] - ys[0], 1);
  expect(Number(find('[aria-label=rule] line')[0].getAttribute('y1'))).toBeCloseTo(ys[3], 1);
});

function sweep(...axes) {
  const grid = axes.reduce(
    (rows, values) => rows.flatMap((row) => values.map((value) => [...row, String(value)])),
    [[]],
  );
  const readings = grid.map((values, i) => ({
    values,
    cheats: false,
    estimate: { value: i, low: i - 1, high: i + 1 },
  }));
  return sweepChart(HEADING, { label: 'y', unit: '' }, ['a', 'b', 'c'].slice(0, axes.length), readings);
}

const upTo = (count) => Array.from({ length: count }, (_, i) => i + 1);

test('a sweep is drawn as its axes suggest', () => {
  const count = (chart, mark) => drawn(chart)(`[aria-label=${mark}] > *`).length;
  expect(count(sweep(['x', 'y'], upTo(5)), 'line')).toBe(2);
  expect(count(sweep(upTo(7), upTo(6)), 'cell')).toBe(42);
  expect(count(sweep(['x', 'y', 'z']), 'line')).toBe(0);
  expect(count(sweep(['x', 'y', 'z']), 'dot')).toBe(3);
  expect(sweep(upTo(4), ['x', 'y', 'z'], ['p', 'q']).panels.map(({ title }) => title)).toEqual(['c: p', 'c: q']);
  expect(sweep(upTo(20), upTo(20), upTo(15)).subtitle).toContain('first 12 of 15 panels');
});

test('the plot of minutes has exact points, and leaves out the longest games', () => {
  const lengths = [
    [40, 50],
    [80, 26],
    [4000, 4],
  ].map(([turns, games]) => ({ turns, turns_to: turns, games }));
  const [{ points }] = minutesCharts('', [curveOf(100, lengths)]);
  expect(points.map(({ cell, after_minutes, still_going }) => [cell, after_minutes, still_going])).toEqual([
    [3, 0, 1],
    [3, 1.95, 1],
    [3, 2, 0.5],
    [3, 3.95, 0.5],
    [3, 4, 0.24],
  ]);
});

test('a shortened label keeps the mark of a cheat', () => {
  const short = shorten(`${'long '.repeat(50)}[cheats]`, 110);
  expect(short).toMatch(/^lo.*….*\[cheats\]$/);
  expect(textWidth(short)).toBeLessThanOrEqual(110);
});
