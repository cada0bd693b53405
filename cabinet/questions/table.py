"""Reads a table, from delimited text, a workbook or JSON, or refuses it.

A table is read if `--columns` gives its layout, if its header is understood, or if it has no header
and a column names the right option by letter or by text. Any other layout is only suggested.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice

from cabinet.questions import answer_keys, headings, suggestions
from cabinet.questions.cleanup import quoted
from cabinet.questions.columns import (
    ColumnSpec,
    Layout,
    TableRow,
    UnknownHeadingError,
    UnreadableTableError,
    split_options,
)
from cabinet.questions.records import (
    HeaderChoice,
    ParseContext,
    RawQuestion,
    Record,
    SkippedQuestion,
    TablePreview,
    TableSummary,
)
from cabinet.questions.table_body import TableBody

SAMPLE_ROWS = 200
"""How many rows are examined to find a layout."""
PREVIEW_ROWS = 12
_BANK_LAYOUT = Layout(question=0, key=1, wrong=(2, 3, 4))
_NO_HEADER = "it has no header that Powerplay understands, so it is unclear which answer is right."


@dataclass(frozen=True)
class Table:
    """Rows that are not empty, and what their format says about them."""

    rows: Iterable[TableRow]
    category: str = ""
    """For the rows that have none."""
    sheet: str | None = None
    has_header: bool = False
    """The first row is the header, whatever it says."""
    is_plain_text: bool = False
    """Nothing in the cells is markup."""
    may_be_bank: bool = False
    """With no header and five columns, it is in the format of the built-in questions."""


def parse(table: Table, context: ParseContext) -> Iterator[Record]:
    """Yield a record for each row, and add the table's summary to `context`."""
    rows = iter(table.rows)
    sample = list(islice(rows, SAMPLE_ROWS))
    start = 0 if table.has_header else headings.find(sample)
    context.previews.append(preview := TablePreview(sample[:PREVIEW_ROWS]))
    try:
        if context.columns:
            start = _unnamed_header(sample, context.header) if start is None else start
            start, layout = _apply_spec(context.columns, sample, start)
        elif start is not None:
            layout = _layout_from_header(sample[start], sample[start + 1 :])
        else:
            layout = _layout_without_header(sample, table.may_be_bank)
    except suggestions.ColumnsNeededError as error:
        preview.layout = error.likeliest
        preview.has_header = start is not None or _unnamed_header(sample, "guess") is not None
        raise
    preview.layout, preview.has_header = layout, start is not None
    header = None if start is None else sample[start]
    sample = sample if start is None else sample[start + 1 :]
    if not header and (first := _unknown_header(sample, layout)) is not None:
        yield SkippedQuestion(sample.pop(first).where, "it looks like a header")

    is_export = header is not None and tuple(header.cells[:8]) == headings.EXPORT_HEADER
    is_bank = table.may_be_bank and not header and layout == _BANK_LAYOUT
    # The bank's rows have five cells, so a sixth means a | in the text.
    ruler = TableRow("", [""] * 5) if is_bank and not context.columns else header
    tracked = context.track(chain(sample, rows), None, "Reading")
    body = TableBody(tracked, layout, ruler, table.is_plain_text or is_export or is_bank)
    if body.first_number is None:
        layouts = [layout._replace(first_number=first) for first in (1, 0)]
        cause = "its answers are numbers, and it is unclear whether they count from 0 or from 1."
        raise suggestions.refusal(cause, layouts, header, sample)
    context.tables.append(_summarise(table, header, layout, sample, body.describe_keys()))
    for record in body.records():
        if table.category and isinstance(record, RawQuestion) and not record.category:
            record = replace(record, category=table.category)
        yield record


def _unnamed_header(sample: Sequence[TableRow], choice: HeaderChoice) -> int | None:
    """The index of a header that is not understood, and that `--columns` need not name."""
    if choice == "yes" or (choice == "guess" and suggestions.split_unknown_header(sample)[0]):
        return suggestions.first_wide_row(sample)
    return None


