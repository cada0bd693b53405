"""Removes invisible characters, irregular spacing and list labels from imported text."""

import re
import unicodedata
from collections.abc import Sequence

from cabinet.questions.limits import MAX_CELL_CHARACTERS, MAX_QUESTIONS

_INVISIBLE = re.compile("[\0-\x1f\x7f-\x9f\xad\u200b\u202a-\u202e\ud800-\udfff\ufeff\ufffe\uffff]")
_PASTE_ARTEFACT = re.compile(r"\x1b\[[\d;]*m|^```\w*$", re.MULTILINE)
_OPTION_LABEL = re.compile(r"\s*\(?([A-Ha-h1-8])(?:\)\s*|[.:]\s+)(?=\S)")


def strip_paste_artefacts(text: str) -> str:
    """Remove a terminal's colour codes, a database's padding and Markdown's code fences."""
    for padding in "\0\x1a":
        text = text.replace(padding, "")
    # The count bounds the list of pieces that `sub` makes. `clean` removes any that are left.
    return _PASTE_ARTEFACT.sub("", text, count=2 * MAX_QUESTIONS)


def clean(text: str) -> str:
    """The text on one line, with single spaces and no invisible characters.

    It is cut at the limit for a cell, so check the length first if the text is to be kept.
    """
    text = " ".join(text[:MAX_CELL_CHARACTERS].split())
    if text.isascii() and text.isprintable():
        return text
    visible = _INVISIBLE.sub("", strip_paste_artefacts(text))
    return " ".join(unicodedata.normalize("NFC", visible).split())


def normalise_label(text: str) -> str:
    """A heading, answer key or category in a form to compare: "B." gives "b", and "2.0" "2"."""
    label = unicodedata.normalize("NFKC", clean(text)).casefold()
    return re.sub(r"^0*(\d)([.,]0+)?(e\+?0+)?$", r"\1", label.rstrip("."))


def strip_option_labels(options: Sequence[str]) -> Sequence[str]:
    """Remove labels such as "A) " or "1. ", if they number every option. Else return `options`."""
    labels = []
    for option in filter(None, options):
        if not (label := _OPTION_LABEL.match(option)):
            return options
        labels.append(label[1].lower())
    bare = [_OPTION_LABEL.sub("", option, count=1) for option in options]
    is_series = "".join(sorted(labels)) in ("abcdefgh"[: len(labels)], "12345678"[: len(labels)])
    # In "1. Mai" to "4. Mai" the numbers are the answers.
    return bare if is_series and len({*bare} - {""}) == len(labels) > 1 else options


def quoted(text: str, max_characters: int = 40) -> str:
    """The text in quotes, shortened for an error message."""
    text = clean(text[:200])
    return f'"{text[:max_characters]}{"…" * (len(text) > max_characters)}"'
