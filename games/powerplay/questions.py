"""Quiz questions and their subjects, and the built-in question files."""

from _blake2 import blake2b  # the same as hashlib's, without loading OpenSSL during a frame
from enum import StrEnum
from functools import cache
from importlib.resources import files

import msgspec

MAX_QUESTION_LENGTH = 700
MAX_ANSWER_LENGTH = 120
"""The most characters that fit on the question tablet, in the small font."""
PACK_SEPARATOR = ":"
"""The library key of a pack's question is the pack's name, this, and the question's digest."""
CHILD_GRADE = 0
"""The grade of questions for children of 6 to 10. Only a Child player's turn or duel gets them."""
BUILT_IN_GRADES = range(CHILD_GRADE, 5)


class Subject(StrEnum):
    """The four subjects. Each has its own colour of square in the courtyard."""

    GENERAL = "general"
    SPORT = "sport"
    SCIENCE = "science"
    HISTORY = "history"

    @property
    def heading(self) -> str:
        """The full name that is shown to players."""
        return _HEADINGS[self]


_HEADINGS = {
    Subject.GENERAL: "General Knowledge",
    Subject.SPORT: "Sport and Leisure",
    Subject.SCIENCE: "Science and Technology",
    Subject.HISTORY: "History and Geography",
}


class Question(msgspec.Struct, frozen=True):
    """A multiple-choice question. Question packs are stored in this form."""

    text: str
    answer: str
    wrong: tuple[str, ...]
    subject: Subject | None = None
    grade: int | None = None

    def digest(self) -> str:
        """A hash that identifies the question, ignoring letter case and the order of `wrong`."""
        words = (self.text, self.answer, *sorted(self.wrong, key=str.casefold))
        normalised = "\n".join(words).casefold().replace("’", "'")
        return blake2b(normalised.encode(), digest_size=8).hexdigest()


class Mix(StrEnum):
    """How a game mixes the owner's packs with the built-in questions."""

    EVERYTHING = "everything"
    PACKS_OFTEN = "often"
    PACKS_ONLY = "only"


class Deck(msgspec.Struct, frozen=True):
    """The questions that were chosen for a game."""

    mix: Mix = Mix.EVERYTHING
    packs: tuple[str, ...] = ()
    """The names of the packs, for `Mix.PACKS_ONLY`. Empty for all of them."""


def shelf(subject: Subject | None, grade: int | None) -> str:
    """The name of one subject and grade: its built-in file, and its shelf in the library.

    A pack's question may have no subject or no grade. It then suits any square, or any warrior.
    """
    return f"{subject or 'any'}-{'any' if grade is None else grade}"


SHELVES: dict[str, tuple[Subject | None, int | None]] = {
    shelf(subject, grade): (subject, grade)
    for subject in (*Subject, None)
    for grade in (*BUILT_IN_GRADES, None)
}
"""The subject and grade of every shelf that a pack can use, by its name."""


@cache
def built_in(subject: Subject, grade: int) -> tuple[Question, ...]:
    """The questions of one subject and grade that come with the game."""
    rows = _read_rows(f"questions/{shelf(subject, grade)}.txt")
    return tuple(
        Question(text, answer, tuple(wrong), subject, grade) for text, answer, *wrong in rows
    )


@cache
def for_attract_mode(subject: Subject) -> tuple[Question, ...]:
    """Separate questions for attract mode, so that it gives away none of the real ones."""
    return tuple(
        Question(text, answer, tuple(wrong), subject)
        for row_subject, text, answer, *wrong in _read_rows("attract.txt")
        if row_subject == subject
    )


def _read_rows(path: str) -> list[list[str]]:
    lines = files(__package__).joinpath(f"data/{path}").read_text("utf-8").splitlines()
    return [[cell.strip() for cell in line.split("|")] for line in lines if line.strip()]
