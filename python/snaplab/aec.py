"""The PettingZoo environment: one table, with an agent in every seat."""

import copy
import json
import struct
import warnings
from typing import Any

import numpy as np
import pettingzoo
from gymnasium import spaces
from numpy.typing import NDArray

from snaplab.connection import Connection
from snaplab.errors import SnaplabError
from snaplab.options import RENDER_MODES, check_render_mode, refuse_flags, show
from snaplab.process import JSON, STEP

Observation = dict[str, NDArray[Any]]
Action = int | np.integer[Any] | None

NEXT_GAME = b'{"type":"reset"}'


def _keep(state: NDArray[np.uint8]) -> NDArray[np.uint8]:
    return state


class AECEnv(pettingzoo.AECEnv[str, Observation, Action]):
    """`player_0` sits in seat 1. An agent is selected only when it has a choice; forced moves are made for it."""

    def __init__(self, *, render_mode: str | None = None, **flags: Any) -> None:
        check_render_mode(render_mode)
        refuse_flags(flags, tables="snaplab.Connection", autoreset="snaplab.Connection", all_seats="the default")
        self.connection = Connection(all_seats=True, autoreset="disabled", **flags)
        hello = self.connection.hello
        self.metadata = {"name": f"snaplab_{hello['game']}", "render_modes": RENDER_MODES, "is_parallelizable": False}
        self.render_mode = render_mode
        self.possible_agents = [f"player_{i}" for i in range(hello["players"])]
        self.agents = []
        #: The start of a state of one table: its game, seat and rewards, and whether it ended, was capped or forfeited.
        self._head = f"<dB{hello['players']}s???"
        self._mask_at = struct.calcsize(self._head)
        self._rows_at = self._mask_at + len(self.connection.actions)
        #: The latest state. It is read with plain Python, since NumPy's scalars cost more than the step.
        self._state: NDArray[np.uint8] | None = None
        self._mover = ""
        self._is_over = False
        #: What every seat sees, fetched when first needed.
        self._all_seats: NDArray[np.uint8] | None = None
        mask = spaces.Box(0, 1, (len(self.connection.actions),), np.int8)
        seen: spaces.Space[Any] = spaces.Dict({"observation": self.connection.observation_space, "action_mask": mask})
        # A space holds a random generator, so each agent has its own.
        self.observation_spaces = {agent: copy.deepcopy(seen) for agent in self.possible_agents}
        self.action_spaces = {agent: copy.deepcopy(self.connection.action_space) for agent in self.possible_agents}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if options:
            # PettingZoo's own test of the API passes an option, so this cannot be an error.
            warnings.warn(f"reset takes no options, so {', '.join(options)} has no effect; leave it out", stacklevel=2)
        request = NEXT_GAME if seed is None else json.dumps({"type": "reset", "seed": str(seed)}).encode()
        state = self.connection.session.change(JSON, request, _keep)
        agents = self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(agents, 0.0)
        self.rewards = dict.fromkeys(agents, 0.0)
        self.terminations, self.truncations = dict.fromkeys(agents, False), dict.fromkeys(agents, False)
        game = int(struct.unpack_from(self._head, state.data)[0])
        self.infos = {agent: {"game": game, "forfeited": False} for agent in agents}
        self._take(state)

    def step(self, action: Action) -> None:
        if not self.agents:
            raise SnaplabError("no game is in progress; call reset()")
        if self._is_over:
            self._was_dead_step(action)
            return
        if (
            isinstance(action, int | np.integer)
            and action is not True
            and action is not False
            and 0 <= action < 1 << 16
        ):
            request = STEP, int(action).to_bytes(2, "little")
        else:
            # snaplab says what is wrong with it.
            request = JSON, json.dumps({"type": "step", "actions": np.asarray([action]).tolist()}).encode()
        self._take(self.connection.session.change(*request, _keep))

    def observe(self, agent: str) -> Observation:
        """The mask is all zeros for an agent that has no choice to make."""
        if self._state is None:
            raise SnaplabError("no game is in progress; call reset()")
        mask = self._state[self._mask_at : self._rows_at].astype(np.int8)
        if agent != self._mover or self._is_over:
            mask[:] = 0
        if agent == self._mover:
            return {"observation": self._state[self._rows_at :].copy(), "action_mask": mask}
        if self._all_seats is None:
            self._all_seats = self.connection.observe()[0]
        return {"observation": self._all_seats[self.possible_agents.index(agent)].copy(), "action_mask": mask}

    def render(self) -> Any:
        """What the selected agent sees."""
        return show(self.connection.render()[0], self.render_mode)

    def close(self) -> None:
        self.connection.close()

    def _take(self, state: NDArray[np.uint8]) -> None:
        _, seat, rewards, terminated, truncated, forfeited = struct.unpack_from(self._head, state.data)
        self._state = state
        self._all_seats = None
        self._is_over = terminated or truncated
        self._mover = self.agent_selection = self.possible_agents[seat - 1]
        # Only the last step of a game has rewards.
        if self._is_over:
            self.rewards = dict(zip(self.agents, map(float, rewards), strict=True))
            self._cumulative_rewards = dict(self.rewards)
            self.terminations = dict.fromkeys(self.agents, terminated)
            self.truncations = dict.fromkeys(self.agents, truncated)
            self.infos[self._mover] = {**self.infos[self._mover], "forfeited": forfeited}
        if self.render_mode == "human":
            self.render()
