"""Parses OpenTriviaQA: `#Q` and the question, `^` and the answer, then lettered options."""

import re
from collections.abc import Iterator
from itertools import chain, islice, pairwise

from cabinet.questions.answer_keys import match_by_text
from cabinet.questions.cleanup import quoted
from cabinet.questions.limits import MAX_LINES_PER_QUESTION
from cabinet.questions.records import RawQuestion, Record, SkippedQuestion
from cabinet.text import lines_of

_QUESTION = re.compile(r"^[ \t]*#Q\s", re.MULTILINE | re.IGNORECASE)
_ANSWER = re.compile(r"^[ \t]*\^", re.MULTILINE)


def recognises(text: str) -> bool:
    """Whether the text looks like this format."""
    return bool(_QUESTION.search(text) and _ANSWER.search(text))


def parse(text: str, category: str) -> Iterator[Record]:
    """Yield a record for each question. The format has no categories, so the caller gives one."""
    starts = chain((start.span() for start in _QUESTION.finditer(text)), [(len(text), len(text))])
    line, offset = 1, 0
    for i, ((start, after_mark), (end, _)) in enumerate(pairwise(starts)):
        if i == 0 and _ANSWER.search(text, 0, start):
            yield SkippedQuestion("line 1", "the question does not begin with #Q")
        line += text.count("\n", offset, start)
        offset = start
        yield _parse_block(f"line {line}", text[after_mark:end], category)


def _parse_block(where: str, block: str, category: str) -> Record:
    # A question's own lines may begin with "A ", so look for options only after the ^.
    question, *rest = _ANSWER.split(block, maxsplit=1)
    if not rest:
        return SkippedQuestion(where, "it has no answer line, which begins with ^")
    if _ANSWER.search(rest[0]):
        return SkippedQuestion(where, "the question after it does not begin with #Q")
    answer, options = "", list[str]()
    for line in islice(lines_of(rest[0]), MAX_LINES_PER_QUESTION):
        letter, *words = line.split(maxsplit=1) or [""]
        if answer and letter.upper().rstrip(".)") == chr(ord("A") + min(26, len(options))):
            options.append("".join(words))
        elif options and not letter and len(options) > 3:
            break
        elif options:
            options[-1] += f" {line}"
        else:
            answer = f"{answer} {line}".strip()
    correct = match_by_text(answer, options)
    if options and not correct:
        return SkippedQuestion(where, f"the answer {quoted(answer)} is not one of the options")
    return RawQuestion(where, question, options, correct, category)
