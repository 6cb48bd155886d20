/** @module-tag slow */
import { spawnSync } from 'node:child_process';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, readCsv, scratch, succeed } from '../support/cli.ts';
import { describeWith } from '../support/tools.ts';

const PYTHON = process.env.SNAPLAB_PYTHON ?? 'python3';
const EXAMPLES = join(ROOT, 'examples/python');

const describeWithGymnasium = describeWith(
  spawnSync(PYTHON, ['-c', 'from gymnasium.vector import AutoresetMode']).status === 0,
  `${PYTHON} lacks the packages of examples/python/requirements.txt`,
);

function python(args, cwd) {
  const PYTHONPATH = [EXAMPLES, join(ROOT, 'python')].join(delimiter);
  const env = { ...process.env, PYTHONPATH, PYTHONDONTWRITEBYTECODE: '1', OPENBLAS_NUM_THREADS: '1' };
  const { status, stdout, stderr } = spawnSync(PYTHON, args, { encoding: 'utf8', cwd, env });
  expect(status, stderr).toBe(0);
  return stdout;
}

describeWithGymnasium('the Python examples', () => {
  test("pass Gymnasium's check_env, without a warning", () => {
    const script = `
import gymnasium, snaplab
from gymnasium.utils.env_checker import check_env
for flags in {}, dict(players=2, field=["hand-reader"], rule=["mustPlay=false"], max_turns=3):
    with gymnasium.make("snaplab/ExplodingSnap-v1", **flags) as env:
        check_env(env.unwrapped)
        print(env.observation_space.shape)`;
    expect(python(['-W', 'error', '-c', script]).match(/^\(.*/gm)).toEqual(['(228,)', '(224,)']);
  });

  test('give the same games at one table as at many, and raise what snaplab refuses', () => {
    const script = `
import json, gymnasium, snaplab
one, many = {}, {}
with gymnasium.make("snaplab/ExplodingSnap-v1") as env:
    for game in range(100):
        _, info = env.reset(seed=None if game else 3)
        ended = False
        while not ended:
            observation, reward, ended, _, info = env.step(info["action_mask"].argmax())
        one[int(info["game"])] = [reward, observation.tolist()]
env = gymnasium.make_vec("snaplab/ExplodingSnap-v1", num_envs=5)
_, info = env.reset(seed=3)
while info["game"].min() < 100:
    games = info["game"]
    observations, rewards, ended, _, info = env.step(info["action_mask"].argmax(axis=1))
    assert observations in env.observation_space
    many.update({int(games[i]): [rewards[i], info["final_obs"][i].tolist()] for i in ended.nonzero()[0] if games[i] < 100})
try:
    env.step(info["action_mask"].argmin(axis=1))
except snaplab.SnaplabError as error:
    print(json.dumps([one, many, str(error)]))
env.close()`;
    const [one, many, refusal] = JSON.parse(python(['-c', script]));
    expect(Object.keys(one)).toHaveLength(100);
    expect(many).toEqual(one);
    expect(refusal).toMatch(/actions\[0\] is \d+ \(\w+\), which is illegal/);
  });

  test('train a policy that wins 85% of Snap by calling blind', () => {
    const cwd = scratch();
    python([join(EXAMPLES, 'train_snap.py'), '--updates', '100'], cwd);
    const flags = ['--player', 'policy:file=snap-policy.json', '--player', 'ex-gaussian', '--max-turns', 2000];
    expect(
      JSON.parse(succeed(['run', ...flags, '--games', 2000, '--json'], { cwd })).wins[0].win_rate_low,
    ).toBeGreaterThan(0.85);
  }, 600_000);

  test('train a policy that beats random through exec, where it wins the very games that it wins in the environment', () => {
    const cwd = scratch();
    python([join(EXAMPLES, 'train.py'), '--updates', '60'], cwd);
    const player = `learned=exec:cmd='${PYTHON}' -B '${join(EXAMPLES, 'policy.py')}' policy.npy`;
    const flags = ['--game', 'exploding-snap', '--player', player, '--player', 'random', '--games', 8000];
    succeed(['compare', ...flags, '--out', 'out'], { cwd });
    const [{ difference_low, wins_a }] = readCsv(join(cwd, 'out/compare.csv'));
    expect(difference_low).toBeGreaterThan(0.01);

    const script = `
import numpy as np, policy, snaplab
weights, wins = np.load("policy.npy"), 0
env = snaplab.VectorEnv(256)
observations, info = env.reset(seed=1)
while info["game"].min() < 8000:
    counted = info["game"] < 8000
    actions = np.where(info["action_mask"], policy.features(observations) @ weights, -np.inf).argmax(axis=1)
    observations, rewards, _, _, info = env.step(actions)
    wins += rewards[counted].sum()
env.close()
print(wins)`;
    expect(Number(python(['-c', script], cwd))).toBe(wins_a);
  });
});
