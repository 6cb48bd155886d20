import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Position } from '../../src/engine/game.js';
import type { Model } from '../../src/engine/model.js';
import { sameJson } from '../../src/exact/same.js';
import { StepScript } from '../../src/exact/step-script.js';
import { RuleBreach } from '../../src/rules/errors.js';
import { cellTable } from '../games/harness.js';

/** Longer than the way in and a lap of any deal below: 3 players times the least common multiple of sizes up to 6. */
const TURNS = 200;

/** The positions of `TURNS` turns without a step, or null if a race is called for. */
function playQuietly(model: Model, start: Position): Position[] | null {
  const script = new StepScript([]);
  const positions = [start];
  try {
    while (script.turn < TURNS) positions.push(script.play(model, positions[script.turn]).position);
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
      const { model, deal: cards } = await cellTable(name, deal, { overturnWhen, penalty: 0 });
      const deadLoop = model.proofs.find(({ reason }) => reason === 'dead-loop');
      const positions = playQuietly(model, model.start(cards));
      expect(deadLoop?.whyNotProved(model.start(cards), []) === null).toBe(positions !== null);
      if (positions === null) return;
      loops++;
      expect(model.theory.fastForward?.(positions[from], turns)).toEqual(positions[from + turns]);
      const lap = positions.slice(from + 1).findIndex((later) => sameJson(later, positions[from])) + 1;
      expect(deadLoop?.lap?.(positions[from])).toBe(lap === 0 ? null : BigInt(lap));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 1000 });
  expect(loops).toBeGreaterThan(200);
});
