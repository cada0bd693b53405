"""Turns HTML, Markdown and URL encoding into plain text."""

import html
import re
from collections.abc import Sequence
from urllib.parse import unquote_plus

from cabinet.questions.limits import MAX_CELL_CHARACTERS

MEDIA = "\ufffc"
"""Stands in for a picture, sound or video, so that validation can skip the question."""

_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,30});")
_ENTITY_IN_PROSE = re.compile(r"\w&#?\w+;\w|&quot;\S.*&quot;|\w&#0?39;|\w &amp; \w")
_BLOCK = re.compile(r"\s*<(p|div)\b.*</\1>\s*", re.IGNORECASE | re.DOTALL)
_HIDDEN = re.compile(r"<!--.*?(?:-->|$)|<(style|script)\b.*?(?:</\1>|$)", re.IGNORECASE | re.DOTALL)
_BREAK = re.compile(r"</?(?:br|p|div|li|tr|td|th)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_MEDIA_TAG = re.compile(r"<(?:img|audio|video|object|embed|iframe|svg|math)\b", re.IGNORECASE)
_IMAGE = re.compile(r"<img\b[^<>]*\bsrc\s*=", re.IGNORECASE)
_MARKDOWN_IMAGE = re.compile(r"!\[[^\[\]]*\]\(")
_MARKDOWN_EMPHASIS = re.compile(r"(\*\*?|`)([^\s*`](?:[^*`]*[^\s*`])?)\1")
_SCRIPT_TAG = re.compile(r"<(su[pb])\b[^<>]*>((?:[^<]|<(?!/?su[pb]\b)){0,200})</\1>", re.IGNORECASE)
_SCRIPTS = {
    "sup": ("^", dict(zip("0123456789+-−=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿ", strict=True))),
    "sub": ("_", dict(zip("0123456789+-−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎", strict=True))),
}
_ORDINAL_OR_SIGN = re.compile(r"st|nd|rd|th|e|er|re|ème|\W*")


def to_text(text: str, text_format: str) -> str:
    """Convert one of Moodle's formats: "html", "markdown", "plain", or else its automatic one."""
    if text_format == "plain":
        return text
    is_html = text_format == "html"
    if (_MEDIA_TAG if is_html else _IMAGE).search(text) or _MARKDOWN_IMAGE.search(text):
        return MEDIA
    if len(text) > MAX_CELL_CHARACTERS:
        return text  # validation skips it
    text = _SCRIPT_TAG.sub(_raise_or_lower, text)
    if is_html:
        return unescape_entities(_TAG.sub("", _BREAK.sub(" ", _HIDDEN.sub("", text))))
    return _MARKDOWN_EMPHASIS.sub(r"\2", text) if text_format == "markdown" else text


def _raise_or_lower(tag: re.Match[str]) -> str:
    """Use Unicode's superscripts and subscripts, or else write them as x^(a+b) and x_i."""
    sign, characters = _SCRIPTS[tag[1].lower()]
    text = unescape_entities(_TAG.sub("", tag[2])).strip()
    if all(character in characters for character in text):
        return "".join(characters[character] for character in text)
    if sign == "^" and _ORDINAL_OR_SIGN.fullmatch(text):
        return text
    return sign + (text if len(text) == 1 else f"({text})")


def strip_from_row(cells: Sequence[str]) -> Sequence[str]:
    """Remove markup that a program clearly added to a row, whose first cell is the question.

    Anything else that looks like markup is the user's text.
    """
    if is_url_encoded(cells[0]):
        return [*map(unquote_plus, cells)]
    text = "\n".join(cells)
    if "<" in text and (_IMAGE.search(cells[0]) or any(map(_BLOCK.fullmatch, cells))):
        return [to_text(cell, "html") for cell in cells]
    if "&" in text and _ENTITY_IN_PROSE.search(text[:5000]):
        return [*map(unescape_entities, cells)]
    return cells


def unescape_entities(text: str) -> str:
    """Decode HTML entities. The semicolon is required, so that "fish&notes" is left alone."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def is_url_encoded(question: str) -> bool:
    """Whether a question is percent-encoded, with either %20 or + for a space."""
    return bool(
        re.fullmatch(r"[\w%+.~*'()!-]+", question, re.ASCII)
        and re.search(r"%[0-9A-Fa-f]{2}|[A-Za-z]{2}\+\w+\+", question)
    )
