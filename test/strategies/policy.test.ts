import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { diff, experiment } from '../../src/index.js';
import { Match } from '../../src/play/match.js';
import { playBatch } from '../../src/play/play-batch.js';
import { tableKey } from '../../src/play/table.js';
import { openEnvironment } from '../../src/study/environment.js';
import { resolveTable } from '../../src/study/table/resolve-table.js';
import { LEARNED_LAYERS } from '../../strategies/lib/learned-weights.js';
import { tanh } from '../../strategies/lib/network.js';
import { ROOT, scratch } from '../support/cli.js';
import { CHOICE_RULES, randomPolicy, scoresOf } from '../support/policies.js';

const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
const SPEC = 'policy:file=net.json';
const LINEAR = randomPolicy('exploding-snap', 1, [228, 75]);

function tableWith(policy, options = {}, rules = CHOICE_RULES) {
  const text = typeof policy === 'string' ? policy : JSON.stringify(policy);
  const folder = scratch({ 'net.json': text, 'discard.mjs': rules });
  return resolveTable({ game: 'exploding-snap', players: 4, entrants: [SPEC, 'random'], folder, ...options });
}

async function play(table, wants = {}) {
  return playBatch(await Match.open(table), { table, from: 0, to: 60, wants });
}

test('tanh is within 1e-9 of the true one', () => {
  const xs = [...Array.from({ length: 3001 }, (_, i) => (i - 1500) / 100), 1e300, -1e300];
  expect(Math.max(...xs.map((x) => Math.abs(tanh(x) - Math.tanh(x))))).toBeLessThan(1e-9);
});

test.each([
  ['a linear policy', LINEAR, {}],
  ['one with history', randomPolicy('exploding-snap', 2, [385, 8, 8, 75]), { rules: { mustPlay: false } }],
  ['one for a rules file', randomPolicy('choices', 1, [168, 8, 55], 'relu'), { game: './discard.mjs', players: 2 }],
])('%s plays the legal move with the highest score', async (_, policy, options) => {
  const { decisions, fault } = await play(await tableWith(policy, { maxTurns: 30, ...options }), {
    decisions: policy.input_version,
  });
  expect(fault).toBeUndefined();
  const lines = Buffer.from(decisions).toString().trim().split('\n').map(JSON.parse);
  const own = lines.filter(({ entrant }) => entrant === 1);
  expect(own.length).toBeGreaterThan(50);
  for (const { observation, legal, action } of own) {
    const scores = scoresOf(policy, observation);
    expect(scores[action]).toBeCloseTo(Math.max(...legal.map((move) => scores[move])), 7);
  }
});

test('a file with the weights of learned plays as learned does', async () => {
  const policy = { ...randomPolicy('move-features', 1, [1, 1]), layers: LEARNED_LAYERS };
  const [file, builtIn] = [await tableWith(policy), await tableWith(policy, { entrants: ['learned', 'random'] })];
  expect((await play(file)).tally).toEqual((await play(builtIn)).tally);
});

test("the file's contents identify the entrant, and a change during a run is refused", async () => {
  const [table, same] = [await tableWith(LINEAR), await tableWith(LINEAR)];
  const other = await tableWith(`\ufeff${JSON.stringify({ ...LINEAR, description: 'saved with a BOM' })}`);
  expect(tableKey(same)).toBe(tableKey(table));
  expect(tableKey(other)).not.toBe(tableKey(table));
  writeFileSync(join(table.entrants[0].files.file.path), '{}');
  await expect(Match.open(table)).rejects.toThrow('has changed since the run began');
});

