"""The handicaps that let a child play an adult. An Adult plays the manual's game."""

from collections.abc import Iterable
from enum import StrEnum

from games.powerplay.questions import CHILD_GRADE
from games.powerplay.rules.warriors import TOP_GRADE


class Handicap(StrEnum):
    """How much help a player gets, from most to least."""

    CHILD = "child"
    ADULT = "adult"
    EXPERT = "expert"

    def question_grade(self, piece_grade: int) -> int:
        """The grade of the questions for this player's piece."""
        if self is Handicap.CHILD:
            return CHILD_GRADE
        return min(TOP_GRADE, piece_grade + (self is Handicap.EXPERT))

    @property
    def reading_factor(self) -> float:
        """Multiplies the time given to read a question."""
        return _READING_FACTORS[self]

    @property
    def extra_seconds(self) -> float:
        """Added to the clock of a question that this player answers."""
        return 4.0 if self is Handicap.CHILD else 0.0


_READING_FACTORS = {Handicap.CHILD: 1.5, Handicap.ADULT: 1.0, Handicap.EXPERT: 0.75}
_HEAD_START_SECONDS = {Handicap.CHILD: 2.0, Handicap.ADULT: 0.0, Handicap.EXPERT: -0.4}


def gentlest(handicaps: Iterable[Handicap]) -> Handicap:
    """The handicap that gives most help. A question for several players is set for that one."""
    return min(handicaps, key=list(Handicap).index, default=Handicap.ADULT)


def head_start_seconds(handicap: Handicap, field: Iterable[Handicap]) -> float:
    """How much is taken off a player's time, when all of `field` answer the same question."""
    least = min(0.0, *(_HEAD_START_SECONDS[other] for other in (handicap, *field)))
    return _HEAD_START_SECONDS[handicap] - least
