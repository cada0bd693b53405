"""The 23 strategy settings that make a mind for Max or Gus."""

import re
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

LIMITS = (99, 5000)
"""How far each column goes, either side of zero."""
LEAST_TIME, MOST_TIME = 1, 10


class Setting(StrEnum):
    CAPTURE = "CAPTURE"
    SPLIT = "SPLIT"
    SPSIZE = "SPSIZE"
    MELD = "MELD"
    SAVE = "SAVE"
    DINK = "DINK"
    DONT = "DONT"
    ADVANCE = "ADVANCE"
    THREAT = "THREAT"
    YIKES = "YIKES"
    SAFE = "SAFE"
    SUPPORT = "SUPPORT"
    ORY1 = "ORY1"
    ORY2 = "ORY2"
    HRY1 = "HRY1"
    HRY2 = "HRY2"
    BASE = "BASE"
    URGENT = "URGENT"
    POINTS = "POINTS"
    COUNTS = "COUNTS"
    RANDOM = "RANDOM"
    TIME = "TIME"
    QUIT = "QUIT"

    @property
    def columns(self) -> tuple[int, ...]:
        """Those that take a number. SHOW has a star in the other."""
        default = _MANUAL[self]
        return tuple(column for column in (0, 1) if default[column] is not None)

    @property
    def meaning(self) -> str:
        return _MANUAL[self].meaning

    def within_limits(self, column: int, number: int) -> int:
        if self is Setting.TIME:
            return min(MOST_TIME, max(LEAST_TIME, number))
        return min(LIMITS[column], max(-LIMITS[column], number))


class _Default(NamedTuple):
    each: int | None
    flat: int | None
    meaning: str


_MANUAL = {
    Setting.CAPTURE: _Default(12, 50, "Taking a piece, by its size"),
    Setting.SPLIT: _Default(-1, -5, "Splitting, by the size of the whole"),
    Setting.SPSIZE: _Default(-3, 0, "Splitting, by the size of the part sent"),
    Setting.MELD: _Default(-1, -10, "Melding, by the size that results"),
    Setting.SAVE: _Default(0, 0, "Melding with a piece in danger, by its size"),
    Setting.DINK: _Default(0, 50, "A 1 on a 7, by the size that sent the 1"),
    Setting.DONT: _Default(0, -1000, "A hopeless attack, by the size lost"),
    Setting.ADVANCE: _Default(1, None, "Size times squares nearer the rival castle"),
    Setting.THREAT: _Default(2, 10, "Being able to take a piece, by its size"),
    Setting.YIKES: _Default(-12, -5, "A piece in danger with no answer"),
    Setting.SAFE: _Default(2, 10, "A piece in danger that can be avenged"),
    Setting.SUPPORT: _Default(1, 10, "A piece covered by a larger one"),
    Setting.ORY1: _Default(4, 80, "A piece with a clear line to the rival castle"),
    Setting.ORY2: _Default(4, 25, "A piece one move from such a line"),
    Setting.HRY1: _Default(2, 20, "A piece with a clear line to its own castle"),
    Setting.HRY2: _Default(1, 1, "A piece one move from a line home"),
    Setting.BASE: _Default(0, 5000, "Winning the game"),
    Setting.URGENT: _Default(0, 1000, "Keeping his own castle out of reach"),
    Setting.POINTS: _Default(40, 0, "The total value of his pieces"),
    Setting.COUNTS: _Default(-20, 0, "The number of his pieces"),
    Setting.RANDOM: _Default(None, 2, "Luck, from 0 up to this"),
    Setting.TIME: _Default(5, None, "How many moves he thinks about twice"),
    Setting.QUIT: _Default(None, -1000, "He resigns if his best move scores less"),
}

Mind = Mapping[Setting, tuple[int, int]]
"""Column 1, which multiplies a size, and column 2, which is added."""

DEFAULT: Mind = {setting: (row.each or 0, row.flat or 0) for setting, row in _MANUAL.items()}


def cleared(mind: Mind) -> Mind:
    spared = (Setting.TIME, Setting.QUIT)
    return {setting: mind[setting] if setting in spared else (0, 0) for setting in Setting}


def with_number(mind: Mind, setting: Setting, column: int, number: int) -> Mind:
    """One number changed, and held to its limits."""
    number = setting.within_limits(column, number)
    each, flat = mind[setting]
    return {**mind, setting: (each, number) if column else (number, flat)}


def with_typed(mind: Mind, setting: Setting, words: Sequence[str]) -> Mind:
    """One setting changed to the numbers that were typed. Raises ValueError, saying why not."""
    words = [word for word in words if word != "*"]
    if len(words) != len(setting.columns):
        count = "two numbers" if len(setting.columns) == 2 else "one number"
        raise ValueError(f"{setting} takes {count}, as in {describe(DEFAULT, setting)}")
    for column, word in zip(setting.columns, words, strict=True):
        if not re.fullmatch(r"[-+]?[0-9]+", word):
            raise ValueError(f"{word} is not a whole number")
        limit = LIMITS[column]
        if abs(int(word)) > limit and setting is not Setting.TIME:
            raise ValueError(f"{word} is out of range: column {column + 1} is -{limit} to {limit}")
        mind = with_number(mind, setting, column, int(word))
    return mind


def mended(stored: Mind) -> Mind:
    """A mind from storage, with defaults in its gaps and every number within limits."""
    mind = DEFAULT
    for setting, numbers in stored.items():
        for column in setting.columns:
            mind = with_number(mind, setting, column, numbers[column])
    return mind


def shown(mind: Mind, setting: Setting) -> tuple[str, ...]:
    """Both columns as SHOW prints them."""
    return tuple(str(mind[setting][c]) if c in setting.columns else "*" for c in (0, 1))


def describe(mind: Mind, setting: Setting) -> str:
    """The command that would set it."""
    return " ".join([setting, *(str(mind[setting][column]) for column in setting.columns)])
