import { expect, test } from 'vitest';
import { verifyCertificate } from '../../src/exact/verify/verify.js';
import { certificateOf } from './certificates.js';

const table = { entrants: ['fixed:ownCard=200'], deal: 'A A 2/A 2 2', rules: { overturn: 'shuffled' } };

test('a pure player that gives two times in one position is a contradiction', async () => {
  const certificate = await certificateOf('closed-class', table, 6);
  const slower = (step) => ({ ...step, race: step.race.map((ms) => ms + 1) });
  const at = certificate.way_in.findLastIndex((step) => 'race' in step);
  const way_in = certificate.way_in.with(at, slower(certificate.way_in[at]));
  expect(await verifyCertificate({ ...certificate, way_in })).toEqual({
    claim: 'assumptions',
    why: expect.stringMatching(/said to be pure, but answers equal positions differently/),
  });
  // Nor may the class rest on other answers than those given on the way to it.
  const allSlower = certificate.way_in.map((step) => ('race' in step ? slower(step) : step));
  expect(await verifyCertificate({ ...certificate, way_in: allSlower })).toMatchObject({ claim: 'assumptions' });
});
