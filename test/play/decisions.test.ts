import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Match } from '../../src/play/match.js';
import { playBatch } from '../../src/play/play-batch.js';
import { openEnvironment } from '../../src/study/environment.js';
import { merge } from '../../src/study/merge.js';
import { run } from '../../src/study/run.js';
import { resolveTable } from '../../src/study/table/resolve-table.js';
import { ROOT, scratch } from '../support/cli.js';
import { CHOICE_RULES } from '../support/policies.js';
import { fingerprint, stoppedAfter } from '../support/processes.js';

const parseLines = (bytes) => Buffer.from(bytes).toString().split('\n').filter(Boolean).map(JSON.parse);
const folder = scratch({ 'discard.mjs': CHOICE_RULES });

async function play(options, games, wants) {
  const table = await resolveTable({ folder, ...options });
  return playBatch(await Match.open(table), { table, from: 0, to: games, wants: { records: true, ...wants } });
}

test.each([
  ['exploding-snap', 1, {}],
  ['exploding-snap', 2, { mustPlay: false }],
  ['./discard.mjs', 1, {}],
])('the lines of %s, in version %i, are the steps of the environment', async (game, observation, rules) => {
  const games = 24;
  const table = { game, rules, players: 3, seats: 'rotate', folder };
  const plain = await play({ ...table, entrants: ['random'] }, games, {});
  const { decisions, records, tally } = await play({ ...table, entrants: ['random'] }, games, {
    decisions: observation,
  });
  expect([records, tally]).toEqual([plain.records, plain.tally]);

  const lines = parseLines(decisions);
  expect(lines.length).toBeGreaterThan(games);
  for (const { index, seat, entrant, won, turn } of lines) {
    expect([won, won]).toEqual([seat === records.seat[index], entrant === records.entrant[index]]);
    expect(turn).toBeLessThanOrEqual(records.turns[index]);
    if (game === 'exploding-snap') expect(((turn - 1) % 3) + 1).toBe(seat);
  }

  const env = await openEnvironment({ ...table, field: 'random', observation });
  const own = lines.filter(({ entrant }) => entrant === 1);
  const none = env.actions.length - 1;
  for (let step = env.reset(); step.games[0] < games; ) {
    const legal = [...step.masks.keys()].filter((action) => step.masks[action] === 1);
    const line = legal[0] === none ? null : own.shift();
    if (line !== null) {
      const [index, seat] = [step.games[0], step.seats[0]];
      expect(line).toMatchObject({ index, seat, legal, observation: [...step.observations] });
      expect(line).toMatchObject({ format_version: 1, observation_version: observation });
    }
    step = env.step([line?.action ?? none]);
  }
  env.close();
  expect(own).toEqual([]);
});

test('what a proof asks of a pure player is no decision', { tags: ['slow'] }, async () => {
  const pure = `${join(ROOT, 'test/games/pure-chooser.mjs')}:last=true`;
  const game = join(ROOT, 'examples/games/exploding-reverse.ts');
  const table = { game, players: 2, entrants: [pure], rules: { mustPlay: false }, deal: '1W 2W/3W 4W/5W 6W' };
  // At the cap, the engine plays ahead to look for a cycle.
  const { decisions, certificates } = await play({ ...table, maxTurns: 2 }, 2, { decisions: 1, certificates: 2 });
  expect(certificates).toHaveLength(2);
  expect(parseLines(decisions).map(({ turn }) => turn)).toEqual([1, 2, 1, 2]);
});

test('a capped game of the built-in rules has the lines of its turns, and no others', async () => {
  const table = { game: 'exploding-snap', players: 4, entrants: [join(ROOT, 'test/games/pure-chooser.mjs')] };
  const choices = async (maxTurns) =>
    parseLines((await play({ ...table, maxTurns }, 100, { decisions: 1 })).decisions).map(({ won, ...line }) => line);
  expect(await choices(4)).toEqual((await choices(1000)).filter(({ turn }) => turn <= 4));
});

test('a deal whose lines take tens of megabytes is held in few, and written whole', { tags: ['slow'] }, async () => {
  const rules = { afterDraw: 'until-playable', dervishWins: false };
  const table = { game: 'exploding-snap', players: 15, rules, maxTurns: 3000 };
  const out = scratch();
  await run({ ...table, games: 15, decisions: true, out, workers: 1 });
  const written = readFileSync(join(out, 'decisions.jsonl'));
  expect(written.length).toBeGreaterThan(25e6);
  expect((await play(table, 15, { decisions: 2 })).decisions.length).toBeLessThan(10e6);
  const lines = parseLines(written);
  const places = lines.map(({ index, turn }) => index * 1e4 + turn);
  expect(
    places.every((place, i) => i === 0 || (place > places[i - 1] && (place % 1e4) - (places[i - 1] % 1e4) < 50)),
  ).toBe(true);
  expect(new Set(lines.map(({ index }) => index)).size).toBe(15);
});

test('workers, shards and a resume give the same bytes', { tags: ['slow'] }, async () => {
  const options = {
    game: 'exploding-snap',
    entrants: ['hand-reader', 'greedy'],
    players: 4,
    games: 1200,
    decisions: true,
  };
  const [whole, threads, first, second, merged, resumed] = Array.from({ length: 6 }, () => scratch());
  const job = (out, more = {}) => run({ ...options, out, workers: 1, ...more });
  await job(whole);
  await job(threads, { workers: 2 });
  await job(first, { shard: '1/2' });
  await job(second, { shard: '2/2' });
  await merge([second, first], { out: merged });
  await expect(job(resumed, stoppedAfter(200))).rejects.toThrow();
  await expect(job(resumed, { resume: true, observation: 1 })).rejects.toThrow('observation_version was 2');
  await job(resumed, { resume: true });
  expect(parseLines(readFileSync(join(whole, 'decisions.jsonl'))).at(-1).index).toBeGreaterThan(1190);
  for (const out of [threads, merged, resumed]) expect(fingerprint(out)).toEqual(fingerprint(whole));
});

test.each([
  [{ game: 'snap' }, 'nobody chooses a move'],
  [{ game: 'beggar-my-neighbour' }, 'nobody chooses a move'],
  [{ out: undefined }, 'add --out DIR'],
  [{ observation: 3 }, 'it has 1 and 2'],
  [{ game: './discard.mjs', observation: 3 }, 'it has 1 and 2'],
  [{ decisions: false, observation: 1 }, 'add --decisions'],
])('%j is refused', async (changes, message) => {
  const options = { game: 'exploding-snap', decisions: true, out: join(folder, 'out'), folder, ...changes };
  await expect(run(options)).rejects.toThrow(message);
});
