/** @module-tag slow */
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkCertificate } from '../../src/exact/verify/check.js';
import { verifyCertificate } from '../../src/exact/verify/verify.js';
import { findGame, GAMES, readRulesSource } from '../../src/games/index.js';
import { needsChoiceView, whyCannotPlay } from '../../src/games/strategy-fit.js';
import clairvoyant from '../../strategies/clairvoyant.js';
import fixed from '../../strategies/fixed.js';
import greedy from '../../strategies/greedy.js';
import handReader from '../../strategies/hand-reader.js';
import ismcts from '../../strategies/ismcts.js';
import { recipesFor } from '../games/tables.js';
import { copyOf, openTable } from './variants.js';

/** Set COPY_TABLES to search harder than the suite does. */
const TABLES = Number(process.env.COPY_TABLES ?? 40);
const OWN_PROOFS = ['no-match', 'dead-loop', 'never-together', 'no-caller'];

describe.each(GAMES)('a copy of $name', (game) => {
  const copy = copyOf(game.name);

  test('plays the same games, and proves only what is true', async () => {
    const property = fc.asyncProperty(recipesFor(game), fc.nat(1e6), async (recipe, seed) => {
      const settings = { maxTurns: 600, seed: String(seed) };
      const [original, copied] = [await openTable(game, recipe, settings), await openTable(copy, recipe, settings)];
      for (let index = 0; index < 3; index++) {
        const [was, is] = [original.play(index), copied.play(index)];
        // The built-in Exploding Snap does not try the proof by closed class.
        if (OWN_PROOFS.includes(was.reason)) expect(['endless', 'capped']).toContain(is.outcome);
        else if (is.reason === 'closed-class' && game.name === 'exploding-snap') expect(was.outcome).toBe('capped');
        else expect(is).toEqual(was);
        if (is.outcome === 'endless') checkCertificate(copied.certify(index, is.reason), copy);
      }
    });
    await fc.assert(property, { seed: 1, numRuns: TABLES });
  });

  test('is a variant with the same pack, from a source that imports only the kit', () => {
    const rules = game.resolveRules(
      Object.fromEntries(Object.entries(game.ruleOptions).map(([key, option]) => [key, option.default])),
      2,
      null,
    );
    expect([game.isVariant, copy.isVariant, copy.packOf(rules, 2)]).toEqual([false, true, game.packOf(rules, 2)]);
    expect(copy.createTheory(rules)).toEqual({ proofs: [] });
    expect(readRulesSource(game).match(/from '.*'/g)).toEqual(["from 'snaplab/rules'"]);
  });
});

test('a copy finds the dead loops of a whole pack as cycles', async () => {
  const recipe = { seats: [['ex-gaussian'], ['ex-gaussian']] };
  const [original, copied] = [await openTable('snap', recipe), await openTable(copyOf('snap'), recipe)];
  const outcomes = (table) => Array.from({ length: 300 }, (_, index) => table.play(index).outcome);
  expect(outcomes(copied)).toEqual(outcomes(original));
  expect(outcomes(copied)).toContain('endless');
});

test("a copy proves a trap in its own way, and refuses the built-in's proof", async () => {
  const recipe = {
    seats: [['ex-gaussian'], ['ex-gaussian']],
    deal: 'A 2 3 4 5 6 7 8/K',
    rules: { overturn: 'shuffled' },
  };
  const original = await openTable('snap', recipe, { maxTurns: 2000 });
  expect(original.play(0).reason).toBe('no-match');
  expect((await openTable(copyOf('snap'), recipe, { maxTurns: 2000 })).play(0).reason).toBe('no-transfer');
  const borrowed = { ...original.certify(0, 'no-match'), game: 'my-snap' };
  expect(await verifyCertificate(borrowed, copyOf('snap'))).toMatchObject({ claim: 'reason' });
  await expect(verifyCertificate(borrowed)).rejects.toThrow(/give its rules file with --game/);
  await expect(verifyCertificate(borrowed, findGame('snap'))).rejects.toThrow(/not "snap"/);
});

test('a wrong call after many laps of a loop is verified in a copy', async () => {
  const careless = {
    player: { react: () => 400, looksUntilWrongCall: ({ turn }) => (turn === 0 ? 5000 : Infinity) },
    traits: { pure: false, neverCalls: false },
  };
  const table = await openTable(copyOf('snap'), { seats: [careless, ['ex-gaussian']], deal: 'A 2 3/4 5' });
  const certificate = table.certify(0, table.play(0).reason);
  expect(certificate.way_in).toEqual([{ turn: 5001, wrong: 1 }]);
  expect(await verifyCertificate(certificate, copyOf('snap'))).toBeNull();
  const later = { ...certificate, way_in: [{ turn: 5002, wrong: 1 }] };
  expect(await verifyCertificate(later, copyOf('snap'))).not.toBeNull();
});

test('strategies that depend on the exact rules refuse a copy, and say why', () => {
  const [game, copy] = [findGame('exploding-snap'), copyOf('exploding-snap')];
  for (const strategy of [handReader, clairvoyant]) {
    expect(whyCannotPlay(strategy, game)).toBeNull();
    expect(whyCannotPlay(strategy, copy)).toMatch(/^cannot play my-exploding-snap: it .* the rules of Exploding Snap/);
  }
  expect([whyCannotPlay(ismcts, copy), whyCannotPlay({ family: 'choices' }, copy)]).toEqual([null, null]);
  expect([needsChoiceView(greedy, copy), needsChoiceView({ family: 'choices' }, game)]).toEqual([false, true]);
  expect(whyCannotPlay(fixed, copy)).toMatch(/plays snap, not/);
  expect(whyCannotPlay({ family: 'choices' }, copyOf('snap'))).toMatch(/plays choices, not/);
});

test('Sandwich Snap differs from Easy Snap by one line of code', () => {
  const readCode = (path) => readFileSync(path, 'utf8').split('*/\n')[1].split('\n');
  const [easy, sandwich] = ['src/games/easy-snap/easy-snap.ts', 'examples/games/sandwich-snap.ts'].map(readCode);
  expect([sandwich.length, sandwich.filter((line, i) => line !== easy[i]).length]).toEqual([easy.length, 1]);
});