def _apply_spec(
    spec: ColumnSpec, sample: Sequence[TableRow], start: int | None
) -> tuple[int | None, Layout]:
    """The index of the header, and the layout. `start` is that of an understood header."""
    width = max((len(row.cells) for row in sample), default=0)
    if spec.names_headings:
        for i, row in enumerate(sample[: headings.HEADER_SEARCH_ROWS]):
            try:
                spec.resolve(row.cells, width)
            except UnknownHeadingError:
                continue
            # A title above the header may be the same word as a heading.
            if len(row.filled()) > 2:
                start = i
                break
        if start is None:
            start = suggestions.first_wide_row(sample)
    header = None if start is None else sample[start]
    layout = spec.resolve(header.cells if header else (), width)
    picture = headings.first_column(header, "picture")
    if layout.picture is None and not any(picture in used for used in layout.by_role().values()):
        layout = layout._replace(picture=picture)
    return start, layout


def _layout_from_header(header: TableRow, body: Sequence[TableRow]) -> Layout:
    try:
        layout = headings.layout_of(header)
    except UnreadableTableError as error:
        raise suggestions.refusal(
            str(error), suggestions.layouts(header, body), header, body
        ) from None
    options = [split_options([*map(row.cell, layout.options)]) for row in body]
    if max(map(len, options), default=0) != 3:
        return layout
    # Under "Question, Answer, Option 1, Option 2, Option 3" the options are the wrong answers,
    # unless the answer names one of them. Before other numbers, a number is an answer and no key.
    keyed_rows = 0
    for row, choices in zip(body, options, strict=True):
        styles = dict(answer_keys.interpret(row.cell(layout.key), choices))
        are_numbers = all(re.fullmatch(r"[\d.,/-]+", choice) for choice in choices)
        is_answer = are_numbers and layout.key < layout.options[0]
        keyed_rows += bool(styles.keys() & {"text", "letter"} if is_answer else styles)
    if 2 * keyed_rows >= len(body):
        return layout
    return layout._replace(options=(), wrong=layout.options)


def _layout_without_header(rows: Sequence[TableRow], may_be_bank: bool) -> Layout:
    sample = [row for row in rows if len(row.filled()) > 1]
    if not sample or 2 * len(sample) < len(rows):
        raise UnreadableTableError(
            "it holds no questions in a format that Powerplay knows. Use CSV, TSV, .xlsx, JSON, "
            "OpenTriviaQA, Aiken, GIFT or Moodle XML."
        )
    [(width, _)] = Counter(len(row.cells) for row in sample).most_common(1)
    if may_be_bank and width == 5 and not headings.resembles_header(sample[0], 0):
        return _BANK_LAYOUT
    [((first, last), _)] = Counter((r.filled()[0], r.filled()[-1]) for r in sample).most_common(1)
    # Skip a first column that numbers the questions.
    first += all(row.cell(first).rstrip(".").isdecimal() for row in sample[1:] or sample)
    for key, option in ((first + 5, first + 1), (first + 1, first + 2)):
        layout = Layout(first, key, tuple(range(option, option + 4)))
        if last - first > 4 and suggestions.share_keyed_by_name(layout, sample) > 0.5:
            return layout
    header, body = suggestions.split_unknown_header(sample)
    layouts = suggestions.layouts(header, body)
    if not layouts and last - first < 4:
        # No row has four options, so each is skipped with that reason.
        return Layout(first, first + 1, wrong=tuple(range(first + 2, last + 1)))
    raise suggestions.refusal(_NO_HEADER, layouts, header, body)


def _unknown_header(rows: Sequence[TableRow], layout: Layout) -> int | None:
    """The index of a header that was not understood, which must not become a question."""
    first = suggestions.first_wide_row(rows)
    if first is None or not headings.resembles_header(rows[first], layout.question):
        return None
    row = rows[first]
    names_option = answer_keys.interpret(row.cell(layout.key), [*map(row.cell, layout.options)])
    return None if names_option and not answer_keys.is_bare_number(row.cell(layout.key)) else first


def _summarise(
    table: Table, header: TableRow | None, layout: Layout, sample: Sequence[TableRow], keys: str
) -> TableSummary:
    def name(column: int) -> str:
        heading = header.cell(column) if header else ""
        return f"{column + 1} {quoted(heading)}" if heading else str(column + 1)

    roles = layout.by_role()
    ignored = {column for row in sample for column in row.filled()}.difference(*roles.values())
    roles["ignored"] = tuple(sorted(ignored))
    columns = {role: [*map(name, found)] for role, found in roles.items() if found}
    return TableSummary(
        table.sheet, header.where if header else None, columns, keys, layout.to_spec(header)
    )
