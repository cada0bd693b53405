"""The ladder: who the rivals are, and what a win over each is worth."""

from functools import cache
from importlib.resources import files

from msgspec.structs import replace

from games.kit.rivals import Ladder, Rival, read_rival
from games.tic_tac_toe_3d.ai.levels import RIVAL_LEVELS
from games.tic_tac_toe_3d.saves import PERFECT, ConsoleSwitches, GameRecord

POINTS = dict(zip(RIVAL_LEVELS, (250, 500, 1000, 1500, 2000, 4000, 7000, 10_000), strict=True))
"""A rival who plays at one of the manual's levels is worth the same as that level."""
FRIENDLY = tuple(RIVAL_LEVELS)[:2]
"""Against these rivals every three is pointed out, at no cost to the score."""
QUICK_WIN_MOVES = 12
STAR_RULE = f"★ Win    ★★ With no help    ★★★ With no help, in {QUICK_WIN_MOVES} moves or fewer"

_FOLDER = files("games.tic_tac_toe_3d") / "data" / "rivals"


@cache
def ladder() -> Ladder:
    return Ladder.read(_FOLDER, list(RIVAL_LEVELS))


def opponent(console: ConsoleSwitches) -> Rival | None:
    """The character who plays O, or None if a person does."""
    if console.players == 2:
        return None
    if console.puzzle is not None:
        return _computer("Computer")
    if rival := ladder().find(console.rival):
        return rival
    return ladder().rivals[-1] if console.game == PERFECT else _computer(f"Level {console.game}")


def stars_for_win(record: GameRecord) -> int:
    if record.aided:
        return 1
    return 3 if record.winners_moves <= QUICK_WIN_MOVES else 2


@cache
def computer() -> Rival:
    """The face of an opponent who is not on the ladder."""
    return read_rival(_FOLDER / "computer.toml")


@cache
def _computer(name: str) -> Rival:
    return replace(computer(), name=name)
