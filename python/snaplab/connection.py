"""Many tables as plain arrays. The Gymnasium and PettingZoo environments are built on this."""

import json
import secrets
import subprocess
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, TypedDict

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from snaplab.command import Command, find_command
from snaplab.process import JSON, STEP
from snaplab.session import Session

if TYPE_CHECKING:
    from typing_extensions import Self


class State(TypedDict):
    """An entry or a row for each table, as docs/learning.md describes. No later call overwrites them."""

    games: NDArray[np.int64]
    seats: NDArray[np.int64]
    #: With all_seats=True, a column for each seat.
    rewards: NDArray[np.float64]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    forfeited: NDArray[np.bool_]
    masks: NDArray[np.uint8]
    observations: NDArray[np.uint8]
    #: A row only for each table whose game has just ended.
    final_observations: NDArray[np.uint8]


#: What a network's inputs and outputs stand for, in each kind of environment that this process has opened.
opened_layouts: list[dict[str, Any]] = []


def get_layout(hello: Mapping[str, Any]) -> dict[str, Any]:
    keys = "observation_family", "observation_version", "observation_size", "observation_layout", "actions"
    return {key: hello[key] for key in keys}


def create_observation_space(hello: Mapping[str, Any]) -> "spaces.Box[np.uint8]":
    high = np.concatenate([np.full(part["size"], part["high"], np.uint8) for part in hello["observation_layout"]])
    return spaces.Box(0, high, dtype=np.uint8)


def _format_flags(flags: Mapping[str, object]) -> Iterator[str]:
    for name, given in flags.items():
        flag = "--rule" if name == "rules" else f"--{name.replace('_', '-')}"
        if given is True:
            yield flag
        elif isinstance(given, Mapping):
            for key, value in given.items():
                yield f"{flag}={key}={str(value).lower() if isinstance(value, bool) else value}"
        elif given is not None and given is not False:
            yield from (f"{flag}={value}" for value in (given if isinstance(given, list | tuple) else [given]))


class Connection:
    """One `snaplab env` process. Keywords become its flags: tables=64, all_seats=True, rules={"handSize": 7}.

    Without a `seed` it takes a random one, so that two of them play different games. `hello["seed"]` tells which.
    A `deepcopy`, or one that was pickled, has a process of its own, and goes on as the original would.
    """

    def __init__(self, command: Command | None = None, *, seed: int | str | None = None, **flags: Any) -> None:
        flags["seed"] = secrets.randbits(63) if seed is None else seed
        self.session = Session([*find_command(command), "env", *_format_flags(flags)])
        self.hello: dict[str, Any] = self.session.process.hello
        if get_layout(self.hello) not in opened_layouts:
            opened_layouts.append(get_layout(self.hello))
        self.tables: int = self.hello["tables"]
        self.actions: list[str] = self.hello["actions"]
        layout = self.hello["observation_layout"]
        #: Where each part lies in an observation.
        self.parts = {part["name"]: slice(part["start"], part["start"] + part["size"]) for part in layout}
        self.observation_space = create_observation_space(self.hello)
        self.action_space: spaces.Discrete[np.int64] = spaces.Discrete(len(self.actions))
        self._learners: int = self.hello["players"] if self.hello["all_seats"] else 1

    @property
    def process(self) -> subprocess.Popen[bytes]:
        return self.session.process.popen

    def reset(self, seed: int | str | None = None, mask: ArrayLike | None = None) -> State:
        """Starts a new game at every table, or at those that `mask` marks."""
        request = {
            "type": "reset",
            "seed": None if seed is None else str(seed),
            "mask": None if mask is None else np.asarray(mask).tolist(),
        }
        return self.session.change(JSON, json.dumps(request).encode(), self._read_state)

    def step(self, actions: ArrayLike) -> State:
        """Takes one action at each table."""
        given = np.asarray(actions)
        if given.shape == (self.tables,) and given.dtype.kind in "iu":
            packed = given.astype("<u2")
            if (packed == given).all():
                return self.session.change(STEP, packed.tobytes(), self._read_state)
        # snaplab takes whole numbers of any type this way, and says what is wrong with anything else.
        request = {"type": "step", "actions": given.tolist()}
        return self.session.change(JSON, json.dumps(request).encode(), self._read_state)

    def observe(self) -> NDArray[np.uint8]:
        """What each of the learner's seats sees now, indexed by table, then seat from 0, then entry."""
        return self.session.ask({"type": "observe"}).reshape(self.tables, self._learners, -1)

    def render(self) -> list[str]:
        """For each table, what the seat that observes it sees, as text."""
        texts: list[str] = json.loads(self.session.ask({"type": "render"}).tobytes())["tables"]
        return texts

    def close(self) -> None:
        self.session.close()

    def __enter__(self) -> "Self":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _read_state(self, body: NDArray[np.uint8]) -> State:
        tables, size = self.tables, self.hello["observation_size"]
        parts, start = [], 0
        for width in 8, 1, self._learners, 3, len(self.actions), size:
            parts.append(body[start : start + tables * width])
            start += tables * width
        games, seats, rewards, flags, masks, rows = parts
        terminated, truncated, forfeited = flags.astype(np.bool_).reshape(3, tables)
        observations = rows.reshape(tables, size)
        is_same_step = self.hello["autoreset"] == "same-step"
        return {
            "games": games.view("<f8").astype(np.int64),
            "seats": seats.astype(np.int64),
            "rewards": (rewards.reshape(tables, -1) if self.hello["all_seats"] else rewards).astype(np.float64),
            "terminated": terminated,
            "truncated": truncated,
            "forfeited": forfeited,
            "masks": masks.reshape(tables, -1),
            "observations": observations,
            "final_observations": (
                body[start:].reshape(-1, size) if is_same_step else observations[terminated | truncated]
            ),
        }
