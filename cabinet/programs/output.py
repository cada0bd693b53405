"""Copies a program's output to the cabinet's log, and keeps its end to explain a failure."""

import os
import re
import threading
from contextlib import suppress
from typing import IO

_KEPT_BYTES = 4096
_SHOWN_LINES = 3
_SHOWN_CHARACTERS = 240
_STDERR = 2
_TERMINAL_ESCAPE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_ERROR_WORDS = re.compile(
    r"error|fatal|fail|missing|not found|no such|can.?not|could.?n.t|unable|invalid|corrupt", re.I
)


class OutputRelay:
    """Reads a pipe in its own thread, until every process has closed the other end."""

    def __init__(self, pipe: IO[bytes]) -> None:
        self._tail = b""
        self._thread = threading.Thread(target=self._run, args=(pipe,), name="output", daemon=True)
        self._thread.start()

    @property
    def is_finished(self) -> bool:
        return not self._thread.is_alive()

    @property
    def last_lines(self) -> list[str]:
        """The last few lines that look like errors or, if none does, the last few of any kind."""
        text = _TERMINAL_ESCAPE.sub("", self._tail.decode(errors="replace"))
        printable = ("".join(c if c.isprintable() else " " for c in s) for s in text.splitlines())
        lines = [" ".join(line.split()) for line in printable if line.strip()]
        chosen = dict.fromkeys(list(filter(_ERROR_WORDS.search, lines)) or lines)
        return [line[:_SHOWN_CHARACTERS] for line in list(chosen)[-_SHOWN_LINES:]]

    def _run(self, pipe: IO[bytes]) -> None:
        with pipe:
            while block := os.read(pipe.fileno(), 65536):
                self._tail = (self._tail + block)[-_KEPT_BYTES:]
                with suppress(OSError):  # the program must not block on a log that has gone
                    os.write(_STDERR, block)
