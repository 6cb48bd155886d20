import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { GAMES } from '../../src/games/index.js';
import { replay, resolveTable } from '../../src/index.js';
import { mergeTallies } from '../../src/play/tally.js';
import { contentsOf, readCsv, scratch, succeed } from '../support/cli.js';
import { dealsOf, playHere } from '../support/play.js';

describe.each(GAMES.map(({ name }) => name))('%s', (game) => {
  test('1, 2 and 5 workers write the same bytes, and any game replays alone', { tags: ['slow'] }, async () => {
    const [one, two, five] = [1, 2, 5].map((workers) => {
      const out = scratch();
      succeed([
        'run',
        '--game',
        game,
        '--games',
        '20k',
        '--seed',
        'bytes',
        '--per-game',
        '--workers',
        workers,
        '--out',
        out,
      ]);
      return out;
    });
    expect(Object.keys(contentsOf(one))).toEqual(expect.arrayContaining(['games.csv', 'summary.csv', 'endless.jsonl']));
    expect(contentsOf(two)).toEqual(contentsOf(one));
    expect(contentsOf(five)).toEqual(contentsOf(one));

    const rows = readCsv(join(one, 'games.csv'));
    expect(rows.map(({ index }) => index)).toEqual(Array.from({ length: 20_000 }, (_, i) => i));
    const table = await resolveTable({ game, seed: 'bytes' });
    for (const row of rows.filter(({ index }) => index % 1999 === 0)) {
      const { outcome, reason, turns, winnerSeat, winnerEntrant } = await replay(table, row.index, () => {});
      expect(row).toMatchObject({
        outcome,
        reason,
        turns: turns ?? '',
        winner_seat: winnerSeat ?? '',
        winner_entrant: winnerEntrant ?? '',
      });
    }
  });

  test('a tally is the same however its range is cut', async () => {
    const table = await resolveTable({ game });
    const tallyOf = async (from, to) => (await playHere(table, from, to)).tally;
    const [a, b, c] = [await tallyOf(0, 4), await tallyOf(4, 1500), await tallyOf(1500, 3000)];
    expect(mergeTallies(c, mergeTallies(a, b))).toEqual(await tallyOf(0, 3000));
  });
});

describe('deals', () => {
  test.each([
    ['snap', 'fixed:ms=100'],
    ['exploding-snap', 'greedy'],
  ])('in %s do not depend on the entrants', async (game, other) => {
    expect(await dealsOf({ game, players: 3, entrants: [other] }, 30)).toEqual(await dealsOf({ game, players: 3 }, 30));
  });

  test('are shared within a set of rotations, and new in each game with fixed seats', async () => {
    const rotated = await dealsOf({ players: 3 }, 9);
    const fixed = await dealsOf({ players: 3, seats: 'fixed' }, 3);
    expect(rotated).toEqual(fixed.flatMap((deal) => [deal, deal, deal]));
    expect(new Set(fixed.map(String)).size).toBe(3);
    expect(fixed[0].map((pile) => pile.length)).toEqual([18, 17, 17]);
  });

  test('differ for seeds that differ anywhere', async () => {
    const long = 'x'.repeat(600);
    const seeds = [
      '',
      '1',
      '01',
      '1 ',
      'a',
      'aa',
      'A',
      '\u0161',
      '\u0261',
      `${long}1`,
      `${long}2`,
      `1${long}`,
      `2${long}`,
    ];
    const deals = await Promise.all(seeds.map(async (seed) => String(await dealsOf({ seed }, 1))));
    expect(new Set(deals).size).toBe(seeds.length);
  });

  test('each entrant sits once in each seat of a deal', async () => {
    const table = await resolveTable({
      entrants: ['fixed:ms=500', 'fixed:ms=100', 'fixed:ms=900'],
      game: 'easy-snap',
      deal: 'A/A/2',
    });
    const { records } = await playHere(table, 0, 3, { records: true });
    // Seat 1 is out before seat 2 makes the match, so the faster of seats 2 and 3 takes the pile. Entrant 2 is the
    // fastest and sits in seats 2, 3 and 1; in the last game entrants 3 and 1 are left, and entrant 1 is in seat 3.
    expect([...records.seat]).toEqual([2, 3, 3]);
    expect([...records.entrant]).toEqual([2, 2, 1]);
  });
});

test('games far into the longest run get their own deals and right rows', async () => {
  const table = await resolveTable({ seats: 'fixed' });
  const rowsAt = async (from) =>
    Buffer.from((await playHere(table, from, from + 20, { rows: true })).rows)
      .toString()
      .trim()
      .split('\r\n');
  for (const from of [999_999_990, 2 ** 32 - 10, 1e12 - 20]) {
    expect((await rowsAt(from)).map((row) => Number(row.split(',')[0]))).toEqual(
      Array.from({ length: 20 }, (_, i) => from + i),
    );
  }
  const results = async (from) => (await rowsAt(from)).map((row) => row.replace(/^\d+/, ''));
  expect(await results(2 ** 32)).not.toEqual(await results(0));
});
