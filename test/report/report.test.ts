/** @module-tag slow */
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseHTML } from 'linkedom';
import { describe, expect, test } from 'vitest';
import { shellCommand } from '../../src/base/text.ts';
import { report } from '../../src/index.ts';
import { readCsv, refuse, scratch, succeed } from '../support/cli.ts';
import { COMMANDS, play, SCRIPT } from './folders.ts';

async function open(folder) {
  const written = await report(folder);
  const html = readFileSync(written.report, 'utf8');
  const { document } = parseHTML(html);
  const texts = (selector) => [...document.querySelectorAll(selector)].map((element) => element.textContent);
  return { ...written, html, texts, names: written.plots.map((plot) => basename(plot, '.svg')) };
}

const snap = play(['run', '--games', 4000, '--player', 'quick=ex-gaussian:mu=350', '--player', 'ex-gaussian']);

/** A copy of that run, with one file changed. */
function edited(file, edit) {
  const folder = scratch();
  cpSync(snap, folder, { recursive: true });
  writeFileSync(join(folder, file), edit(readFileSync(join(folder, file), 'utf8')));
  return folder;
}

describe.each(Object.keys(COMMANDS))('%s: the report', (kind) => {
  const folder = play(COMMANDS[kind]);

  test('keeps labels as text, marks the cheat, warns of capped games and gives the command', async () => {
    const { texts } = await open(folder);
    expect(texts('script')).toEqual([]);
    const formula = kind === 'experiment' ? '=1+1' : '+1+1';
    for (const where of kind === 'diff' ? ['td'] : ['td', 'svg']) {
      const text = texts(where).join('\n');
      for (const wanted of [SCRIPT, formula, '[cheats]']) expect(text, where).toContain(wanted);
      expect(text).not.toContain(`'${formula}`);
    }
    expect(texts('.warning').join('\n')).toMatch(/^Cheating: .*\n(Before the change, )?\d+ games capped at/);
    const { command } = JSON.parse(readFileSync(join(folder, 'run.json'), 'utf8'));
    expect(texts('pre').at(-1)).toBe(shellCommand(['snaplab', ...command]));
  });

  test('needs none of the CSV files', async () => {
    const bare = scratch();
    cpSync(folder, bare, { recursive: true, filter: (path) => !/\.(csv|svg|html)$/.test(path) });
    expect((await open(bare)).html).toBe((await open(folder)).html);
  });

  if (kind !== 'run' && kind !== 'experiment') return;
  test("shows an observer's measures, negative ones too", async () => {
    const { texts } = await open(folder);
    const { mean } = readCsv(join(folder, 'measures.csv')).find(({ measure }) => measure === 'below_zero');
    expect(mean).toBeLessThan(0);
    expect(texts('td, th')).toEqual(expect.arrayContaining(['=first', 'below_zero']));
    expect(texts('td b').some((shown) => Math.abs(Number(shown) - mean) < 0.051)).toBe(true);
  });
});

test('the command lists what it wrote, and the page has the numbers of the files', async () => {
  const { report: path, plots, warnings } = JSON.parse(succeed(['report', snap, '--json']));
  const first = readFileSync(path, 'utf8');
  expect(warnings).toEqual([]);
  expect(plots.map((plot) => basename(plot))).toEqual([
    'wins-by-entrant.svg',
    'scores.svg',
    'wins-by-seat.svg',
    'still-going-minutes.svg',
    'still-going.svg',
  ]);
  const { html, texts } = await open(snap);
  expect(html).toBe(first);
  const percent = (rate) => `${(100 * rate).toFixed(1)}%`;
  const [{ endless_rate }] = readCsv(join(snap, 'summary.csv'));
  expect(readFileSync(plots[4], 'utf8')).toContain(`${percent(endless_rate)} never end`);
  const [{ win_rate, win_rate_low, win_rate_high }] = readCsv(join(snap, 'wins.csv'));
  expect(texts('tr').find((row) => row.startsWith('1 quick'))).toContain(
    `${percent(win_rate)} ${percent(win_rate_low)} to ${percent(win_rate_high)}`,
  );
});

test.each([
  ['no game finished', ['run', '--games', 4, '--deal', 'A A/2 2'], ['wins-by-entrant', 'wins-by-seat']],
  ['one game', ['run', '--game', 'beggar-my-neighbour', '--games', 1], ['wins-by-entrant', 'still-going']],
  [
    'no axes',
    ['experiment', 'one.yaml'],
    ['turns', 'median-turns', 'seat-1-wins', 'still-going-minutes', 'still-going'],
  ],
])('%s still makes sound plots', async (_, words, expected) => {
  const { names, html } = await open(play(words, { 'one.yaml': 'table: { game: easy-snap, games: 2 }' }));
  expect(names).toEqual(expected);
  expect(html).not.toMatch(/NaN|undefined|Infinity|null/);
});

