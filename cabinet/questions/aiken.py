"""Parses the Aiken format: a question, options as `A.` or `A)`, and a line `ANSWER: B`."""

import re
from collections.abc import Iterator

from cabinet.questions.answer_keys import interpret
from cabinet.questions.cleanup import quoted
from cabinet.questions.limits import MAX_LINES_PER_QUESTION
from cabinet.questions.records import RawQuestion, Record, SkippedQuestion
from cabinet.text import lines_of

_ANSWER = re.compile(r"^[^\S\n]*(?:correct )?answer[^\S\n]*:(.*)", re.IGNORECASE | re.MULTILINE)
_OPTION = re.compile(r"^[^\S\n]*\(?([A-Za-z])[.)](.*)", re.MULTILINE)

NumberedLine = tuple[int, str]


def recognises(text: str) -> bool:
    """Whether the text looks like this format."""
    return bool(_ANSWER.search(text) and _OPTION.search(text))


def parse(text: str) -> Iterator[Record]:
    """Yield a record for each question."""
    block: list[NumberedLine] = []
    for number, line in enumerate(lines_of(text), 1):
        if answer := _ANSWER.match(line):
            yield from _parse_block(block, answer[1], number)
            block = []
        elif line.strip():
            block.append((number, line.strip()))
        if len(block) > 2 * MAX_LINES_PER_QUESTION:
            yield from _skip_unanswered(block[: MAX_LINES_PER_QUESTION + 1])
            del block[:MAX_LINES_PER_QUESTION]
    yield from _skip_unanswered(block)


def _option_letter(line: NumberedLine) -> str:
    option = _OPTION.match(line[1])
    return option[1].upper() if option else ""


def _parse_block(lines: list[NumberedLine], key: str, key_line: int) -> Iterator[Record]:
    # The options start at the last A, so that "A. A. Milne wrote..." can be a question.
    first = max((i for i, line in enumerate(lines) if _option_letter(line) == "A"), default=0)
    if not first:
        where = f"line {lines[0][0] if lines else key_line}"
        yield SkippedQuestion(where, "it needs a question, and then options lettered from A")
        return
    start = _question_start(lines[:first])
    yield from _skip_unanswered(lines[:start])
    where, options = f"line {lines[start][0]}", list[str]()
    for line in lines[first:]:
        if _option_letter(line) == chr(ord("A") + min(26, len(options))):
            options.append(_OPTION.sub(r"\2", line[1]))
        elif _option_letter(line):
            yield SkippedQuestion(where, f"the option on line {line[0]} is lettered out of order")
            return
        else:
            options[-1] += f" {line[1]}"
    by_style = dict(interpret(key, options))
    if correct := by_style.get("letter") or next(iter(by_style.values()), None):
        yield RawQuestion(where, " ".join(line for _, line in lines[start:first]), options, correct)
    else:
        yield SkippedQuestion(where, f"the answer {quoted(key)} is not one of the options")


def _question_start(lines: list[NumberedLine]) -> int:
    """A question on several lines starts after a blank line, an option or the file's title."""
    start = len(lines) - 1
    while start and lines[start - 1][0] == lines[start][0] - 1:
        number, previous = lines[start - 1]
        continues = previous[-1] in ".,;" or re.match(r"(?i)(wh\w+|how|in)\b", previous)
        is_title = number == 1 and lines[start][1][0].isupper() and not continues
        if is_title or (start > 1 and _option_letter(lines[start - 1])):
            break
        start -= 1
    return start


def _skip_unanswered(lines: list[NumberedLine]) -> Iterator[SkippedQuestion]:
    """Report each question that has no ANSWER line. Other lines, such as headings, are ignored."""
    for i, line in enumerate(lines):
        if i and _option_letter(line) == "A":
            yield SkippedQuestion(f"line {lines[i - 1][0]}", "it has no ANSWER line")
