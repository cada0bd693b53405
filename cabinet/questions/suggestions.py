"""Suggests values of `--columns` for a table that is refused. Nothing here decides how one is read.

Each suggestion is tried on the first rows and shown with its first answer, for the user to check.
"""

import re
import shlex
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from cabinet.questions import answer_keys, categories, headings
from cabinet.questions.cleanup import quoted, strip_option_labels
from cabinet.questions.columns import Layout, TableRow, UnreadableTableError, split_options
from cabinet.questions.records import RawQuestion
from cabinet.questions.table_body import TableBody

_SAMPLE_ROWS = 20
_QUESTION_MARK = re.compile("[?？؟]")


class Suggestion(NamedTuple):
    """A value of `--columns`, with the first question and the right answer that it gives."""

    spec: str
    question: str
    answer: str


class ColumnsNeededError(UnreadableTableError):
    """A table's layout is unclear. The likeliest of the `suggestions` comes first."""

    def __init__(self, cause: str, advice: str, found: Sequence[tuple[Layout, Suggestion]]) -> None:
        super().__init__(f"{cause} {advice}")
        self.cause = cause
        self.suggestions = [suggestion for _, suggestion in found]
        self.likeliest = found[0][0] if found else None


def refusal(
    cause: str, candidates: Sequence[Layout], header: TableRow | None, body: Sequence[TableRow]
) -> ColumnsNeededError:
    """The error for a table, with a line to paste for each candidate that gives a question."""
    found = []
    for layout in candidates:
        for record in TableBody(body, layout, header).records():
            if isinstance(record, RawQuestion):
                answer = record.options[record.correct_indexes[0]]
                found.append((layout, Suggestion(layout.to_spec(header), record.text, answer)))
                break
    if not found:
        advice = (
            "A question needs a right answer and three wrong ones. Head the columns "
            '"Question, Right answer, Wrong 1, Wrong 2, Wrong 3", or name them as in '
            "--columns question=1,right=2,wrong=3-5"
        )
        return ColumnsNeededError(cause, advice, [])
    which = (
        "this option, if it gives the"
        if len(found) == 1
        else "whichever of these options gives the"
    )
    lines = [f"Run the command again with {which} right answer:"]
    for _, (spec, question, answer) in found:
        lines.append(f"  --columns {shlex.quote(spec)}")
        lines.append(f"      gives {quoted(question, 60)} the answer {quoted(answer)}")
    lines.append("This is a guess, so check the sample answers that are then printed.")
    return ColumnsNeededError(cause, "\n".join(lines), found)


