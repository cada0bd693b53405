"""The limits on a question file. Within them, importing takes linear time and under 250 MB."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from cabinet.text import UnreadableFileError

T = TypeVar("T")

MAX_WORKBOOK_MEGABYTES = 50
"""Packed or unpacked. No file of any format is read beyond this."""
MAX_TEXT_MEGABYTES = 15
MAX_QUESTIONS = 100_000
"""Playable or not. In a table, each row that is not empty counts."""
MAX_LINES = 1_000_000
MAX_LINES_PER_QUESTION = 200
MAX_OPTIONS = 8
"""A question with more is skipped at once, so that its options take no memory or time."""
MAX_COLUMNS = 100
"""Any further columns are ignored."""
MAX_CELL_CHARACTERS = 10_000
"""A question, an option or an answer key, with its markup."""
MAX_JSON_VALUES = 1_000_000
MAX_XML_NODES = 400_000
"""Elements and attributes."""


def check(count: int, limit: int, unit: str) -> None:
    """Refuse a file that has more than `limit` of something."""
    if count > limit:
        raise UnreadableFileError(f"it has over {limit:,} {unit}. Split it into smaller files.")


def limited(items: Iterable[T], limit: int, unit: str) -> Iterator[T]:
    """Pass items through, and refuse the file as soon as there are too many."""
    for count, item in enumerate(items, 1):
        check(count, limit, unit)
        yield item
