"""The library's calls, for a notebook. Keywords are its options, in snake case. See docs/library.md."""

import json
import os
import re
import signal
import subprocess
import tempfile
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, cast

from snaplab.command import Command, find_command
from snaplab.errors import SnaplabError, SnaplabWarning
from snaplab.process import Relay, start

if TYPE_CHECKING:
    import pandas as pd

#: Columns that hold names, which stay text even if they look like numbers.
NAMES = re.compile(r"label(_[ab])?|opponent|strategy|params|field|game|measure|reason|entrant_\d+")
#: snaplab puts this before text that a spreadsheet would run.
FORMULA_MARK = r"^'(?=\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|[\t\r])"


class Result:
    """Has each CSV file as a DataFrame, as in `result.wins`. It prints as the command would."""

    def __init__(self, frames: "dict[str, pd.DataFrame]", text: str, data: dict[str, Any]) -> None:
        self.frames = frames
        self.text = text
        #: What `--json` prints.
        self.data = data

    def __getattr__(self, name: str) -> "pd.DataFrame":
        frames = self.__dict__.get("frames", {})
        if name not in frames:
            raise AttributeError(f"this result has no {name}; it has {', '.join(frames)}")
        return cast("pd.DataFrame", frames[name])

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.frames]

    def __repr__(self) -> str:
        return self.text


def run(**options: Any) -> Result:
    """Plays games at one table."""
    return _call("run", [], **options)


def compare(**options: Any) -> Result:
    """Tests whether the first of two `entrants` is better than the second."""
    return _call("compare", [], **options)


def tournament(**options: Any) -> Result:
    """Ranks the `entrants`."""
    return _call("tournament", [], **options)


def diff(**options: Any) -> Result:
    """Shows what a `change` of rules does."""
    return _call("diff", [], **options)


def tune(**options: Any) -> Result:
    """Finds a strategy's best parameters, or the setting that meets a `target`."""
    return _call("tune", [], **options)


def experiment(file: str | os.PathLike[str] | Mapping[str, Any], **options: Any) -> Result:
    """Plays a grid of tables, given as a file or as what one would hold."""
    return _call("experiment", [file], **options)


def benchmark(strategy: str | os.PathLike[str], **options: Any) -> Result:
    """Scores a strategy on a fixed suite."""
    return _call("benchmark", [strategy], **options)


def _call(
    name: str, arguments: list[Any], /, *, command: Command | None = None, progress: bool = True, **options: Any
) -> Result:
    with tempfile.TemporaryDirectory(prefix="snaplab-") as scratch:
        if options.get("out") is None:
            if options.get("resume") or options.get("shard"):
                raise SnaplabError("resume and shard need a folder that is kept; add out=")
            options["out"] = scratch
        request = json.dumps([*arguments, options], default=_to_json, allow_nan=False)
        reply = _converse([*find_command(command), "call", name], request, progress)
        folder = Path(options["out"])
        files = json.loads((folder / "run.json").read_text(encoding="utf-8"))["files"]
        cells = reply["result"].get("cells", [])
        texts = {axis for cell in cells for axis, value in cell["values"].items() if isinstance(value, str)}
        frames = {Path(file).stem: _read_csv(folder / file, texts) for file in files if file.endswith(".csv")}
    return Result(frames, reply["text"], reply["result"])


def _to_json(value: Any) -> Any:
    if isinstance(value, os.PathLike):
        return os.path.abspath(value)
    if isinstance(value, range):
        return list(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"an option cannot be a {type(value).__name__}; pass text, numbers, lists, dicts or paths")


def _converse(words: list[str], request: str, shows_progress: bool) -> dict[str, Any]:
    from tqdm.auto import tqdm

    reply: dict[str, Any] = {}
    notes: list[str] = []
    with start(words, os.getcwd()) as popen, tqdm(unit=" games", leave=False, disable=not shows_progress) as bar:
        relay = Relay(popen)
        try:
            with cast(IO[bytes], popen.stdin) as stdin:
                stdin.write(request.encode())
            for message in map(json.loads, cast(IO[bytes], popen.stdout)):
                if message["type"] == "progress":
                    bar.total = message["planned"]
                    bar.update(message["played"] - bar.n)
                elif message["type"] == "warning":
                    notes.append(message["message"])
                else:
                    reply = message
        except BaseException:
            _interrupt(popen)
            raise
        finally:
            last_words = relay.finish()
    for note in notes:
        warnings.warn(note, SnaplabWarning, stacklevel=4)
    if popen.returncode != 0:
        raise SnaplabError(reply.get("message") or f"snaplab ended with exit code {popen.returncode}\n{last_words}")
    return reply


def _interrupt(popen: "subprocess.Popen[bytes]") -> None:
    """Lets snaplab save its progress first."""
    popen.send_signal(signal.SIGTERM)
    cast(IO[bytes], popen.stdout).read()


def _read_csv(path: Path, texts: set[str]) -> "pd.DataFrame":
    import pandas as pd

    names = [column for column in pd.read_csv(path, nrows=0).columns if NAMES.fullmatch(column) or column in texts]
    frame = pd.read_csv(path, dtype=dict.fromkeys(names, str), keep_default_na=False, na_values=[""])
    return frame.assign(**{name: frame[name].fillna("").str.replace(FORMULA_MARK, "", regex=True) for name in names})
