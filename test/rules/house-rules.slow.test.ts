/** @module-tag slow */
/** The examples that use the later parts of the kit, and blind calls: their figures, and every tool on them. */
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  compare,
  diff,
  experiment,
  merge,
  openEnvironment,
  replay,
  resolveTable,
  run,
  solve,
  tournament,
  verifyFile,
} from '../../src/index.ts';
import { contentsOf, ROOT, scratch } from '../support/cli.ts';

const example = (name) => join(ROOT, 'examples/games', `${name}.ts`);
const gambler = (stake) => [`${join(ROOT, 'examples/strategies/gambler.ts')}:stake=${stake}`, 'ex-gaussian'];
const GAMES = 6000;

/** From an independent model in C, of at least 200,000 games a row. */
test.each([
  ['irish-snap', {}, 82.02, [0.3167, 0.3522, 0.3312], 0],
  ['irish-snap', { players: 3, entrants: ['ex-gaussian:mu=450', 'ex-gaussian'] }, 75.96, [0.1063, 0.496, 0.3977], 0],
  ['exploding-jump-in', {}, 6.19, [0.531, 0.1934, 0.1439, 0.1317], 0],
  ['exploding-partners', {}, 12.45, [0.6287, 0.3713, 0.6287, 0.3713], 0],
  ['first-to-three', { handicap: [30, 22] }, null, [0.7564, 0.2436], 0],
  ['snap', { entrants: gambler(24) }, 260.33, [0.4312, 0.5688], 0],
  ['snap', { entrants: gambler(40) }, 299.58, [0.5103, 0.4897], 0],
  ['easy-snap', { entrants: gambler(22) }, 67.51, [0.3114, 0.6886], 0],
  ['snap', { entrants: ['anticipator', 'ex-gaussian'] }, 139.17, [0.9229, 0.017], 0.0597],
  ['snap', { entrants: ['anticipator:mu=700', 'ex-gaussian'] }, 162.08, [0.8367, 0.1135], 0.0497],
  ['snap', { entrants: ['ex-gaussian:spread=57'] }, 225.81, [0.4529, 0.4546], 0.0919],
])('%s with %j has the known figures', async (name, options, turns, wins, endless) => {
  const game = ['snap', 'easy-snap'].includes(name) ? name : example(name);
  const { summary, seats } = await run({ game, seats: 'fixed', games: GAMES, ...options });
  const shares = [...seats.map(({ win_rate }) => win_rate), summary.endless_rate];
  for (const [i, share] of [...wins, endless].entries()) {
    expect(Math.abs(shares[i] - share)).toBeLessThanOrEqual(4 * Math.sqrt((share * (1 - share)) / GAMES));
  }
  expect(summary.capped).toBe(0);
  if (turns) expect(Math.abs(summary.turns_mean - turns)).toBeLessThan((4 * summary.turns_sd) / Math.sqrt(GAMES));
});

test("crazy-eights is blocked as often as OpenSpiel's, and war lasts as long as tgvoskuilen's", async () => {
  const { summary } = await run({ game: example('crazy-eights'), players: 5, seats: 'fixed', games: GAMES });
  expect(Math.abs(summary.draws / GAMES - 0.539)).toBeLessThan(0.03);
  expect(Math.abs(summary.plays_mean - 34.63)).toBeLessThan(1);
  const war = await run({ game: example('war'), games: GAMES });
  expect(Math.abs(war.summary.turns_mean - 442)).toBeLessThan(25);
});

test('in old-maid all but one win, and the end of a game is as worked out on paper', async () => {
  const { wins, summary } = await run({ game: example('old-maid'), games: 2000 });
  expect(wins.reduce((sum, row) => sum + row.wins, 0)).toBe(3 * summary.games);
  expect(wins.reduce((sum, row) => sum + row.score, 0)).toBeCloseTo(1, 9);
  // The mover holds one card, and takes its pair or the odd one.
  const solved = await solve({ game: example('old-maid'), deal: 'A/A 2' });
  expect(solved.wins[0]).toBeCloseTo(2 / 3, 9);
});

