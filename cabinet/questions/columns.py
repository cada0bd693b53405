"""A table's rows, the layout of its columns, and the `--columns` option that states a layout."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from cabinet.errors import CabinetError
from cabinet.questions.cleanup import clean, quoted
from cabinet.questions.limits import MAX_CELL_CHARACTERS, MAX_COLUMNS
from cabinet.text import UnreadableFileError, did_you_mean

_SINGLE_ROLES = ("question", "right", "correct", "subject", "grade", "picture")
_NAMES = (*_SINGLE_ROLES, "wrong", "options", "from")
_FORMS = "Write it as question=1,right=2,wrong=3-5 or question=1,options=2-5,correct=6."
_LIST_ITEM = re.compile(r'"(?:[^"\\]|\\.)*+"?|\'([^\']*)\'?|([^\s,\[\]"\'][^,\]]*)')


class UnreadableTableError(UnreadableFileError):
    """A table's layout is not known. A workbook's other sheets may still be read."""


class UnknownHeadingError(UnreadableTableError):
    """`--columns` names a heading that a row does not have."""


class TableRow(NamedTuple):
    """One row of cells, and its place in the file."""

    where: str
    cells: Sequence[str]
    errors: dict[int, str] | None = None
    """Why a cell cannot be trusted, by column."""

    def cell(self, column: int | None) -> str:
        """The cell's stripped text, or "" if there is no such column."""
        return self.cells[column].strip() if column is not None and column < len(self.cells) else ""

    def filled(self) -> list[int]:
        """The columns whose cells are not empty."""
        return [column for column, cell in enumerate(self.cells) if cell.strip()]


class Layout(NamedTuple):
    """The index of the column that holds each part of a question."""

    question: int
    key: int
    """Names the correct one of the `options`, or is the right answer beside the `wrong` ones."""
    options: tuple[int, ...] = ()
    wrong: tuple[int, ...] = ()
    subject: int | None = None
    grade: int | None = None
    picture: int | None = None
    first_number: int | None = None
    """The number by which a key names the first option, if that is known."""

    def by_role(self) -> dict[str, tuple[int, ...]]:
        """The columns in use, by the names that `--columns` gives them."""
        roles: dict[str, tuple[int, ...]] = {"question": (self.question,)}
        if self.options:
            roles |= {"options": self.options, "correct": (self.key,)}
        else:
            roles |= {"right": (self.key,), "wrong": self.wrong}
        extras = {"subject": self.subject, "grade": self.grade, "picture": self.picture}
        return roles | {role: (column,) for role, column in extras.items() if column is not None}

    def to_spec(self, header: TableRow | None) -> str:
        """The value of `--columns` for this layout. Naming a heading says that there is one."""
        headings = [clean(cell) for cell in header.cells] if header else []
        folded = [heading.casefold() for heading in headings]
        parts = []
        for role, columns in self.by_role().items():
            numbers = [str(column + 1) for column in columns]
            name = headings[columns[0]] if len(columns) == 1 and columns[0] < len(headings) else ""
            is_usable = re.fullmatch(r"(?![\d +-]*$)[^,=]{1,30}", name) and name.isprintable()
            if is_usable and folded.count(name.casefold()) == 1:
                parts.append(f"{role}={name}")
            elif len(columns) > 1 and columns == tuple(range(columns[0], columns[-1] + 1)):
                parts.append(f"{role}={numbers[0]}-{numbers[-1]}")
            elif columns:
                parts.append(f"{role}={'+'.join(numbers)}")
        if self.options and self.first_number is not None:
            parts.append(f"from={self.first_number}")
        return ",".join(parts)


