"""Turns JSON records, such as Open Trivia DB's, into a table with a column for each field."""

import base64
import json
import re
from collections import deque
from collections.abc import Callable, Iterator
from typing import Any
from urllib.parse import unquote_plus

from cabinet.questions import headings, limits, table
from cabinet.questions.cleanup import quoted
from cabinet.questions.columns import TableRow
from cabinet.questions.limits import MAX_CELL_CHARACTERS, MAX_COLUMNS, MAX_QUESTIONS
from cabinet.questions.markup import is_url_encoded, unescape_entities
from cabinet.questions.records import ParseContext, Record, SkippedQuestion
from cabinet.text import UnreadableFileError

_SEPARATOR = re.compile(r"[\s,]*")
# Hand editing leaves comments and trailing commas. Strings are matched so that they can be kept,
# and need no closing quote, or the search would start again at each \" of an unclosed one.
_STRING_OR_EXTRA = re.compile(r'"(?:[^"\\\n]|\\.)*+"?|(//.*|,(?=\s*[\]}]))')
_OPENTDB_FIELD = "incorrect answers"
_CABINET_FIELD = "wrong"


def recognises(text: str) -> bool:
    """Whether the text looks like JSON."""
    return bool(re.match(r'\s*+(//.*+\s*+)*+(\{\s*["}/]|\[\s*[\[{\]"/])', text))


def parse(text: str, context: ParseContext) -> Iterator[Record]:
    """Yield a record for each question."""
    limits.check(sum(map(text.count, ",[{")), limits.MAX_JSON_VALUES, "JSON values")
    try:
        found = (item for document in _parse_documents(text) for item in _find_items(document))
        items = deque(limits.limited(found, MAX_QUESTIONS, "questions"))
    except RecursionError:
        raise UnreadableFileError("its JSON is nested too deeply. Is it the right file?") from None
    del text
    names: dict[str, str] = {}
    for item in items:
        for name, _ in _fields(item):
            if len(names) < MAX_COLUMNS:
                names.setdefault(headings.words_of(name), name)
    if not names and not any(isinstance(item, list) for item in items):
        raise UnreadableFileError("its JSON holds no questions. Is it the right file?")
    unreadable: list[SkippedQuestion] = []
    is_plain_text = _OPENTDB_FIELD in names or _CABINET_FIELD in names
    rows = _rows(items, names, unreadable)
    yield from table.parse(
        table.Table(rows, has_header=bool(names), is_plain_text=is_plain_text), context
    )
    yield from unreadable


def _parse_documents(text: str) -> Iterator[Any]:
    """Open Trivia DB returns 50 questions at a time, so people concatenate its responses."""
    pieces, offset = [], 0
    for match in _STRING_OR_EXTRA.finditer(text):
        if match[1]:
            pieces.append(text[offset : match.start()])
            offset = match.end()
    text = " ".join([*pieces, text[offset:]])
    del pieces
    # Numbers stay as they are written: an answer of 1.50 must not become 1.5.
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str, strict=False)
    offset = 0
    while (separator := _SEPARATOR.match(text, offset)) and separator.end() < len(text):
        try:
            document, offset = decoder.raw_decode(text, separator.end())
        except json.JSONDecodeError as error:
            raise UnreadableFileError(
                f"line {error.lineno}, column {error.colno}: the JSON is invalid or truncated "
                f"({error.msg}). Fix it there, or download it again."
            ) from None
        yield document


def _find_items(value: Any) -> Iterator[Any]:
    """Yield the records, from inside any lists and objects that wrap them."""
    if isinstance(value, list) and not (value and isinstance(value[0], str)):
        for item in value:
            yield from _find_items(item)
        return
    fields = (
        {headings.words_of(name): value[name] for name in value} if isinstance(value, dict) else {}
    )
    inner = fields.get("results", fields.get("questions"))
    if not inner and (code := fields.get("response code", "0")) != "0":
        raise UnreadableFileError(
            f"Open Trivia DB sent no questions (response code {quoted(str(code))}). "
            "Request fewer, or wait five seconds and try again."
        )
    if isinstance(inner, list):
        yield from _find_items(inner)
    elif wrapped := _wrapped_records(fields):
        yield from _find_items(wrapped)
    else:
        yield value


