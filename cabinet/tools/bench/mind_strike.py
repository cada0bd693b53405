"""Mind Strike: the AIs' move times, the search kernel's speed, frame time, and the ladders."""

import random
import time
from collections.abc import Callable, Iterator

from cabinet.tools.bench import Measurement, percentile
from games.kit.canvas import picture
from games.kit.easing import TICKS_PER_SECOND, ticks
from games.kit.host import Setup
from games.kit.matches import MatchScore
from games.kit.session import Session
from games.kit.thinking import JobContext
from games.mind_strike.ai import ace, search_input, strategy
from games.mind_strike.ai import max as max_ai
from games.mind_strike.ai.search import Search
from games.mind_strike.ai.strategy import Setting
from games.mind_strike.cartridge import CARTRIDGE
from games.mind_strike.rules import built_in_boards, notation
from games.mind_strike.rules.position import perft
from games.mind_strike.tools import matches, races

_LARGEST_BOARD = 50
"""18 x 12, with 28 pieces a side and over 1,200 first moves."""
_TIMED_TURNS = 30


def measure() -> Iterator[Measurement]:
    yield _measure_max()
    yield _measure_ace()
    yield _measure_perft()
    yield _measure_frames()
    for stronger, weaker in matches.ladder_steps():
        result = matches.play_step_in_sectors(stronger, weaker)
        yield _measure_step(stronger, weaker, "on their own boards", result)
    for stronger, weaker in races.ladder_steps():
        result = races.play_step(stronger, weaker, races.MEASURED_BOARDS)
        yield _measure_step(stronger, weaker, "at Speed Strike", result)


def _measure_step(stronger: str, weaker: str, where: str, result: MatchScore) -> Measurement:
    name = f"{stronger.title()} scores against {weaker.title()} {where}, in {result.games} games"
    return Measurement(name, 100 * result.score, "%", 50, "even")


def _cpu_seconds(work: Callable[[], object]) -> float:
    start_seconds = time.process_time()
    work()
    return time.process_time() - start_seconds


def _measure_max() -> Measurement:
    def slowest(number: int, time_setting: int) -> float:
        settings = strategy.with_number(strategy.DEFAULT_MIND, Setting.TIME, 0, time_setting)
        position, rng, slowest_seconds = built_in_boards.load(number).start, random.Random(0), 0.0
        for _ in range(_TIMED_TURNS):
            start_seconds = time.process_time()
            move = max_ai.decide(position, settings, rng).move
            slowest_seconds = max(slowest_seconds, time.process_time() - start_seconds)
            if move is None or (position := position.after(move)).outcome:
                break
        return slowest_seconds

    name = f"Max at TIME 10 on the largest board, slowest of {_TIMED_TURNS} moves"
    largest, default = slowest(_LARGEST_BOARD, 10), slowest(1, 5)
    return Measurement(name, largest, "s", default, "default Max on board 1", 1)


def _measure_ace() -> Measurement:
    """Ace is timed by the wall clock, because his time limit uses it."""

    def time_move(number: int) -> float:
        start_seconds = time.perf_counter()
        ace.think(JobContext(), notation.format_position(built_in_boards.load(number).start), 0)
        return time.perf_counter() - start_seconds

    name = "Ace's first move on the largest board"
    return Measurement(name, time_move(_LARGEST_BOARD), "s", time_move(1), "on board 1", 3)


def _measure_perft() -> Measurement:
    start = built_in_boards.load(4).start
    search = Search(search_input.from_position(start))
    python_rate = perft(start, 2) / _cpu_seconds(lambda: perft(start, 2)) / 1e6
    kernel_rate = search.perft(3) / _cpu_seconds(lambda: search.perft(3)) / 1e6
    return Measurement("perft", kernel_rate, "million leaves/s", python_rate, "the rules in Python")


def _measure_frames() -> Measurement:
    fen = notation.format_position(built_in_boards.load(_LARGEST_BOARD).start)
    busy, title = _frame_milliseconds(f"{fen} speed players=0"), _frame_milliseconds(None)
    name = "tick and draw of Speed Strike on the largest board, 95th percentile"
    return Measurement(name, busy, "ms", title, "the title", 1000 / TICKS_PER_SECOND)


def _frame_milliseconds(position: str | None) -> float:
    session, canvas = Session("mind-strike", CARTRIDGE, Setup(position=position)), picture()

    def frame() -> None:
        session.tick()
        session.game.draw(canvas)

    return percentile([1000 * _cpu_seconds(frame) for _ in range(ticks(15))], 95)
