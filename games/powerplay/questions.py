"""Questions, and the banks of them that come with the game."""

from enum import StrEnum
from functools import cache
from importlib.resources import files

import msgspec

LONGEST_QUESTION = 700
LONGEST_ANSWER = 120
"""The most characters that the tablet has room for, in its small letters."""


class Subject(StrEnum):
    GENERAL = "general"
    SPORT = "sport"
    SCIENCE = "science"
    HISTORY = "history"

    @property
    def heading(self) -> str:
        return _HEADINGS[self]


_HEADINGS = {
    Subject.GENERAL: "General Knowledge",
    Subject.SPORT: "Sport and Leisure",
    Subject.SCIENCE: "Science and Technology",
    Subject.HISTORY: "History and Geography",
}


class Question(msgspec.Struct, frozen=True):
    text: str
    answer: str
    wrong: tuple[str, ...]
    subject: Subject | None = None
    grade: int | None = None

    def digest(self) -> str:
        """The same for the same words, in any letter case and with the wrong answers any way up."""
        import hashlib  # 3.6 MB, which only the thinker and the importer need

        words = (self.text, self.answer, *sorted(self.wrong, key=str.casefold))
        plain = "\n".join(words).casefold().replace("’", "'")
        return hashlib.blake2b(plain.encode(), digest_size=8).hexdigest()


def shelf(subject: Subject, grade: int) -> str:
    """The name under which one subject and grade is kept, both built in and in the library."""
    return f"{subject}-{grade}"


@cache
def built_in(subject: Subject, grade: int) -> tuple[Question, ...]:
    rows = _rows(f"questions/{shelf(subject, grade)}.txt")
    return tuple(
        Question(text, right, tuple(wrong), subject, grade) for text, right, *wrong in rows
    )


@cache
def for_attract_mode(subject: Subject) -> tuple[Question, ...]:
    """Onlookers see these, so that no real question is given away."""
    return tuple(
        Question(text, right, tuple(wrong), subject)
        for about, text, right, *wrong in _rows("attract.txt")
        if about == subject
    )


def _rows(path: str) -> list[list[str]]:
    lines = files(__package__).joinpath(f"data/{path}").read_text("utf-8").splitlines()
    return [[cell.strip() for cell in line.split("|")] for line in lines if line.strip()]
