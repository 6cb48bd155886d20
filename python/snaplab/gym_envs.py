"""The Gymnasium environments: the learner holds one seat, and snaplab's strategies hold the others."""

import collections
import re
import warnings
from typing import Any

import gymnasium as gym
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from snaplab.connection import Connection, State
from snaplab.options import RENDER_MODES, check_render_mode, check_reset_options, refuse_flags, show

Observation = NDArray[np.uint8]
Info = dict[str, Any]

AUTORESETS = {
    AutoresetMode.SAME_STEP: "same-step",
    AutoresetMode.NEXT_STEP: "next-step",
    AutoresetMode.DISABLED: "disabled",
}
FOR_ALL_SEATS = "snaplab.aec_env(), or snaplab.Connection for many tables"


def _info_of(state: State) -> Info:
    return {"action_mask": state["masks"].view(np.int8), "game": state["games"], "seat": state["seats"]}


def _read_autoreset_mode(given: AutoresetMode | str) -> AutoresetMode:
    for mode, name in AUTORESETS.items():
        if given in (mode, mode.value, name):
            return mode
    raise ValueError(f"autoreset_mode must be one of {', '.join(AUTORESETS.values())}, not {given!r}")


def _warn_of_old_gymnasium() -> None:
    """pip installs a later one, but a checkout runs with whichever it finds."""
    if [int(part) for part in re.findall(r"\d+", gym.__version__)[:2]] < [1, 4]:
        warnings.warn(
            "before Gymnasium 1.4, the vector RecordEpisodeStatistics may drop rewards under same-step resets; "
            'upgrade it, or pass autoreset_mode="next-step"',
            stacklevel=3,
        )


class VectorEnv(gym.vector.VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """Many tables in one process. Further keywords become the flags of `snaplab env`."""

    def __init__(
        self,
        num_envs: int = 1024,
        illegal: str = "refuse",
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.SAME_STEP,
        render_mode: str | None = None,
        **flags: Any,
    ) -> None:
        check_render_mode(render_mode)
        refuse_flags(flags, tables="num_envs", autoreset="autoreset_mode", all_seats=FOR_ALL_SEATS)
        mode = _read_autoreset_mode(autoreset_mode)
        self._is_same_step = mode is AutoresetMode.SAME_STEP
        if self._is_same_step:
            _warn_of_old_gymnasium()
        self.connection = Connection(tables=num_envs, illegal=illegal, autoreset=AUTORESETS[mode], **flags)
        self.metadata = {"autoreset_mode": mode, "render_modes": RENDER_MODES}
        self.render_mode = render_mode
        self.num_envs = num_envs
        self.single_observation_space = self.connection.observation_space
        self.single_action_space = self.connection.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Observation, Info]:
        """One seed serves all tables. `options={"reset_mask": mask}` resets only those that it marks."""
        check_reset_options(options, "reset_mask")
        super().reset(seed=seed)
        state = self.connection.reset(seed, (options or {}).get("reset_mask"))
        if self.render_mode == "human":
            self.render()
        return state["observations"], _info_of(state)

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Info]:
        state = self.connection.step(actions)
        info = {**_info_of(state), "forfeited": state["forfeited"]}
        if self._is_same_step:
            ended = state["terminated"] | state["truncated"]
            final = np.zeros_like(state["observations"])
            final[ended] = state["final_observations"]
            info.update(final_obs=final, _final_obs=ended)
        if self.render_mode == "human":
            self.render()
        return state["observations"], state["rewards"], state["terminated"], state["truncated"], info

    def render(self) -> Any:
        texts = tuple(show(text, self.render_mode) for text in self.connection.render())
        return None if self.render_mode == "human" else texts

    def close_extras(self, **kwargs: Any) -> None:
        if hasattr(self, "connection"):
            self.connection.close()


class Env(gym.Env[Observation, int | np.integer[Any]]):
    """One table. Gymnasium expects every action to be accepted, so by default an illegal one forfeits the game."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(self, illegal: str = "forfeit", *, render_mode: str | None = None, **flags: Any) -> None:
        check_render_mode(render_mode)
        refuse_flags(flags, tables="snaplab.VectorEnv", autoreset="snaplab.VectorEnv", all_seats=FOR_ALL_SEATS)
        self.connection = Connection(illegal=illegal, **flags)
        self.observation_space = self.connection.observation_space
        self.action_space = self.connection.action_space
        self.hello = self.connection.hello
        self.render_mode = render_mode
        #: The latest that it gave out. `save_maskable_ppo` looks among them for the last that a model was given.
        self.recent_observations: collections.deque[bytes] = collections.deque(maxlen=3)
        self._state: State | None = None
        self._ended = False
        self._last_words = ""

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Observation, Info]:
        check_reset_options(options)
        super().reset(seed=seed)
        # After an ending the next game is already dealt. Asking for another would skip it.
        if seed is not None or not self._ended:
            self._state = self.connection.reset(seed)
        self._ended = False
        observation = self._get_state()["observations"][0].copy()
        self.recent_observations.append(observation.tobytes())
        if self.render_mode == "human":
            self.render()
        return observation, self._get_info()

    def step(self, action: int | np.integer[Any]) -> tuple[Observation, float, bool, bool, Info]:
        if self._ended:
            raise gym.error.ResetNeeded("the game is over; call reset()")
        before = self._get_info()
        state = self._state = self.connection.step(np.asarray([action]))
        terminated, truncated = bool(state["terminated"][0]), bool(state["truncated"][0])
        self._ended = terminated or truncated
        info = {**before, "action_mask": np.zeros_like(before["action_mask"])} if self._ended else self._get_info()
        info["forfeited"] = bool(state["forfeited"][0])
        observation = (state["final_observations"] if self._ended else state["observations"])[0]
        self.recent_observations.append(observation.tobytes())
        if self._ended:
            self._last_words = f"game {before['game']} is over, with a reward of {state['rewards'][0]:g}"
        if self.render_mode == "human":
            self.render()
        return observation, float(state["rewards"][0]), terminated, truncated, info

    def render(self) -> Any:
        return show(self._last_words if self._ended else self.connection.render()[0], self.render_mode)

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that maskable learners look for."""
        return self._get_state()["masks"].reshape(-1).astype(np.bool_)

    def close(self) -> None:
        self.connection.close()

    def _get_state(self) -> State:
        if self._state is None:
            raise gym.error.ResetNeeded("no game is in progress; call reset()")
        return self._state

    def _get_info(self) -> Info:
        return {key: values[0] for key, values in _info_of(self._get_state()).items()}
