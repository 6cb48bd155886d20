import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RuleBreach } from '../../src/rules/errors.js';
import { writePosition } from '../../src/rules/state/position.js';
import { cellTable, startFrom } from '../games/harness.js';

/** Longer than the way in and a lap of any deal below: 3 players times the least common multiple of sizes up to 6. */
const TURNS = 200;

/** The positions of `TURNS` turns without a step, or null if a race is called for. */
function playQuietly(table) {
  const steps = startFrom(table, table.deal, []);
  const positions = [writePosition(table.state)];
  try {
    while (table.state.turn < TURNS && steps.playTurn()) positions.push(writePosition(table.state));
  } catch (error) {
    if (error instanceof RuleBreach) return null;
    throw error;
  }
  return positions;
}

test('the arithmetic of dead loops says what playing them shows', { tags: ['slow'] }, async () => {
  const pile = fc
    .array(fc.constantFrom(...'A23456789'), { minLength: 1, maxLength: 6 })
    .map((cards) => cards.join(' '));
  const deals = fc.array(pile, { minLength: 2, maxLength: 3 }).map((piles) => piles.join('/'));
  let loops = 0;
  const property = fc.asyncProperty(
    fc.constantFrom('snap', 'speed-snap'),
    fc.constantFrom('next-turn', 'at-once'),
    deals,
    fc.nat(5),
    fc.nat(TURNS - 5),
    async (name, overturnWhen, deal, from, turns) => {
      const table = await cellTable(name, deal, { overturnWhen, penalty: 0 });
      const deadLoop = table.theory.proofs.find(({ reason }) => reason === 'dead-loop');
      startFrom(table, table.deal, []);
      const start = writePosition(table.state);
      const positions = playQuietly(table);
      expect(deadLoop?.whyNotProved(start, []) === null).toBe(positions !== null);
      if (positions === null) return;
      loops++;
      expect(table.theory.fastForward?.(positions[from], turns)).toEqual(positions[from + turns]);
      const lap = positions.slice(from + 1).findIndex((later) => isDeepStrictEqual(later, positions[from])) + 1;
      expect(deadLoop?.lap?.(positions[from])).toBe(lap === 0 ? null : BigInt(lap));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 1000 });
  expect(loops).toBeGreaterThan(200);
});
