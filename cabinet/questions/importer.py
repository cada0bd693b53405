"""Reads a question file: detects its format from its content, parses it and validates it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from cabinet.errors import CabinetError
from cabinet.questions import (
    aiken,
    categories,
    delimited,
    gift,
    json_records,
    limits,
    moodle_xml,
    triviaqa,
    validation,
    workbook,
)
from cabinet.questions.cleanup import clean, quoted, strip_paste_artefacts
from cabinet.questions.columns import ColumnSpec
from cabinet.questions.packs import built_in_questions
from cabinet.questions.records import (
    HeaderChoice,
    ParseContext,
    ProgressTracker,
    RawQuestion,
    Record,
    SkippedQuestion,
    TablePreview,
    no_progress,
)
from cabinet.questions.suggestions import ColumnsNeededError, Suggestion
from cabinet.questions.summary import MAX_LABELS, Summary
from cabinet.text import MEGABYTE, UnreadableFileError, decode, escape_controls, read_bytes
from games.powerplay.questions import Question, Subject

_UNSUPPORTED_SIGNATURES = {
    b"\xd0\xcf\x11\xe0": "an old Office file, or has a password. Save it as a plain .xlsx.",
    b"%PDF": "a PDF. Copy the questions into a spreadsheet.",
    b"{\\rtf": "rich text. Save it as plain text.",
    b"\x1f\x8b": "compressed. Unpack it first.",
}


@dataclass
class ImportResult:
    """A file's playable questions, why each of the others is skipped, and how it was read."""

    summary: Summary
    questions: list[Question] = field(default_factory=list)
    skipped: list[SkippedQuestion] = field(default_factory=list)


class RefusedFileError(CabinetError):
    """A file cannot be read at all. If it is a table, `suggestions` may say how to read it."""

    def __init__(self, path: Path, cause: UnreadableFileError) -> None:
        lines = map(escape_controls, str(cause).split("\n"))
        super().__init__(f"{escape_controls(str(path))}: " + "\n".join(lines))

        self.suggestions: Sequence[Suggestion] = ()
        self.without_flags = str(self)
        """The message for a user who assigns columns on a page, and not with --columns."""
        if isinstance(cause, ColumnsNeededError):
            self.suggestions = cause.suggestions
            self.without_flags = escape_controls(f"{path}: {cause.cause} Assign its columns.")


def read(
    path: Path,
    subject: Subject | None = None,
    grade: int | None = None,
    encoding: str | None = None,
    track: ProgressTracker = no_progress,
    columns: str | None = None,
    previews: list[TablePreview] | None = None,
    header: HeaderChoice = "no",
) -> ImportResult:
    """Import a file, or raise `RefusedFileError` if it cannot be read at all.

    `subject` and `grade` are for questions that have none. `encoding` overrides detection, and
    `columns` gives a table's layout, as `--columns` does. Each table is added to `previews`, even
    if the file is refused.
    """
    context = ParseContext(None if columns is None else ColumnSpec(columns), track, header=header)
    if previews is not None:
        context.previews = previews
    try:
        summary, records = _open(path, encoding, context)
        summary.tables = context.tables
        records = limits.limited(records, limits.MAX_QUESTIONS, "questions")
        return _validate(track(records, None, "Checking"), summary, subject, grade)
    except UnreadableFileError as error:
        raise RefusedFileError(path, error) from None


def require_playable(path: Path | None, result: ImportResult) -> None:
    if not result.questions:
        rule = "A question needs four different options, of which one is right."
        raise CabinetError(f"{escape_controls(str(path))}: it has no playable questions. {rule}")


def check_built_in() -> ImportResult:
    """Validate the built-in questions as if they were a pack."""
    records = (
        RawQuestion(
            quoted(q.text),
            q.text,
            (q.answer, *q.wrong),
            (0,),
            str(q.subject),
            categories.grade_label(q.grade),
        )
        for q in built_in_questions()
    )
    return _validate(records, Summary("built-in"), None, None)


