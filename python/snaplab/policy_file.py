"""Writes the file that `--player policy:file=net.json` plays. See docs/policies.md."""

import json
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

Activation = Literal["relu", "tanh", "none"]
ACTIVATIONS: dict[str, Activation] = {"ReLU": "relu", "Tanh": "tanh"}


class Layer(NamedTuple):
    #: A row for each output, as in PyTorch.
    weights: ArrayLike
    biases: ArrayLike
    activation: Activation = "none"


def save_policy(
    path: str | PathLike[str], layers: Iterable[Layer], *, observation: int, family: str = "exploding-snap"
) -> None:
    """Saves a network that takes the observation as it is, and gives a score for each action.

    `observation` and `family` are `observation_version` and `observation_family` in a connection's `hello`.
    """
    policy = {
        "format": "snaplab-policy",
        "format_version": 1,
        "input": family,
        "input_version": observation,
        "layers": [
            {"weights": _to_lists(weights), "biases": _to_lists(biases), "activation": activation}
            for weights, biases, activation in layers
        ],
    }
    Path(path).write_text(json.dumps(policy, separators=(",", ":")) + "\n", encoding="utf-8")


def save_maskable_ppo(path: str | PathLike[str], model: Any, env: Any) -> None:
    """Saves the actor of sb3-contrib's MaskablePPO, which then plays as `predict(deterministic=True)` does.

    `env` is a snaplab environment like the one that it was trained in.
    """
    connection = env.unwrapped.connection
    policy = model.policy
    normalizer = model.get_vec_normalize_env()
    if model.observation_space != connection.observation_space or getattr(normalizer, "norm_obs", False):
        raise ValueError(
            "the model does not take this environment's observations as they are; "
            "pass the environment that it was trained in, and train with no wrapper that changes observations"
        )
    extractor = type(policy.pi_features_extractor).__name__
    if extractor != "FlattenExtractor":
        raise ValueError(f'a policy file cannot hold a {extractor}; train an "MlpPolicy" with the default extractor')
    layers = _read_modules([*policy.mlp_extractor.policy_net, policy.action_net])
    hello = connection.hello
    save_policy(path, layers, observation=hello["observation_version"], family=hello["observation_family"])


def _read_modules(modules: Iterable[Any]) -> list[Layer]:
    """PyTorch's modules are known by name, so that this package need not import it."""
    layers: list[Layer] = []
    for module in modules:
        name = type(module).__name__
        if name == "Linear":
            layers.append(Layer(module.weight.tolist(), module.bias.tolist()))
        elif name in ACTIVATIONS and layers and layers[-1].activation == "none":
            layers[-1] = layers[-1]._replace(activation=ACTIVATIONS[name])
        else:
            raise ValueError(f"a policy file cannot hold a {name} here; train with activation_fn ReLU or Tanh")
    return layers


def _to_lists(values: ArrayLike) -> Any:
    array = np.asarray(values, np.float64)
    if not np.isfinite(array).all():
        raise ValueError("the network has a weight that is NaN or infinite; train it again")
    return array.tolist()
