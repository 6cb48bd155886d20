import { join } from 'node:path';
import { expect, test } from 'vitest';
import halfTime from '../../examples/observers/half-time.ts';
import halfTimeFast from '../../examples/observers/half-time-fast.ts';
import { Match } from '../../src/play/match.js';
import { playBatch } from '../../src/play/play-batch.js';
import { createFileRef } from '../../src/plugins/file-refs.js';
import { loadObserver } from '../../src/plugins/load-observer.js';
import { resolveTable } from '../../src/study/table/resolve-table.js';
import { scratch } from '../support/cli.ts';

const GAMES = ['snap', 'speed-snap', 'easy-snap', 'exploding-snap', 'beggar-my-neighbour'];

async function observe(input, observer, games, usesKernel = true) {
  const table = await resolveTable(input);
  const match = await Match.open(table);
  Object.assign(match, { observer }, usesKernel ? {} : { kernel: match.engine });
  return playBatch(match, { table, from: 0, to: games, wants: {} }).tally.measures;
}

async function listEvents(game, events, usesKernel) {
  const heard = [];
  const create = () => ({ observe: (event) => heard.push(event), finish: () => ({}) });
  await observe({ game }, { name: 'list', measures: { x: '' }, events, create }, 4, usesKernel);
  return heard;
}

test.each(GAMES)('in %s an observer gets just the events that it lists, with or without a kernel', async (game) => {
  const all = await listEvents(game, undefined, false);
  const counts = all.filter(({ type }) => type === 'deal' || type === 'turn-end');
  const changes = counts
    .filter(({ turn, cards }, i) => turn === 0 || String(cards) !== String(counts[i - 1].cards))
    .map(({ turn, cards }) => ({ type: 'cards', turn, cards }));
  expect(all.some(({ type }) => type === 'cards')).toBe(false);
  for (const usesKernel of [true, false]) {
    for (const types of [[], ['deal', 'take', 'trick', 'draw'], ['turn-end']]) {
      expect(await listEvents(game, types, usesKernel)).toEqual(all.filter(({ type }) => types.includes(type)));
    }
    expect(await listEvents(game, ['cards'], usesKernel)).toEqual(changes);
  }
});

test.each(GAMES)('in %s the two half-time examples give the same measures', async (game) => {
  const input = game === 'snap' ? { players: 3, entrants: ['ex-gaussian:falseCall=0.01'] } : { game };
  const measures = await observe(input, halfTime, 60);
  expect(measures[1].moments.n).toBeGreaterThan(0);
  expect(await observe(input, halfTimeFast, 60)).toEqual(measures);
});

test.each([
  ["'race'", /"events" of the observer .* must be a list/],
  ["['race', 'turnend']", /has the unknown type "turnend"; use any of deal, turn-end/],
])('events: %s is refused', async (events, message) => {
  const folder = scratch({
    'o.mjs': `export default { name: 'o', measures: { x: '' }, events: ${events}, create() {} };`,
  });
  await expect(loadObserver(createFileRef(join(folder, 'o.mjs'), 'observer'))).rejects.toThrow(message);
});