def _open(
    path: Path, encoding: str | None, context: ParseContext
) -> tuple[Summary, Iterator[Record]]:
    """A summary with the file's format and encoding, and its parser."""
    data = read_bytes(path, limits.MAX_WORKBOOK_MEGABYTES)
    for signature, description in _UNSUPPORTED_SIGNATURES.items():
        if data.startswith(signature):
            raise UnreadableFileError(f"it is {description}")
    if data.startswith(b"PK\x03\x04"):
        return Summary("xlsx workbook"), workbook.parse(data, context)
    if len(data) > (max_megabytes := limits.max_text_megabytes()) * MEGABYTE:
        raise UnreadableFileError(
            f"it is over {max_megabytes} MB of text, the limit for this machine's memory. "
            "Split it into smaller files."
        )
    limits.check(max(data.count(b"\n"), data.count(b"\r")), limits.MAX_LINES, "lines")
    text, encoding = decode(data, encoding)
    del data
    text = strip_paste_artefacts(text)
    name, records = _parse_text(text, categories.if_recognised(path.stem), context)
    return Summary(name, encoding), records


def _parse_text(text: str, category: str, context: ParseContext) -> tuple[str, Iterator[Record]]:
    """The format's name and its parser. `category` is for formats that have none."""
    if not text or text.isspace():
        raise UnreadableFileError("it is empty. Check that this is the right file.")
    if re.match(r"\s*<(!doctype html|html)\b", text, re.IGNORECASE):
        raise UnreadableFileError("it is a web page. Download the file that the page offers.")
    if json_records.recognises(text):
        return "JSON", json_records.parse(text, context)
    delimiter = delimited.delimiter_of_header(text)
    if moodle_xml.recognises(text):
        name, records = "Moodle XML", moodle_xml.parse(text)
    elif not delimiter and triviaqa.recognises(text):
        name, records = "OpenTriviaQA", triviaqa.parse(text, category)
    elif not delimiter and aiken.recognises(text):
        name, records = "Aiken", aiken.parse(text)
    elif not delimiter and not context.columns and gift.recognises(text):
        name, records = "GIFT", gift.parse(text)
    else:
        delimiter = delimiter or delimited.likeliest_delimiter(text)
        return delimited.FORMATS[delimiter], delimited.parse(text, delimiter, category, context)
    if context.columns:
        raise UnreadableFileError(f"it is {name}, and not a table. Leave out --columns.")
    return name, records


def _validate(
    records: Iterable[Record], summary: Summary, subject: Subject | None, grade: int | None
) -> ImportResult:
    result = ImportResult(summary)
    for record in records:
        question = validation.to_question(record) if isinstance(record, RawQuestion) else record
        if isinstance(question, SkippedQuestion):
            result.skipped.append(question)
        elif isinstance(record, RawQuestion):
            labels = _subject_and_grade(record, summary, subject, grade)
            result.questions.append(
                Question(question.text, question.answer, question.wrong, *labels)
            )
    validation.strip_question_numbers(result.questions)
    summary.take_samples(result.questions)
    return result


def _subject_and_grade(
    record: RawQuestion, summary: Summary, subject: Subject | None, grade: int | None
) -> tuple[Subject | None, int | None]:
    """The question's own, or else the defaults. `summary` notes how the file's names were read."""
    if category := clean(record.category[-categories.MAX_LABEL_CHARACTERS :]):
        subject = categories.subject_of(category) or subject or Subject.GENERAL
        if len(summary.subjects) < MAX_LABELS:
            summary.subjects[category] = subject
    if difficulty := clean(record.difficulty[: categories.MAX_LABEL_CHARACTERS]):
        own_grade = categories.grade_of(difficulty)
        grade = grade if own_grade is None else own_grade
        if len(summary.grades) < MAX_LABELS:
            summary.grades[difficulty] = grade
    return subject, grade