describe('a policy for a rules file', () => {
  const OPTIONS = { game: './discard.mjs', players: 2, maxTurns: 30 };
  const WITHOUT_LAYOUT = randomPolicy('choices', 1, [168, 55]);
  const EDITS = [
    ['shared', "stock: 'face-down', pile: 'face-up'", "pile: 'face-up', stock: 'face-down'", '"shared.stock.size'],
    ['each', "hand: 'hand', score: 'number'", "score: 'number', hand: 'hand'", '"each.hand.size'],
    ['moves', "moves: ['left', 'again']", "moves: ['again', 'left']", '"left" as action 52'],
    [
      'cards',
      'const game',
      'const STANDARD_CARDS = defineCards(USUAL.kinds.toReversed());\nconst game',
      '"AC" as action 0',
    ],
  ];
  const edit = (from, to) =>
    CHOICE_RULES.replace(from, to).replace(
      'STANDARD_CARDS }',
      to.includes('USUAL') ? 'defineCards, STANDARD_CARDS as USUAL }' : '$&',
    );

  async function addLayout(policy) {
    const environment = await openEnvironment({ ...OPTIONS, folder: scratch({ 'discard.mjs': CHOICE_RULES }) });
    return {
      ...policy,
      format_version: 2,
      observation_layout: environment.observationLayout,
      actions: environment.actions,
    };
  }

  test('plays alike with its layout and without, also after an edit that keeps the layout', async () => {
    const { tally } = await play(await tableWith(WITHOUT_LAYOUT, OPTIONS));
    expect(tally.games).toBe(60);
    expect(warn).toHaveBeenLastCalledWith(expect.stringContaining('records no layout'));
    const edited = await tableWith(await addLayout(WITHOUT_LAYOUT), OPTIONS, `// Edited.\n${CHOICE_RULES}`);
    expect((await play(edited)).tally).toEqual(tally);
  });

  test.each(EDITS)('is refused once %s is in another order', async (_, from, to, message) => {
    const { fault } = await play(await tableWith(await addLayout(WITHOUT_LAYOUT), OPTIONS, edit(from, to)));
    expect(fault.what).toContain(`was trained with ${message}`);
  });

  test.each(EDITS)('that records no layout is not given two orders of %s by diff', async (_, from, to) => {
    const files = { 'net.json': JSON.stringify(WITHOUT_LAYOUT), 'discard.mjs': CHOICE_RULES };
    const folder = scratch({ ...files, 'other.mjs': edit(from, to) });
    await expect(diff({ ...OPTIONS, against: './other.mjs', entrants: [SPEC], games: 2, folder })).rejects.toThrow(
      'cannot play discard and other, whose observations or actions differ',
    );
  });

  test('that records no layout plays an experiment only if all its games have one', { tags: ['slow'] }, async () => {
    const playBeside = (other) => {
      const folder = scratch({
        'net.json': JSON.stringify(WITHOUT_LAYOUT),
        'discard.mjs': CHOICE_RULES,
        'other.mjs': other,
        'both.yaml': `table: { entrants: ['${SPEC}'], games: 2, max_turns: 30 }\naxes: { game: [./discard.mjs, ./other.mjs] }`,
      });
      return experiment(join(folder, 'both.yaml'), { workers: 1 });
    };
    await playBeside(CHOICE_RULES.replace('score === 2', 'score === 3'));
    await expect(playBeside(edit(...EDITS[0].slice(1)))).rejects.toThrow('observations or actions differ');
  });

  test('over the observation of Exploding Snap is refused with another move, or with the history', async () => {
    const rules = readFileSync(join(ROOT, 'src/games/exploding-snap/exploding-snap.ts'), 'utf8');
    const findFault = async (policy, moves) => {
      const folder = scratch({
        'net.json': JSON.stringify(policy),
        'mine.ts': rules.replace("moves: ['draw']", `moves: ${JSON.stringify(moves)}`),
      });
      return (await play(await resolveTable({ game: './mine.ts', players: 4, entrants: [SPEC], folder }))).fault?.what;
    };
    expect(await findFault(LINEAR, ['draw'])).toBeUndefined();
    expect(await findFault(LINEAR, ['draw', 'skip'])).toContain('nothing as action 74, where this game has "skip"');
    expect(await findFault(randomPolicy('exploding-snap', 2, [385, 75]), ['draw'])).toContain('by the built-in rules');
  });
});

const [LAYER] = LINEAR.layers;
const withLayer = (changes) => ({ ...LINEAR, layers: [{ ...LAYER, ...changes }] });

test.each([
  ['is not whole JSON', JSON.stringify(LINEAR).slice(0, 500)],
  ['is not a "snaplab-policy" file', { layers: [] }],
  ['upgrade snaplab', { ...LINEAR, format_version: 3 }],
  ['no observation version "3"', { ...LINEAR, input_version: 3 }],
  ['version 2 of the input "move-features"', randomPolicy('move-features', 2, [42, 1])],
  ['"layers.0.activation"', withLayer({ activation: 'gelu' })],
  ['"layers.0.biases.0"', withLayer({ biases: [null] })],
  ['the key "scale" of layer 1 is unknown; remove it', withLayer({ scale: 2 })],
  ['the key "author" is unknown; remove it', { ...LINEAR, author: 'me' }],
  ['remove it, or name it "biases"', withLayer({ biases: undefined, bias: LAYER.biases })],
  ['has a fixed layout', { ...LINEAR, actions: ['A'] }],
  ['needs "observation_layout" and "actions"', { ...randomPolicy('choices', 1, [2, 2]), format_version: 2 }],
  ['75 rows of weights and 2 biases', withLayer({ biases: [1, 2] })],
  ['layer 2 has 75 inputs and a row of 228', { ...LINEAR, layers: [LAYER, LAYER] }],
  ['takes 228 inputs, but with 3 players its observation has 226', LINEAR, { players: 3 }],
  ['gives 74 scores', randomPolicy('exploding-snap', 1, [228, 74])],
  ['takes 42 inputs and gives 1 score', randomPolicy('move-features', 1, [42, 2])],
  ['which discard does not give', LINEAR, { game: './discard.mjs', players: 2 }],
  ['which exploding-snap does not give', randomPolicy('choices', 1, [2, 2])],
])('a file is refused with: %s', async (message, policy, options) => {
  await expect(tableWith(policy, options)).rejects.toThrow(message);
});

// Saved networks depend on the features of a move, and stored runs on the weights of learned.
test.each([
  [2, 'ba90c7194ec8'],
  [4, '590aafc0533a'],
  [8, '1472ca332e0d'],
])('at %i players, learned makes the moves of its version 1', async (players, digest) => {
  const table = await resolveTable({ game: 'exploding-snap', players, entrants: ['learned'] });
  const { decisions } = playBatch(await Match.open(table), { table, from: 0, to: 200, wants: { decisions: 1 } });
  expect(createHash('sha256').update(decisions).digest('hex').slice(0, 12)).toBe(digest);
});
