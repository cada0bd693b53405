"""The manual's 23 strategy settings. A full set of them is a "mind" for Max or Gus."""

import re
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

COLUMN_LIMITS = (99, 5000)
"""The largest absolute value of each column."""
MIN_TIME_SETTING, MAX_TIME_SETTING = 1, 10
_WHOLE_NUMBER = re.compile(r"[-+]?[0-9]+")


class Setting(StrEnum):
    """A strategy setting, under the manual's name for it."""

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
        """The columns (from 0) that take a number. SHOW prints a star in any other."""
        default = _INFO[self]
        return tuple(column for column in (0, 1) if default[column] is not None)

    @property
    def description(self) -> str:
        return _INFO[self].description

    def clamp(self, column: int, number: int) -> int:
        if self is Setting.TIME:
            return min(MAX_TIME_SETTING, max(MIN_TIME_SETTING, number))
        return min(COLUMN_LIMITS[column], max(-COLUMN_LIMITS[column], number))


class _SettingInfo(NamedTuple):
    """A setting's defaults from the manual, with None for a starred column."""

    multiplier: int | None
    bonus: int | None
    description: str


_INFO = {
    Setting.CAPTURE: _SettingInfo(12, 50, "Taking a piece, by its size"),
    Setting.SPLIT: _SettingInfo(-1, -5, "Splitting, by the size of the whole"),
    Setting.SPSIZE: _SettingInfo(-3, 0, "Splitting, by the size of the part sent"),
    Setting.MELD: _SettingInfo(-1, -10, "Melding, by the size that results"),
    Setting.SAVE: _SettingInfo(0, 0, "Melding with a piece in danger, by its size"),
    Setting.DINK: _SettingInfo(0, 50, "A 1 on a 7, by the size that sent the 1"),
    Setting.DONT: _SettingInfo(0, -1000, "A hopeless attack, by the size lost"),
    Setting.ADVANCE: _SettingInfo(1, None, "Size times squares nearer the rival castle"),
    Setting.THREAT: _SettingInfo(2, 10, "Being able to take a piece, by its size"),
    Setting.YIKES: _SettingInfo(-12, -5, "A piece in danger with no answer"),
    Setting.SAFE: _SettingInfo(2, 10, "A piece in danger that can be avenged"),
    Setting.SUPPORT: _SettingInfo(1, 10, "A piece covered by a larger one"),
    Setting.ORY1: _SettingInfo(4, 80, "A piece with a clear line to the rival castle"),
    Setting.ORY2: _SettingInfo(4, 25, "A piece one move from such a line"),
    Setting.HRY1: _SettingInfo(2, 20, "A piece with a clear line to its own castle"),
    Setting.HRY2: _SettingInfo(1, 1, "A piece one move from a line home"),
    Setting.BASE: _SettingInfo(0, 5000, "Winning the game"),
    Setting.URGENT: _SettingInfo(0, 1000, "Keeping his own castle out of reach"),
    Setting.POINTS: _SettingInfo(40, 0, "The total value of his pieces"),
    Setting.COUNTS: _SettingInfo(-20, 0, "The number of his pieces"),
    Setting.RANDOM: _SettingInfo(None, 2, "Luck, from 0 up to this"),
    Setting.TIME: _SettingInfo(5, None, "How many moves he thinks about twice"),
    Setting.QUIT: _SettingInfo(None, -1000, "He resigns if his best move scores less"),
}

Mind = Mapping[Setting, tuple[int, int]]
"""For each setting: column 1, which multiplies a size, and column 2, which is added."""

DEFAULT_MIND: Mind = {name: (info.multiplier or 0, info.bonus or 0) for name, info in _INFO.items()}


def cleared(mind: Mind) -> Mind:
    """A copy with every setting zero except TIME and QUIT, as the CLEAR command leaves it."""
    kept = (Setting.TIME, Setting.QUIT)
    return {setting: mind[setting] if setting in kept else (0, 0) for setting in Setting}


def with_number(mind: Mind, setting: Setting, column: int, number: int) -> Mind:
    """A copy with one number changed, and clamped to its limits."""
    number = setting.clamp(column, number)
    multiplier, bonus = mind[setting]
    return {**mind, setting: (multiplier, number) if column else (number, bonus)}


def with_typed_numbers(mind: Mind, setting: Setting, words: Sequence[str]) -> Mind:
    """A copy with one setting changed to typed numbers. Raises ValueError if they are invalid.

    A starred setting takes one number, or two of which the starred one is ignored.
    """
    if len(words) == 2 and len(setting.columns) == 1:
        (column,) = setting.columns
        if words[1 - column] == "*" or _WHOLE_NUMBER.fullmatch(words[1 - column]):
            words = [words[column]] if words[column] != "*" else words
    words = [word for word in words if word != "*"]
    if len(words) != len(setting.columns):
        count = "two numbers" if len(setting.columns) == 2 else "one number"
        raise ValueError(f"{setting} takes {count}, as in {format_command(DEFAULT_MIND, setting)}")
    for column, word in zip(setting.columns, words, strict=True):
        if not _WHOLE_NUMBER.fullmatch(word):
            raise ValueError(f"{word} is not a whole number")
        limit = COLUMN_LIMITS[column]
        if abs(int(word)) > limit and setting is not Setting.TIME:
            raise ValueError(f"{word} is out of range: column {column + 1} is -{limit} to {limit}")
        mind = with_number(mind, setting, column, int(word))
    return mind


def normalised(stored: Mind) -> Mind:
    """A stored mind, with defaults for missing settings and every number clamped to its limits."""
    mind = DEFAULT_MIND
    for setting, numbers in stored.items():
        for column in setting.columns:
            mind = with_number(mind, setting, column, numbers[column])
    return mind


def format_columns(mind: Mind, setting: Setting) -> tuple[str, ...]:
    """Both columns of a setting, as SHOW prints them."""
    return tuple(str(mind[setting][c]) if c in setting.columns else "*" for c in (0, 1))


def format_command(mind: Mind, setting: Setting) -> str:
    """The command that would give a setting its value in `mind`."""
    return " ".join([setting, *(str(mind[setting][column]) for column in setting.columns)])
