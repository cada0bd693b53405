"""Slow work, which a game hands to another process so that the screen never stalls.

A job is a module-level function `job(thought, *arguments)`, in a module that does not import
pygame. What it returns, and each note, must fit JSON, since a replay records them.
"""

from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeVar

import msgspec
from msgspec import Struct, field

T = TypeVar("T")


class Library(Protocol):
    """What the owner has added to this game, such as question packs, on named shelves."""

    def keys(self, shelf: str) -> Sequence[str]: ...

    def item(self, shelf: str, key: str) -> Any | None: ...


class EmptyLibrary:
    def keys(self, shelf: str) -> Sequence[str]:
        return ()

    def item(self, shelf: str, key: str) -> Any | None:
        return None


class Thought(Struct, frozen=True):
    """A job's link to the game that asked for it."""

    stopped: Callable[[], bool] = lambda: False
    """Ask every few milliseconds; once it is true, return the best answer so far."""
    note: Callable[[Any], None] = lambda note: None
    """Tell the game how the work is going."""
    library: Library = field(default_factory=EmptyLibrary)


class Job(Struct, frozen=True):
    work: Callable[..., object]
    arguments: tuple[object, ...]

    def run(self, thought: Thought) -> "Answer":
        return Answer.of(self.work(thought, *self.arguments))


class Answer(msgspec.Struct, frozen=True):
    """A job's result, or one of its notes."""

    value: Any

    @classmethod
    def of(cls, value: object) -> "Answer":
        # Through JSON now, so that a replay hands the game the very same thing.
        return cls(msgspec.json.decode(msgspec.json.encode(value)))

    def read(self, kind: type[T]) -> T:
        return msgspec.convert(self.value, kind, str_keys=True)


class Thinker(Protocol):
    """Runs one job at a time."""

    def begin(self, game: str, job: Job) -> None:
        """Start a job, dropping any that is running."""

    def hurry(self) -> None: ...

    def drop(self) -> None: ...

    def collect(self) -> tuple[tuple[Answer, ...], Answer | None]:
        """The notes since the last call, and the answer once there is one.

        Raises if the job raised.
        """


class InlineThinker:
    """Thinks on the caller's thread, for the virtual clock. The answer takes one tick."""

    def __init__(self, library: Callable[[str], Library] = lambda game: EmptyLibrary()) -> None:
        self._library = library
        self._waiting: tuple[str, Job] | None = None
        self._hurried = False

    def begin(self, game: str, job: Job) -> None:
        self._waiting = (game, job)
        self._hurried = False

    def hurry(self) -> None:
        self._hurried = True

    def drop(self) -> None:
        self._waiting = None

    def collect(self) -> tuple[tuple[Answer, ...], Answer | None]:
        if self._waiting is None:
            return (), None
        (game, job), self._waiting = self._waiting, None
        notes: list[Answer] = []
        thought = Thought(
            stopped=lambda: self._hurried,
            note=lambda note: notes.append(Answer.of(note)),
            library=self._library(game),
        )
        answer = job.run(thought)
        return tuple(notes), answer
