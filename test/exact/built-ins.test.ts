import { expect, test } from 'vitest';
import { verifyCertificate } from '../../src/exact/verify/verify.js';
import { scratch } from '../support/cli.js';
import { certificateOf, certificatesOf } from './certificates.js';

const CYCLING = { game: 'easy-snap', deal: 'A A 2 2/A A 2 2', entrants: ['fixed:ownCard=200'] };

function assuming(certificate, changes) {
  return { ...certificate, assumptions: certificate.assumptions.map((seat) => ({ ...seat, ...changes })) };
}

const rejection = (why) => ({ claim: 'assumptions', why: expect.stringContaining(why) });

test.each([
  ['ex-gaussian', 'is not pure'],
  ['greedy', 'cannot play easy-snap'],
])('a cycle that is said to be played by %s is rejected', async (strategy, why) => {
  const certificate = await certificateOf('cycle', CYCLING, 1);
  expect(await verifyCertificate(assuming(certificate, { strategy }))).toEqual(rejection(why));
});

test("a user's module may have the name of a built-in, and other traits", async () => {
  const source = `export default { name: 'adult', description: 'For a test.', family: 'snap', pure: true,
    create: () => ({ react: (view) => (view.justTurned ? 600 : 400) }) };`;
  const input = { ...CYCLING, entrants: ['./mine.mjs'], folder: scratch({ 'mine.mjs': source }) };
  expect(await verifyCertificate(await certificateOf('cycle', input, 1))).toBeNull();
});

test('`fixed` cannot change its time, even in a position that comes up once', async () => {
  const certificate = await certificateOf('dead-loop', { entrants: ['fixed:ms=480', 'ex-gaussian'], seats: 'fixed' });
  const at = certificate.way_in.findLastIndex((step) => 'race' in step);
  const step = certificate.way_in[at] as { turn: number; race: number[]; winner: number };
  const forged = {
    ...certificate,
    way_in: certificate.way_in.with(at, { ...step, race: step.race.with(0, 480.001) }),
  };
  expect(await verifyCertificate(certificate)).toBeNull();
  expect(await verifyCertificate(forged)).toEqual(rejection('said to be pure'));
});

test('a built-in that has called wrongly can stop only by going out', async () => {
  const input = { players: 3, rules: { ranks: 4 }, entrants: ['ex-gaussian:falseCall=0.3', 'ex-gaussian'] };
  const certificates = await certificatesOf(input, 90);
  expect(certificates.some(({ way_in }) => way_in.some((step) => 'wrong' in step))).toBe(true);
  for (const certificate of certificates) expect(await verifyCertificate(certificate)).toBeNull();

  const source = `export default { name: 'once', description: 'For a test.', family: 'snap', create: () => ({
    looksUntilWrongCall: (view) => (view.turn === 0 ? 0 : Infinity), react: (_, random) => 900 * random.float() }) };`;
  const once = await certificateOf('dead-loop', { entrants: ['./once.mjs'], folder: scratch({ 'once.mjs': source }) });
  expect(await verifyCertificate(once)).toBeNull();
  expect(await verifyCertificate(assuming(once, { strategy: 'adult' }))).toEqual(rejection('go on calling wrongly'));
});
