"""Learns when to call blind in two-player Snap, by REINFORCE (Williams, 1992), and writes a policy file.

snaplab run --player policy:file=snap-policy.json --player ex-gaussian
"""

import argparse
from typing import Any

import numpy as np
from numpy.typing import NDArray

from snaplab import Layer, VectorEnv, save_policy

TABLES = 512
STEPS_PER_UPDATE = 64
LEARNING_RATE = 0.1
#: A call is credited with the cards that come of it, and those of each later turn count for this much less.
FADE = 0.7
#: The parts of the observation that the policy weighs, each with the value that counts as 1.
SCALES = {"match_known": 1, "next_known": 1, "quiet_turns": 255, "pool_size": 52, "is_turning": 1, "face_up": 52}

Array = NDArray[Any]


def count_lead(env: VectorEnv, observations: Array) -> Array:
    """The learner's cards less the rival's."""
    parts = env.connection.parts
    cards = observations[:, parts["face_down"]].astype(float) + observations[:, parts["face_up"]]
    lead: Array = cards[:, 0] - cards[:, 1]
    return lead


def train(env: VectorEnv, updates: int, seed: int) -> Array:
    """Returns the weight of each entry of the observation in the log of the odds of a call, and then a bias."""
    random = np.random.default_rng(seed)
    scales = np.zeros(env.connection.hello["observation_size"])
    for name, scale in SCALES.items():
        scales[env.connection.parts[name]] = 1 / scale
    used = np.flatnonzero(scales)
    weights, mean, square = np.zeros((3, len(used) + 1))
    observations, _ = env.reset(seed=seed)
    for update in range(1, updates + 1):
        inputs, slopes, gains, going = [], [], [], []
        wins = games = 0
        for _ in range(STEPS_PER_UPDATE):
            inputs.append(np.c_[observations[:, used] * scales[used], np.ones(TABLES)])
            chances = 1 / (1 + np.exp(-inputs[-1] @ weights))
            calls = random.random(TABLES) < chances
            before = count_lead(env, observations)
            observations, rewards, terminated, truncated, info = env.step(calls.astype(int))
            ended = terminated | truncated
            slopes.append(calls - chances)
            gains.append(count_lead(env, np.where(ended[:, None], info["final_obs"], observations)) - before)
            going.append(~ended)
            wins, games = wins + rewards.sum(), games + ended.sum()
        for step in reversed(range(STEPS_PER_UPDATE - 1)):
            gains[step] += FADE * going[step] * gains[step + 1]
        seen, returns = np.concatenate(inputs), np.concatenate(gains)
        advantages = returns - seen @ np.linalg.lstsq(seen, returns, rcond=None)[0]
        gradient = seen.T @ (np.concatenate(slopes) * advantages) / len(seen)
        mean += 0.1 * (gradient - mean)
        square += 0.01 * (gradient**2 - square)
        weights += LEARNING_RATE * mean / (1 - 0.9**update) / (np.sqrt(square / (1 - 0.99**update)) + 1e-8)
        if update % 25 == 0:
            print(f"update {update} of {updates}: it won {wins:.0f} of its latest {games} games", flush=True)
    whole = np.zeros(len(scales))
    whole[used] = weights[:-1] * scales[used]
    return np.append(whole, weights[-1])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", default="snap-policy.json")
    parser.add_argument("--updates", type=int, default=150)
    # Not snaplab's default seed, so that a run afterwards plays deals that training never saw.
    parser.add_argument("--seed", type=int, default=2005)
    options = parser.parse_args()
    with open(options.out, "ab"):
        pass  # A path that cannot be written fails now, and not after the training.
    env = VectorEnv(TABLES, game="snap")
    call = train(env, options.updates, options.seed)
    # The actions are wait, call and no-choice. The other two score 0.
    scores = np.array([0 * call, call, 0 * call])
    save_policy(options.out, [Layer(scores[:, :-1], scores[:, -1])], env=env)
    env.close()
    print(f"Wrote {options.out}")
