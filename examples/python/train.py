"""Learns a linear policy for Exploding Snap by REINFORCE (Williams, 1992), with Adam (Kingma and Ba, 2015)."""

import argparse

import numpy as np
from policy import features

from snaplab import Layer, VectorEnv, save_policy

TABLES = 1024
STEPS_PER_UPDATE = 16
LEARNING_RATE = 0.03


def chances(scores, mask):
    odds = np.exp(np.where(mask, scores, -np.inf) - np.where(mask, scores, -np.inf).max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def draw(probabilities, random):
    running = probabilities.cumsum(axis=1)
    return (running <= random.random((len(running), 1)) * running[:, -1:].astype(float)).sum(axis=1)


def gradient_of(steps):
    """Credits each move with how its game ended. Moves of games that are still going are left out."""
    win_rate = sum(rewards.sum() for *_, rewards, _ in steps) / sum(ended.sum() for *_, ended in steps)
    advantage = np.zeros(TABLES, np.float32)
    gradient = 0
    for inputs, slope, rewards, ended in reversed(steps):
        advantage[ended] = rewards[ended] - win_rate
        gradient += inputs.T @ (slope * advantage[:, None])
    return gradient / (TABLES * len(steps)), win_rate


def train(env, updates, seed):
    random = np.random.default_rng(seed)
    observations, info = env.reset(seed=seed)
    weights = np.zeros((observations.shape[1], env.single_action_space.n), np.float32)
    mean, square = np.zeros_like(weights), np.zeros_like(weights)
    for update in range(1, updates + 1):
        steps = []
        for _ in range(STEPS_PER_UPDATE):
            inputs = features(observations)
            probabilities = chances(inputs @ weights, info["action_mask"])
            actions = draw(probabilities, random)
            observations, rewards, terminated, truncated, info = env.step(actions)
            # The slope of the log of the chosen action's chance, along each score.
            slope = -probabilities
            slope[np.arange(TABLES), actions] += 1
            steps.append((inputs, slope, rewards, terminated | truncated))
        gradient, win_rate = gradient_of(steps)
        mean += 0.1 * (gradient - mean)
        square += 0.001 * (gradient**2 - square)
        weights += LEARNING_RATE * mean / (1 - 0.9**update) / (np.sqrt(square / (1 - 0.999**update)) + 1e-5)
        if update % 50 == 0:
            print(f"update {update} of {updates}: it won {win_rate:.1%} of its latest games", flush=True)
    return weights


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", default="policy.npy", help="a .json for policy:file=, or else a file for policy.py")
    parser.add_argument("--updates", type=int, default=400)
    parser.add_argument("--field", default="random", help="the strategy of the other seats")
    parser.add_argument("--players", type=int, default=4)
    # Not snaplab's default seed, so that a run afterwards plays deals that training never saw.
    parser.add_argument("--seed", type=int, default=2005)
    options = parser.parse_args()
    with open(options.out, "ab"):
        pass  # A path that cannot be written fails now, and not after the training.
    env = VectorEnv(TABLES, field=options.field, players=options.players)
    weights = train(env, options.updates, options.seed)
    env.close()
    if options.out.lower().endswith(".json"):
        # A policy file takes observations as they are, so the scaling goes into the weights.
        scaled = weights.T * features(np.ones(len(weights)))
        save_policy(options.out, [Layer(scaled, np.zeros(len(scaled)))], observation=1)
    else:
        with open(options.out, "wb") as file:
            np.save(file, weights)
    print(f"Wrote {options.out}")
