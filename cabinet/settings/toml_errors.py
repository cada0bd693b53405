"""Parses TOML that may have been pasted from a word processor, and reports its syntax errors."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any

from cabinet.settings.errors import ErrorCollector, SettingsError

MAX_KEY_PARTS = 32
"""`tomllib`'s time and memory grow with the square of a dotted key's length."""
MAX_NESTING_MARKS = 100_000
"""Each dot or opening bracket may start a table, for which `tomllib` needs about a kilobyte."""
_MAX_PARSED_CHARACTERS = 2_000_000
"""Each repair parses the whole text again. This limits the total."""
_KEY_PART = r"""(?:[A-Za-z0-9_-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+{_KEY_PART}[ \t]*+){{{MAX_KEY_PARTS}}}")

# What word processors and web pages put in place of plain spaces and minus signs.
_PLAIN_CHARACTERS = str.maketrans(
    dict.fromkeys("\u00a0\u2009\u202f\u3000", " ")
    | dict.fromkeys("\u2212\u2013", "-")
    | dict.fromkeys("\u200b\ufeff\x1a", "")
)
_SMART_QUOTED = re.compile("[“”„]([^“”\"]*)[“”\"]|[‘’]([^‘’']*)[‘’']")
_TABLE_HEADER = re.compile(r"""\s*\[+\s*["']?([A-Za-z][\w.-]*+)[^,#]*+(#|$)""")


def parse_leniently(text: str, errors: ErrorCollector) -> tuple[str, dict[str, Any]]:
    """Return the text as valid TOML, and its tables.

    A table with a syntax error is left out, and `tomllib`'s message is added to `errors`.
    Typographic characters are replaced only where the parser stops, so strings are not altered.
    """
    lines = text.split("\n")
    if sum(map(text.count, ".[{")) > MAX_NESTING_MARKS:
        limit = f"it has over {MAX_NESTING_MARKS:,} dots and brackets"
        errors.add_line(0, f"{limit}. Check that it is the right file.")
        raise SettingsError(errors.messages())
    for number, line in enumerate(lines, start=1):
        _check_key_length(line, number, errors)
    parses_left = iter(range(2 + _MAX_PARSED_CHARACTERS // (len(text) + 1)))
    for _ in parses_left:
        try:
            return (repaired := "\n".join(lines)), tomllib.loads(repaired)
        except tomllib.TOMLDecodeError as error:
            reason, position = str(error).rsplit(" (at ", 1)
        except (RecursionError, ValueError):
            errors.add_line(0, "a value is far too long or deep. Check that it is the right file.")
            break
        number, column = map(int, re.findall(r"\d+", position) or (len(lines), len(lines[-1]) + 1))
        line = lines[number - 1]
        lines[number - 1] = _replace_typography(line, column - 1)
        _check_key_length(lines[number - 1], number, errors)
        if lines[number - 1] == line:
            excerpt = f" in: {line.strip()[:80]}" if line.strip() and line.isprintable() else ""
            errors.add_line(number, f"invalid TOML at column {column}. {reason[:200]}{excerpt}")
            # References to the table that is left out must not become further errors.
            table = _remove_table(lines, number, parses_left)
            errors.mark_reported(tuple(table.lower().split(".", MAX_KEY_PARTS)))
            if errors.has_too_many:
                break
    else:
        errors.add_line(number, "the rest was not read. Use plain quotes and spaces, and TOML.")
    raise SettingsError(errors.messages())


def _check_key_length(line: str, number: int, errors: ErrorCollector) -> None:
    if not line.lstrip().startswith("#") and _LONG_KEY.search(line):
        errors.add_line(number, f"a key has over {MAX_KEY_PARTS} parts. Use fewer dots.")
        raise SettingsError(errors.messages())


def _replace_typography(line: str, index: int) -> str:
    """Replace smart quotes or another typographic character at `index`, or a Markdown fence."""
    if re.fullmatch(r"```\w*", line.strip()):
        return ""
    if quoted := _SMART_QUOTED.match(line, index):
        return f'{line[:index]}"{quoted[1] or quoted[2] or ""}"{line[quoted.end() :]}'
    return line[:index] + line[index : index + 1].translate(_PLAIN_CHARACTERS) + line[index + 1 :]


def _remove_table(lines: list[str], error_line: int, parses_left: Iterator[int]) -> str:
    """Blank the table that caused an error, so that later lines keep their numbers, and name it."""
    names = {n: header[1] for n, line in enumerate(lines) if (header := _TABLE_HEADER.match(line))}
    # An unclosed list or string can stop the parser in a later table than its own.
    candidates = zip([n for n in reversed(names) if n < error_line][:20], parses_left, strict=False)
    start = next((n for n, _ in candidates if _is_valid_toml(lines[:n])), 0)
    end = next((n for n in names if n > start), len(lines))
    lines[start:end] = [""] * (end - start)
    return names.get(start, "")


def _is_valid_toml(lines: list[str]) -> bool:
    try:
        tomllib.loads("\n".join(lines))
    except tomllib.TOMLDecodeError:
        return False
    return True
