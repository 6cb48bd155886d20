/** @module-tag slow */
import { expect, test } from 'vitest';
import { verifyCertificate } from '../../src/exact/verify/verify.js';
import { computeResults } from '../../src/results/results.js';
import { resolveTable } from '../../src/study/table/resolve-table.js';
import { playHere } from '../support/play.js';
import { certificateOf, certificatesOf } from './certificates.js';

const entrants = ['fixed:ownCard=200'];
const TRAPS = [
  { entrants, deal: 'A A/A A', rules: { pickup: 'shuffled' } },
  { entrants, deal: 'A A 2/A 2 2', rules: { overturn: 'shuffled' } },
  { entrants, game: 'easy-snap', deal: 'A A 2 2/A A 2 2', rules: { pickup: 'shuffled' } },
  { entrants: ['fixed:ms=1400,ownCard=200'], game: 'speed-snap', deal: 'A 2/2 A', rules: { overturn: 'shuffled' } },
];

test.each(TRAPS)('%j is proved endless, before the cap or at it, and its certificates are true', async (input) => {
  const endings = [];
  for (const maxTurns of [300, 1e6]) {
    const table = await resolveTable({ ...input, maxTurns });
    const { tally, records } = await playHere(table, 0, 40, { records: true });
    expect(computeResults(table, tally).summary.capped).toBe(0);
    endings.push(records.ending);
    const certificates = await certificatesOf({ ...input, maxTurns }, 40);
    expect(certificates.map(({ reason }) => reason)).toContain('closed-class');
    for (const certificate of certificates) expect(await verifyCertificate(certificate)).toBeNull();
  }
  expect(endings[0]).toEqual(endings[1]);
});

test('a failed attempt leaves the game as it was', async () => {
  // At this size games often last past the first attempt. An impure player with the same times prevents all attempts.
  const table = { game: 'snap', rules: { ranks: 9, pickup: 'shuffled' } };
  const play = async (spec) =>
    (await playHere(await resolveTable({ ...table, entrants: [spec] }), 0, 300, { records: true })).records;
  const [pure, impure] = [await play(entrants[0]), await play('ex-gaussian:sigma=0,tau=0,ownCard=200')];
  expect(Math.max(...pure.turns)).toBeGreaterThan(1024);
  expect(pure).toEqual(impure);
});

test('a class with any position or branch missing, doubled or changed is rejected', async () => {
  const certificate = await certificateOf('closed-class', TRAPS[1]);
  const members = certificate.closed_class;
  const otherCalls = (step) =>
    'race' in step ? { ...step, race: step.race.toReversed(), winner: 3 - step.winner } : step;
  const forgeries = members.flatMap((member, i) => {
    const withBranches = (branches) => members.with(i, { ...member, branches });
    const races = member.branches.length > 1 && member.branches.every((steps) => steps.some((step) => 'race' in step));
    return [
      members.toSpliced(i, 1),
      [...members, member],
      members.with(i, { ...member, position: { ...member.position, pool: ['K'] } }),
      withBranches(member.branches.slice(1)),
      withBranches([...member.branches, member.branches[0]]),
      ...(races ? [withBranches(member.branches.with(0, member.branches[0].map(otherCalls)))] : []),
    ];
  });
  expect(members.length).toBeGreaterThan(3);
  for (const closed_class of forgeries) {
    expect(await verifyCertificate({ ...certificate, closed_class })).toMatchObject({ claim: 'closed_class' });
  }
  for (const trait of ['pure', 'never_calls_wrongly']) {
    const assumptions = certificate.assumptions.map((seat) => ({ ...seat, [trait]: false }));
    expect(await verifyCertificate({ ...certificate, assumptions })).toMatchObject({ claim: 'assumptions' });
  }
  expect(await verifyCertificate({ ...certificate, reason: 'cycle' })).toMatchObject({ claim: 'reason' });
});
