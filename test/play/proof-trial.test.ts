import { expect, test } from 'vitest';
import { Match } from '../../src/play/match.js';
import { playBatch } from '../../src/play/play-batch.js';
import { findCertificate, streamReplay } from '../../src/play/replay/replay.js';
import { resolveTable } from '../../src/study/table/resolve-table.js';
import { checkDeterminism } from '../../src/workers/check-determinism.js';
import { scratch } from '../support/cli.js';

/** With the time that `fixed:ownCard=200` gives, this deal goes round for ever. */
const CYCLING = { game: 'easy-snap', deal: 'A A 2 2/A A 2 2' };
const USUAL = 'view.justTurned ? 600 : 400';

function tableWith(trait, time, input: object = CYCLING, other = 'fixed:ownCard=200') {
  const source = `export default { name: 'mine', description: 'For a test.', family: 'snap', ${trait}: true, create() {
    let races, turn;
    return { reset() { races = turn = 0; }, observe(event) { turn = event.turn; }, react: (view) => (races++, ${time}) };
  } };`;
  return resolveTable({ ...input, entrants: ['./mine.mjs', other], folder: scratch({ 'mine.mjs': source }) });
}

async function play(table) {
  return playBatch(await Match.open(table), { table, from: 0, to: 8, wants: {} });
}

test('the probe catches a pure player that stops calling after 400 races, before any game', async () => {
  const table = await tableWith('pure', `races > 400 ? Infinity : ${USUAL}`);
  await expect(checkDeterminism(table, {})).rejects.toThrow(/in game 0, .* once it had been asked 400 times/);
});

test.each([`races > 400 ? Infinity : ${USUAL}`, `turn > 5000 ? 1 : ${USUAL}`])(
  'no game is called endless on the word of a pure player whose time is %s',
  async (time) => {
    const table = await tableWith('pure', time);
    const what = expect.stringContaining('declares that it is pure');
    expect(await play(table)).toMatchObject({ fault: { index: 0, seat: 1, what } });
    const match = await Match.open(table);
    const scope = { from: 1, to: Infinity, hands: false, choices: false };
    expect(() => streamReplay(match, 0, findCertificate(match, 0, Infinity), scope, () => {})).toThrow(
      'declares that it is pure',
    );
  },
);

test('nor on the word of one that is said never to call, and calls late in the game', async () => {
  const table = await tableWith('neverCalls', 'turn > 5000 ? 1 : Infinity', { deal: 'A 2/A 2' }, 'ex-gaussian:miss=1');
  expect(await play(table)).toMatchObject({ fault: { index: 0, what: expect.stringContaining('never calls') } });
});

test.each([
  [CYCLING, 'ending:cycle'],
  [{ ...CYCLING, rules: { pickup: 'shuffled' } }, 'ending:closed-class'],
])('an honest player keeps its results at %j', { tags: ['slow'] }, async (input, ending) => {
  const { tally } = (await play(await tableWith('pure', USUAL, input))) as never;
  expect(tally).toEqual(
    ((await play(await resolveTable({ ...input, entrants: ['fixed:ownCard=200'] }))) as never).tally,
  );
  expect(tally.counts[ending][0]).toBe(8);
});
