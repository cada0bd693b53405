"""Parses Moodle's GIFT format: blocks between blank lines, with answers as `{=right ~wrong}`."""

import re
from collections.abc import Iterator
from itertools import chain

from cabinet.questions.categories import if_recognised
from cabinet.questions.limits import MAX_LINES_PER_QUESTION, MAX_OPTIONS
from cabinet.questions.markup import to_text
from cabinet.questions.records import TOO_MANY_OPTIONS, RawQuestion, Record, SkippedQuestion
from cabinet.text import lines_of

# While a block is parsed, Unicode non-characters stand in for its escaped characters.
_PLACEHOLDERS = {character: chr(0xFDD0 + i) for i, character in enumerate("\\~=#{}:")}
_RESTORE = str.maketrans({stand_in: character for character, stand_in in _PLACEHOLDERS.items()})
_ESCAPE = re.compile(r"\\([\\~=#{}:n])")
_MAX_BLOCK_CHARACTERS = 100_000
"""A question with its answers and their feedback."""
_MARKUP = re.compile(r"\s*\[(html|markdown|plain|moodle)\]", re.IGNORECASE)


def recognises(text: str) -> bool:
    """Whether the text looks like this format."""
    return bool(re.search(r"\{\s*([=~#]|(T|F|TRUE|FALSE)\s*[}#])", text))


def parse(text: str) -> Iterator[Record]:
    """Yield a record for each question."""
    category = ""
    for number, block in _split_blocks(text):
        if block.upper().startswith("$CATEGORY:"):
            category = if_recognised(block.partition(":")[2])
        elif "{" in block or "}" in block:
            yield _parse_block(f"line {number}", block, category)
        elif number > 1:
            yield SkippedQuestion(f"line {number}", "it has no answers in braces")


def _split_blocks(text: str) -> Iterator[tuple[int, str]]:
    """Yield each question or category line, with the number of its first line."""
    lines: list[str] = []
    first_line, in_braces = 0, False
    for number, line in enumerate(chain(lines_of(text), ["$CATEGORY:"]), 1):
        if len(line) <= _MAX_BLOCK_CHARACTERS:
            line = _ESCAPE.sub(lambda escape: _PLACEHOLDERS.get(escape[1], " "), line).strip()
        if line.startswith("//") or (not line and in_braces):
            continue
        is_category = line.upper().startswith("$CATEGORY:")
        # People omit the blank line between questions, and add blank lines between answers.
        starts_next_question = "{" in line and any("{" in earlier for earlier in lines)
        is_full = len(lines) >= MAX_LINES_PER_QUESTION
        if lines and (not line or is_category or starts_next_question or is_full):
            yield first_line, "\n".join(lines)
            lines, in_braces = [], False
        if is_category:
            yield number, line
        elif line:
            first_line = first_line if lines else number
            lines.append(line)
            in_braces = line.rfind("{") > line.rfind("}") or (
                in_braces and line[0] in "=~#" and "}" not in line
            )


def _parse_block(where: str, block: str, category: str) -> Record:
    if len(block) > _MAX_BLOCK_CHARACTERS:
        return SkippedQuestion(where, f"it has over {_MAX_BLOCK_CHARACTERS:,} characters")
    untitled = re.sub(r"^::.*?::", "", block, flags=re.DOTALL)
    parts = re.fullmatch(r"([^{}]*)\{([^{}]*)\}([^{}]*)", untitled)
    if parts is None:
        return SkippedQuestion(where, r"it needs one pair of braces; write \{ and \} in text")
    before, answers, after = parts.groups()
    answers = answers.partition("####")[0].strip()
    if "~" not in answers or answers.startswith("#"):
        return SkippedQuestion(where, "it is not multiple choice")
    if answers.count("~") > MAX_OPTIONS:
        return SkippedQuestion(where, TOO_MANY_OPTIONS)
    markup = marker[1].lower() if (marker := _MARKUP.match(before)) else ""
    options: list[str] = []
    correct = []
    for sign, weight, option in re.findall(r"([=~])\s*(?:%(-?\d+(?:\.\d+)?)%)?([^=~]*)", answers):
        # An answer that earns partial credit counts as wrong.
        if float(weight) >= 100 if weight else sign == "=":
            correct.append(len(options))
        options.append(_strip_markup(option.partition("#")[0], markup))
    text = f"{before}_____{after}" if after.strip() else before
    return RawQuestion(where, _strip_markup(text, markup), options, correct, category)


def _strip_markup(text: str, markup: str) -> str:
    """`markup` is the question's, which an answer can override with its own marker."""
    if marker := _MARKUP.match(text):
        text, markup = text[marker.end() :], marker[1].lower()
    return to_text(text.translate(_RESTORE), markup)
