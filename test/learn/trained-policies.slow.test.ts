/** @module-tag slow */
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { train } from '../../scripts/learning/reinforce.js';
import { randomLayers, TrainedNetwork } from '../../scripts/learning/trained-network.js';
import { Random } from '../../src/random/random.js';
import greedy from '../../strategies/greedy.js';
import { MOVE_FEATURES } from '../../strategies/lib/move-features.js';
import { moveNetworkPlayer } from '../../strategies/lib/move-network.js';
import { Network } from '../../strategies/lib/network.js';
import { playerOf, seat } from '../strategies/table.js';
import { ROOT, readCsv, scratch, succeed } from '../support/cli.js';
import { describeWith } from '../support/tools.js';

const PYTHON = process.env.SNAPLAB_PYTHON ?? 'python3';
const TABLE = ['--game', 'exploding-snap', '--players', 4, '--workers', 1];

function runExample(name, args, cwd) {
  const env = { ...process.env, PYTHONPATH: join(ROOT, 'python'), OPENBLAS_NUM_THREADS: '1' };
  const words = ['-B', join(ROOT, 'examples/python', name), ...args];
  const { status, stderr } = spawnSync(PYTHON, words, { encoding: 'utf8', cwd, env });
  expect(status, stderr).toBe(0);
}

describeWith(spawnSync(PYTHON, ['-c', 'import gymnasium']).status === 0, `${PYTHON} lacks gymnasium`)('Python', () => {
  test("a policy fitted only to hand-reader's decisions beats greedy", () => {
    const cwd = scratch();
    succeed(['run', ...TABLE, '--player', 'hand-reader', '--games', 3000, '--decisions', '--out', 'moves'], { cwd });
    runExample('imitate.py', ['moves/decisions.jsonl', '--out', 'net.json'], cwd);
    const players = ['--player', 'policy:file=net.json', '--player', 'greedy', '--field', 'greedy'];
    succeed(['compare', ...TABLE, ...players, '--games', '20k', '--seed', 'fresh', '--out', 'out'], { cwd });
    expect(readCsv(join(cwd, 'out/compare.csv'))[0].verdict).toBe('a-better');
  });

  test("train.py's policy file wins the games that its weights win through policy.py", () => {
    const cwd = scratch();
    for (const out of ['net.json', 'net.npy']) runExample('train.py', ['--updates', '2', '--out', out], cwd);
    const program = `exec:cmd='${PYTHON}' -B '${join(ROOT, 'examples/python/policy.py')}' net.npy`;
    const [file, exec] = ['policy:file=net.json', program].map((player, i) => {
      const players = ['--player', player, '--player', 'random'];
      succeed(['run', ...TABLE, ...players, '--games', 400, '--per-game', '--out', i], { cwd });
      return readCsv(join(cwd, `${i}/games.csv`));
    });
    expect(file).toEqual(exec);
  });
});

test('a little self-play makes a random network beat greedy, and its seed decides its weights', () => {
  const trained = (updates) => {
    const network = new TrainedNetwork(randomLayers(MOVE_FEATURES.length, 8, Random.of(1)));
    const rates = { learningRate: [0.05, 0], entropyBonus: [0.02, 0.02] };
    Array.from(train(network, { seed: 'test', opponent: null, deals: { 4: 100 }, updates, ...rates }));
    return network.layers;
  };
  const winRate = (layers) => {
    const { play } = seat([moveNetworkPlayer(new Network(layers)), ...[1, 2, 3].map(() => playerOf(greedy))]);
    return Array.from({ length: 12_000 }, (_, index) => play(index).won).filter(Boolean).length / 12_000;
  };
  expect(trained(2)).toEqual(trained(2));
  expect(winRate(trained(60))).toBeGreaterThan(Math.max(0.29, winRate(trained(0)) + 0.01));
});
