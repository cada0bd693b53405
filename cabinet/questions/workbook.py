"""Parses .xlsx workbooks, reading each cell as a spreadsheet displays it."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from itertools import chain, islice
from typing import Any

import openpyxl
from openpyxl.cell.read_only import EMPTY_CELL

from cabinet.questions import categories, limits, table
from cabinet.questions.cleanup import quoted
from cabinet.questions.columns import TableRow, UnreadableTableError
from cabinet.questions.limits import MAX_COLUMNS, MAX_WORKBOOK_MEGABYTES
from cabinet.questions.records import ParseContext, RawQuestion, Record, SkippedQuestion
from cabinet.questions.suggestions import ColumnsNeededError
from cabinet.text import MEGABYTE, UnreadableFileError

_MAX_PARTS = 5000
_MAX_ROWS_WITH_EMPTY = 1 << 21
"""Twice Excel's limit for a sheet. A damaged file can claim a row far beyond that."""
_MAX_ROWS_AND_STRINGS = 700_000
_MAX_TAGS_AT_ONCE = 200_000
_END_OF_ROW_OR_STRING = re.compile(rb"[:/](?:row|si)>|\Z")
_SAVE_AGAIN = "Open it in a spreadsheet, and save it as .xlsx or CSV."


class _CorruptedCellError(Exception):
    """The spreadsheet changed what was typed, and the original cannot be recovered."""


def parse(data: bytes, context: ParseContext) -> Iterator[Record]:
    """Yield a record for each row of each sheet. A sheet's title may give the subject."""
    _check_size(data)
    with _damage_as_error():
        # A large workbook takes seconds to open, so this step has a progress bar too.
        (sheets,) = [
            openpyxl.load_workbook(
                file, read_only=True, data_only=True, keep_links=False
            ).worksheets
            for file in context.track([io.BytesIO(data)], 1, "Opening")
        ]
    reader, has_questions = _SheetReader(), False
    errors: dict[str, UnreadableFileError] = {}
    for sheet in sheets:
        title = sheet.title if len(sheets) > 1 else None
        rows = reader.rows(sheet, f"sheet {quoted(title)}, " if title else "")
        first_rows = list(islice(rows, table.SAMPLE_ROWS))
        # A narrow sheet beside others is only notes.
        if not first_rows or (title and max(len(row.filled()) for row in first_rows) < 3):
            continue
        category = categories.if_recognised(sheet.title)
        try:
            for record in table.parse(
                table.Table(chain(first_rows, rows), category, title), context
            ):
                has_questions |= isinstance(record, RawQuestion) and len(record.options) > 3
                yield record
        except UnreadableTableError as error:
            errors[sheet.title] = error
    if errors and not has_questions:
        raise max(errors.values(), key=lambda error: isinstance(error, ColumnsNeededError))
    for title, why in errors.items():
        yield SkippedQuestion(f"sheet {quoted(title)}", " ".join(str(why).split()).rstrip("."))


def _check_size(data: bytes) -> None:
    """Refuse a workbook that openpyxl, which has no limits, could not read in bounded memory."""
    limits.check(data.count(b"PK\x01\x02"), _MAX_PARTS, "parts")
    with _damage_as_error("the workbook is damaged or truncated"):
        archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(part.file_size for part in archive.infolist()) > MAX_WORKBOOK_MEGABYTES * MEGABYTE:
            raise UnreadableFileError(
                f"unpacked, it is over {MAX_WORKBOOK_MEGABYTES} MB. Split it up, or save it as CSV."
            )
        pieces = 0
        for part in archive.infolist():
            with archive.open(part) as file:
                xml, start = file.read(part.file_size), 0
            if not part.filename.endswith((".xml", ".rels")):
                continue
            # openpyxl streams rows and strings, and holds any other XML in memory all at once.
            for end in _END_OF_ROW_OR_STRING.finditer(xml):
                pieces += 1
                limits.check(pieces, _MAX_ROWS_AND_STRINGS, "rows and different texts")
                if xml.count(b"<", start, end.end()) > _MAX_TAGS_AT_ONCE:
                    raise UnreadableFileError("it has too much formatting. Save it as CSV.")
                start = end.end()