describe.each(['irish-snap', 'exploding-jump-in', 'exploding-partners', 'first-to-three', 'old-maid'])('%s', (name) => {
  const game = example(name);

  test('gives the same bytes whole, in shards and resumed', async () => {
    const at = (
      (folder) => (part) =>
        join(folder, part)
    )(scratch());
    const options = { game, perGame: true, games: 240 };
    await run({ ...options, out: at('whole'), workers: 1 });
    for (const part of [1, 2]) await run({ ...options, out: at(`part-${part}`), shard: `${part}/2` });
    await merge([at('part-1'), at('part-2')], { out: at('merged') });
    await run({ ...options, games: 120, out: at('resumed') });
    await run({ ...options, out: at('resumed'), resume: true });
    const csv = (part) => Object.entries(contentsOf(at(part))).filter(([file]) => file.endsWith('.csv'));
    expect(csv('whole').length).toBeGreaterThan(4);
    expect([csv('merged'), csv('resumed')]).toEqual([csv('whole'), csv('whole')]);
  });

  test('replays, and is a cell of an experiment, as it runs', async () => {
    const { summary } = await run({ game, games: 12 });
    const { cells } = await experiment({ game, games: 12 });
    expect(cells[0].summary).toEqual(summary);
    const table = await resolveTable({ game });
    const entries = [];
    for (let index = 0; index < 12; index++) await replay(table, index, (entry) => entries.push(entry));
    expect(entries.filter(({ type }) => type === 'turn').length / 12).toBeCloseTo(summary.turns_mean, 9);
  });

  test.skipIf(name === 'old-maid')('rewards every winner in the environment', async () => {
    const env = await openEnvironment({ game, allSeats: true, tables: 4 });
    let [step, ended] = [env.reset(1), 0];
    while (ended < 8) {
      const width = env.actions.length;
      step = env.step(Array.from({ length: 4 }, (_, at) => step.masks.indexOf(1, at * width) - at * width));
      const games = step.terminated.reduce((sum, flag) => sum + flag, 0);
      expect(step.rewards.reduce((sum, reward) => sum + reward, 0)).toBe(
        games * (name === 'exploding-partners' ? 2 : 1),
      );
      ended += games;
    }
    expect(env.render()[0]).toMatch(/seat \d (chooses from|has nothing)/);
    env.close();
  });
});

test('partners are compared and ranked by their shares of a win', async () => {
  const game = example('exploding-partners');
  const result = await compare({ game, entrants: ['greedy', 'random'], games: 8000 });
  expect(result.verdict).toBe('a-better');
  expect(result.score_a).toBeCloseTo(result.win_rate_a / 2, 9);
  const { ranking } = await tournament({ game, entrants: ['greedy', 'random'], games: 8000 });
  expect(ranking.map(({ label }) => label)).toEqual(['greedy', 'random']);
  const { changes } = await diff({ game: 'exploding-snap', against: game, games: 400 });
  const { before, after } = changes.find(({ measure }) => measure === 'turns_mean');
  expect(after).toBe(before);
});

test.each(['exploding-partners', 'exploding-jump-in'])('ismcts beats random in %s', async (name) => {
  const entrants = ['ismcts:iterations=60', 'random'];
  const { score_difference_low } = await compare({ game: example(name), entrants, games: 1600 });
  expect(score_difference_low).toBeGreaterThan(0);
});

test('games with blind calls are proved endless, with true certificates, only if no call can be wrong', async () => {
  const out = join(scratch(), 'out');
  const { summary } = await run({ entrants: ['anticipator', 'ex-gaussian'], games: 400, out });
  expect(summary.endless).toBeGreaterThan(5);
  expect(await verifyFile(out)).toMatchObject({ accepted: summary.endless, rejected: 0 });
  const risky = await run({ entrants: ['anticipator:guessesRight=false', 'ex-gaussian'], games: 400, maxTurns: 3000 });
  expect([risky.summary.endless, risky.summary.capped]).toEqual([0, summary.endless]);
});
