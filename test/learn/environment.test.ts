import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cardName, InputError, openEnvironment, run } from '../../src/index.ts';
import { readCsv, refuse, scratch, snaplab } from '../support/cli.ts';

const LOWEST = `export default { name: 'lowest', description: '', family: 'exploding-snap',
  create: () => ({ choose: (view) => Math.min(...view.moves()) }) };`;

const lowestLegal = ({ masks }, tables) =>
  Array.from({ length: tables }, (_, at) => masks.subarray(75 * at, 75 * (at + 1)).indexOf(1));

function partsOf(environment, row) {
  const parts = Object.fromEntries(
    environment.observationLayout.map(({ name, start, size }) => [name, [...row.slice(start, start + size)]]),
  );
  const cards = (counts) => counts.flatMap((count, card) => Array(count).fill(cardName(card))).join(' ');
  return { ...parts, hand: cards(parts.hand), top: cards(parts.top), pile: cards(parts.pile) };
}

const legalIn = (environment, { masks }) => environment.actions.filter((_, action) => masks[action] === 1);

test.each([
  [{ field: ['hand-reader', 'greedy'], players: 4 }, 7],
  [{ field: ['random'], players: 8, maxTurns: 30, seats: 'fixed' }, 3],
  [{ field: ['greedy'], players: 3, rules: { mustPlay: false, afterDraw: 'play', handSize: 2 } }, 1],
])('every game of %j ends as in a run where a strategy makes the same moves', async ({ field, ...table }, tables) => {
  const folder = scratch({ 'lowest.mjs': LOWEST });
  const entrants = ['./lowest.mjs', ...field];
  await run({
    ...table,
    game: 'exploding-snap',
    entrants,
    games: 600,
    perGame: true,
    folder,
    out: join(folder, 'out'),
  });
  const expected = readCsv(join(folder, 'out/games.csv')).map(({ outcome, winner_entrant }) =>
    outcome === 'capped' ? 'truncated' : Number(winner_entrant === 1),
  );
  const environment = await openEnvironment({ ...table, field, tables });
  const results = [];
  for (let step = environment.reset(); Math.min(...step.games) < 600; ) {
    const games = [...step.games];
    step = environment.step(lowestLegal(step, tables));
    for (const [at, game] of games.entries()) {
      if (step.terminated[at]) results[game] = step.rewards[at];
      if (step.truncated[at]) results[game] = 'truncated';
    }
  }
  expect(results.slice(0, 600)).toEqual(expected);
  expect(new Set(expected).size).toBe(table.maxTurns ? 3 : 2);
});

test.each([[{ players: 4, maxTurns: 4, observation: 2 }], [{ players: 2, maxTurns: 7, rules: { handSize: 1 } }]])(
  'a capped game of %j is last seen as it stood at the cap',
  async (table) => {
    const folder = scratch({
      'pure.mjs': LOWEST.replace('family', 'pure: true, family'),
      // A strategy for any game with choices has the rules file play, in place of the kernel.
      'any.mjs': LOWEST.replace("'exploding-snap'", "'choices'"),
    });
    const lastSights = async (field) => {
      const environment = await openEnvironment({ ...table, field, folder });
      const rows = [];
      for (let step = environment.reset(); step.games[0] < 100; ) {
        step = environment.step(lowestLegal(step, 1));
        if (step.truncated[0]) rows.push(step.finalObservations.join());
      }
      return rows;
    };
    const expected = await lastSights('./any.mjs');
    expect(expected.length).toBeGreaterThan(20);
    expect(await lastSights('./pure.mjs')).toEqual(expected);
  },
);

test('a seeded reset of some tables deals no game that another table holds', async () => {
  const environment = await openEnvironment({ tables: 3 });
  environment.reset(1);
  expect([...environment.reset(1, [0, 1, 0]).games]).toEqual([0, 3, 2]);
  expect([...environment.reset(2, [0, 0, 1]).games]).toEqual([0, 3, 0]);
  expect([...environment.reset(1, [0, 0, 1]).games]).toEqual([0, 3, 4]);
  expect([...environment.reset(1, [1, 1, 1]).games]).toEqual([0, 1, 2]);
});

