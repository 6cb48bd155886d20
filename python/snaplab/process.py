"""One `snaplab env` process, and the frames of its protocol 2."""

import collections
import contextlib
import io
import json
import struct
import subprocess
import sys
import threading
import weakref
from typing import IO, Any, cast

import numpy as np
from numpy.typing import NDArray

from snaplab.command import HOW_TO_POINT
from snaplab.errors import SnaplabError

JSON, STEP = 1, 2
HEADER = struct.Struct("<II")
PIPE_BYTES = 1 << 20
SECONDS_TO_EXIT = 5
CLOSED = "the environment is closed; make another"
TOO_OLD = f"This package needs snaplab 0.3.0 or later; {HOW_TO_POINT}"


def start(words: list[str], folder: str) -> "subprocess.Popen[bytes]":
    pipe = subprocess.PIPE
    try:
        # In a session of its own, it is spared the Ctrl-C that is meant for Python.
        return subprocess.Popen(words, stdin=pipe, stdout=pipe, stderr=pipe, cwd=folder, start_new_session=True)
    except OSError as error:
        raise SnaplabError(f'cannot start "{words[0]}": {error.strerror}; install it, or {HOW_TO_POINT}') from None


class Relay:
    """Shows snaplab's messages on Python's stderr, which a notebook displays, and keeps the last for errors."""

    def __init__(self, popen: "subprocess.Popen[bytes]") -> None:
        self._messages: collections.deque[str] = collections.deque(maxlen=30)
        self._thread = threading.Thread(target=self._copy, args=(popen.stderr,), daemon=True)
        self._thread.start()

    def finish(self) -> str:
        """Waits for the last messages, and returns them."""
        self._thread.join(SECONDS_TO_EXIT)
        return "".join(self._messages).strip()

    def _copy(self, stream: IO[bytes]) -> None:
        with stream:
            for line in stream:
                self._messages.append(line.decode(errors="replace"))
                with contextlib.suppress(OSError, ValueError):
                    print(self._messages[-1], end="", file=sys.stderr)


class Process:
    def __init__(self, words: list[str], folder: str) -> None:
        self.popen = start([*words, "--protocol=2"], folder)
        self._input = cast(io.BufferedWriter, self.popen.stdin)
        self._output = cast(io.BufferedReader, self.popen.stdout)
        self._relay = Relay(self.popen)
        self._stop = weakref.finalize(self, _stop, self.popen)
        _widen(self._output)
        self.hello = self._read_hello(words)

    def ask(self, kind: int, body: bytes) -> NDArray[np.uint8]:
        """Sends a frame, and returns the body of the reply in new memory."""
        if self._input.closed:
            raise SnaplabError(CLOSED)
        # If the process has gone, reading says so.
        try:
            self._input.write(HEADER.pack(kind, len(body)) + body)
            self._input.flush()
        except BrokenPipeError:
            pass
        header = self._output.read(HEADER.size)
        if len(header) < HEADER.size:
            raise self._explain_exit()
        reply_kind, length = HEADER.unpack(header)
        reply = np.empty(length, np.uint8)
        if self._output.readinto(reply.data) < length:
            raise self._explain_exit()
        if reply_kind != JSON or (message := json.loads(reply.tobytes()))["type"] != "error":
            return reply
        if message["fatal"]:
            self.close()
        raise SnaplabError(message["message"])

    def close(self) -> None:
        self._stop()
        self._relay.finish()

    def _read_hello(self, words: list[str]) -> dict[str, Any]:
        line = self._output.readline()
        if not line:
            raise self._explain_exit()
        try:
            hello: dict[str, Any] = json.loads(line)
            if hello["type"] == "error":
                raise self._explain_exit()
            if (hello["format"], hello["format_version"]) == ("snaplab-env", 2):
                if hello["snaplab_version"].startswith("0.2."):
                    self.close()
                    raise SnaplabError(TOO_OLD)
                return hello
        except (ValueError, KeyError, TypeError):
            pass
        self.close()
        raise SnaplabError(f'"{words[0]}" does not speak protocol 2 of snaplab env; {HOW_TO_POINT}')

    def _explain_exit(self) -> SnaplabError:
        self.close()
        reason = self._relay.finish()
        if "--protocol" in reason:
            reason += f"\n{TOO_OLD}"
        return SnaplabError(f"snaplab env ended with exit code {self.popen.returncode}\n{reason}".strip())


def _widen(pipe: io.BufferedReader) -> None:
    """A reply that fits in the pipe crosses it in one go."""
    if sys.platform == "linux":
        import fcntl

        with contextlib.suppress(OSError):
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, PIPE_BYTES)


def _stop(popen: subprocess.Popen[bytes]) -> None:
    for pipe in popen.stdin, popen.stdout:
        with contextlib.suppress(BrokenPipeError):
            cast(IO[bytes], pipe).close()
    try:
        popen.wait(SECONDS_TO_EXIT)
    except subprocess.TimeoutExpired:
        # A forked child of Python may still hold the input open.
        popen.kill()
        popen.wait()
