"""Plays a match between two UAI engines, with one of Cabinet's own engines as the referee."""

import contextlib
import math
import os
import select
import shlex
import subprocess
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from statistics import fmean, stdev, variance

from cabinet.errors import CabinetError
from games.kit.uai import Engine

MAX_LINE_BYTES = 1_000_000
_MAX_KEPT_REPLIES = 20
_SPRT_BOUND = math.log(0.95 / 0.05)
"""The log-likelihood ratio at which each kind of wrong decision has a chance of 5%."""
_FIRST_PLAYER_POINTS = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}


class EngineProcess:
    """An external UAI engine. Raises `CabinetError` if it fails to start, exits or times out.

    `search_limit` is the text after `go`, such as "movetime 20".
    """

    def __init__(self, command: str, search_limit: str, timeout_seconds: float) -> None:
        self.name = self._command = command
        self.search_seconds = 0.0
        self.move_count = 0
        self._search_limit, self._timeout_seconds = search_limit, timeout_seconds
        self._buffer = b""
        try:
            self._process = subprocess.Popen(
                shlex.split(command) or [""],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                bufsize=0,
            )
        except OSError as error:
            raise CabinetError(f"Cannot run {command!r}: {error.strerror}") from error
        except ValueError as error:
            raise CabinetError(f"Invalid command {command!r}: {error}") from error

    def handshake(self, options: Sequence[tuple[str, str]]) -> None:
        """Start the protocol, learn the engine's name and set its options."""
        for words in self._request("uai", "uaiok"):
            if words[:2] == ["id", "name"]:
                self.name = " ".join(words[2:])
        for name, value in options:
            self._send(f"setoption name {name} value {value}")
        self._request("isready", "readyok")

    def new_game(self) -> None:
        """Tell the engine that a new game starts."""
        self._request("uainewgame\nisready", "readyok")

    def best_move(self, fen: str) -> str:
        """The engine's move in a position."""
        self._request(f"position fen {fen}\nisready", "readyok")
        start = time.monotonic()
        reply = self._request(f"go {self._search_limit}", "bestmove")[-1]
        self.search_seconds += time.monotonic() - start
        self.move_count += 1
        return "".join(reply[1:2])

    def close(self) -> None:
        """Ask the engine to quit, and kill it if it has not done so within a second."""
        with contextlib.suppress(CabinetError, subprocess.TimeoutExpired):
            self._send("quit")
            self._process.wait(1)
        with self._process:
            self._process.kill()

    def _send(self, lines: str) -> None:
        assert self._process.stdin
        try:
            self._process.stdin.write(f"{lines}\n".encode())
        except OSError as error:
            raise CabinetError(f"{self._command!r} exited during the match") from error

    def _request(self, lines: str, expected: str) -> list[list[str]]:
        """Send lines, and return the words of the `id` replies and of the `expected` one."""
        assert self._process.stdout
        self._send(lines)
        pipe, deadline = self._process.stdout.fileno(), time.monotonic() + self._timeout_seconds
        replies: list[list[str]] = []
        while not replies or replies[-1][0] != expected:
            seconds_left = deadline - time.monotonic()
            if b"\n" in self._buffer:
                line, _, self._buffer = self._buffer.partition(b"\n")
                words = line.decode(errors="replace").split(maxsplit=20)
                if words[:1] in (["id"], [expected]):
                    replies = [*replies[-_MAX_KEPT_REPLIES:], words]
            elif len(self._buffer) > MAX_LINE_BYTES:
                raise CabinetError(f"{self._command!r} sent a line of over 1 MB")
            elif seconds_left < 0 or not select.select([pipe], [], [], seconds_left)[0]:
                timeout = f"{self._timeout_seconds:g} s"
                raise CabinetError(f"{self._command!r} did not send {expected} in {timeout}")
            elif data := os.read(pipe, 1 << 16):
                self._buffer += data
            else:
                raise CabinetError(f"{self._command!r} exited before it sent {expected}")
        return replies


@dataclass(frozen=True)
class GameScore:
    """The first engine's points from one game, and the reason if either engine forfeited."""

    points: float
    forfeit: str | None = None


@dataclass
class MatchScore:
    """The first engine's results so far. `str()` gives a summary with a 95% confidence interval."""

    results: list[GameScore] = field(default_factory=list)

    def __str__(self) -> str:
        points = [result.points for result in self.results]
        won, drawn, lost = map(points.count, (1, 0.5, 0))
        summary = f"{won} won, {drawn} drawn, {lost} lost: {100 * fmean(points):.1f}%"
        pairs = self._pairs()
        if len(pairs) < 2:
            return summary
        # If all pairs are equal there is no spread, and the rule of three gives the interval.
        margin = min(1, 1.96 * stdev(pairs) / math.sqrt(len(pairs)) or 3 / len(pairs))
        return f"{summary} +/- {100 * margin:.1f}"

    def is_stronger(self, elo: float) -> bool | None:
        """A sequential probability ratio test (SPRT) of a gain of `elo` against no gain.

        Returns None until there are enough games to decide.
        """
        # One imaginary pair of each extreme keeps a few equal results from looking certain.
        pairs = [0.0, 1.0, *self._pairs()]
        expected = 1 / (1 + 10 ** (-elo / 400))
        evidence = len(pairs) * (expected - 0.5) * (fmean(pairs) - (expected + 0.5) / 2)
        ratio = evidence / variance(pairs)
        return None if abs(ratio) < _SPRT_BOUND else ratio > 0

    def _pairs(self) -> list[float]:
        """The two games from one opening are not independent, so they are one observation."""
        points = [result.points for result in self.results]
        return [fmean(pair) for pair in zip(points[::2], points[1::2], strict=False)]


def play_games(
    referee: Engine, first: EngineProcess, second: EngineProcess, openings: Sequence[str]
) -> Iterator[GameScore]:
    """Play each opening twice, swapping colours."""
    for opening in openings:
        yield _play(referee, first, second, opening)
        swapped = _play(referee, second, first, opening)
        yield GameScore(1 - swapped.points, swapped.forfeit)


def _play(referee: Engine, first: EngineProcess, second: EngineProcess, fen: str) -> GameScore:
    first.new_game()
    second.new_game()
    referee.set_position(fen, ())
    while referee.result() == "*":
        mover = first if referee.first_player_to_move() else second
        move = mover.best_move(fen := referee.fen())
        try:
            referee.set_position(fen, [move])
        except ValueError as error:
            return GameScore(float(mover is second), f"{mover.name} forfeits a game: {error}")
    return GameScore(_FIRST_PLAYER_POINTS[referee.result()])