describe('a field that counts the cards played', () => {
  const counter = (inModule, inCreate) => `${inModule}
    export default { name: 'counter', description: '', family: 'exploding-snap', create() {
      ${inCreate}
      return {
        reset() { plays = 0; },
        observe({ type }) { plays += Number(type === 'play'); },
        choose: (view) => view.move(plays % view.moveCount),
      };
    } };`;
  const folder = scratch({ 'own.mjs': counter('', 'let plays;'), 'shared.mjs': counter('let plays;', '') });

  /** The reward of each of the first games. The environments take turns. */
  async function listRewards(field, tables, environments = 1) {
    const opened = [];
    while (opened.length < environments) opened.push(await openEnvironment({ field, tables, folder }));
    const steps = opened.map((environment, seed) => environment.reset(seed));
    const rewards = [];
    while (Math.min(...steps[0].games) < 300) {
      const games = [...steps[0].games];
      for (const [i, environment] of opened.entries()) environment.step(lowestLegal(steps[i], tables));
      for (const [at, game] of games.entries()) rewards[game] = steps[0].rewards[at];
    }
    return rewards.slice(0, 300);
  }

  test('in each player gives the same games at 1 table and at 64', async () => {
    expect(await listRewards('./own.mjs', 64)).toEqual(await listRewards('./own.mjs', 1));
  });

  test('in its module plays one table, and is refused at more, or in two environments of one thread', async () => {
    expect(await listRewards('./shared.mjs', 1)).toHaveLength(300);
    await expect(listRewards('./shared.mjs', 64)).rejects.toThrow('shared.mjs" shares state between tables');
    await expect(listRewards('./shared.mjs', 1, 2)).rejects.toThrow('shares state between tables');
  });
});

test.each([
  { field: 'hand-reader', observation: 2 },
  { allSeats: true, autoreset: 'next-step' },
  { autoreset: 'next-step', illegal: 'forfeit', maxTurns: 6 },
])('a snapshot of %j goes on as its environment does', async (options) => {
  const [original, copy] = [
    await openEnvironment({ ...options, tables: 5 }),
    await openEnvironment({ ...options, tables: 5 }),
  ];
  original.reset('one');
  let step = original.reset('two', [1, 0, 0, 1, 0]);
  for (let i = 0; i < 40; i++) {
    const { observations, masks, games, seats } = copy.restore(original.save());
    expect({ observations, masks, games, seats }).toEqual({
      observations: step.observations,
      masks: step.masks,
      games: step.games,
      seats: step.seats,
    });
    const actions = lowestLegal(step, 5);
    if (options.illegal) actions[i % 5] = 73;
    step = original.step(actions);
    expect({ ...copy.step(actions), finalObservations: null }).toEqual({ ...step, finalObservations: null });
  }
});

test('a snapshot of other options, or one that was edited, is refused', async () => {
  const environment = await openEnvironment();
  environment.reset();
  const snapshot = environment.save();
  const other = await openEnvironment({ field: 'greedy' });
  expect(() => other.restore(snapshot)).toThrow('not of this environment');
  for (const wrong of [snapshot.replace('"nextGame":1', '"nextGame":2'), undefined]) {
    expect(() => environment.restore(wrong)).toThrow('not of this environment');
  }
});

describe('a deal worked out on paper', () => {
  const open = (deal, more) => openEnvironment({ deal, seats: 'fixed', ...more });
  const DEAL = '1W 2W 9G D/3W 8S/4W 7C 8C/6W 10S 11S';

  test('is seen from the seat of the learner, to the end of its round', async () => {
    const environment = await open(DEAL);
    const first = environment.reset();
    expect(partsOf(environment, first.observations)).toEqual({
      ...{ hand: '1W 2W 9G D', top: '6W', pile: '6W' },
      ...{ stock_size: [2], leader: [0, 0, 0], hand_sizes: [4, 2, 3] },
    });
    expect(legalIn(environment, first)).toEqual(['1W', '2W', 'D']);
    const second = environment.step([environment.actions.indexOf('1W')]);
    expect(partsOf(environment, second.observations)).toEqual({
      ...{ hand: '2W 9G D', top: '4W', pile: '1W 3W 4W 6W' },
      ...{ stock_size: [2], leader: [1, 0, 0], hand_sizes: [3, 1, 2] },
    });
    expect([...second.rewards, ...second.terminated]).toEqual([0, 0]);
    const third = environment.step([environment.actions.indexOf('D')]);
    expect([...third.rewards, ...third.terminated, ...third.games]).toEqual([1, 1, 1]);
    expect(partsOf(environment, third.finalObservations)).toMatchObject({ hand: '2W 9G', top: 'D' });
    expect(partsOf(environment, third.observations).hand).toBe('1W 2W 9G D');
  });

  test('lists the seats from its own when it sits elsewhere', async () => {
    const environment = await open('1W 9G/2W 3W 8S/4W 7C 8C 9C/6W 10S 11S', { seats: 'rotate', tables: 2 });
    const { observations, seats } = environment.reset();
    expect(seats[1]).toBe(2);
    const seen = partsOf(environment, observations.subarray(environment.observationSize));
    expect(seen).toMatchObject({ hand: '8S 2W 3W', leader: [0, 0, 1], hand_sizes: [3, 4, 1] });
  });

  test('looks the same whatever the hidden cards', async () => {
    const [one, other] = [await open(DEAL), await open('1W 2W 9G D/D 5S/LadyW 1C 2C/6W 3G 4G')];
    expect(other.reset()).toEqual(one.reset());
  });

  test('that leaves the learner no choice is still an episode, with its reward', async () => {
    const environment = await open('D 1S/2S/LadyW 3S');
    expect(legalIn(environment, environment.reset())).toEqual(['pass']);
    const { rewards, terminated } = environment.step([74]);
    expect([...rewards, ...terminated]).toEqual([1, 1]);
  });

  test('refuses an illegal action and changes nothing, or else takes it as a forfeit', async () => {
    const strict = await open(DEAL, { tables: 2 });
    const before = structuredClone(strict.reset());
    expect(() => strict.step([18, 0])).toThrow(
      'actions[1] is 0 (1S), which is illegal; pick from 18 (1W), 19 (2W), 72 (D)',
    );
    for (const actions of [[18], [18, 75], [18, 18.5], [18, '18'], null]) {
      expect(() => strict.step(actions)).toThrow(InputError);
    }
    expect(partsOf(strict, strict.step([18, 18]).observations).hand).toBe('2W 9G D');
    const lenient = await open(DEAL, { tables: 2, illegal: 'forfeit' });
    lenient.reset();
    const { rewards, terminated, forfeited, observations } = lenient.step([18, 0]);
    expect([...rewards, ...terminated, ...forfeited]).toEqual([0, 0, 0, 1, 0, 1]);
    expect(observations.slice(lenient.observationSize)).toEqual(before.observations.slice(lenient.observationSize));
  });
});

