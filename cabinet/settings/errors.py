"""Collects the errors in a configuration file, and formats them with their line numbers."""

import json
import re
import tomllib
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

from cabinet.errors import CabinetError
from cabinet.text import did_you_mean, escape_controls

Key = tuple[str, ...]
"""The path to a value, such as ("inputs", "stick1", "pins", "up")."""

_MAX_LISTED_ERRORS = 100
_NAME = r"""(?:[\w-]+|"[^"]*"|'[^']*')"""
_DOTTED = rf"{_NAME}(?:\s*\.\s*{_NAME})*"
_HEADING = re.compile(rf"\s*\[\[?\s*({_DOTTED})\s*\]")
_ASSIGNMENT = re.compile(rf"\s*({_DOTTED})\s*=")


class SettingsError(CabinetError):
    """A configuration file is invalid. `faults` has one message for each error."""

    def __init__(self, faults: Sequence[str]) -> None:
        self.faults = [escape_controls(fault) for fault in faults]
        super().__init__("\n".join(self.faults))


class ErrorCollector:
    """Collects all the errors in one file, so that the user can fix them together."""

    def __init__(self, origin: str, text: str) -> None:
        self._origin = origin
        self._text = text
        self._key_errors: list[tuple[Key, str]] = []
        self._line_errors: list[tuple[int, str]] = []
        self._reported: set[Key] = set()

    def add(self, key: Key, message: str) -> None:
        self._key_errors.append((key, message))
        self.mark_reported(key)

    def add_alias_conflict(self, key: Key, control: str) -> None:
        """Report an alias that is given as well as the control's own name."""
        name = format_value(control)
        self.add(key, f"it is another name for {name}, which is also given. Remove one.")

    def add_line(self, line: int, message: str) -> None:
        """Add an error that has no key. Line 0 means the whole file."""
        self._line_errors.append((line, message))

    def mark_reported(self, key: Key) -> None:
        """Record that an error covers this key, so that it is not also reported as missing."""
        self._reported.update(key[:length] for length in range(1, len(key) + 1))

    def is_reported(self, key: Key) -> bool:
        return key in self._reported

    @property
    def has_too_many(self) -> bool:
        """Whether there are so many errors that this is probably not a configuration file."""
        return max(len(self._key_errors), len(self._line_errors)) > _MAX_LISTED_ERRORS

    def raise_any(self) -> None:
        if self._key_errors or self._line_errors:
            raise SettingsError(self.messages())

    def messages(self) -> list[str]:
        """The errors, in the order of the file."""
        found = self._key_errors[:_MAX_LISTED_ERRORS]
        numbered = [(self._line_of(key), f"{format_key(key)}: {text}") for key, text in found]
        numbered += self._line_errors[:_MAX_LISTED_ERRORS]
        numbered.sort(key=lambda error: error[0])
        lines = [f"{self._origin}{f', line {n}' if n else ''}: {text}" for n, text in numbered]
        if self.has_too_many:
            lines.append(f"{self._origin}: there are more errors. Fix these and check again.")
        return lines

    def _line_of(self, key: Key) -> int:
        while key and key not in self._lines:
            key = key[:-1]
        return self._lines.get(key, 0)

    @cached_property
    def _lines(self) -> dict[Key, int]:
        lines: dict[Key, int] = {}
        for number, key, _ in self._statements:
            for length in range(1, len(key) + 1):
                lines.setdefault(key[:length], number)
        return lines

    @cached_property
    def _statements(self) -> list[tuple[int, Key, bool]]:
        """The line of each key, and whether it is a table header. tomllib keeps no positions."""
        statements = []
        table: Key = ()
        repeats: Counter[Key] = Counter()
        for number, line in enumerate(self._text.split("\n"), start=1):
            if heading := _HEADING.match(line):
                table = _parse_key(heading[1])
                if "[[" in heading[0]:
                    repeats[table] += 1
                    table = (*table, str(repeats[table]))
                statements.append((number, table, True))
            elif assignment := _ASSIGNMENT.match(line):
                statements.append((number, table + _parse_key(assignment[1]), False))
        return statements


def _parse_key(written: str) -> Key:
    try:
        nested = tomllib.loads(f"{written} = 0")
    except tomllib.TOMLDecodeError:
        return (written,)
    key = []
    while isinstance(nested, dict):
        [(name, nested)] = nested.items()
        key.append(name.strip().lower())
    return tuple(key)


def format_key(key: Key) -> str:
    return ".".join(
        name if re.fullmatch(r"[\w-]{1,60}", name) else format_value(name) for name in key
    )


def format_value(value: object) -> str:
    """A value as TOML spells it, truncated and safe to print."""
    if isinstance(value, dict):
        return "a table"
    if isinstance(value, list | tuple):
        return "a list"
    text = json.dumps(value, ensure_ascii=False) if isinstance(value, str | bool) else str(value)
    return escape_controls(text if len(text) <= 60 else f"{text[:57]}...")


def join_words(words: Iterable[object], last: str = "or") -> str:
    """Join words as in "a, b or c"."""
    *rest, final = [str(word) for word in words]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def suggest(word: str, choices: Collection[str]) -> str:
    """How to fix a word that is not one of the choices."""
    return did_you_mean(word, choices) or (
        f"Use {join_words(choices)}." if choices else "Remove it."
    )
