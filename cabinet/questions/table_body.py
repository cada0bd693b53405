"""Turns the rows of a table whose layout is known into questions."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import replace

from cabinet.questions import answer_keys, headings, markup
from cabinet.questions.answer_keys import Interpretations
from cabinet.questions.cleanup import quoted, strip_option_labels
from cabinet.questions.columns import Layout, TableRow, split_options
from cabinet.questions.limits import MAX_CELL_CHARACTERS, MAX_OPTIONS, MAX_QUESTIONS, limited
from cabinet.questions.records import TOO_MANY_OPTIONS, RawQuestion, Record, SkippedQuestion

_NO_PICTURE = ("", "-", "0", "no", "none", "null", "false", "n/a")


class TableBody:
    """The rows below a header. All are read first, since the whole column of keys is evidence."""

    def __init__(
        self,
        rows: Iterable[TableRow],
        layout: Layout,
        header: TableRow | None,
        is_plain_text: bool = False,
    ) -> None:
        """`is_plain_text` says that nothing in the cells is markup."""
        self._layout, self._is_plain_text = layout, is_plain_text
        self._width = len(header.cells) if header else 0
        self._heading_style = headings.key_style(header.cell(layout.key)) if header else ""
        self._used = (layout.question, layout.key, *layout.options, *layout.wrong)
        self._keys = Counter[Interpretations]()
        self._shared_keys: dict[Interpretations, Interpretations] = {}
        self._rows = deque(
            self._read_row(row)
            for row in limited(rows, MAX_QUESTIONS, "rows")
            # Templates number their empty rows, and long tables repeat their header.
            if any(map(row.cell, self._used)) and not (header and row.cells == header.cells)
        )
        self.first_number = layout.first_number
        """The number by which the keys name the first option, or None if that is unclear."""
        if self.first_number is None:
            self.first_number = answer_keys.first_number(self._keys, self._heading_style)
        self._meanings = answer_keys.disambiguate(
            self._keys, self._heading_style, int(self.first_number != 0)
        )

    def describe_keys(self) -> str:
        """How the right answers are found, as a phrase for the summary."""
        if not self._layout.options:
            return "the right answer has its own column"
        styles = {meaning[0][0] for meaning in self._meanings.values() if len(meaning) == 1}
        ways = " or ".join(way for style, way in answer_keys.STYLES.items() if style in styles)
        phrase = f"a key names the right option {ways}" if ways else "no key names an option"
        is_proved = any([style for style, _ in key] == ["number"] for key in self._keys)
        if "number" in styles and not is_proved and self._layout.first_number is None:
            return f"{phrase}. If they count from 0, give --columns with ,from=0 at its end"
        return phrase

    def records(self) -> Iterator[Record]:
        """Yield a record for each row. Each is forgotten, so that its memory can be used again."""
        while self._rows:
            record, answer, key = self._rows.popleft()
            if isinstance(record, SkippedQuestion) or not self._layout.options:
                yield record
            elif len(meaning := self._meanings[key]) == 1:
                yield replace(record, correct_indexes=meaning[0][1])
            else:
                why = "is not one of the options"
                if meaning:
                    why = "is one option's text and another's letter or number; write it like "
                    why += '"Option B"'
                yield SkippedQuestion(record.where, f"the answer {quoted(answer)} {why}")

    def _read_row(self, row: TableRow) -> tuple[Record, str, Interpretations]:
        """The row's record, with the key as it is written and its possible meanings."""
        layout = self._layout
        if why := self._why_unreadable(row):
            return SkippedQuestion(row.where, why), "", ()
        choices = split_options([*map(row.cell, layout.options or layout.wrong)])
        if any(choices[MAX_OPTIONS:]):
            return SkippedQuestion(row.where, TOO_MANY_OPTIONS), "", ()
        choices = choices[:MAX_OPTIONS]
        cells = [*map(row.cell, (layout.question, layout.key, layout.subject, layout.grade))]
        text, answer, subject, grade, *options = (
            [*cells, *choices] if self._is_plain_text else markup.strip_from_row([*cells, *choices])
        )
        if not layout.options:
            return RawQuestion(row.where, text, (answer, *options), (0,), subject, grade), "", ()
        if strip_option_labels(options) is not options:
            # A key names an option's own label, wherever that option stands.
            options = [*strip_option_labels(sorted(filter(None, options), key=str.casefold))]
        key = answer_keys.interpret(answer, options)
        key = self._shared_keys.setdefault(key, key)
        self._keys[key] += 1
        return RawQuestion(row.where, text, tuple(options), (), subject, grade), answer, key

    def _why_unreadable(self, row: TableRow) -> str | None:
        if errors := [why for column, why in (row.errors or {}).items() if column in self._used]:
            return errors[0]
        if self._width and "".join(row.cells[self._width :]).strip():
            return "it has more cells than the header; quote its text"
        if row.cell(self._layout.picture)[:9].lower() not in _NO_PICTURE:
            return "it has a picture, sound or video, which cannot be shown"
        if any(len(row.cell(column)) > MAX_CELL_CHARACTERS for column in self._used):
            return f"it has a cell of over {MAX_CELL_CHARACTERS:,} characters"
        return None if row.cell(self._layout.key) else "it gives no right answer"