test('a seed starts the same games again, and no seed goes on to new ones', async () => {
  const environment = await openEnvironment({ tables: 3, seed: 'a' });
  const first = structuredClone(environment.reset());
  expect([...environment.reset().games]).toEqual([3, 4, 5]);
  expect(environment.reset('b').observations).not.toEqual(first.observations);
  expect(environment.reset('a')).toEqual(first);
});

describe('snaplab env', () => {
  const talk = (flags, lines, cwd) => {
    const input = lines.map((line) => (typeof line === 'string' ? line : JSON.stringify(line))).join('\r\n');
    const { status, stdout, stderr } = snaplab(['env', ...flags], { input, cwd });
    return { status, stderr, replies: stdout.trimEnd().split('\n').map(JSON.parse) };
  };

  test('greets, answers each line as the library does in either encoding, and outlives a bad request', async () => {
    const environment = await openEnvironment({ tables: 8 });
    const actions = lowestLegal(environment.reset(5), 8);
    const step = environment.step(actions);
    const lines = [
      { type: 'step', actions },
      '\ufeff{"type":"reset","seed":5}',
      '',
      'null',
      '{"type":',
      { type: 'stop' },
    ];
    lines.push({ type: 'reset', seed: 2 ** 60 }, { type: 'step' }, { type: 'step', actions });
    const [lists, packed] = ['lists', 'base64'].map((how) => talk(['--tables', 8, '--encoding', how], lines));
    expect([lists.status, lists.stderr]).toEqual([0, '']);
    expect(lists.replies.map(({ type }) => type).join(' ')).toBe(
      'hello error state error error error error error state',
    );
    expect(lists.replies[0]).toMatchObject({ format: 'snaplab-env', format_version: 1, observation_size: 228 });
    const last = lists.replies.at(-1);
    expect(last.observations.flat()).toEqual([...step.observations]);
    expect(last.masks.flat()).toEqual([...step.masks]);
    expect(last).toMatchObject({ rewards: [...step.rewards], terminated: [...step.terminated] });
    const ended = last.terminated.flatMap((flag, at) => (flag ? [at] : []));
    expect(ended.length).toBeGreaterThan(0);
    expect(last.final_observations).toEqual(
      ended.map((at) => [...step.finalObservations.slice(228 * at, 228 * (at + 1))]),
    );
    for (const key of ['observations', 'masks', 'final_observations']) {
      expect([...Buffer.from(packed.replies.at(-1)[key], 'base64')]).toEqual(last[key].flat());
    }
  });

  test('keeps what a strategy prints out of its replies, and names one that fails', { tags: ['slow'] }, () => {
    const cwd = scratch({
      // The probe makes fewer players, so this gets past it.
      'moody.mjs': `let made = 0;
        export default { name: 'moody', description: '', family: 'exploding-snap', create: () => (made++, {
          choose(view) { console.log('thinking'); if (made > 20) throw new Error('no'); return view.move(0); } }) };`,
    });
    const { status, stderr, replies } = talk(['--field', './moody.mjs', '--tables', 8], [{ type: 'reset' }], cwd);
    expect(stderr).toContain('thinking');
    expect(status).toBe(3);
    expect(stderr).toMatch(/snaplab: in game \d+, the strategy "moody" .* threw: no/);
    expect(replies.at(-1)).toMatchObject({ type: 'error', fatal: true });
  });

  test.each([
    [['--game', 'beggar-my-neighbour'], /nobody decides anything/],
    [['--tables', 0], /--tables must be a whole number from 1 to 16,384/],
    [['--field', 'fixed'], /plays snap, not exploding-snap/],
    [['--encoding', 'json'], /--encoding/],
    [['--tables', 30, '--field', `exec:cmd=${process.execPath}`], /a process for each of its seats, here 90/],
  ])('refuses %j', (flags, message) => {
    expect(refuse(['env', ...flags], { input: '' })).toMatch(message);
  });
});
