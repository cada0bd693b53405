"""The rivals' names and portraits, which are read when first needed."""

from functools import cache
from importlib.resources import files

from games.attacks.ai.opponents import LADDER
from games.kit.rivals import Ladder, Rival, read_rival


@cache
def rival(key: str) -> Rival:
    return read_rival(files("games.attacks") / "data" / "rivals" / f"{key}.toml")


@cache
def ladder() -> Ladder:
    return Ladder([rival(opponent.key) for opponent in LADDER])
