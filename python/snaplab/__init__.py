"""snaplab from Python: its studies as DataFrames (docs/library.md), and environments to learn in (docs/learning.md)."""

from typing import TYPE_CHECKING, Any

import gymnasium

from snaplab.command import find_command
from snaplab.connection import Connection, State
from snaplab.errors import SnaplabError, SnaplabWarning
from snaplab.gym_envs import Env, VectorEnv
from snaplab.policy_file import Layer, save_maskable_ppo, save_policy
from snaplab.studies import Result, benchmark, compare, diff, experiment, run, tournament, tune

if TYPE_CHECKING:
    from snaplab.aec import AECEnv

__all__ = [
    "Connection",
    "Env",
    "Layer",
    "Result",
    "SnaplabError",
    "SnaplabWarning",
    "State",
    "VectorEnv",
    "aec_env",
    "benchmark",
    "compare",
    "diff",
    "experiment",
    "find_command",
    "run",
    "save_maskable_ppo",
    "save_policy",
    "tournament",
    "tune",
]


def aec_env(**flags: Any) -> "AECEnv":
    """A PettingZoo environment with an agent in every seat. Keywords become the flags of `snaplab env`."""
    # Imported here, so that the Gymnasium environments work from a checkout where PettingZoo is not installed.
    from snaplab.aec import AECEnv

    return AECEnv(**flags)


gymnasium.register("snaplab/ExplodingSnap-v1", entry_point="snaplab:Env", vector_entry_point="snaplab:VectorEnv")
gymnasium.register("snaplab/Snap-v1", "snaplab:Env", vector_entry_point="snaplab:VectorEnv", kwargs={"game": "snap"})
