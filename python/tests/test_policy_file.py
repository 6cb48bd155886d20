"""PyTorch is not installed for these tests, so small classes stand in for its modules."""

import json
import subprocess
from types import SimpleNamespace

import numpy as np
import pytest

import snaplab


class Linear:
    def __init__(self, inputs, outputs):
        random = np.random.default_rng(inputs)
        self.weight, self.bias = random.normal(0, 0.1, (outputs, inputs)), random.normal(0, 0.1, outputs)

    def __call__(self, values):
        return self.weight @ values + self.bias


def named(name):
    return type(name, (), {})()


def model_for(env, activation="Tanh", extractor="FlattenExtractor", normalizer=None):
    policy = SimpleNamespace(
        pi_features_extractor=named(extractor),
        mlp_extractor=SimpleNamespace(policy_net=[Linear(env.observation_space.shape[0], 8), named(activation)]),
        action_net=Linear(8, env.action_space.n),
    )
    return SimpleNamespace(
        policy=policy, observation_space=env.observation_space, get_vec_normalize_env=lambda: normalizer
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


def test_a_weight_that_is_not_a_number_is_refused(tmp_path):
    with pytest.raises(ValueError, match="NaN"):
        snaplab.save_policy(tmp_path / "net.json", [snaplab.Layer([[np.nan]], [0])], observation=1)
