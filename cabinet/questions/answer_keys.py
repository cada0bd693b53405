"""Interprets answer keys, which name the correct option by its text, its letter or its number."""

import re
from collections import Counter
from collections.abc import Sequence

from cabinet.questions.cleanup import clean, normalise_label

Interpretations = tuple[tuple[str, tuple[int, ...]], ...]
"""Each style in which a key is valid, with the indexes of the options that it then names."""

STYLES = {
    "text": "by its text",
    "letter": "by its letter",
    "number": "by its number, counting from 1",
    "index": "by its number, counting from 0",
}
"""How each style of key names the right option."""

# Curly apostrophes and full-width letters. NFKC would also take 2⁵ for 25.
_TYPED_ALIKE = {ord("’"): ord("'")} | {code + 0xFEE0: code for code in range(0x21, 0x7F)}
_LABEL = re.compile(r"(?:(?:option|answer|choice|opt)[ _]?)?\(?([a-h]|\d)[):]?")
_LABEL_AND_TEXT = re.compile(r"\(?([a-h]|\d) ?[.):-] ?(.+)")


def match_by_text(key: str, options: Sequence[str]) -> list[int]:
    """The indexes of the options whose text is the key. Case matters only to break a tie."""
    wanted = _comparable(key)
    similar = [i for i, option in enumerate(options) if wanted and _comparable(option) == wanted]
    return [i for i in similar if clean(options[i]) == clean(key)] or similar


def _comparable(text: str) -> str:
    return clean(text).translate(_TYPED_ALIKE).casefold().removesuffix(".") or text.strip()


def interpret(key: str, options: Sequence[str]) -> Interpretations:
    """Every way in which a key such as "B", "2", "b) Paris" or "A and C" names existing options."""
    found = {"text": match_by_text(key, options)}
    key = normalise_label(key)
    parts = [key] if _LABEL.fullmatch(key) else re.split(r" ?(?:[,;&]|\band\b) ?", key, maxsplit=8)
    labels = [label[1] for part in parts if (label := _LABEL.fullmatch(part))]
    if len(labels) < len(parts):
        labelled = _LABEL_AND_TEXT.fullmatch(key)
        found["text"] = found["text"] or (match_by_text(labelled[2], options) if labelled else [])
    elif all(map(str.isalpha, labels)):
        found["letter"] = [ord(label) - ord("a") for label in labels]
    elif all(map(str.isdecimal, labels)):
        found["number"] = [int(label) - 1 for label in labels]
        found["index"] = [int(label) for label in labels]
    return tuple(
        (style, tuple(indexes))
        for style, indexes in found.items()
        if indexes and all(0 <= i < len(options) and options[i].strip() for i in indexes)
    )


def is_bare_number(key: str) -> bool:
    """Whether a cell is one digit, which could as well be a level as a key."""
    return bool(re.fullmatch(r"\d", normalise_label(key)))


def first_number(column: Counter[Interpretations], heading_style: str) -> int | None:
    """Whether a column's numbers count from 0 or from 1, or None if that cannot be told."""
    votes = Counter[tuple[str, ...]]()
    for row, count in column.items():
        votes[tuple(style for style, _ in row)] += count
    zeros, last_numbers = votes["index",], votes["number",]
    if zeros == last_numbers and (zeros or (heading_style == "index" and votes["number", "index"])):
        return None
    return int(zeros <= last_numbers)


def disambiguate(
    column: Counter[Interpretations], heading_style: str, first: int
) -> dict[Interpretations, Interpretations]:
    """Keep the styles that the column's heading names, or else those of its unambiguous rows.

    A row that still has several interpretations is ambiguous. A row with none names no option.
    """
    unused = "index" if first else "number"
    rows = {row: tuple(pair for pair in row if pair[0] != unused) for row in column}
    preferred = {row[0][0] for row in rows.values() if len(row) == 1}
    if heading_style:
        preferred = {"letter"} if heading_style == "letter" else {"number", "index"}
    return {original: _keep_preferred(row, preferred) for original, row in rows.items()}


def _keep_preferred(row: Interpretations, preferred: set[str]) -> Interpretations:
    row = tuple(pair for pair in row if pair[0] in preferred) or row
    return row[:1] if len({indexes for _, indexes in row}) == 1 else row
