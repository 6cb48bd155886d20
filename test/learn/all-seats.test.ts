import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openEnvironment, run } from '../../src/index.ts';
import { ROOT, readCsv, scratch } from '../support/cli.ts';

/** Every turn has a draw and two choices, and the game may be drawn. */
const RULES = `import { defineGame, defineRules, STANDARD_CARDS } from 'snaplab/rules';
export default defineRules(defineGame({
  family: 'choices', players: { min: 2, max: 4, default: 3 }, cards: STANDARD_CARDS,
  pack: () => STANDARD_CARDS.kinds.filter(({ rank }) => rank <= 4),
  each: { hand: 'hand', score: 'number' }, shared: { stock: 'face-down', pile: 'face-up', turns: 'number' },
  deal: { to: 'hand', cards: 3, rest: 'stock' }, moves: ['left', 'right'], endings: { points: 'win', time: 'draw' },
}), { turn(table) {
  const { mover, stock, pile } = table;
  mover.hand.draw(stock, 1, pile);
  const card = table.choose(mover, mover.hand.cards());
  mover.score += card.suit === pile.top?.suit ? 3 : -1;
  if (mover.score >= 4) table.end('points', mover);
  else if (++table.turns === 12) table.end('time');
  mover.hand.move(card, pile);
  table.mover = mover[table.choose(mover, [], ['left', 'right'])];
} });`;

const LOWEST = `export default { name: 'lowest', description: '', family: 'choices',
  create: () => ({ choose: (view) => Math.min(...view.moves()) }) };`;

const folder = scratch({ 'lowest.mjs': LOWEST, 'suits.mjs': RULES });

function lowestLegal({ actions: { length }, tables }, { masks }) {
  return Array.from({ length: tables }, (_, at) => masks.indexOf(1, at * length) - at * length);
}

/** The rewards of the first games, by their index. */
function playLowest(environment, count) {
  const { learners } = environment;
  const results = [];
  for (let step = environment.reset(); Math.min(...step.games) < count; ) {
    const games = [...step.games];
    step = environment.step(lowestLegal(environment, step));
    for (const [at, game] of games.entries()) {
      if (step.terminated[at]) results[game] = step.rewards.subarray(at * learners, (at + 1) * learners).join('');
    }
  }
  return results.slice(0, count);
}

async function runGames(options) {
  const out = join(scratch(), 'out');
  await run({ ...options, games: 120, perGame: true, workers: 1, folder, out });
  return readCsv(join(out, 'games.csv'));
}

const GAMES = ['exploding-snap', './suits.mjs', join(ROOT, 'examples/games/exploding-reverse.ts')];

test.each(GAMES)('in %s, a learner in all seats plays the games of a run', { tags: ['slow'] }, async (game) => {
  const rows = await runGames({ game, players: 3, entrants: ['./lowest.mjs'], seats: 'fixed' });
  const expected = rows.map(({ winner_seat }) => [1, 2, 3].map((seat) => Number(seat === winner_seat)).join(''));
  for (const autoreset of ['same-step', 'next-step']) {
    const environment = await openEnvironment({ game, players: 3, allSeats: true, tables: 5, autoreset, folder });
    expect(playLowest(environment, 120)).toEqual(expected);
  }
  expect(new Set(expected).size).toBe(game === './suits.mjs' ? 4 : 3);
});

test.each(GAMES)('in %s, one learner plays them against a field of any family', { tags: ['slow'] }, async (game) => {
  const field = ['./lowest.mjs', 'random'];
  const rows = await runGames({ game, players: 3, entrants: ['./lowest.mjs', ...field] });
  const environment = await openEnvironment({ game, players: 3, field, tables: 4, folder });
  expect(playLowest(environment, 120)).toEqual(rows.map(({ winner_entrant }) => String(Number(winner_entrant === 1))));
});

test('the seat with the choice is shown what `observe` gives it, whoever else plays', { tags: ['slow'] }, async () => {
  const table = { players: 3, observation: 2, seats: 'fixed' };
  const all = await openEnvironment({ ...table, allSeats: true });
  const one = await openEnvironment({ ...table, field: './lowest.mjs', folder });
  const size = all.observationSize;
  const listSeen = (environment) => {
    const rows = [];
    for (let step = environment.reset(); step.games[0] < 40; step = environment.step(lowestLegal(environment, step))) {
      const own = environment === all ? (step.seats[0] - 1) * size : 0;
      expect(
        environment
          .observe()
          .subarray(own, own + size)
          .join(),
      ).toBe(step.observations.join());
      if (step.seats[0] === 1 && step.masks[74] === 0) rows.push(step.observations.join());
    }
    return rows;
  };
  const seen = listSeen(all);
  expect(seen).toEqual(listSeen(one));
  expect(seen.length).toBeGreaterThan(40);
});

test("in all seats, a seat's observation does not show the other hands", async () => {
  const observe = async (deal) => {
    const environment = await openEnvironment({ deal, allSeats: true, observation: 2 });
    environment.reset();
    const [rows, size] = [environment.observe(), environment.observationSize];
    return [0, 1, 2].map((i) => rows.subarray(i * size, (i + 1) * size).join());
  };
  const [one, other] = [await observe('1W 2W/3W 8S/4W 7C/6W 10S'), await observe('1W 2W/3W 8S/D 9G/6W 5C')];
  expect(one.map((row, i) => row === other[i])).toEqual([true, true, false]);
});

test('with resets disabled, a finished table waits for its own reset', async () => {
  const environment = await openEnvironment({ tables: 2, autoreset: 'disabled', illegal: 'forfeit' });
  expect(() => environment.reset(undefined, [1, 0])).toThrow('reset first, at every table');
  environment.reset();
  environment.step([73, 73]);
  expect(() => environment.step([74, 74])).toThrow('the game at table 0 is over');
  expect(() => environment.reset(undefined, [1])).toThrow('a list of 2');
  expect([...environment.reset(undefined, [1, 0]).games]).toEqual([2, 1]);
  expect(() => environment.step([74, 74])).toThrow('the game at table 1 is over');
});

test.each([
  [{ allSeats: true, field: 'greedy' }, 'leaves no seat for a field'],
  [{ observation: 3 }, '--observation for exploding-snap'],
  [{ autoreset: 'never' }, '--autoreset'],
])('refuses %j', async (options, message) => {
  await expect(openEnvironment(options)).rejects.toThrow(message);
});

test('the history is the same whether the kernel or JavaScript plays the field', async () => {
  const copy = scratch({
    'even.mjs': `export default { name: 'even', description: '', family: 'exploding-snap',
      create: () => ({ choose: (view, random) => view.move(random.below(view.moveCount)) }) };`,
  });
  const listSeen = async (field) => {
    const environment = await openEnvironment({ field, observation: 2, tables: 3, folder: copy });
    let step = environment.reset();
    return Array.from({ length: 100 }, () => {
      step = environment.step(lowestLegal(environment, step));
      return [step.observations.join(), step.finalObservations.join()];
    });
  };
  expect(await listSeen('random')).toEqual(await listSeen('./even.mjs'));
});
