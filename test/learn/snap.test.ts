/** Blind calls, as a program and a learner make them. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openEnvironment, replay, resolveTable, run } from '../../src/index.ts';
import { scratch } from '../support/cli.ts';

const folder = scratch({
  'blind.mjs': `export default { name: 'blind', family: 'snap', create: () => ({ guess: () => true }) };`,
  'sure.mjs': `import { foreseesMatch } from 'snaplab/strategy';
    export default { name: 'sure', family: 'snap', create: () => ({ guess: (view) => foreseesMatch(view) }) };`,
  'bot.mjs': `import { createInterface } from 'node:readline';
    for await (const line of createInterface({ input: process.stdin })) {
      const { type } = JSON.parse(line);
      console.log(JSON.stringify({ hello: { format_version: 1 }, guess: { call: true }, react: { ms: null } }[type]));
    }`,
});
const table = { game: 'easy-snap', seats: 'fixed', games: 60, maxTurns: 2000, folder, workers: 1 };

/** It calls when the first entry of the observation, which says that a match is known to come, is set. */
async function writePolicy(name, weight) {
  const env = await openEnvironment({ game: 'easy-snap' });
  const zeros = Array(env.observationSize).fill(0);
  env.close();
  const layers = [{ weights: [zeros, zeros.with(0, 2 * weight), zeros], biases: [0, -weight, 0], activation: 'none' }];
  writeFileSync(
    join(folder, name),
    JSON.stringify({ format: 'snaplab-policy', format_version: 2, input: 'snap', input_version: 1, layers }),
  );
  return `policy:file=${name}`;
}

test('a blind call beats any reflex, two of them tie, and one with no match is a wrong call', async () => {
  const watch = async (rival, penalty) => {
    const events = [];
    const seated = await resolveTable({
      game: 'easy-snap',
      folder,
      entrants: ['./blind.mjs', rival],
      deal: 'A 2 3 4/A 5 6 7',
      rules: { penalty },
    });
    await replay(seated, 0, ({ data = [] }) => events.push(...data), { turns: '..2' });
    return events.filter(({ type }) => type === 'race' || type === 'wrong-call');
  };
  expect(await watch('fixed:ms=100', 1)).toMatchObject([
    { type: 'wrong-call', turn: 1, seat: 1 },
    { turn: 2, calls: [0, 100], winner: 1 },
  ]);
  expect((await watch('./blind.mjs', 0)).at(-1)).toMatchObject({ calls: [0, 0], result: 'tie' });
});

test('a program guesses as a module does', async () => {
  const play = async (first) => (await run({ ...table, games: 4, entrants: [first, 'ex-gaussian'] })).summary;
  expect(await play('exec:cmd=node bot.mjs,guesses=true')).toEqual(await play('./blind.mjs'));
});

test('a module, a policy and a learner that guess alike play the same games, and the decisions are written', async () => {
  const out = join(scratch(), 'out');
  const module = await run({ ...table, entrants: ['./sure.mjs', 'ex-gaussian'], decisions: true, out });
  const policy = await run({ ...table, entrants: [await writePolicy('sure.json', 9), 'ex-gaussian'] });
  expect(policy.summary).toEqual(module.summary);

  const decisions = readFileSync(join(out, 'decisions.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const env = await openEnvironment({ game: 'easy-snap', seats: 'fixed' });
  let [step, wins] = [env.reset(1), 0];
  for (const { observation, action, index } of decisions) {
    expect([step.games[0], step.observations.join(), action]).toEqual([index, observation.join(), observation[0]]);
    step = env.step([action]);
    wins += step.rewards[0];
  }
  env.close();
  expect(decisions.some(({ action }) => action === 1)).toBe(true);
  expect(wins).toBe(module.wins[0].wins);
});

test('a policy that samples mixes its moves by their scores', async () => {
  const out = join(scratch(), 'out');
  await run({
    ...table,
    games: 200,
    entrants: [`${await writePolicy('mixed.json', Math.log(4))},sample=true`, 'ex-gaussian'],
    decisions: true,
    out,
  });
  const unknown = readFileSync(join(out, 'decisions.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .filter(({ observation }) => observation[0] === 0);
  expect(Math.abs(unknown.filter(({ action }) => action === 1).length / unknown.length - 0.2)).toBeLessThan(0.02);
});
