import { describe, expect, test } from 'vitest';
import type { Proof } from '../../src/engine/theory.js';
import { type Racers, racersByChance, racersByClock } from '../../src/exact/solve/racers.js';
import type { SmallTable } from '../../src/exact/solve/solve.js';
import { Random } from '../../src/random/random.js';
import { auditTable } from './audit.js';
import { allChoices, smallTable } from './small.js';

/** Ranks, copies and players. Set AUDIT_ALL=1 to audit every table, where the suite takes a seeded sample of them. */
const PACKS = [
  [1, 2, 2],
  [1, 3, 3],
  [2, 2, 2],
  [2, 2, 3],
  [2, 2, 4],
  [1, 5, 3],
  [3, 2, 2],
  [3, 2, 3],
  [2, 3, 2],
  [2, 3, 3],
  [2, 3, 4],
  [4, 2, 2],
  [2, 4, 2],
];

/** The smallest packs cost little and hold the rarest traps. Shuffles make the larger ones dear. */
function shareAudited(cards: number, players: number, rules: object): number {
  if (process.env.AUDIT_ALL || (cards <= 4 && players <= 3)) return 1;
  if (Object.values(rules).includes('shuffled')) return cards <= 6 && players <= 3 ? 0.1 : 0;
  return players === 2 && cards <= 6 ? 1 : 0.1;
}

const seatsOf = <T>(players: number, make: (i: number) => T) => Array.from({ length: players }, (_, i) => make(i));
const clocks = (ms: number, step: number, ownCard: number) => (players: number) =>
  racersByClock(
    seatsOf(players, (i) => ({ ms: ms + step * i, ownCard })),
    1500,
  );

async function auditMany(racersFor: (players: number) => Racers, wanted = (_rules: Record<string, unknown>) => true) {
  const random = Random.of(1);
  const reasons = new Set<string>();
  let [tables, positions] = [0, 0];
  for (const name of ['snap', 'speed-snap', 'easy-snap']) {
    for (const choices of allChoices(await smallTable(name, 2))) {
      for (const [ranks, copies, players] of PACKS) {
        const table = await smallTable(name, players, { ...choices, ranks, copies });
        if (!wanted(table.rules) || !random.chance(shareAudited(ranks * copies, players, choices))) continue;
        const { caught, missed, unsound, positions: size } = await auditTable(table, racersFor(players));
        expect({ missed, unsound }, JSON.stringify([name, players, table.rules])).toEqual({ missed: [], unsound: [] });
        for (const reason of Object.keys(caught)) reasons.add(reason);
        tables++;
        positions += size;
      }
    }
  }
  if (process.env.AUDIT_ALL) console.log(`${tables} tables, ${positions} positions`);
  return [...reasons].sort();
}

describe('every trap is caught by a proof, and no proof holds outside a trap', {
  tags: ['slow'],
  ...(process.env.AUDIT_ALL && { timeout: 0 }),
}, () => {
  const NO_MORE_MATCHES = ['dead-loop', 'never-together', 'no-match'];

  test('when anybody may win a race, or tie', async () => {
    expect(
      await auditMany((players) =>
        racersByChance(
          seatsOf(players, () => 1),
          0.1,
        ),
      ),
    ).toEqual(NO_MORE_MATCHES);
  });

  test('when one player races and the others never call', async () => {
    const reasons = await auditMany((players) =>
      racersByChance(
        seatsOf(players, (i) => Number(i === 0)),
        0.1,
      ),
    );
    expect(reasons).toEqual([...NO_MORE_MATCHES, 'no-caller'].sort());
  });

  test('when pure players always finish in one order, or always tie', async () => {
    expect(await auditMany(clocks(300, 100, 0))).toEqual(NO_MORE_MATCHES);
    expect(await auditMany(clocks(400, 0, 0))).toEqual(NO_MORE_MATCHES);
  });

  test('when turning a card changes the order of pure players, and nothing is left to chance', async () => {
    const noChance = (rules: Record<string, unknown>) =>
      !Object.values(rules).some((value) => value === 'shuffled' || value === 'random');
    const reasons = [await auditMany(clocks(400, 30, 200), noChance), await auditMany(clocks(400, 30, -200), noChance)];
    expect(reasons.flat()).toContain('cycle');
  });
});

describe('the audit finds', () => {
  test.each([
    ['snap', 'A A/A A', { pickup: 'shuffled' }, 200],
    ['snap', 'A A 2/A 2 2', { overturn: 'shuffled' }, 200],
    ['snap', 'A A/A', { pickup: 'shuffled', overturnWhen: 'at-once' }, -200],
    ['easy-snap', 'A A 2 2/A A 2 2', { pickup: 'shuffled' }, 200],
  ])('a trap in which pure players go on racing, in %s, %s, %j', async (name, deal, rules, ownCard) => {
    const { caught } = await auditTable(await smallTable(name, deal, rules), clocks(400, 0, ownCard)(2));
    expect(caught).toMatchObject({ 'closed-class': 1 });
  });

  function withProofs(table: SmallTable, change: (proofs: readonly Proof[]) => readonly Proof[]): SmallTable {
    const theory = table.game.createTheory(table.rules);
    return { ...table, game: { ...table.game, createTheory: () => ({ ...theory, proofs: change(theory.proofs) }) } };
  }

  test.each([
    ['never-together', { overturn: 'shuffled', overturnWhen: 'at-once' }, 'A/A/2 3', 1],
    ['no-caller', {}, 'A/A', 0],
  ])('that %s is needed', async (reason, rules, deal, weight) => {
    const table = await smallTable('snap', deal, rules);
    const racers = racersByChance(
      seatsOf(table.players, () => weight),
      0,
    );
    expect((await auditTable(table, racers)).caught).toEqual({ [reason]: 1 });
    const without = withProofs(table, (proofs) => proofs.filter((proof) => proof.reason !== reason));
    expect((await auditTable(without, racers)).missed).toHaveLength(1);
  });

  test('a proof that is not sound', async () => {
    const rash = { reason: 'rash', outranksCycle: false, whyNotProved: () => null };
    const table = withProofs(await smallTable('snap', 'A/A'), () => [rash]);
    expect((await auditTable(table, racersByChance([1, 1], 0))).unsound).toHaveLength(2);
  });
});
