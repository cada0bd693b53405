"""Says how a file was read, so that its owner can see a misreading before any question is added."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from cabinet.questions.cleanup import quoted
from cabinet.questions.records import TableSummary
from games.powerplay.questions import Question, Subject

MAX_LABELS = 100
"""How many of a file's different categories, and of its difficulties, are recorded."""
_LABELS_SHOWN = 12


@dataclass
class Summary:
    """How a file was read. The field names are JSON keys."""

    format: str
    encoding: str | None = None
    """None unless the file is text."""
    tables: list[TableSummary] = field(default_factory=list)
    subjects: dict[str, Subject] = field(default_factory=dict)
    """The subject that each of the file's categories became."""
    grades: dict[str, int | None] = field(default_factory=dict)
    """The grade that each of the file's difficulties became."""
    without_subject: int = 0
    without_grade: int = 0
    samples: list[Question] = field(default_factory=list)
    """The first, middle and last playable questions."""

    def take_samples(self, questions: Sequence[Question]) -> None:
        """Complete the summary from the playable questions."""
        indexes = sorted({0, len(questions) // 2, len(questions) - 1}) if questions else []
        self.samples = [questions[i] for i in indexes]
        self.without_subject = sum(question.subject is None for question in questions)
        self.without_grade = sum(question.grade is None for question in questions)

    def lines(self) -> Iterator[str]:
        """The summary in words. The lines hold text from the file, so escape them for display."""
        yield f"Format: {self.format}."
        if self.encoding:
            yield f"Encoding: {self.encoding}. If that is wrong, give --encoding."
        for table in self.tables:
            yield from _describe_table(table)
        if self.subjects:
            yield f"Subjects: {_describe_labels(self.subjects)}."
        if self.grades:
            yield f"Grades, from 1 (easy) to 4 (expert): {_describe_labels(self.grades)}."
        if self.without_subject:
            yield f"No subject for {self.without_subject:,}: asked on any square. See --subject."
        if self.without_grade:
            yield f"No grade for {self.without_grade:,}: asked at any grade. See --grade."
        if self.samples:
            yield "Check that these answers are right:"
        for question in self.samples:
            yield f"  {question.text}"
            yield f"    Right: {question.answer}   Wrong: {' | '.join(question.wrong)}"


def _describe_table(table: TableSummary) -> Iterator[str]:
    sheet = f" of sheet {quoted(table.sheet)}" if table.sheet else ""
    yield f"Columns{sheet}, {f'headed by {table.header}' if table.header else 'with no header'}:"
    for role, columns in table.columns.items():
        yield f"  {role:<9} {', '.join(columns)}"
    yield f"  To change that, edit: --columns {shlex.quote(table.spec)}"
    yield f"Answers: {table.keys}."


def _describe_labels(labels: Mapping[str, Subject | int | None]) -> str:
    shown = [
        f"{quoted(label)} is {'not recognised' if value is None else value}"
        for label, value in list(labels.items())[:_LABELS_SHOWN]
    ]
    return ", ".join(shown) + ", and more" * (len(labels) > _LABELS_SHOWN)
