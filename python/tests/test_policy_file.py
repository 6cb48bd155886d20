"""PyTorch is not installed for these tests, so small classes stand in for its modules, and for Stable-Baselines3."""

import json
import subprocess
from pathlib import Path
from types import SimpleNamespace

import gymnasium as gym
import numpy as np
import pytest

import snaplab

EIGHTS = Path(__file__).parents[2] / "test" / "stored" / "0.2.0" / "games" / "eights.ts"


class Linear:
    def __init__(self, inputs, outputs):
        random = np.random.default_rng(inputs)
        self.weight, self.bias = random.normal(0, 0.1, (outputs, inputs)), random.normal(0, 0.1, outputs)

    def __call__(self, values):
        return self.weight @ values + self.bias


class VecEnv:
    def __init__(self, env):
        self.envs = [env]

    def reset(self):
        return [self.envs[0].reset(seed=1)[0]]

    def get_attr(self, name):
        return [self.envs[0].get_wrapper_attr(name)]

    def env_is_wrapped(self, kind):
        raise NotImplementedError


class Reversed(gym.Wrapper):
    def reset(self, **options):
        seen, info = self.env.reset(**options)
        return seen[::-1], info


def named(name):
    return type(name, (), {})()


def model_for(env, activation="Tanh", extractor="FlattenExtractor", normalizer=None):
    policy = SimpleNamespace(
        pi_features_extractor=named(extractor),
        mlp_extractor=SimpleNamespace(policy_net=[Linear(env.observation_space.shape[0], 8), named(activation)]),
        action_net=Linear(8, env.action_space.n),
    )
    trained_in = VecEnv(env)
    return SimpleNamespace(
        policy=policy,
        observation_space=env.observation_space,
        get_vec_normalize_env=lambda: normalizer,
        get_env=lambda: trained_in,
        _last_obs=trained_in.reset(),
    )


@pytest.fixture(scope="module")
def env():
    with snaplab.Env(observation=2, players=3) as opened:
        yield opened


def test_snaplab_plays_the_moves_of_the_saved_model(env, tmp_path):
    model = model_for(env)
    snaplab.save_maskable_ppo(tmp_path / "net.json", model, env)
    flags = "--game exploding-snap --players 3 --player policy:file=net.json --games 60 --workers 1 --decisions"
    subprocess.run([*snaplab.find_command(), "run", *flags.split(), "--out", "out"], cwd=tmp_path, check=True)
    lines = [json.loads(line) for line in (tmp_path / "out/decisions.jsonl").read_text().splitlines()]
    assert len(lines) > 100
    for line in lines:
        scores = model.policy.action_net(np.tanh(model.policy.mlp_extractor.policy_net[0](line["observation"])))
        assert line["action"] == max(line["legal"], key=scores.__getitem__)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"activation": "GELU"}, "cannot hold a GELU"),
        ({"extractor": "NatureCNN"}, "cannot hold a NatureCNN"),
        ({"normalizer": SimpleNamespace(norm_obs=True)}, "as they are"),
    ],
)
def test_a_model_that_would_play_differently_is_refused(env, tmp_path, changes, message):
    with pytest.raises(ValueError, match=message):
        snaplab.save_maskable_ppo(tmp_path / "net.json", model_for(env, **changes), env)
    assert not (tmp_path / "net.json").exists()


@pytest.mark.parametrize(
    "wrap",
    [
        lambda env: gym.wrappers.TransformObservation(env, lambda seen: np.minimum(seen, 60), env.observation_space),
        lambda env: gym.wrappers.TransformAction(env, lambda action: 74 - action, env.action_space),
        Reversed,
    ],
)
def test_a_model_that_was_trained_through_a_changing_wrapper_is_refused(env, tmp_path, wrap):
    with pytest.raises(ValueError, match="as they are"):
        snaplab.save_maskable_ppo(tmp_path / "net.json", model_for(wrap(env)), env)


@pytest.mark.parametrize("wrap", [gym.wrappers.FlattenObservation, gym.Wrapper, lambda env: env])
def test_a_wrapper_that_changes_nothing_is_accepted_also_after_further_games(env, tmp_path, wrap):
    model = model_for(wrap(env))
    for _ in range(5):
        env.reset()
    snaplab.save_maskable_ppo(tmp_path / "net.json", model, model.get_env())
    assert json.loads((tmp_path / "net.json").read_text())["input"] == "exploding-snap"


def play(folder, game):
    flags = ["--game", str(game), "--player", "policy:file=net.json", "--games", "20", "--workers", "1"]
    return subprocess.run(
        [*snaplab.find_command(), "run", *flags], check=False, cwd=folder, capture_output=True, text=True
    )


def test_a_policy_for_a_rules_file_plays_it_and_no_other_layout(tmp_path):
    path, layers = tmp_path / "net.json", [snaplab.Layer(np.ones((15, 52)), np.zeros(15))]
    with pytest.raises(ValueError, match="does not fit any environment .* as env="):
        snaplab.save_policy(path, layers, observation=1)

    snaplab.Connection(game=EIGHTS).close()
    snaplab.save_policy(path, layers, observation=1)
    assert play(tmp_path, EIGHTS).returncode == 0
    other = tmp_path / "other.ts"
    other.write_text(EIGHTS.read_text().replace("pile: 'face-up', draws: 'number'", "draws: 'number', pile: 'face-up'"))
    assert 'was trained with "shared.pile.size' in play(tmp_path, other).stderr

    with snaplab.Env(game=other) as env:
        with pytest.raises(ValueError, match="different layouts"):
            snaplab.save_policy(path, layers, observation=1)
        snaplab.save_policy(path, layers, env=env)
    assert play(tmp_path, other).returncode == 0


def test_a_network_that_does_not_fit_its_environment_is_refused(env, tmp_path):
    with pytest.raises(ValueError, match="2 inputs and 1 scores does not fit"):
        snaplab.save_policy(tmp_path / "net.json", [snaplab.Layer([[1, 2]], [0])], env=env)


def test_a_weight_that_is_not_a_number_is_refused(tmp_path):
    with pytest.raises(ValueError, match="NaN"):
        snaplab.save_policy(tmp_path / "net.json", [snaplab.Layer([[np.nan]], [0])], observation=1)
