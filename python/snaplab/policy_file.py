"""Writes the file that `--player policy:file=net.json` plays. See docs/policies.md."""

import json
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from snaplab.connection import get_layout, opened_layouts
from snaplab.wrappers import check_wrappers, get_hello

Activation = Literal["relu", "tanh", "none"]
ACTIVATIONS: dict[str, Activation] = {"ReLU": "relu", "Tanh": "tanh"}


class Layer(NamedTuple):
    #: A row for each output, as in PyTorch.
    weights: ArrayLike
    biases: ArrayLike
    activation: Activation = "none"


def save_policy(
    path: str | PathLike[str], layers: Iterable[Layer], *, env: Any = None, observation: int | None = None
) -> None:
    """Saves a network that takes the observation as it is, and gives a score for each action.

    `env` is an environment or a connection like the one that it was trained in. Or give `observation`, the version of
    the observation: the environment is then the one that this process has opened and that the network's sizes fit.
    """
    saved = [
        {"weights": _to_lists(weights), "biases": _to_lists(biases), "activation": activation}
        for weights, biases, activation in layers
    ]
    if not saved or any(np.ndim(layer["weights"]) != 2 or np.ndim(layer["biases"]) != 1 for layer in saved):
        raise ValueError("a network needs a layer or more, each with a matrix of weights and a list of biases")
    if env is None and observation is None:
        raise TypeError("save_policy needs env=, the environment that the network was trained in, or observation=")
    inputs, outputs = len(saved[0]["weights"][0]), len(saved[-1]["biases"])
    fitting = [
        layout
        for layout in (opened_layouts if env is None else [get_layout(get_hello(env))])
        if (layout["observation_size"], len(layout["actions"])) == (inputs, outputs)
        and observation in (None, layout["observation_version"])
    ]
    if len(fitting) > 1:
        raise ValueError("the network fits environments with different layouts; pass the one it was trained in as env=")
    if fitting:
        head = _describe_input(fitting[0])
    elif env is None and _fits_exploding_snap(observation, inputs, outputs):
        head = {"input": "exploding-snap", "input_version": observation}
    else:
        raise ValueError(
            f"a network of {inputs} inputs and {outputs} scores does not fit "
            f"{'any environment that this process has opened' if env is None else 'this env'}; "
            "pass the one that it was trained in as env=, and leave out observation="
        )
    policy = {
        "format": "snaplab-policy",
        "format_version": 1 if head["input"] == "exploding-snap" else 2,
        **head,
        "layers": saved,
    }
    Path(path).write_text(json.dumps(policy, separators=(",", ":")) + "\n", encoding="utf-8")


def _describe_input(layout: dict[str, Any]) -> dict[str, Any]:
    head = {"input": layout["observation_family"], "input_version": layout["observation_version"]}
    if head["input"] != "choices":
        return head
    parts = [{"name": part["name"], "size": part["size"]} for part in layout["observation_layout"]]
    return {**head, "observation_layout": parts, "actions": layout["actions"]}


def _fits_exploding_snap(observation: int | None, inputs: int, outputs: int) -> bool:
    """Only Exploding Snap has a second version. Its first has 75 actions and 220 + 2 * players bytes."""
    return observation != 1 or (outputs == 75 and inputs in range(224, 251, 2))


def save_maskable_ppo(path: str | PathLike[str], model: Any, env: Any) -> None:
    """Saves the actor of sb3-contrib's MaskablePPO, which then plays as `predict(deterministic=True)` does.

    `env` is the snaplab environment that it was trained in, with its wrappers, or one like it.
    """
    check_wrappers(model, env)
    policy = model.policy
    extractor = type(policy.pi_features_extractor).__name__
    if extractor != "FlattenExtractor":
        raise ValueError(f'a policy file cannot hold a {extractor}; train an "MlpPolicy" with the default extractor')
    layers = _read_modules([*policy.mlp_extractor.policy_net, policy.action_net])
    save_policy(path, layers, env=env)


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
