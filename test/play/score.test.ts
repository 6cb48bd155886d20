import { describe, expect, test } from 'vitest';
import { createRecords } from '../../src/engine/records.js';
import { Match } from '../../src/play/match.js';
import { pointsPerGame } from '../../src/play/score.js';
import { mergeTallies } from '../../src/play/tally.js';
import { TallyBuilder } from '../../src/play/tally-builder.js';
import { computeResults } from '../../src/results/results.js';
import { upgradeTally } from '../../src/store/migrations.js';
import { resolveTable } from '../../src/study/table/resolve-table.js';
import { playHere } from '../support/play.js';

const SMALL = { game: 'speed-snap', rules: { ranks: 5, copies: 3 } };
const UNEQUAL = ['ex-gaussian:mu=430', 'ex-gaussian'];

test.each([
  [{ ...SMALL, players: 4, entrants: UNEQUAL }],
  [{ ...SMALL, players: 3, seats: 'fixed', rules: { ranks: 2, copies: 3, tieMs: 200 } }],
  [{ players: 16, maxTurns: 150, rules: { ranks: 4 } }],
  [{ game: 'exploding-snap', players: 3, maxTurns: 12 }],
])('at %j, an unwon game is shared among those who held cards at its last turn', async (input) => {
  const table = await resolveTable(input);
  const { players } = table;
  const unit = table.seats === 'fixed' ? 1 : players;
  const match = await Match.open(table);
  const byUnit = Array.from({ length: players }, () => new Array(96 / unit).fill(0));
  let holders = [];
  const turnEnded = () => {
    const now = match.engine.cardsHeld().flatMap((cards, i) => (cards > 0 ? [i + 1] : []));
    if (now.length > 0) holders = now;
  };
  match.engine.listener = { dealt: turnEnded, turnEnded };
  for (let index = 0; index < 96; index++) {
    match.play(index);
    const sharers = match.engine.state.winner === 0 ? holders : [match.engine.state.winner];
    for (const seat of sharers) {
      byUnit[match.entrantAt(seat, index) - 1][Math.floor(index / unit)] += pointsPerGame(players) / sharers.length;
    }
  }
  const tally = mergeTallies((await playHere(table, 0, 48)).tally, (await playHere(table, 48, 96)).tally);
  const sums = byUnit.map((points) => [1n, 2n].map((n) => String(points.reduce((sum, x) => sum + BigInt(x) ** n, 0n))));
  expect(tally.scores).toEqual(sums);
  const { summary, wins } = computeResults(table, tally);
  expect(summary.wins).toBeLessThan(90);
  expect(wins.reduce((sum, { score }) => sum + score, 0)).toBeCloseTo(1, 12);
});

describe('a tally that was stored without scores', () => {
  const play = async (input) => {
    const table = await resolveTable(input);
    const { tally } = await playHere(table, 0, 300);
    const { scores: _, ...old } = tally;
    return { table, tally, old };
  };

  test.each([
    [{ ...SMALL, entrants: UNEQUAL }],
    [{ ...SMALL, entrants: UNEQUAL, seats: 'fixed' }],
    [{ game: 'exploding-snap', players: 5 }],
    [{ game: 'exploding-snap', players: 3, maxTurns: 12, seats: 'fixed' }],
  ])('gets them exactly from its counts at %j', async (input) => {
    const { table, tally, old } = await play(input);
    expect(JSON.stringify(upgradeTally(table, old, true))).toBe(JSON.stringify(tally));
  });

  test.each([[{ ...SMALL, players: 3, seats: 'fixed' }], [{ game: 'exploding-snap', players: 3, maxTurns: 12 }]])(
    'is played again at %j, or else leaves every score empty',
    async (input) => {
      const { table, tally, old } = await play(input);
      expect(upgradeTally(table, old, true)).toBeNull();
      const merged = mergeTallies(tally, upgradeTally(table, old, false));
      expect(computeResults(table, merged).wins[0]).toMatchObject({ games: 600, score: null, score_high: null });
    },
  );

  test('is not merged if it counted a capped game as finished', async () => {
    const { table, old } = await play({ ...SMALL, players: 3 });
    const miscounted = { ...old, turns: { ...old.turns, n: old.turns.n + 1 } };
    expect(() => upgradeTally(table, miscounted, false)).toThrow('repeat each shard with --resume');
  });
});

test('each of 256 endings is counted as what it is', () => {
  const outcomes = ['win', 'capped', 'draw', 'endless', 'win'];
  const endings = Array.from({ length: 256 }, (_, i) => ({ outcome: outcomes[i % 5], reason: `reason-${i}` }));
  const records = createRecords(256);
  for (const [i, { outcome }] of endings.entries()) {
    records.ending[i] = i;
    records.seat[i] = Number(outcome === 'win');
    records.turns[i] = outcome === 'capped' ? 1000 : 10;
  }
  for (const unit of [1, 2]) {
    const builder = new TallyBuilder(endings, 2, unit, false);
    builder.add(records, 0, 256);
    expect(endings.map((_, i) => builder.isEndless(i))).toEqual(endings.map(({ outcome }) => outcome === 'endless'));
    expect(builder.build([])).toMatchObject({
      counts: { unfinished: [102, 102] },
      turns: { n: 154, x: '1540' },
      longest: 10,
    });
  }
});
