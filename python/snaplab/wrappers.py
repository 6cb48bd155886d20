"""Looks through the wrappers of Gymnasium and Stable-Baselines3, which a policy file cannot hold."""

from collections.abc import Iterator
from typing import Any

import gymnasium as gym
import numpy as np

from snaplab.connection import create_observation_space, get_layout
from snaplab.errors import SnaplabError

CURE = "train with no wrapper that changes observations or actions, or put it into the layers for save_policy"
#: The modules of the wrappers that `gymnasium.make` and Stable-Baselines3 add unasked.
HARMLESS_MODULES = "gymnasium.wrappers.common", "stable_baselines3.common.monitor"


def get_hello(env: Any) -> dict[str, Any]:
    """Of a connection, or of any snaplab environment with or without wrappers."""
    inner = getattr(env, "unwrapped", env)
    hello: dict[str, Any] = env.get_attr("hello")[0] if _is_vec_env(env) else getattr(inner, "connection", inner).hello
    return hello


def check_wrappers(model: Any, env: Any) -> None:
    """Refuses a model that was not given the observations of `env` as they are, or whose actions were changed."""
    try:
        is_unchanged = _is_unchanged(model, env)
    except (SnaplabError, EOFError, OSError) as error:
        raise ValueError("the model's wrappers cannot be tried; save it before closing its environment") from error
    if not is_unchanged:
        raise ValueError(f"the model does not take this environment's observations and actions as they are; {CURE}")


def _is_unchanged(model: Any, env: Any) -> bool:
    hello, trained_in = get_hello(env), model.get_env()
    if trained_in is not None and get_layout(get_hello(trained_in)) != get_layout(hello):
        raise ValueError("the model was trained with another layout than this env has; pass the env it was trained in")
    space = create_observation_space(hello)
    return (
        model.observation_space == space
        and not getattr(model.get_vec_normalize_env(), "norm_obs", False)
        and not any(_has_changing_wrapper(one, space, len(hello["actions"])) for one in (env, trained_in))
        and (trained_in is None or _hands_on_observations(model, trained_in))
    )


def _is_vec_env(env: Any) -> bool:
    return hasattr(env, "env_is_wrapped")


def _list_wrappers(env: Any) -> Iterator[Any]:
    for one in getattr(env, "envs", [env]):
        while isinstance(one, gym.Wrapper):
            yield one
            one = one.env


def _has_changing_wrapper(env: Any, space: "gym.spaces.Box[np.uint8]", actions: int) -> bool:
    """Tries the wrappers that are made for changing observations or actions."""
    if _is_vec_env(env) and not hasattr(env, "envs"):
        # Those in other processes cannot be tried.
        return any(any(env.env_is_wrapped(kind)) for kind in (gym.ObservationWrapper, gym.ActionWrapper))

    def changes(wrapper: Any) -> bool:
        if isinstance(wrapper, gym.ObservationWrapper):
            rows = space.low, space.high, (np.arange(len(space.high)) % (space.high + 1.0)).astype(np.uint8)
            return not all(np.array_equal(wrapper.observation(row.copy()), row) for row in rows)
        return isinstance(wrapper, gym.ActionWrapper) and any(wrapper.action(i) != i for i in range(actions))

    return any(map(changes, _list_wrappers(env)))


def _hands_on_observations(model: Any, vec_env: Any) -> bool:
    """Any other wrapper shows in what reaches the model. A reset is needed only if the env was used since training."""

    def are_recent(rows: Any) -> bool:
        return rows is not None and all(
            any(np.array_equal(row, np.frombuffer(given, np.uint8)) for given in recent)
            for row, recent in zip(rows, vec_env.get_attr("recent_observations"), strict=True)
        )

    is_plain = "envs" in vars(vec_env) and all(
        type(one).__module__ in HARMLESS_MODULES for one in _list_wrappers(vec_env)
    )
    if is_plain or are_recent(model._last_obs):
        return True
    # As after `set_env`, further training must then begin with a reset of its own.
    model._last_obs = None
    return are_recent(vec_env.reset())
