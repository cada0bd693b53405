"""Checks and adds an uploaded pack, and reports how it was read as JSON for a page to show."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Annotated, Any

import msgspec

from cabinet.errors import CabinetError
from cabinet.questions import importer
from cabinet.questions.cleanup import clean
from cabinet.questions.importer import ImportResult, RefusedFileError
from cabinet.questions.packs import PackStore
from cabinet.questions.records import HeaderChoice, TablePreview
from games.powerplay.questions import CHILD_GRADE, Subject
from games.powerplay.rules.warriors import GRADES

MAX_QUESTIONS_SHOWN = 20
MAX_SKIPPED_SHOWN = 100
MAX_CELL_CHARACTERS_SHOWN = 200
_WITHOUT_FLAGS = {
    "give --columns with ,from=0 at its end": "say that 0 is the first option",
    "Leave out --columns": "Do not assign columns",
    "Rename it with --name": "Give it another name",
    "--columns": "The column assignment",
}
"""The importer's messages name the command line's flags, which a page does not have."""


class PackOptions(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The options of `cabinet questions add`, and one more."""

    columns: str | None = None
    subject: Subject | None = None
    grade: Annotated[int, msgspec.Meta(ge=CHILD_GRADE, le=max(GRADES))] | None = None
    encoding: str | None = None
    name: str | None = None
    header: bool | None = None
    """Whether the table of `columns` has a header. None guesses, and the report shows the guess."""


def parse_options(text: str) -> PackOptions:
    try:
        return msgspec.json.decode(text, type=PackOptions)
    except msgspec.DecodeError as error:
        raise CabinetError(f"The pack's options are invalid: {error}.") from None


def check(path: Path, options: PackOptions) -> dict[str, Any]:
    """A file that is refused gets a report too, from which its columns can be assigned."""
    tables: list[TablePreview] = []
    result, error, suggestions = None, None, []
    try:
        result = _read(path, options, tables)
        importer.require_playable(path, result)
    except CabinetError as refusal:
        error = _explain(refusal)
        if isinstance(refusal, RefusedFileError):
            suggestions = [suggestion._asdict() for suggestion in refusal.suggestions]
    if result:
        summary = result.summary
        summary.tables = [replace(each, keys=_without_flags(each.keys)) for each in summary.tables]
    if error and options.columns and not tables:  # they were refused before any row was read
        with suppress(CabinetError):
            _read(path, PackOptions(encoding=options.encoding), tables)
    table = max(tables, key=lambda table: table.layout is not None, default=TablePreview([]))
    roles = table.layout.by_role() if table.layout else {}
    questions, skipped = (result.questions, result.skipped) if result else ([], [])
    return {
        "error": error,
        "playable": len(questions),
        "questions": questions[:MAX_QUESTIONS_SHOWN],
        "skipped_count": len(skipped),
        "skipped": skipped[:MAX_SKIPPED_SHOWN],
        "summary": result.summary if result else None,
        "suggestions": suggestions,
        "rows": _rows_shown(table, roles),
        "roles": {role: [column + 1 for column in columns] for role, columns in roles.items()},
        "header": table.has_header,
        "subjects": list(Subject),
    }


def add(path: Path, options: PackOptions, state_dir: Path) -> dict[str, Any]:
    pack = clean(options.name or path.stem)
    try:
        result = _read(path, options, [])
        importer.require_playable(path, result)
        added = PackStore(state_dir).add(pack, result.questions)
    except CabinetError as refusal:
        raise CabinetError(_explain(refusal)) from None
    return {
        "pack": pack,
        "added": added,
        "duplicates": len(result.questions) - added,
        "skipped_count": len(result.skipped),
    }


def _rows_shown(table: TablePreview, roles: Mapping[str, Sequence[int]]) -> list[list[str]]:
    """Unused columns at the right are left out. A workbook's rows all have 100 cells."""
    filled = (column for row in table.rows for column, cell in enumerate(row.cells) if cell.strip())
    width = 1 + max(chain(filled, *roles.values()), default=0)
    return [[cell[:MAX_CELL_CHARACTERS_SHOWN] for cell in row.cells[:width]] for row in table.rows]


def _explain(refusal: CabinetError) -> str:
    if isinstance(refusal, RefusedFileError):
        return _without_flags(refusal.without_flags)
    return _without_flags(str(refusal))


def _without_flags(message: str) -> str:
    for with_flag, without in _WITHOUT_FLAGS.items():
        message = message.replace(with_flag, without)
    return message


def _read(path: Path, options: PackOptions, tables: list[TablePreview]) -> ImportResult:
    encoding, columns = options.encoding or None, options.columns or None
    header: HeaderChoice = "guess" if options.header is None else "yes" if options.header else "no"
    subject, grade = options.subject, options.grade
    return importer.read(
        path, subject, grade, encoding, columns=columns, previews=tables, header=header
    )