class ColumnSpec:
    """A value of `--columns`, such as `question=Frage,right=2,wrong=3-5`."""

    def __init__(self, text: str) -> None:
        """Raises `CabinetError` if the text is not a complete specification."""
        self._columns: dict[str, str] = {}
        # A comma that is not followed by a name and = belongs to a heading, or to a list.
        for part in re.split(r",(?=\s*\w+\s*=)", text.strip(", ")):
            name, _, value = map(str.strip, part.partition("="))
            if (name := name.lower()) not in _NAMES:
                hint = did_you_mean(name, _NAMES) or _FORMS
                raise CabinetError(f"--columns: {quoted(name)} is not a part of a question. {hint}")
            if not value or name in self._columns:
                raise CabinetError(f"--columns: give {name}= once, with its column. {_FORMS}")
            self._columns[name] = value
        first = self._columns.pop("from", None)
        if first not in (None, "0", "1"):
            raise CabinetError("--columns: from= is the number of the first option, 0 or 1.")
        self._first_number = None if first is None else int(first)
        required = self._columns.keys() - {"subject", "grade", "picture"}
        if required not in ({"question", "right", "wrong"}, {"question", "options", "correct"}):
            raise CabinetError(
                f"--columns needs question, and right and wrong or options and correct. {_FORMS}"
            )

    @property
    def names_headings(self) -> bool:
        """Whether any column is given by its heading, which means that there is a header."""
        return not all(re.fullmatch(r"[\d\s,+-]+", value) for value in self._columns.values())

    def resolve(self, headings: Sequence[str], width: int) -> Layout:
        """The layout in a table `width` columns wide, or an `UnreadableTableError`."""
        names = [clean(heading).casefold() for heading in headings]
        found = {role: _find_columns(value, names) for role, value in self._columns.items()}
        used = [column for columns in found.values() for column in columns]
        for role, columns in found.items():
            if not columns or not all(0 <= column < width for column in columns):
                raise UnreadableTableError(
                    f"--columns gives {role}={self._columns[role]}, but the table's columns are "
                    f"1 to {width}."
                )
            if role in _SINGLE_ROLES and len(columns) > 1:
                raise UnreadableTableError(f"--columns gives several columns for {role}. Give one.")
            if twice := [column for column in columns if used.count(column) > 1]:
                raise UnreadableTableError(f"--columns uses column {twice[0] + 1} twice.")
        one = {role: columns[0] for role, columns in found.items()}
        return Layout(
            one["question"],
            one["right" if "right" in one else "correct"],
            tuple(found.get("options", ())),
            tuple(found.get("wrong", ())),
            one.get("subject"),
            one.get("grade"),
            one.get("picture"),
            self._first_number,
        )


def _find_columns(value: str, names: Sequence[str]) -> list[int]:
    """The columns for a number, a heading, a range, or a list of those joined by + or commas."""
    name = clean(value).casefold()
    if re.fullmatch(r"\d{1,9}", name):
        return [int(name) - 1]
    if name and name in names:
        return [column for column, other in enumerate(names) if other == name]
    if len(parts := re.split(r"[+,]", name)) > 1:
        return [column for part in parts for column in _find_columns(part, names)]
    if len(ends := name.split("-")) == 2 and all(ends):
        first, last = (_find_columns(end, names)[0] for end in ends)
        return list(range(first, min(last, MAX_COLUMNS) + 1))
    known = ", ".join(quoted(other) for other in names if other)
    hint = did_you_mean(name, names) or f"The headings are {known}."
    raise UnknownHeadingError(
        f"--columns names {quoted(value)}, but no column has that heading. {hint}"
    )


def split_options(cells: Sequence[str]) -> Sequence[str]:
    """The options in some cells. A single cell holds them as a list, or between separators."""
    if len(cells) != 1 or len(cells[0]) > MAX_CELL_CHARACTERS:
        return cells
    (cell,) = cells
    if cell.startswith("[") and cell.endswith("]"):
        try:
            return [
                json.loads(item[0], strict=False) if item[0][0] == '"' else item[1] or item[2] or ""
                for item in _LIST_ITEM.finditer(cell)
            ][:MAX_COLUMNS]
        except ValueError:
            return cells
    separator = next((separator for separator in "|\n;," if separator in cell), "|")
    return [option.strip() for option in cell.split(separator, MAX_COLUMNS)]
