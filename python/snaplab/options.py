"""Checks that the environments share. Nothing that a caller passes is ignored."""

from collections.abc import Mapping

RENDER_MODES = ["ansi", "human"]


def check_render_mode(render_mode: str | None) -> None:
    if render_mode is not None and render_mode not in RENDER_MODES:
        # On a TypeError, Stable-Baselines3 asks again without the "rgb_array" that it tries first.
        raise TypeError(f'render_mode must be None, "ansi" for text or "human" to print it, not {render_mode!r}')


def show(text: str, render_mode: str | None) -> str | None:
    """What `render` returns."""
    if render_mode != "human":
        return text
    print(text, end="\n\n")
    return None


def refuse_flags(flags: Mapping[str, object], **alternatives: str) -> None:
    """Refuses the flags that an environment sets itself, and names what to use in their place."""
    for name, alternative in alternatives.items():
        if name in flags:
            raise TypeError(f"this environment takes no {name}; use {alternative}")


def check_reset_options(options: Mapping[str, object] | None, *known: str) -> None:
    for name in options or {}:
        if name not in known:
            raise TypeError(f"reset has no option {name!r}; it takes {', '.join(known) or 'none'}")