@contextmanager
def _damage_as_error(cause: str = "it is not an .xlsx, or is damaged") -> Iterator[None]:
    try:
        # openpyxl warns about styles and extensions, which do not matter here.
        with warnings.catch_warnings(action="ignore"):
            yield
    except UnreadableFileError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise UnreadableFileError(f"{cause}. {_SAVE_AGAIN}") from error


class _SheetReader:
    """Reads the rows of a workbook's sheets, and applies the limits to all of them together."""

    def __init__(self) -> None:
        self._max_characters = limits.max_text_megabytes() * MEGABYTE
        self._row_count = self._characters = 0

    def rows(self, sheet: Any, place: str) -> Iterator[TableRow]:
        """Yield a sheet's rows that are not empty. `place` starts the name of each."""
        sheet.reset_dimensions()  # some programs declare a size that is too small
        rows = self._stored_rows(sheet, place)
        while True:
            # In batches, so that the warnings filter is not left on while the caller runs.
            with _damage_as_error():
                batch = list(islice(rows, table.SAMPLE_ROWS))
            if not batch:
                return
            yield from (row for row in batch if "".join(row.cells).strip())

    def _stored_rows(self, sheet: Any, place: str) -> Iterator[TableRow]:
        previous = None
        for number, cells in enumerate(sheet.iter_rows(max_col=MAX_COLUMNS), 1):
            self._row_count += 1
            limits.check(self._row_count, _MAX_ROWS_WITH_EMPTY, "rows")
            if cells is not previous:  # openpyxl repeats one tuple for the rows that a file omits
                yield self._row(f"{place}row {number}", cells)
            previous = cells

    def _row(self, where: str, cells: Any) -> TableRow:
        # Every row has the same width, so that a note beside one is not taken for an extra cell.
        texts, errors = [""] * MAX_COLUMNS, {}
        for column, cell in [pair for pair in enumerate(cells) if pair[1] is not EMPTY_CELL]:
            if cell.value is None:
                continue
            try:
                texts[column] = _displayed_text(cell)
            except _CorruptedCellError as why:
                texts[column] = str(cell.value)
                errors[column] = f"cell {cell.coordinate} {why}; format it as text and retype it"
            # Cells share strings, so the text can be far larger than the unpacked file.
            self._characters += len(texts[column])
        limits.check(self._characters, self._max_characters, "characters")
        return TableRow(where, texts, errors)


def _displayed_text(cell: Any) -> str:
    value = cell.value
    if cell.data_type == "e":
        raise _CorruptedCellError(f"holds the error {value}")
    if isinstance(value, str):
        return value.replace("_x000D_", "")
    if isinstance(value, bool):
        return str(value)
    if isinstance(value, int | float):
        return _format_number(value, cell.number_format[:255])
    if isinstance(value, datetime.time):
        return f"{value.hour}:{value:%M:%S}".removesuffix(":00")
    if isinstance(value, datetime.date) and {"d", "y"} <= set(cell.number_format.lower()):
        return f"{value.day} {value:%B} {value.year}"
    raise _CorruptedCellError("has been turned into a date, as happens to 1/2 or 3-1")


def _format_number(value: float, pattern: str) -> str:
    """Apply an Excel number format, such as `0%`, `"$"#,##0.00` or `# ?/?`."""
    pattern = re.sub(r'\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|["\\]', r"\1", pattern.split(";")[0])
    if "/?" in pattern:
        whole, fraction = divmod(Fraction(abs(value)).limit_denominator(999), 1)
        return "-" * (value < 0) + (" ".join(str(n) for n in (whole, fraction) if n) or "0")
    parts = re.fullmatch(r"([^#0]*)([#,0]+)(?:\.(0+))?([^#0]*)", pattern)
    if parts is None:
        return f"{value:.15g}"
    prefix, digits, decimals, suffix = parts.groups("")
    value = value * 100 if "%" in suffix else value
    width = digits.count("0") + len(decimals) + bool(decimals)
    number = f"{abs(value):0{width}{',' * (',' in digits)}.{len(decimals)}f}"
    return f"{'-' * (value < 0)}{prefix}{number}{suffix}"
