"""Prints, as JSON, the steps a second that Python gets from each environment of the checkout that it is given.

A step is one decision: the observation and the legal actions are fetched, and one of those is picked at random.
Crazy Eights and Uno are other games, which run inside Python and count forced moves as steps.
"""

import json
import random
import sys
import time
from collections.abc import Callable
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import pyspiel
import rlcard
from numpy.typing import NDArray

import snaplab

ROOT = Path(sys.argv[1])
COMMAND = ROOT / "dist" / "cli.js"
WARM_UP_SECONDS, SECONDS = 0.5, 1.5
GENERATOR = np.random.default_rng(1)


def measure(step: Callable[[], None], tables: int = 1) -> float:
    for seconds in WARM_UP_SECONDS, SECONDS:
        calls, started = 0, time.perf_counter()
        while (elapsed := time.perf_counter() - started) < seconds:
            step()
            calls += 1
    return calls * tables / elapsed


def pick(masks: NDArray[Any]) -> Any:
    return (masks * (1 + GENERATOR.random(masks.shape, np.float32))).argmax(axis=-1)


def time_vector(tables: int, **flags: Any) -> float:
    with closing(snaplab.VectorEnv(tables, command=COMMAND, **flags)) as env:
        _, info = env.reset(seed=1)
        return measure(lambda: info.update(env.step(pick(info["action_mask"]))[4]), tables)


def time_all_seats(tables: int, **flags: Any) -> float:
    with snaplab.Connection(COMMAND, tables=tables, all_seats=True, **flags) as connection:
        state = connection.reset(1)
        return measure(lambda: state.update(connection.step(pick(state["masks"]))), tables)


def time_pettingzoo() -> float:
    with closing(snaplab.aec_env(command=COMMAND)) as env:
        env.reset(seed=1)

        def step() -> None:
            env.step(pick(env.observe(env.agent_selection)["action_mask"]))
            if env.terminations[env.agent_selection] or env.truncations[env.agent_selection]:
                env.reset()

        return measure(step)


def time_crazy_eights() -> float:
    game = pyspiel.load_game("crazy_eights", {"players": 4})
    state = game.new_initial_state()

    def step() -> None:
        nonlocal state
        while state.is_terminal() or state.is_chance_node():
            if state.is_terminal():
                state = game.new_initial_state()
            # Every card that can be dealt is equally likely.
            state.apply_action(random.choice(state.legal_actions()))
        state.observation_tensor()
        state.apply_action(random.choice(state.legal_actions()))

    return measure(step)


def time_uno() -> float:
    env = rlcard.make("uno", config={"seed": 1})
    state, _ = env.reset()

    def step() -> None:
        nonlocal state
        state, _ = env.step(random.choice(list(state["legal_actions"])))
        if env.is_over():
            state, _ = env.reset()

    return measure(step)


if __name__ == "__main__":
    random.seed(1)
    variant = ROOT / "examples" / "games" / "exploding-reverse.ts"
    rates = {
        "Gymnasium, 1,024 tables": time_vector(1024),
        "the same, observation 2": time_vector(1024, observation=2),
        "Gymnasium, 64 tables": time_vector(64),
        "Gymnasium, 1 table": time_vector(1),
        "all seats, 1,024 tables": time_all_seats(1024),
        "the same, a rules file": time_all_seats(1024, game=variant),
        "PettingZoo, 1 table": time_pettingzoo(),
        f"OpenSpiel {version('open_spiel')}, Crazy Eights, 1 table": time_crazy_eights(),
        f"RLCard {version('rlcard')}, Uno, 1 table": time_uno(),
    }
    print(json.dumps(rates))
