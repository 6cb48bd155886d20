/** @module-tag slow */
/** Properties that must hold for any edit of a built-in rules file. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkCertificate } from '../../src/exact/verify/check.js';
import { needsChoiceView, whyCannotPlay } from '../../src/games/strategy-fit.js';
import { builtInNames, loadBuiltIn } from '../../src/plugins/strategy.js';
import { cellTable, instantiateStrategy } from '../games/harness.js';
import { CHANGES, compile, NEW_NAMES, SPELLINGS, sourceOf } from './edits.js';
import { openTable } from './variants.js';

const GAMES = ['snap', 'speed-snap', 'easy-snap', 'exploding-snap'];
const RUNS = Number(process.env.RANDOM_RULES ?? 60);
/** Those that need no file or program. */
const STRATEGIES = (await Promise.all(builtInNames().map(loadBuiltIn))).filter(({ params = {} }) =>
  Object.values(params).every((option) => option.default !== undefined),
);

const order = fc.constantFrom('in-order', 'shuffled');
const variant = fc.record({
  name: fc.constantFrom(...GAMES),
  changes: fc.subarray(Object.keys(CHANGES), { maxLength: 4 }),
  rules: fc.record({
    ranks: fc.integer({ min: 3, max: 6 }),
    copies: fc.constantFrom(2, 4),
    overturn: order,
    pickup: order,
    penalty: fc.integer({ min: 0, max: 1 }),
    handSize: fc.integer({ min: 2, max: 5 }),
  }),
  players: fc.integer({ min: 2, max: 3 }),
  falseCall: fc.constantFrom(0, 0.02),
  seed: fc.nat(1e6).map(String),
});

const edit = (source, edits, names) => names.reduce((text, name) => edits[name](text), source);

/** A table with `strategy` in every seat. Rules and parameters that do not apply are left out. */
async function seat(game, strategy, { rules: all, players, falseCall, seed }) {
  const rename = (key) => (key in game.ruleOptions ? key : NEW_NAMES[key]);
  const entries = Object.entries(all).map(([key, value]) => [rename(key), value]);
  const rules = Object.fromEntries(entries.filter(([key]) => key in game.ruleOptions));
  const wanted = Object.entries({ falseCall, recall: 0.8, samples: 2, iterations: 4, ownCard: 200 });
  const params = Object.fromEntries(wanted.filter(([key]) => key in (strategy.params ?? {})));
  const facts = await cellTable(game, players, rules);
  const seats = Array.from({ length: players }, () => ({
    ...instantiateStrategy(facts, strategy, params),
    needsChoiceView: needsChoiceView(strategy, game),
  }));
  return openTable(game, { seats, rules }, { maxTurns: 400, seed });
}

test('every edit and spelling finds its place in some game', () => {
  for (const [name, change] of Object.entries({ ...CHANGES, ...SPELLINGS })) {
    expect(
      GAMES.map(sourceOf).some((source) => change(source) !== source),
      name,
    ).toBe(true);
  }
});

test('two spellings of one rule give the same games, with every built-in player that takes them', async () => {
  const played = new Set();
  const spellings = fc.subarray(Object.keys(SPELLINGS), { minLength: 3 });
  const property = fc.asyncProperty(variant, spellings, async (given, names) => {
    const source = edit(sourceOf(given.name), CHANGES, given.changes);
    const games = [compile(source), compile(edit(source, SPELLINGS, names))];
    for (const strategy of STRATEGIES.filter((one) => whyCannotPlay(one, games[0]) === null)) {
      // It looks for the option `overturn` by name, and without it foresees less.
      if (strategy.name === 'anticipator' && names.includes('options renamed')) continue;
      const tables = await Promise.all(games.map((game) => seat(game, strategy, given)));
      const [first, second] = tables.map((table) => Array.from({ length: 8 }, (_, i) => table.play(i)));
      expect(second, strategy.name).toEqual(first);
      played.add(strategy.name);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: RUNS });
  expect([...played]).toEqual(expect.arrayContaining(['card-counter', 'diffusion', 'greedy', 'monte-carlo']));
});

test('a game that is called endless does not end when it is played on, and its certificate is true', async () => {
  const reasons = new Set();
  const racer = fc.constantFrom(...STRATEGIES.filter(({ name }) => /^(fixed|ex-gaussian|card-counter)$/.test(name)));
  const racing = variant.filter(({ name }) => name !== 'exploding-snap');
  const property = fc.asyncProperty(racing, racer, async (given, strategy) => {
    const game = compile(edit(sourceOf(given.name), CHANGES, given.changes));
    const table = await seat(game, strategy, given);
    for (let index = 0; index < 6; index++) {
      const { outcome, reason } = table.play(index);
      if (outcome !== 'endless') continue;
      reasons.add(reason);
      for (let turn = 0; turn < 3000; turn++) if (!table.engine.playTurn()) throw new Error(`a ${reason} ended`);
      checkCertificate(table.certify(index, reason), game);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: RUNS });
  expect([...reasons].sort()).toEqual(['closed-class', 'cycle', 'no-transfer']);
});
