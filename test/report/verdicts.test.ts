/** The sentences on who does better and on games that never end, in the terminal and on the page. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseHTML } from 'linkedom';
import { describe, expect, test } from 'vitest';
import { compare, diff, experiment, report, run, tournament } from '../../src/index.ts';
import { compareDocument } from '../../src/report/documents/compare.ts';
import { diffDocument } from '../../src/report/documents/diff.ts';
import { experimentDocument } from '../../src/report/documents/experiment.ts';
import { runDocument } from '../../src/report/documents/run.ts';
import { tournamentDocument } from '../../src/report/documents/tournament.ts';
import { plainText } from '../../src/report/terminal/render.ts';
import { ROOT, readCsv, scratch } from '../support/cli.ts';

async function pageOf(folder) {
  const { document } = parseHTML(readFileSync((await report(folder, { force: true })).report, 'utf8'));
  return document.body.textContent;
}

/** Does a study, and returns its text and its page. */
async function show(study, describe) {
  const out = join(scratch(), 'out');
  const result = await study({ out, workers: 1 });
  return { out, text: plainText(describe(result)), page: await pageOf(out) };
}

const showRun = (input) => show((options) => run({ ...input, ...options }), runDocument);
const showExperiment = (input) => show((options) => experiment(input, options), experimentDocument);

describe('who does better', () => {
  // Only seat 1 ever wins, but mostly it goes out and leaves a draw to the others.
  const folder = scratch({
    'gamble.ts': `import { defineGame, defineRules, RANKS_ONLY, rankedPack } from 'snaplab/rules';
      const game = defineGame({
        players: { min: 3, max: 3, default: 3 },
        cards: RANKS_ONLY,
        pack: () => rankedPack(9, 1, 1),
        each: { down: 'face-down', up: 'face-up' },
        deal: { to: 'down' },
        endings: { low: 'win', high: 'draw' },
      });
      export default defineRules(game, {
        turn(table) {
          const [first] = table.players;
          if (first.down.moveTop(first.up).rank <= 2) return table.end('low', first);
          table.drop(first);
          table.end('high');
        },
      });`,
  });

  test('in a run it is the entrant with the best score, not the one with most wins', async () => {
    const { out, text, page } = await showRun({
      game: './gamble.ts',
      folder,
      handicap: [1, 4, 4],
      seats: 'fixed',
      games: 900,
    });
    const wins = readCsv(join(out, 'wins.csv'));
    expect(wins.map((row) => row.wins > 0)).toEqual([true, false, false]);
    expect(wins.map((row) => row.score)).toEqual([2 / 9, 7 / 18, 7 / 18].map((score) => expect.closeTo(score, 1)));
    for (const shown of [text, page]) {
      expect(shown).toMatch(/Entrants 2 \(player 2\) and 3 \(player 3\) had the best score: [34]\d/);
      expect(shown).toContain('Seats are fixed');
    }
  });

  test('an experiment goes by score too', async () => {
    const table = { game: 'speed-snap', games: 4000, entrant1: 'ex-gaussian:mu=410' };
    const { out, text, page } = await showExperiment({ table, axes: { 'rules.decks': [1, 2] } });
    expect(text).toMatch(/^Entrant 1's score runs from 3\d.* for "decks: 2" to 4\d.* for "decks: 1"\./);
    expect(page).toContain('Score of entrant 1');
    const [one, two] = readCsv(join(out, 'results.csv'));
    expect(two.entrant_1_win_rate).toBeGreaterThan(one.entrant_1_win_rate);
    expect(two.entrant_1_score_high).toBeLessThan(one.entrant_1_score_low);
  });

  test("an experiment with fixed seats says so, and gives each seat's wins", async () => {
    const table = { game: 'easy-snap', games: 500, seats: 'fixed' };
    const { out, text, page } = await showExperiment({ table, axes: { players: [2, 4] } });
    for (const shown of [text, page]) expect(shown).toContain('Seats are fixed');
    for (const { seat, win_rate } of readCsv(join(out, 'seats.csv'))) {
      for (const shown of seat === 1 ? [text, page] : [page])
        expect(shown).toContain(`${(100 * win_rate).toFixed(1)}%`);
    }
    expect(text).not.toContain('entrant 1 wins');
  });

  test('an axis named "score" keeps its column', async () => {
    const out = join(scratch(), 'out');
    await experiment({ table: { games: 2 }, axes: { score: { cases: { low: { players: 2 } } } } }, { out, workers: 1 });
    expect(readCsv(join(out, 'wins.csv')).map((row) => [row.score, row.score_low])).toEqual([
      ['low', undefined],
      ['low', undefined],
    ]);
  });
});

describe('capped games', { tags: ['slow'] }, () => {
  const snap = readFileSync(join(ROOT, 'src/games/snap/snap.ts'), 'utf8');
  const folder = scratch({
    'stuck.ts': snap
      .replace("options.overturn === 'shuffled'", 'true')
      .replace('shared: {', "$& laps: 'number',")
      .replace(/function turn\(.*/, '$& table.laps++;'),
  });
  // Some of its games never end, and its counter keeps them from being proved. The others are short.
  const game = join(folder, 'stuck.ts');
  const table = { games: 400, maxTurns: 10_000 };

  test.each([
    ['run', () => showRun({ ...table, game }), /Between \d\.\d% and \d\.\d% .* never finish/],
    [
      'diff',
      () => show((options) => diff({ ...table, against: game, ...options }), diffDocument),
      /games that never end.* 1\d\.\d%.* between \d\.\d% and \d\.\d%/,
    ],
    [
      'experiment',
      () => showExperiment({ table: { game, games: 400, max_turns: 10_000 } }),
      /never end is between \d\.\d% and \d\.\d%/,
    ],
    [
      'compare',
      () => show((options) => compare({ ...table, game, entrants: ['adult', 'age-6'], ...options }), compareDocument),
      /capped at 10,000 turns/,
    ],
  ])('%s leaves their share open, and does not advise a cap that cannot help', async (_, study, sentence) => {
    const { text, page } = await study();
    expect(text).toMatch(sentence);
    for (const shown of [text, page]) {
      expect(shown).toContain('probably stuck');
      expect(shown).not.toMatch(/Raise|\d% never end(?<!at least \S+ never end)/);
    }
  });

  test('a cap that cuts off long games is to be raised', async () => {
    for (const maxTurns of [1, 30, 800]) {
      const { text, page } = await showRun({ games: 400, maxTurns });
      for (const shown of [text, page]) expect(shown).toContain('Raise --max-turns');
    }
  });
});

test("a tournament's ranking says that it takes capped games as unwon", async () => {
  const input = { entrants: ['ex-gaussian:mu=300', 'ex-gaussian'], maxTurns: 60, games: 400 };
  const { text, page } = await show((options) => tournament({ ...input, ...options }), tournamentDocument);
  expect(text.split('\n')[0]).toMatch(/first.*, if capped games count as unwon\.$/);
  expect(page).toContain('The ranking holds only if they count as unwon.');
});
