from contextlib import closing
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import snaplab

NAME = "snaplab/ExplodingSnap-v1"
RULES_FILE = Path(__file__).parents[2] / "examples" / "games" / "exploding-reverse.ts"


def lowest(info):
    return info["action_mask"].argmax(axis=-1)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "flags",
    [
        {"render_mode": None},
        {"players": 2, "field": "hand-reader", "rules": {"mustPlay": False}, "max_turns": 3, "observation": 2},
        {"game": RULES_FILE},
    ],
)
def test_check_env(flags):
    with gym.make(NAME, **flags) as env:
        check_env(env.unwrapped)


def test_unseeded_copies_get_different_deals():
    with closing(gym.make_vec(NAME, 2, vectorization_mode="sync")) as copies:
        seen, _ = copies.reset()
        assert (seen[0] != seen[1]).any()


def test_reset_mask_leaves_the_other_tables_alone():
    with closing(snaplab.VectorEnv(4)) as env:
        before, _ = env.reset(seed=1)
        after, info = env.reset(options={"reset_mask": np.array([False, True, False, False])})
        assert info["game"].tolist() == [0, 4, 2, 3]
        assert (before == after).all(axis=1).tolist() == [True, False, True, True]


def test_a_seeded_reset_of_some_tables_puts_no_game_at_two():
    with closing(snaplab.VectorEnv(3)) as env:
        env.reset(seed=1)
        _, info = env.reset(seed=1, options={"reset_mask": np.array([False, True, False])})
        assert info["game"].tolist() == [0, 3, 2]
        with pytest.raises(TypeError, match="no option 'mask'; it takes reset_mask"):
            env.reset(options={"mask": [True] * 3})


@pytest.mark.filterwarnings("ignore:.*render_mode")
def test_a_render_mode_is_refused_with_the_error_on_which_stable_baselines3_asks_again():
    with pytest.raises(TypeError, match="must be None"):
        gym.make(NAME, render_mode="rgb_array")


@pytest.mark.parametrize("mode", ["same-step", gym.vector.AutoresetMode.NEXT_STEP])
def test_episode_statistics_record_every_win(mode):
    with closing(gym.wrappers.vector.RecordEpisodeStatistics(snaplab.VectorEnv(4, autoreset_mode=mode))) as env:
        _, info = env.reset(seed=1)
        won = recorded = 0
        for _ in range(300):
            _, rewards, _, _, info = env.step(lowest(info))
            won += rewards.sum()
            recorded += info["episode"]["r"].sum() if "episode" in info else 0
        assert recorded == won > 30


@pytest.mark.parametrize("name", ["NormalizeObservation", "FlattenObservation"])
def test_observation_wrappers_take_next_step_resets(name):
    with closing(getattr(gym.wrappers.vector, name)(gym.make_vec(NAME, 4, autoreset_mode="next-step"))) as env:
        _, info = env.reset(seed=1)
        for _ in range(20):
            seen, *_, info = env.step(lowest(info))
        assert seen.shape == (4, 228)
        assert info["game"].min() > 0


@pytest.mark.parametrize("mode", ["same-step", "next-step", "disabled"])
def test_every_kind_of_reset_gives_the_games_of_a_single_table(mode):
    one, many = {}, {}
    with snaplab.Env() as env:
        for game in range(60):
            _, info = env.reset(seed=None if game else 3)
            ended = False
            while not ended:
                seen, reward, ended, _, info = env.step(lowest(info))
            one[info["game"]] = reward, seen.tolist()
    with closing(snaplab.VectorEnv(5, autoreset_mode=mode)) as env:
        _, info = env.reset(seed=3)
        while info["game"].min() < 60:
            games = info["game"]
            seen, rewards, ended, _, info = env.step(lowest(info))
            assert seen in env.observation_space
            for at in np.flatnonzero(ended & (games < 60)):
                many[games[at]] = rewards[at], info.get("final_obs", seen)[at].tolist()
            if mode == "disabled":
                _, info = env.reset(options={"reset_mask": ended})
    assert many == one


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ({"render_mode": "rgb_array"}, "must be None"),
        ({"all_seats": True}, "aec_env"),
        ({"autoreset_mode": 1}, "next-step"),
    ],
)
def test_what_cannot_be_done_is_refused(flags, message):
    with pytest.raises((TypeError, ValueError), match=message):
        snaplab.VectorEnv(2, **flags)