def _wrapped_records(fields: dict[str, Any]) -> list[Any]:
    """The lists of records in an object that is not itself a question, under names like "data"."""
    lists = [value for value in fields.values() if isinstance(value, list) and value]
    lists = [items for items in lists if isinstance(items[0], dict) and len(items[0]) > 2]
    return [] if lists and {"question", "text"} & {*map(headings.role_of, fields)} else lists


def _fields(item: Any, prefix: str = "") -> Iterator[tuple[str, str | list[str]]]:
    """Yield a record's names and values. `{"question": {"text": ...}}` has "question text"."""
    for name, value in item.items() if isinstance(item, dict) else ():
        if isinstance(value, dict):
            yield from () if prefix else _fields(value, f"{name} ")
        elif not isinstance(value, list):
            yield prefix + name, _text(value)
        elif value and all(isinstance(option, dict) for option in value):
            yield from _fields_of_options(prefix + name, value[:MAX_COLUMNS])
        elif headings.role_of(name) in ("key", "answer") and len(value) < 3:
            yield prefix + name, ", ".join(map(_text, value))
        else:
            yield prefix + name, [*map(_text, value[:MAX_COLUMNS])]


def _fields_of_options(name: str, options: list[Any]) -> Iterator[tuple[str, str | list[str]]]:
    """The fields for options such as `{"text": "Cat", "correct": true}`."""
    texts, letters = [], []
    for letter, option in zip("ABCDEFGH", options, strict=False):
        roles = {headings.role_of(field): value for field, value in option.items()}
        texts.append(_text(roles.get("text") or roles.get("answer") or roles.get("options")))
        if roles.get("key") in (True, "true", "1"):
            letters.append(letter)
    yield name, texts
    if letters:
        yield "correct letter", ", ".join(letters)


def _text(value: Any) -> str:
    return str(value) if isinstance(value, str | bool) else ""


def _rows(
    items: deque[Any], names: dict[str, str], unreadable: list[SkippedQuestion]
) -> Iterator[TableRow]:
    """Yield the header, and a row for each item. Each is forgotten, to free its memory."""
    if names:
        yield TableRow("the field names", [*names.values()])
    for number in range(1, len(items) + 1):
        item, where = items.popleft(), f"question {number}"
        if isinstance(item, list) and not names:
            yield TableRow(where, [*map(_text, item[:MAX_COLUMNS])])
            continue
        fields = {headings.words_of(name): value for name, value in _fields(item)}
        if not any(fields.values()):
            unreadable.append(SkippedQuestion(where, "it needs a question and its answers"))
            continue
        unescape = _choose_unescape(fields) if _OPENTDB_FIELD in fields else str
        try:
            cells = [_cell(name, fields.get(name, ""), unescape) for name in names]
        except ValueError:
            unreadable.append(SkippedQuestion(where, "only some of its fields are base64"))
        else:
            yield TableRow(where, cells)


def _cell(name: str, value: str | list[str], unescape: Callable[[str], str]) -> str:
    def plain(text: str) -> str:
        is_used = headings.role_of(name) and len(text) <= MAX_CELL_CHARACTERS
        return unescape(text) if is_used else text[: MAX_CELL_CHARACTERS + 1]

    if isinstance(value, str):
        return plain(value)
    return json.dumps([*map(plain, value)], ensure_ascii=False) if value else ""


def _choose_unescape(fields: dict[str, str | list[str]]) -> Callable[[str], str]:
    """Open Trivia DB escapes text as HTML, URL or base64, and the file does not say which."""
    question, kind = _text(fields.get("question"))[:MAX_CELL_CHARACTERS], fields.get("type")
    if kind in ("bXVsdGlwbGU=", "Ym9vbGVhbg==") or (kind is None and _is_base64(question)):
        return _from_base64
    # One of the service's two URL encodings writes a space as +. Both write a real + as %2B.
    return unquote_plus if is_url_encoded(question.strip()) else unescape_entities


def _from_base64(text: str) -> str:
    return base64.b64decode(text.strip(), validate=True).decode()


def _is_base64(question: str) -> bool:
    try:
        return " " in _from_base64(question)
    except ValueError:
        return False
