"""The games of one `snaplab env` process, kept so that another process can take them up."""

import json
import os
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from snaplab.errors import SnaplabError
from snaplab.process import CLOSED, JSON, Process

Result = TypeVar("Result")

#: A new snapshot is taken after this many requests, or later if it is so large that taking it would slow them.
REQUESTS_PER_SNAPSHOT = 256


class Session:
    """Holds a snapshot and the requests that came after it. A copy, or one that was interrupted, plays them again."""

    def __init__(self, words: list[str]) -> None:
        self._words = words
        self._folder = os.getcwd()
        self._is_closed = False
        self._process: Process | None = Process(words, self._folder)
        self._save()

    @property
    def process(self) -> Process:
        if self._process is None:
            if self._is_closed:
                raise SnaplabError(CLOSED)
            snapshot, requests = self._history
            process = Process(self._words, self._folder)
            for kind, body in [(JSON, json.dumps({"type": "restore", "snapshot": snapshot}).encode()), *requests]:
                process.ask(kind, body)
            self._process = process
        return self._process

    def ask(self, request: Mapping[str, object]) -> NDArray[np.uint8]:
        """Sends a request that changes nothing."""
        process = self.process
        try:
            return process.ask(JSON, json.dumps(request).encode())
        except BaseException as error:
            self._recover(process, error)
            raise

    def change(self, kind: int, body: bytes, read: Callable[[NDArray[np.uint8]], Result]) -> Result:
        """Sends a step or a reset, and has `read` read its reply. If that is refused or interrupted, nothing changes."""
        snapshot, requests = self._history
        if len(requests) >= REQUESTS_PER_SNAPSHOT and len(requests) * len(body) >= len(snapshot):
            self._save()
            _, requests = self._history
        process, count = self.process, len(requests)
        try:
            result = read(process.ask(kind, body))
            requests.append((kind, body))
            return result
        except BaseException as error:
            del requests[count:]
            self._recover(process, error)
            raise

    def close(self) -> None:
        self._is_closed = True
        if self._process is not None:
            self._process.close()

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_process": None}

    def _save(self) -> None:
        snapshot = json.loads(self.ask({"type": "save"}).tobytes())["snapshot"]
        self._history: tuple[str, list[tuple[int, bytes]]] = snapshot, []

    def _recover(self, process: Process, error: BaseException) -> None:
        """After an interrupt, nobody knows how far the process got, so the next request starts another."""
        if not isinstance(error, SnaplabError):
            self._process = None
            process.popen.terminate()
            process.close()
