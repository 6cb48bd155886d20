"""Exploding Snap, or any snaplab rules file with choices, for reinforcement learning. See docs/learning.md."""

from typing import TYPE_CHECKING, Any

import gymnasium

from snaplab.command import find_command
from snaplab.connection import Connection, State
from snaplab.errors import SnaplabError
from snaplab.gym_envs import Env, VectorEnv
from snaplab.policy_file import Layer, save_maskable_ppo, save_policy

if TYPE_CHECKING:
    from snaplab.aec import AECEnv

__all__ = [
    "Connection",
    "Env",
    "Layer",
    "SnaplabError",
    "State",
    "VectorEnv",
    "aec_env",
    "find_command",
    "save_maskable_ppo",
    "save_policy",
]


def aec_env(**flags: Any) -> "AECEnv":
    """A PettingZoo environment with an agent in every seat. Keywords become the flags of `snaplab env`."""
    # Imported here, so that the Gymnasium environments work from a checkout where PettingZoo is not installed.
    from snaplab.aec import AECEnv

    return AECEnv(**flags)


gymnasium.register("snaplab/ExplodingSnap-v1", entry_point="snaplab:Env", vector_entry_point="snaplab:VectorEnv")
