"""How long 3-D Tic-Tac-Toe keeps a player waiting, and how its levels and rivals compare."""

from collections.abc import Iterator

from cabinet.tools.bench import Measurement
from games.tic_tac_toe_3d.ai.levels import LEVELS, RIVAL_LEVELS
from games.tic_tac_toe_3d.tools.ladder import Novice, play_match

_GAMES = 100
_RIVAL_GAMES = 200
_PERFECT_GAMES = 20


def measure() -> Iterator[Measurement]:
    yield from _measure_levels()
    yield from _measure_rivals()


def _measure_rivals() -> Iterator[Measurement]:
    below = None
    for name, level in RIVAL_LEVELS.items():
        games = _PERFECT_GAMES if level.proves else _RIVAL_GAMES
        wins = 100 * play_match(Novice(), level, games).wins / games
        yield Measurement(f"rival {name}, games won by a novice", wins, "%")
        if below is not None:
            score = 100 * play_match(level, RIVAL_LEVELS[below], games).score
            title = f"rival {name}, score against {below}"
            yield Measurement(title, score, "%", 50, "an even match")
        below = name


def _measure_levels() -> Iterator[Measurement]:
    names = list(LEVELS)
    _, easiest = _score_and_slowest_move("1", "1", _GAMES)
    for below, name in zip(names, names[2:], strict=False):
        games, limit = (_PERFECT_GAMES, 1) if LEVELS[name].proves else (_GAMES, 3)
        score, slowest = _score_and_slowest_move(name, below, games)
        yield Measurement(
            f"level {name}, score against level {below}", score, "%", 50, "an even match"
        )
        yield Measurement(f"level {name}, slowest move", slowest, "s", easiest, "level 1", limit)


def _score_and_slowest_move(level: str, opponent: str, games: int) -> tuple[float, float]:
    seconds: list[float] = []
    result = play_match(LEVELS[level], LEVELS[opponent], games, move_seconds=seconds)
    return 100 * result.score, max(seconds)
