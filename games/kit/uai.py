"""UAI, the Ataxx form of UCI: any game's computer player on lines of text.

A package offers a class that fits `Engine` under the entry point group `cabinet.engines`.
"""

import threading
import time
from collections.abc import Callable, Iterable, Sequence
from typing import Protocol

from msgspec import Struct

from games.kit.thinking import Thought

NO_MOVE = "0000"
_NUMBERS = (
    *("movetime", "depth", "nodes", "btime", "wtime", "binc", "winc", "movestogo"),
    "simulations",  # ignored; the `ataxx` package's client sends it along with nodes
)


class Limits(Struct, frozen=True):
    """What `go` asked for. With none set, the engine uses its level's own budget."""

    depth: int | None = None
    nodes: int | None = None
    milliseconds: int | None = None
    """`Thought.stopped` turns true by itself when these have passed."""
    infinite: bool = False


class Engine(Protocol):
    """A method that is given something bad raises ValueError, saying why, and changes nothing."""

    name: str
    options: Sequence[str]
    """Each as UAI lists it, such as "name Board type spin default 1 min 1 max 50"."""

    def set_option(self, name: str, value: str) -> None:
        """Both come in lower case."""

    def set_position(self, fen: str | None, moves: Sequence[str]) -> None:
        """A `fen` of None is the starting position."""

    def fen(self) -> str: ...

    def result(self) -> str:
        """One of 1-0, 0-1, 1/2-1/2 and *."""

    def first_player_to_move(self) -> bool:
        """Whether the side to move is the one whose clock is `btime`."""

    def perft(self, depth: int) -> int: ...

    def search(self, limits: Limits, thought: Thought) -> str:
        """The best move in an unfinished game. Each note is sent as an `info` line."""


class Conversation:
    def __init__(self, engine: Engine, send: Callable[[str], None]) -> None:
        self._engine = engine
        self._send_line = send
        self._sending = threading.Lock()
        self._search: threading.Thread | None = None
        self._stop = threading.Event()
        self._endless = False
        self._commands: dict[str, Callable[[list[str]], None]] = {
            "uai": self._introduce,
            "uainewgame": lambda words: engine.set_position(None, ()),
            "setoption": self._set_option,
            "position": self._set_position,
            "go": self._go,
            "perft": self._perft,
            "fen": lambda words: self._send(f"fen {engine.fen()}"),
            "result": lambda words: self._send(f"result {engine.result()}"),
        }

    def run(self, lines: Iterable[str]) -> None:
        """Answer lines until `quit` or their end. Commands wait their turn behind a search."""
        for line in lines:
            command, *words = line.lstrip("\ufeff").split() or [""]
            if command in ("stop", "quit"):
                self._stop.set()
                self._await_search()
                if command == "quit":
                    return
            elif command == "isready":
                self._send("readyok")
            elif command:
                self._obey(command, words)
        self._await_search()

    def _obey(self, command: str, words: list[str]) -> None:
        if command not in self._commands:
            self._send(f"info string unknown command {command!r}")
            return
        self._await_search()
        try:
            self._commands[command](words)
        except ValueError as error:
            self._send(f"info string {command}: {error}")

    def _send(self, line: str) -> None:
        with self._sending:
            self._send_line(line)

    def _await_search(self) -> None:
        if self._search is not None:
            if self._endless:
                self._stop.set()
            self._search.join()
            self._search = None

    def _introduce(self, words: list[str]) -> None:
        self._send(f"id name {self._engine.name}")
        self._send("id author The Cabinet project")
        for option in self._engine.options:
            self._send(f"option {option}")
        self._send("uaiok")

    def _set_option(self, words: list[str]) -> None:
        words = [word.lower() for word in words]
        if words[:1] != ["name"] or "value" not in words:
            raise ValueError("expected name NAME value VALUE")
        split = words.index("value")
        self._engine.set_option(" ".join(words[1:split]), " ".join(words[split + 1 :]))

    def _set_position(self, words: list[str]) -> None:
        split = words.index("moves") if "moves" in words else len(words)
        start, moves = words[:split], words[split + 1 :]
        if start == ["startpos"]:
            self._engine.set_position(None, moves)
        elif start[:1] == ["fen"] and start[1:]:
            self._engine.set_position(" ".join(start[1:]), moves)
        else:
            raise ValueError("expected startpos or fen FEN, then any moves")

    def _perft(self, words: list[str]) -> None:
        if len(words) != 1 or not words[0].isdecimal() or int(words[0]) > 64:
            raise ValueError("expected a depth from 0 to 64")
        self._send(f"nodes {self._engine.perft(int(words[0]))}")

    def _go(self, words: list[str]) -> None:
        limits = _limits(words, self._engine.first_player_to_move())
        if self._engine.result() != "*":
            self._send(f"bestmove {NO_MOVE}")
            return
        self._stop.clear()
        self._endless = limits.infinite
        self._search = threading.Thread(target=self._think, args=(limits, time.monotonic()))
        self._search.daemon = True
        self._search.start()

    def _think(self, limits: Limits, began: float) -> None:
        allowed = float("inf") if limits.milliseconds is None else limits.milliseconds / 1000
        thought = Thought(
            stopped=lambda: self._stop.is_set() or time.monotonic() - began >= allowed,
            note=lambda note: self._send(f"info {note}"),
        )
        move = self._engine.search(limits, thought)
        if limits.infinite:
            self._stop.wait()
        self._send(f"bestmove {move}")


def _limits(words: list[str], first_player: bool) -> Limits:
    given: dict[str, int] = {}
    rest = iter(word for word in words if word != "infinite")
    for name in rest:
        value = next(rest, "")
        if name not in _NUMBERS:
            raise ValueError(f"unknown limit {name!r}; use one of {', '.join(_NUMBERS)}")
        # A clock that has run over is sent as a negative time.
        digits = value.removeprefix("-") if name in ("btime", "wtime") else value
        if not digits.isdecimal() or len(digits) > 18:
            raise ValueError(f"{name} needs a whole number, not {value!r}")
        given[name] = int(value)
    milliseconds = given.get("movetime")
    side = "b" if first_player else "w"
    if milliseconds is None and f"{side}time" in given:
        left = max(0, given[f"{side}time"])
        share = left // (given.get("movestogo") or 25) + given.get(f"{side}inc", 0) * 3 // 4
        milliseconds = min(share, left // 2)
    return Limits(given.get("depth"), given.get("nodes"), milliseconds, "infinite" in words)
