"""Attacks: perft speed, matches between levels and between rivals, move times and frame times."""

import random
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from pathlib import Path

from cabinet.daemon.worker_process import WorkerProcess
from cabinet.tools.bench import Measurement, percentile
from games.attacks.ai import search
from games.attacks.ai.levels import Level
from games.attacks.ai.opponents import LADDER, Opponent
from games.attacks.ai.player import Budget
from games.attacks.cartridge import CARTRIDGE
from games.attacks.flow.rivals import rival
from games.attacks.rules.notation import START, read_fen
from games.attacks.rules.position import Move, Position, Side
from games.attacks.saves import Settings
from games.attacks.tools import ladder
from games.kit.canvas import picture
from games.kit.easing import TICKS_PER_SECOND
from games.kit.host import OPTIONS, Setup
from games.kit.session import Session
from games.kit.thinking import Answer

_GAMES = 48
_RIVAL_GAMES = 240
_MASTER_GAMES = 8
_MASTER_BUDGET = Budget(nodes=50_000)
"""A small fraction of what it searches in play, so that the match takes seconds."""
_MIDGAME_FEN = "xxo1oox/xoo1xx1/1o-x-o1/x1ox1xo/oo-1-x1/1xx1oo1/oox1xxo x 0 20"
_FRAMES = 120


def measure() -> Iterator[Measurement]:
    yield _perft()
    yield from _levels()
    yield from _rivals()
    yield _frames()


def _perft() -> Measurement:
    start = read_fen(START)

    def plain_perft(position: Position, depth: int) -> int:
        moves = position.moves()
        if depth == 1:
            return len(moves)
        return sum(plain_perft(position.after(move), depth - 1) for move in moves)

    started = time.process_time()
    plain = plain_perft(start, 4) / (time.process_time() - started)
    started = time.process_time()
    kernel = search.perft(start.red, start.blue, start.empty, 0, 5) / (
        time.process_time() - started
    )
    return Measurement(
        "perft", kernel / 1e6, "million leaves/s", plain / 1e6, "the rules in Python"
    )


class _TimedPlayer:
    """A player that records its slowest move: by wall clock if time-limited, else by CPU time."""

    def __init__(self, level: Level) -> None:
        self.slowest_seconds = 0.0
        self._player = ladder.at_level(level)
        self._clock = time.process_time if level.profile.seconds is None else time.perf_counter

    def __call__(self, position: Position, rng: random.Random) -> Move:
        started = self._clock()
        move = self._player(position, rng)
        self.slowest_seconds = max(self.slowest_seconds, self._clock() - started)
        return move


def _levels() -> Iterator[Measurement]:
    players = {level: _TimedPlayer(level) for level in list(Level)[: Level.MASTER.rank]}
    yield _match("a random mover", ladder.random_mover, Level.LOSE, _GAMES)
    for lower, higher in pairwise(players):
        yield _match(higher.profile.label, players[higher], lower, _GAMES)
    master = ladder.at_level(Level.MASTER, _MASTER_BUDGET)
    yield _match("Master at 50,000 nodes", master, Level.VERY_GOOD, _MASTER_GAMES)
    yield _match("a model beginner", ladder.beginner, Level.KINDA_GOOD, _GAMES)
    ladder.match(players[Level.LOSE], ladder.random_mover, 4)
    players[Level.MASTER] = _TimedPlayer(Level.MASTER)
    players[Level.MASTER](read_fen(_MIDGAME_FEN), random.Random(0))
    for level, player in players.items():
        name, limit = f"{level.profile.label}, slowest move", 3 if level is Level.MASTER else 1
        yield Measurement(
            name, player.slowest_seconds, "s", players[Level.EASY].slowest_seconds, "Easy", limit
        )


def _match(name: str, player: ladder.Player, opponent: Level, games: int) -> Measurement:
    share = 100 * ladder.match(player, ladder.at_level(opponent), games).wins / games
    return Measurement(
        f"{name} beats {opponent.profile.label}, of {games} games", share, "%", 50, "even"
    )


def _rivals() -> Iterator[Measurement]:
    yield _rival_match("a greedy novice", ladder.greedy, LADDER[0], _RIVAL_GAMES)
    yield _rival_match("a model child", ladder.child, LADDER[0], _RIVAL_GAMES)
    for lower, higher in pairwise(LADDER[:-1]):
        yield _rival_match(rival(higher.key).name, higher.choose, lower, _RIVAL_GAMES)
    master = ladder.at_level(Level.MASTER, _MASTER_BUDGET)
    yield _rival_match("Master at 50,000 nodes", master, LADDER[-2], _MASTER_GAMES)


def _rival_match(name: str, player: ladder.Player, opponent: Opponent, games: int) -> Measurement:
    score = 100 * ladder.match(player, opponent.choose, games).score
    title = f"{name} scores against {rival(opponent.key).name}, in {games} games"
    return Measurement(title, score, "%", 50, "even")


def _frames() -> Measurement:
    idle = _frame_time_ms(Settings((), Level.MASTER))
    thinking = _frame_time_ms(Settings((Side.RED,), Level.MASTER))
    name = "frame while Master thinks, 99th percentile"
    return Measurement(name, thinking, "ms", idle, "nobody thinking", 1000 / TICKS_PER_SECOND)


def _frame_time_ms(settings: Settings) -> float:
    """The 99th percentile, by wall clock, because a stall would not show in CPU time."""
    setup = Setup(position=_MIDGAME_FEN, store={OPTIONS: Answer.of(settings).value})
    canvas, samples = picture(), []
    with tempfile.TemporaryDirectory() as folder, closing(WorkerProcess(Path(folder))) as worker:
        worker.start()
        session = Session("attacks", CARTRIDGE, setup, worker)
        session.game.draw(canvas)
        for _ in range(_FRAMES):
            started = time.perf_counter()
            session.tick()
            session.game.draw(canvas)
            samples.append(1000 * (time.perf_counter() - started))
            time.sleep(1 / TICKS_PER_SECOND)
    return percentile(samples, 99)
