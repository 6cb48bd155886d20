"""The PettingZoo environment: one table, with an agent in every seat."""

import copy
import warnings
from typing import Any

import numpy as np
import pettingzoo
from gymnasium import spaces
from numpy.typing import NDArray

from snaplab.connection import Connection, State
from snaplab.errors import SnaplabError
from snaplab.options import check_render_mode, refuse_flags

Observation = dict[str, NDArray[Any]]
Action = int | np.integer[Any] | None


class AECEnv(pettingzoo.AECEnv[str, Observation, Action]):
    """`player_0` sits in seat 1. An agent is selected only when it has a choice; forced moves are made for it."""

    def __init__(self, *, render_mode: None = None, **flags: Any) -> None:
        check_render_mode(render_mode)
        refuse_flags(flags, tables="snaplab.Connection", autoreset="snaplab.Connection", all_seats="the default")
        self.connection = Connection(all_seats=True, autoreset="disabled", **flags)
        hello = self.connection.hello
        self.metadata = {"name": f"snaplab_{hello['game']}", "render_modes": [], "is_parallelizable": False}
        self.render_mode = None
        self.possible_agents = [f"player_{i}" for i in range(hello["players"])]
        self.agents = []
        self._state: State | None = None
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
        state = self.connection.reset(seed)
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._take(state)

    def step(self, action: Action) -> None:
        if not self.agents:
            raise SnaplabError("no game is in progress; call reset()")
        if self._is_over:
            self._was_dead_step(action)
            return
        self._take(self.connection.step(np.asarray([action])))
        # Only the last step of a game has rewards, so no agent has any to clear.
        self._accumulate_rewards()

    def observe(self, agent: str) -> Observation:
        """The mask is all zeros for an agent that has no choice to make."""
        if self._state is None:
            raise SnaplabError("no game is in progress; call reset()")
        seat = self.possible_agents.index(agent)
        mask = self._state["masks"][0].astype(np.int8)
        if agent != self._mover or self._is_over:
            mask[:] = 0
        if agent == self._mover:
            return {"observation": self._state["observations"][0].copy(), "action_mask": mask}
        if self._all_seats is None:
            self._all_seats = self.connection.observe()[0]
        return {"observation": self._all_seats[seat].copy(), "action_mask": mask}

    def render(self) -> None:
        """There is no render mode, so nothing is drawn."""

    def close(self) -> None:
        self.connection.close()

    def _take(self, state: State) -> None:
        terminated, truncated = bool(state["terminated"][0]), bool(state["truncated"][0])
        self._state = state
        self._all_seats = None
        self._is_over = terminated or truncated
        self._mover = self.agent_selection = self.possible_agents[state["seats"][0] - 1]
        self.rewards = dict(zip(self.agents, state["rewards"][0].tolist(), strict=True))
        self.terminations = dict.fromkeys(self.agents, terminated)
        self.truncations = dict.fromkeys(self.agents, truncated)
        game, forfeited = int(state["games"][0]), bool(state["forfeited"][0])
        self.infos = {agent: {"game": game, "forfeited": forfeited and agent == self._mover} for agent in self.agents}
