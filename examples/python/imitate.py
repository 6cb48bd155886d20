"""Fits a linear policy for Exploding Snap to the moves in a decisions.jsonl, and saves it as a policy file."""

import argparse
import json

import numpy as np
from numpy.typing import NDArray

import snaplab

ACTIONS = 75
EPOCHS = 4
BATCH = 256
LEARNING_RATE = 0.01

Matrix = NDArray[np.float32]


def read_decisions(path: str, entrant: int | None) -> tuple[Matrix, NDArray[np.bool_], NDArray[np.int64], int]:
    """The observations, the legal actions and the chosen ones, and the version of the observations."""
    observations, masks, actions = [], [], []
    with open(path, encoding="utf-8") as file:
        for line in map(json.loads, file):
            if entrant in (None, line["entrant"]):
                observations.append(np.array(line["observation"], np.uint8))
                masks.append(np.bincount(line["legal"], minlength=ACTIONS) > 0)
                actions.append(line["action"])
    if not actions:
        raise SystemExit(f"{path} holds no decisions to learn from; check the file and --entrant")
    return np.array(observations, np.float32), np.array(masks), np.array(actions), line["observation_version"]


def fit(observations: Matrix, masks: NDArray[np.bool_], actions: NDArray[np.int64]) -> snaplab.Layer:
    """Makes the chosen actions likely under a softmax over the legal ones, by stochastic gradient descent."""
    scale = 1 / np.maximum(observations.max(axis=0), 1)
    weights = np.zeros((observations.shape[1], ACTIONS), np.float32)
    biases = np.zeros(ACTIONS, np.float32)
    random = np.random.default_rng(1)
    for _ in range(EPOCHS):
        for rows in np.array_split(random.permutation(len(actions)), max(1, len(actions) // BATCH)):
            inputs = observations[rows] * scale
            scores = np.where(masks[rows], inputs @ weights + biases, -np.inf)
            odds = np.exp(scores - scores.max(axis=1, keepdims=True))
            slopes = -odds / odds.sum(axis=1, keepdims=True)
            slopes[np.arange(len(rows)), actions[rows]] += 1
            weights += LEARNING_RATE * inputs.T @ slopes
            biases += LEARNING_RATE * slopes.sum(axis=0)
    # A policy file takes observations as they are, so the scaling goes into the weights.
    return snaplab.Layer(weights.T * scale, biases)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("decisions", help="a decisions.jsonl")
    parser.add_argument("--entrant", type=int, help="learn from this entrant alone")
    parser.add_argument("--out", default="imitator.json", help="where to save the policy")
    options = parser.parse_args()
    observations, masks, actions, version = read_decisions(options.decisions, options.entrant)
    snaplab.save_policy(options.out, [fit(observations, masks, actions)], observation=version)
    print(f"Wrote {options.out}, from {len(actions):,} decisions")
