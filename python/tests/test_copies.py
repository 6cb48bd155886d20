"""An environment's games outlive its process: in a copy, and after Ctrl-C."""

import copy
import os
import pickle
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import gymnasium as gym
import pytest

import snaplab

RULES_FILE = Path(__file__).parents[2] / "examples" / "games" / "exploding-reverse.ts"
COPIERS = [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))]

# It interrupts Python in the middle of a step, once for each time that the file "interrupt" is written.
INTERRUPTER = """import { existsSync, rmSync } from 'node:fs';
export default { name: 'interrupter', description: '', family: 'exploding-snap', create: () => ({
  choose(view) {
    if (existsSync('interrupt')) {
      rmSync('interrupt');
      process.kill(%d, 'SIGINT');
    }
    return view.move(0);
  },
}) };"""


def play_tables(env, info, steps):
    seen = []
    for _ in range(steps):
        rows, rewards, terminated, _, info = env.step(info["action_mask"].argmax(axis=1))
        seen.append([values.tolist() for values in (rows, rewards, terminated, info["game"])])
    return seen, info


@pytest.mark.parametrize("copier", COPIERS)
@pytest.mark.parametrize("flags", [{"observation": 2}, {"game": RULES_FILE, "autoreset_mode": "next-step"}])
def test_a_copy_of_many_tables_goes_on_as_the_original(copier, flags):
    with closing(snaplab.VectorEnv(4, **flags)) as env:
        # This is long enough for a new snapshot to be taken on the way.
        _, info = play_tables(env, env.reset()[1], 300)
        with closing(copier(env)) as twin:
            assert play_tables(twin, info, 40)[0] == play_tables(env, info, 40)[0]


@pytest.mark.parametrize("copier", COPIERS)
def test_a_copy_of_one_table_goes_on_as_the_original_in_another_folder(copier, tmp_path, monkeypatch):
    def finish(env):
        seen, ended = [], False
        while not ended:
            row, reward, ended, _, _ = env.step(env.unwrapped.action_masks().argmax())
            seen.append((row.tolist(), reward))
        return seen, env.reset()[0].tolist()

    monkeypatch.chdir(RULES_FILE.parent)
    with gym.make("snaplab/ExplodingSnap-v1", game="./exploding-reverse.ts") as env:
        env.reset(seed=2)
        finish(env)
        monkeypatch.chdir(tmp_path)
        with copier(env) as twin:
            assert finish(twin) == finish(env)


def test_a_copy_of_a_pettingzoo_game_goes_on_as_the_original():
    def finish(env):
        seen = []
        for agent in env.agent_iter():
            sight, reward, terminated, _, _ = env.last()
            seen.append((agent, sight["observation"].tolist(), reward))
            env.step(None if terminated else sight["action_mask"].argmax())
        return seen

    with closing(snaplab.aec_env(players=4)) as env:
        env.reset(seed=1)
        env.step(env.last()[0]["action_mask"].argmax())
        with closing(copy.deepcopy(env)) as twin:
            assert finish(twin) == finish(env)


def test_a_pickle_is_refused_once_its_rules_file_has_changed(tmp_path):
    rules = tmp_path / "mine.ts"
    rules.write_text(RULES_FILE.read_text())
    with snaplab.Connection(game=rules) as table:
        saved = pickle.dumps(table)
    rules.write_text(RULES_FILE.read_text() + "// Edited.\n")
    with pickle.loads(saved) as table, pytest.raises(snaplab.SnaplabError, match="not of this environment"):
        table.reset()


def test_ctrl_c_between_steps_leaves_the_process_running():
    script = """
import os, signal, time, snaplab
signal.signal(signal.SIGINT, signal.default_int_handler)
with snaplab.Connection() as table:
    state = table.reset()
    try:
        os.killpg(0, signal.SIGINT)
        time.sleep(60)
    except KeyboardInterrupt:
        for _ in range(50):
            state = table.step(state["masks"].argmax(axis=1))
        print(table.process.poll())
"""
    done = subprocess.run(
        [sys.executable, "-c", script], check=False, start_new_session=True, capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == ("None\n", "")


def test_a_step_that_ctrl_c_interrupts_is_not_taken(tmp_path, monkeypatch, request):
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, earlier))
    monkeypatch.chdir(tmp_path)
    Path("interrupter.mjs").write_text(INTERRUPTER % os.getpid())
    with closing(snaplab.VectorEnv(16, field="./interrupter.mjs")) as env:
        expected, _ = play_tables(env, env.reset(seed=1)[1], 20)
        before, info = play_tables(env, env.reset(seed=1)[1], 10)
        Path("interrupt").touch()
        with pytest.raises(KeyboardInterrupt):
            play_tables(env, info, 1)
        assert before + play_tables(env, info, 10)[0] == expected
