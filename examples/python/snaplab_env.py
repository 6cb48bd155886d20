"""The `snaplab` package under the names that release 0.1.0 gave it. New programs can `import snaplab`."""

import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CLI = ROOT / "dist" / "cli.js"
COMMAND = ("node", str(CLI)) if CLI.exists() else ("snaplab",)

# Where the package is not installed, the copy in this checkout serves.
sys.path.append(str(ROOT / "python"))

from snaplab import Connection, Layer, SnaplabError, save_policy
from snaplab import Env as ExplodingSnapEnv
from snaplab import VectorEnv as ExplodingSnapVectorEnv
from snaplab.gym_envs import info_of

__all__ = [
    "CLI",
    "COMMAND",
    "Connection",
    "ExplodingSnapEnv",
    "ExplodingSnapVectorEnv",
    "Layer",
    "SnaplabError",
    "info_of",
    "save_policy",
]