test.each([
  ['a damaged tally', 'tallies.jsonl', (text) => text.replace('"games":4000', '"games":4001'), /is damaged/],
  ['the tallies of another run', 'run.json', (text) => text.replace('"games": 4000', '"games": 400'), /another run/],
  ['another kind', 'run.json', (text) => text.replace('"kind": "run"', '"kind": "tune"'), /has no report/],
  ['a newer format', 'run.json', (text) => text.replace('"format_version": 1', '"format_version": 9'), /upgrade/],
])('%s is refused', async (_, file, edit, message) => {
  await expect(report(edited(file, edit))).rejects.toThrow(message);
});

test('a stored result may be laid out anew, but not edited or lost', async () => {
  const folder = play(COMMANDS.compare);
  const path = join(folder, 'result.json');
  const [{ html }, stored] = [await open(folder), JSON.parse(readFileSync(path, 'utf8'))];
  writeFileSync(path, `\ufeff${JSON.stringify(stored, null, 2).replaceAll('\n', '\r\n')}`);
  expect((await open(folder)).html).toBe(html);
  writeFileSync(path, JSON.stringify({ ...stored, result: { ...stored.result, wins_a: stored.result.wins_a + 1 } }));
  await expect(report(folder)).rejects.toThrow(/result.json" was edited.*make it again/);
  rmSync(path);
  await expect(report(folder)).rejects.toThrow(/cannot read .*result.json.*make it again/);
});

test('a folder without results is refused in one line', () => {
  expect(refuse(['report', scratch()])).toContain('holds no run.json');
});

test("it replaces its own files, and nobody else's", async () => {
  const folder = edited('run.json', (text) => text);
  const { report: page, plots } = await report(folder);
  const [copy, mine] = ['old.svg', 'mine.svg'].map((name) => join(folder, 'plots', name));
  cpSync(plots[0], copy);
  writeFileSync(mine, '<svg/>');
  rmSync(page);
  writeFileSync(page, 'my notes');
  await expect(report(folder)).rejects.toThrow('--force');
  expect(readFileSync(page, 'utf8')).toBe('my notes');
  await report(folder, { force: true });
  expect([existsSync(copy), existsSync(mine)]).toEqual([true, true]);
  expect(readFileSync(page, 'utf8')).toContain('<h1>Snap, 2 players</h1>');
});

test('points that the user has edited are kept', async () => {
  const folder = edited('run.json', (text) => text);
  const { points } = await report(folder);
  writeFileSync(points[0], 'mine');
  await expect(report(folder)).rejects.toThrow('--force');
  expect(readFileSync(points[0], 'utf8')).toBe('mine');
});

test('an experiment gives minutes at its own length of turn, and names its axes in every file', async () => {
  const grid = 'table: { game: easy-snap, games: 200 }\naxes: { rules.turnMs: [1500, 3000] }';
  const folder = play(['experiment', 'grid.yaml'], { 'grid.yaml': grid });
  const { texts } = await open(folder);
  const cells = readCsv(join(folder, 'results.csv'));
  expect(Object.keys(cells[0]).slice(-7, -5)).toEqual(['assumed_turn_ms', 'entrant_1_score']);
  for (const cell of cells) {
    expect(cell.assumed_turn_ms).toBe(cell.turn_ms);
    expect(cell.minutes_median).toBeCloseTo((cell.turns_median * cell.turn_ms) / 60_000, 9);
    expect(cell.minutes_p90_high).toBeCloseTo((cell.turns_p90_high * cell.turn_ms) / 60_000, 9);
  }
  expect(texts('p').join()).toContain('Minutes assume 1.5 to 3 seconds a turn');
  expect(readCsv(join(folder, 'lengths.csv')).at(-1)).toMatchObject({ cell: 2, turn_ms: 3000 });
  expect(cells).toMatchObject(readCsv(join(folder, 'plots/median-turns.csv')));
});

test('a run that replaces another removes the report of the old one', () => {
  const cwd = scratch();
  succeed(['run', '--games', 10, '--out', 'a'], { cwd });
  succeed(['report', 'a'], { cwd });
  expect(readdirSync(join(cwd, 'a'))).toEqual(expect.arrayContaining(['report.html', 'plots']));
  succeed(['run', '--games', 20, '--out', 'a', '--force'], { cwd });
  expect(readdirSync(join(cwd, 'a')).filter((name) => /report|plots/.test(name))).toEqual([]);
});
