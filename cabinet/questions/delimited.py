"""Parses delimited text: CSV with commas or semicolons, TSV, and the built-in bank's format."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from cabinet.questions import headings, table
from cabinet.questions.columns import TableRow
from cabinet.questions.limits import MAX_COLUMNS
from cabinet.questions.records import ParseContext, Record
from cabinet.text import lines_of

FORMATS = {"\t": "TSV", ";": "CSV with semicolons", ",": "CSV", "|": "text separated by |"}
"""The name of the format, by its delimiter."""
_FORMULA = re.compile(r"'*[=+\-@]")
_MAX_ROW_LINES = 50
_MAX_ROW_CHARACTERS = 100_000


def delimiter_of_header(text: str) -> str | None:
    """The delimiter that gives the widest header, or None if none gives a header."""
    widths = {
        delimiter: len(rows[index].cells)
        for delimiter in FORMATS
        if (index := headings.find(rows := _first_rows(text, delimiter))) is not None
    }
    return max(widths, key=lambda delimiter: widths[delimiter], default=None)


def likeliest_delimiter(text: str) -> str:
    """The delimiter that puts the most cells in rows of the same width."""

    def regularity(delimiter: str) -> tuple[int, int]:
        widths = Counter(len(row.cells) for row in _first_rows(text, delimiter))
        del widths[1]
        [(width, rows)] = widths.most_common(1) or [(0, 0)]
        # Options joined in one cell can outnumber the columns, but they are not in the header.
        return rows if width > 2 else 0, width * rows

    return max(FORMATS, key=regularity)


def parse(text: str, delimiter: str, category: str, context: ParseContext) -> Iterator[Record]:
    """Yield a record for each row. `category` is for the bank's format, which has none."""
    rows = _split_rows(text, delimiter)
    first_rows = _first_rows(text, delimiter)
    start = headings.find(first_rows)
    if start is not None and tuple(first_rows[start].cells) == headings.EXPORT_HEADER:
        rows = (row._replace(cells=[*map(_unescape_formula, row.cells)]) for row in rows)
    may_be_bank = delimiter == "|" and start is None
    return table.parse(
        table.Table(rows, category if may_be_bank else "", may_be_bank=may_be_bank), context
    )


def escape_formula(cell: str) -> str:
    """Put an apostrophe before a cell that a spreadsheet would run as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) and not re.fullmatch(r"-\d+(\.\d+)?", cell) else cell


def _unescape_formula(cell: str) -> str:
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell


def _first_rows(text: str, delimiter: str) -> list[TableRow]:
    return list(islice(_split_rows(text[:200_000], delimiter), headings.HEADER_SEARCH_ROWS))


def _split_rows(text: str, delimiter: str) -> Iterator[TableRow]:
    """Yield the rows that are not empty. A stray quotation mark affects only its own line."""
    quote = None if delimiter == "|" else '"'
    lines = _RowLines(text)
    reader = csv.reader(
        lines, delimiter=delimiter, quotechar=quote, skipinitialspace=True, strict=True
    )
    while lines.start_row():
        where = f"line {lines.row_number}"
        try:
            row = TableRow(where, next(reader)[:MAX_COLUMNS])
        except csv.Error:
            row = _split_malformed_row(where, lines.keep_first_line(), delimiter)
        if any(map(str.strip, row.cells)):
            yield row


class _RowLines:
    """Gives `csv.reader` the lines of one row at a time, and can go back to the row's second."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._start = self._offset = self._count = 0
        self.row_number = 1

    def start_row(self) -> bool:
        """Begin the next row, and return whether there is one."""
        self.row_number += self._count
        self._start, self._count = self._offset, 0
        return self._offset < len(self._text)

    def keep_first_line(self) -> str:
        """End the row after its first line, and return that."""
        line = next(lines_of(self._text, self._start))
        self._offset, self._count = self._start + len(line), 1
        return line.removesuffix("\n")

    def __iter__(self) -> "_RowLines":
        return self

    def __next__(self) -> str:
        end = self._text.find("\n", self._offset) + 1 or len(self._text)
        # Without these limits, each unclosed quotation mark could read the rest of the file.
        is_too_long = self._count >= _MAX_ROW_LINES or end - self._start > _MAX_ROW_CHARACTERS
        if is_too_long or end == self._offset:
            raise csv.Error
        line, self._offset = self._text[self._offset : end], end
        self._count += 1
        return line


def _split_malformed_row(where: str, line: str, delimiter: str) -> TableRow:
    """Split a hand-typed line such as `"Hamlet" is by whom?,...`, whose quotes are text."""
    escaped = re.escape(delimiter)
    pattern = rf' *"((?:[^"]|"")*+)" *(?:{escaped}|$)|(?!$)([^{escaped}]*)(?:{escaped}|$)'
    found = islice(re.finditer(pattern, line), MAX_COLUMNS)
    row = TableRow(
        where, [cell[1].replace('""', '"') if cell[1] else cell[2] or "" for cell in found]
    )
    if line.count('"') % 2:
        why = "a quotation mark is opened and never closed"
        return row._replace(errors=dict.fromkeys(range(len(row.cells)), why))
    return row
