import { describe, expect, test } from 'vitest';
import { createRecords } from '../../src/engine/records.js';
import { resolveTable } from '../../src/index.js';
import { Match } from '../../src/play/match.js';
import { Arrangement } from '../../src/play/search/arrangement.js';
import { Random } from '../../src/random/random.js';

describe('a kernel whose deal changes between games, as in a search, plays as the rules file does', () => {
  const small = 'A 2 3 4/A 2 3 5';
  const pure = ['fixed:ms=300', 'fixed:ms=400'];
  test.each([
    [{ game: 'snap' }, small, [false, true]],
    [{ game: 'snap', entrants: ['lognormal'] }, small, [false, true]],
    [{ game: 'speed-snap', entrants: pure }, small, [false]],
    [{ game: 'easy-snap', entrants: pure, rules: { pickup: 'shuffled' } }, 'A 2 3 A/4 5 2', [false, true]],
    [{ game: 'exploding-snap', players: 2 }, '2G 3G/4W/1G 5S 6C', [false, true]],
    [{ game: 'beggar-my-neighbour' }, 'J--Q/-K--', [false]],
  ])('%o', async (options, text, expectedUses) => {
    const match = await Match.open(await resolveTable({ ...options, maxTurns: 600 }));
    const kernels = [match.kernel, match.engine];
    const arrangement = new Arrangement(match.game.parseDeal(text, match.table.rules));
    const random = Random.of(1);
    const uses = new Set();
    for (let step = 0; step < 100; step++) {
      arrangement.shuffle(random);
      const deal = step % 25 === 0 ? null : arrangement.deal();
      const [fast, plain] = kernels.map((kernel) => {
        const records = createRecords(1);
        kernel.deal = deal;
        kernel.playGames(0, 1, records, 0);
        const { outcome, reason } = match.game.endings[records.ending[0]];
        return { reason, turns: outcome === 'endless' ? 0 : records.turns[0], usedRandom: kernel.usedRandom };
      });
      expect(fast).toEqual(plain);
      if (deal !== null) uses.add(fast.usedRandom);
    }
    expect([...uses].sort()).toEqual(expectedUses);
  });
});