def first_wide_row(rows: Sequence[TableRow]) -> int | None:
    """The index of the first row that is not a title, going by how many cells it fills."""
    counts = [len(row.filled()) for row in rows]
    usual = Counter(counts[len(counts) // 2 :]).most_common(1)
    return next((i for i, count in enumerate(counts) if 3 * count > 2 * usual[0][0]), None)


def split_unknown_header(rows: Sequence[TableRow]) -> tuple[TableRow | None, Sequence[TableRow]]:
    """The row that seems to be a header, in any language, and the rows after it."""
    rows = rows[first_wide_row(rows) :]
    if len(rows) < 2:
        return None, rows
    first, body = rows[0], rows[1 : _SAMPLE_ROWS + 1]
    question = _question_column(None, body)
    title = first.cell(question)
    is_shortest = all(len(row.cell(question)) > len(title) for row in body)
    is_title = (is_shortest and len(title.split()) < 4) or headings.has_series(first)
    return (first, rows[1:]) if is_title and not _QUESTION_MARK.search(title) else (None, rows)


def share_keyed_by_name(layout: Layout, rows: Sequence[TableRow]) -> float:
    """The share of the rows whose key names an option, and not just as a bare number could."""
    named = by_number_text = 0
    for row in rows:
        key = row.cell(layout.key)
        styles = dict(answer_keys.interpret(key, _options(row, layout.options)))
        if answer_keys.is_bare_number(key):
            by_number_text += "text" in styles
        else:
            named += bool(styles)
    return named and (named + by_number_text) / len(rows)


def layouts(header: TableRow | None, body: Sequence[TableRow]) -> list[Layout]:
    """The layouts that the rows could have, likeliest first."""
    rows = body[:_SAMPLE_ROWS]
    if not rows:
        return []
    question = _question_column(header, rows)
    filled = Counter(column for row in rows for column in row.filled())
    columns = [c for c in sorted(filled) if c != question and 2 * filled[c] >= len(rows)]
    if columns and columns[0] < question and _counts_rows(columns[0], rows):
        del columns[0]
    joined = {
        (c,): Counter(len(_options(row, (c,))) for row in rows).most_common(1)[0][0]
        for c in columns
    }
    groups: list[tuple[int, ...]] = [group for group, count in joined.items() if count == 4]
    groups += [tuple(columns[i : i + 4]) for i in range(len(columns) - 3)]

    def likelihood(group: tuple[int, ...]) -> tuple[int, bool, int]:
        digits = sum(answer_keys.is_bare_number(row.cell(c)) for row in rows for c in group)
        return _series_length(header, group), group[0] > question, -digits

    groups = sorted(groups, key=likelihood, reverse=True)[:4]
    keyed = [
        Layout(question, key, group) for group in groups for key in columns if key not in group
    ]
    found = [layout for layout in keyed if share_keyed_by_name(layout, rows) > 0.5][:1]
    if not found:
        numbered = [k for k in keyed if k.options == groups[0] and _is_numbered(k.key, rows)][:2]
        right_first = [_right_first(question, g, header) for g in groups[:1] if len(g) == 4]
        for (wrong,), count in joined.items():
            if count == 3 and not groups and (others := [c for c in columns if c != wrong]):
                right = min(others, key=lambda column: abs(column - wrong))
                right_first.append(Layout(question, right, wrong=(wrong,)))
        # A last column of numbers is as often a level, unless it has a 0 or four headings match.
        is_key = any(
            layout.key < layout.options[0]
            or _series_length(header, layout.options) == 4
            or any(row.cell(layout.key) == "0" for row in rows)
            for layout in numbered
        )
        found = numbered + right_first if is_key else right_first + numbered
    return [_with_labels(layout, header, rows, columns) for layout in found]


def _options(row: TableRow, columns: Sequence[int]) -> Sequence[str]:
    return strip_option_labels(split_options([*map(row.cell, columns)]))


def _question_column(header: TableRow | None, rows: Sequence[TableRow]) -> int:
    """The column with that heading, or else with the most question marks, or else the most text."""
    if (column := headings.first_column(header, "question")) is not None:
        return column

    def likelihood(column: int) -> tuple[int, int]:
        cells = [row.cell(column) for row in rows]
        return sum(bool(_QUESTION_MARK.search(cell)) for cell in cells), sum(map(len, cells))

    return max(range(max(len(row.cells) for row in rows)), key=likelihood)


def _counts_rows(column: int, rows: Sequence[TableRow]) -> bool:
    cells = [row.cell(column).rstrip(".") for row in rows]
    return all(map(str.isdecimal, cells)) and len(set(cells)) == len(cells)


def _is_numbered(column: int, rows: Sequence[TableRow]) -> bool:
    return 2 * sum(answer_keys.is_bare_number(row.cell(column)) for row in rows) > len(rows)


def _series_length(header: TableRow | None, columns: Sequence[int]) -> int:
    """How many of the columns have the same heading, but for a number or letter."""
    return max(Counter(headings.stem_of(header.cell(c)) for c in columns).values()) if header else 0


def _right_first(question: int, group: tuple[int, ...], header: TableRow | None) -> Layout:
    """The right answer is the one whose heading differs from the other three, or else the first."""
    others = {column: tuple(c for c in group if c != column) for column in group}
    right = next((c for c in group if _series_length(header, others[c]) == 3), group[0])
    return Layout(question, right, wrong=others[right])


def _with_labels(
    layout: Layout, header: TableRow | None, rows: Sequence[TableRow], columns: Sequence[int]
) -> Layout:
    """Add the subject and grade, from unused columns whose cells are mostly recognised as such."""
    unused = [c for c in columns if c not in (layout.key, *layout.options, *layout.wrong)]
    short = [c for c in unused if all(len(row.cell(c).split()) < 6 for row in rows)]
    subject, grade = (
        next(
            (c for c in short if 2 * sum(of(r.cell(c)) is not None for r in rows) > len(rows)), None
        )
        for of in (categories.subject_of, categories.grade_of)
    )
    picture = headings.first_column(header, "picture")
    return layout._replace(
        subject=subject, grade=grade, picture=picture if picture in unused else None
    )
