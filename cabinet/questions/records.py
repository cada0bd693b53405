"""The types that the format parsers share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol, TypeVar

from cabinet.questions.columns import ColumnSpec, Layout, TableRow

T = TypeVar("T")

HeaderChoice = Literal["yes", "no", "guess"]
"""Whether a table whose columns are given by number has a header that is not understood."""

TOO_MANY_OPTIONS = "it has too many options, and needs four"


@dataclass(frozen=True, slots=True)
class RawQuestion:
    """A question as a parser found it, before validation."""

    where: str
    """Its place in the file, such as "line 12"."""
    text: str
    options: Sequence[str]
    correct_indexes: Sequence[int]
    category: str = ""
    difficulty: str = ""


@dataclass(frozen=True, slots=True)
class SkippedQuestion:
    """A part of a file that cannot be played. The field names are JSON keys."""

    where: str
    why: str


Record = RawQuestion | SkippedQuestion


class ProgressTracker(Protocol):
    """Passes items through, and may show a progress bar for them."""

    def __call__(self, items: Iterable[T], total: int | None, label: str) -> Iterable[T]: ...


def no_progress(items: Iterable[T], total: int | None, label: str) -> Iterable[T]:
    """The `ProgressTracker` that shows nothing."""
    return items


@dataclass(frozen=True)
class TableSummary:
    """How one table was read. The field names are JSON keys."""

    sheet: str | None
    """The title, in a workbook with several sheets."""
    header: str | None
    """The header's place, such as "line 1", or None if the table has none."""
    columns: dict[str, list[str]]
    """The columns taken for each of the roles that `--columns` names, and those "ignored"."""
    keys: str
    """How the right answers were found, as a phrase."""
    spec: str
    """The value of `--columns` that reads the table in the same way."""


@dataclass
class TablePreview:
    """A table's first rows, from which a user can assign its columns."""

    rows: Sequence[TableRow]
    layout: Layout | None = None
    """As it was read or, if it was refused, the likeliest."""
    has_header: bool = False


@dataclass
class ParseContext:
    """What the user chose for one file, and what its parser reports besides questions."""

    columns: ColumnSpec | None = None
    track: ProgressTracker = no_progress
    tables: list[TableSummary] = field(default_factory=list)
    previews: list[TablePreview] = field(default_factory=list)
    header: HeaderChoice = "no"
