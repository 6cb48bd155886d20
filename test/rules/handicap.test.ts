import { expect, test } from 'vitest';
import { verifyCertificate } from '../../src/exact/verify/verify.js';
import { findGame } from '../../src/games/index.js';
import { openTable } from './variants.js';

const recipe = { seats: [['ex-gaussian'], ['ex-gaussian']] };

async function dealOf(index, settings) {
  const { engine, play } = await openTable('snap', recipe, { maxTurns: 1, ...settings });
  let deal = null;
  engine.listener = { dealt: (cards) => (deal = cards) };
  play(index);
  return { deal, shares: engine.unequalShares };
}

test('a handicap cuts the same shuffled pack elsewhere, and a share follows its entrant', async () => {
  const usual = await dealOf(0, {});
  const pack = usual.deal.flat();
  expect(await dealOf(0, { shares: [26, 26] })).toEqual(usual);
  expect(await dealOf(0, { shares: [40, 12], rotations: 2 })).toEqual({
    deal: [pack.slice(0, 40), pack.slice(40)],
    shares: [40, 12],
  });
  expect(await dealOf(1, { shares: [40, 12], rotations: 2 })).toEqual({
    deal: [pack.slice(0, 12), pack.slice(12)],
    shares: [12, 40],
  });
});

test('verify accepts an unequal deal only with its shares', async () => {
  const table = await openTable('snap', recipe, { shares: [40, 12] });
  let index = 0;
  while (table.play(index).outcome !== 'endless') index++;
  const certificate = table.certify(index, table.play(index).reason);
  expect(certificate.shares).toEqual([40, 12]);
  expect(await verifyCertificate(certificate)).toBeNull();
  for (const shares of [undefined, [12, 40]])
    expect(await verifyCertificate({ ...certificate, shares })).toMatchObject({ claim: 'deal' });
  for (const shares of [[40], [40, 13], 'x', [40, '12']])
    expect(await verifyCertificate({ ...certificate, shares })).toMatchObject({ claim: 'shares' });
});

test.each([
  ['snap', [40, 10], /add up to the pack's 52/],
  ['snap', [52, 0], /1 or more/],
  ['snap', [20, 20, 12], /3 shares for 2 players/],
  ['exploding-snap', [40, 36], /cuts its whole pack/],
])('%s refuses the shares %j', (name, shares, message) => {
  expect(() => findGame(name).checkShares(shares, 2, { ranks: 13, copies: 4, decks: 1 })).toThrow(message);
});
