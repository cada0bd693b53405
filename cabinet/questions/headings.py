"""Recognises a table's header, and the layout that its English headings state."""

import re
from collections.abc import Sequence
from functools import lru_cache

from cabinet.questions.cleanup import clean, normalise_label, quoted
from cabinet.questions.columns import Layout, TableRow, UnreadableTableError

EXPORT_HEADER = (
    *("Question", "Right answer", "Wrong 1", "Wrong 2", "Wrong 3", "Subject", "Grade", "Pack"),
)
HEADER_SEARCH_ROWS = 50
"""Titles and instructions may come before the header. Empty rows are not counted."""

_MAX_HEADING_CHARACTERS = 100
_NUMBER_WORDS = ("one", "two", "three", "four", "five")
_OPTION_LABEL = rf"([a-h]|\d|{'|'.join(_NUMBER_WORDS)})"
_OPTION_PREFIX = r"(answers? )?(options?|choices?|opt|alternative|answers?|ans)"
_MEDIA = r"(image|img|picture|photo|audio|video|media)s?"
# What a column holds, by its heading's lower-case words. The first match wins. Some headings end
# with advice, such as Kahoot's "max 75 characters".
_ROLE_PATTERNS = {
    "picture": rf"(question )?{_MEDIA}( (link|url|file|filename|name|path|src))*",
    "": r".*\b(feedback|explanation|image|url|type|time)\b.*|(question|q) (number|no|id)",
    "wrong": r"(.* )?(wrong|incorrect|distractors?|decoys?|false answers?)\b.*",
    "key": r"(.* )?(correct|right|solution)\b.*|(answer )?key|answer (letter|number|index)",
    "option": rf"({_OPTION_PREFIX} )?{_OPTION_LABEL}( max .*| text)?",
    "options": r"(answer |possible )?(options|choices|alternatives)( separated .*)?|option|choice",
    "answer": r"answers?|ans|answer text",
    "question": r"(quiz |the |trivia |(html|text) of (the )?)?questions?( text| max .*| title)?"
    r"|prompt|mcq",
    "text": r"q|text",
    "subject": r"subject|category|topic|theme",
    "grade": r"grade|difficulty( level)?|level",
}
_PLAIN_KEYS = ("correct", "correct answer", "right", "right answer")
_NUMBERED_HEADING = re.compile(r"\s*(?:\d+|\b[a-h])$")


def words_of(heading: str) -> str:
    """A heading as lower-case words: "correctAnswer(s)" gives "correct answer"."""
    return _words_of(heading) if len(heading) <= _MAX_HEADING_CHARACTERS else ""


@lru_cache(maxsize=1024)
def _words_of(heading: str) -> str:
    word_boundary = r"(?<=[a-z])(?=[A-Z][a-z]|[A-H]$)|(?<=[A-Za-z])(?=\d)"
    words = normalise_label(re.sub(word_boundary, " ", clean(heading)))
    # "Question #" numbers the questions, but "Answer #1" is an option.
    words = re.sub(r"#$", " number", words)
    words = re.sub(r"^(correct|incorrect|wrong|right)(?=answer|option)", r"\1 ", words)
    words = re.sub(r"^(option|choice)(?=[a-h]$)|\((s|optional|required)\)", r"\1 ", words)
    return " ".join(re.findall(r"[^\W_]+", words))


def role_of(heading: str) -> str:
    """What a column with this heading holds, such as "question", or "" if that is not known."""
    return _role_of_words(words_of(heading))


@lru_cache(maxsize=1024)
def _role_of_words(words: str) -> str:
    return next((role for role, regex in _ROLE_PATTERNS.items() if re.fullmatch(regex, words)), "")


def first_column(header: TableRow | None, role: str) -> int | None:
    """The first column whose heading has a role."""
    cells = header.cells if header else ()
    return next((column for column, cell in enumerate(cells) if role_of(cell) == role), None)


def find(rows: Sequence[TableRow]) -> int | None:
    """The index of the first row that is a header in English, if there is one."""
    return next((i for i, row in enumerate(rows[:HEADER_SEARCH_ROWS]) if _is_header(row)), None)


def _is_header(row: TableRow) -> bool:
    roles = [role_of(cell) for cell in row.cells if cell]
    # Cells "A" to "D" are not enough by themselves, since they may be a question's options.
    named = sum(map(roles.count, ("key", "answer", "options", "wrong")))
    answers = named + roles.count("option")
    if "question" in roles:
        return named > 0 or answers > 1
    return named > 0 and ("text" in roles or (answers > 3 and roles.count("") < 3))


def stem_of(heading: str) -> str:
    """A heading without its number or letter: "Falsch 2" gives "falsch"."""
    return _NUMBERED_HEADING.sub("", words_of(heading))


def has_series(row: TableRow) -> bool:
    """Whether three cells are the same but for a number or letter, as headings often are."""
    stems = [stem_of(cell) for cell in row.cells if re.search(r"[^\W\d]", cell)]
    return any(stems.count(stem) > 2 for stem in stems if stem)


def resembles_header(row: TableRow, question_column: int) -> bool:
    """Whether a row in any language has a series of headings, and a mere word for its question."""
    return bool(re.fullmatch(r"[^\W\d]+", row.cell(question_column))) and has_series(row)


def layout_of(header: TableRow) -> Layout:
    """The layout that a header states. Raises `UnreadableTableError` if it states too little."""
    columns: dict[str, list[int]] = {}
    for column, heading in enumerate(header.cells):
        columns.setdefault(role_of(heading), []).append(column)

    def only_column(roles: Sequence[str], if_missing: str) -> int:
        found = next((columns[role] for role in roles if role in columns), [])
        names = [words_of(header.cells[column]) for column in found]
        if len(set(names)) < len(names):
            raise UnreadableTableError(
                f"{header.where}: two columns are headed {quoted(names[0])}."
            )
        if not found:
            raise UnreadableTableError(f"{header.where}: {if_missing}.")
        # "Correct answer" outranks columns such as "Times correct" and "Solution".
        plain = (column for column, name in zip(found, names, strict=True) if name in _PLAIN_KEYS)
        return next(plain, found[0])

    indexes = {column: _option_index(header.cells[column]) for column in columns.get("option", [])}
    options = [*sorted(indexes, key=indexes.__getitem__), *columns.get("options", [])]
    if "key" in columns and not options and "wrong" not in columns:
        options = columns.pop("answer", [])
    question = only_column(("question", "text"), 'no column is headed "Question"')
    key = only_column(("key", "answer"), "no column says which answer is right")
    if not options and "wrong" not in columns:
        raise UnreadableTableError(f"{header.where}: no column is headed as a wrong answer.")
    return Layout(
        question,
        key,
        tuple(options),
        () if options else tuple(columns["wrong"]),
        first_column(header, "subject"),
        first_column(header, "grade"),
        first_column(header, "picture"),
        first_number=0 if -1 in indexes.values() else None,  # there is an "Option 0"
    )


def _option_index(heading: str) -> int:
    """Which option a heading such as "B" or "Option 2" names, counting from 0."""
    label = next(word for word in words_of(heading).split() if re.fullmatch(_OPTION_LABEL, word))
    if label in _NUMBER_WORDS:
        return _NUMBER_WORDS.index(label)
    return int(label) - 1 if label.isdecimal() else ord(label) - ord("a")


def key_style(heading: str) -> str:
    """One of "letter", "number" or "index" if the heading of the answer keys says so, or ""."""
    words = words_of(heading)
    if "choose at least one" in words:  # Kahoot's template
        return "number"
    return next((style for style in ("letter", "number", "index") if style in words), "")
