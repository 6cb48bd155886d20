"""Finds the snaplab command, which is a Node program and no part of this package."""

import json
import os
import shlex
import shutil
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

from snaplab.errors import SnaplabError

Command = str | os.PathLike[str] | Sequence[str]

HOW_TO_POINT = 'set SNAPLAB_COMMAND, or pass command=, to a command such as "node /path/to/snaplab/dist/cli.js"'


def find_command(given: Command | None = None) -> list[str]:
    """The words that start snaplab.

    The first of these is used: `given`, the variable SNAPLAB_COMMAND, the built checkout that this package lies in or
    was installed from, a node_modules/snaplab in the working folder or above it, and `snaplab` on the PATH.
    """
    given = given or os.environ.get("SNAPLAB_COMMAND")
    if given:
        return _split(given)
    here = Path.cwd()
    roots = [*_list_source_roots(), *(folder / "node_modules" / "snaplab" for folder in [here, *here.parents])]
    for root in roots:
        script = root / "dist" / "cli.js"
        if script.is_file() and (root / "python" / "snaplab").is_dir():
            return ["node", str(script)]
    if program := shutil.which("snaplab"):
        return [program]
    raise SnaplabError(f'cannot find the snaplab command; run "npm ci" in its checkout, or {HOW_TO_POINT}')


def _split(command: Command) -> list[str]:
    if not isinstance(command, str | os.PathLike):
        return list(command)
    text = os.fspath(command)
    words = [text] if os.path.isfile(text) else shlex.split(text, posix=os.name == "posix")
    return ["node", *words] if len(words) == 1 and text.endswith(".js") else words


def _list_source_roots() -> list[Path]:
    roots = [Path(__file__).resolve().parent.parent.parent]
    try:
        # pip records the folder that it installed from (PEP 610).
        origin = json.loads(metadata.distribution("snaplab").read_text("direct_url.json") or "{}")
    except metadata.PackageNotFoundError:
        return roots
    if "dir_info" in origin:
        roots.append(Path(url2pathname(urlparse(origin["url"]).path)).parent)
    return roots
