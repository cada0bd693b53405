"""Exports packs as a spreadsheet in which every cell is text, and which imports unchanged."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import openpyxl
from openpyxl.cell import WriteOnlyCell

from cabinet.errors import CabinetError
from cabinet.questions.categories import grade_label
from cabinet.questions.delimited import escape_formula
from cabinet.questions.headings import EXPORT_HEADER
from games.powerplay.questions import Question

QuestionsByPack = Mapping[str, Sequence[Question]]


def save(packs: QuestionsByPack, path: Path) -> None:
    """Write the format that the path's suffix names. An existing file is replaced atomically."""
    suffix = path.suffix.lower()
    if suffix not in (".xlsx", ".csv", ".tsv"):
        raise CabinetError(
            f"{path}: end the name in .xlsx, .csv or .tsv. For one pack, use --pack."
        )
    data = to_xlsx(packs) if suffix == ".xlsx" else to_csv(packs, "\t" if suffix == ".tsv" else ",")
    temporary = path.with_name(f".{path.name}.part")
    try:
        temporary.write_bytes(data)
        temporary.replace(path)
    except OSError as error:
        with suppress(OSError):
            temporary.unlink()
        raise CabinetError(f"{path}: {error.strerror}. Choose a writable folder.") from None


def to_csv(packs: QuestionsByPack, delimiter: str = ",") -> bytes:
    """The packs as CSV with a byte-order mark, without which Excel assumes Windows-1252."""
    text = io.StringIO()
    # Quote every cell, or a spreadsheet that splits at semicolons would find a formula in "a;=1+1".
    writer = csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_ALL)
    writer.writerows(map(escape_formula, row) for row in _rows(packs))
    return text.getvalue().encode("utf-8-sig")


def to_xlsx(packs: QuestionsByPack) -> bytes:
    """The packs as a workbook with one sheet."""
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("Questions")
    sheet.freeze_panes = "A2"
    for letter, width in zip("ABCDE", (80, 22, 22, 22, 22), strict=True):
        sheet.column_dimensions[letter].width = width
    for row in _rows(packs):
        cells = [WriteOnlyCell(sheet, text) for text in row]
        for cell in cells:
            cell.data_type, cell.number_format = "s", "@"
        sheet.append(cells)
    book.save(data := io.BytesIO())
    return data.getvalue()


def _rows(packs: QuestionsByPack) -> Iterator[Sequence[str]]:
    yield EXPORT_HEADER
    for pack, questions in packs.items():
        for q in questions:
            yield (q.text, q.answer, *q.wrong, str(q.subject or ""), grade_label(q.grade), pack)
