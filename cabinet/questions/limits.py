"""The limits on a question file. Within them, importing takes linear time and memory."""

import os
import resource
from collections.abc import Iterable, Iterator
from typing import TypeVar

from cabinet.text import MEGABYTE, UnreadableFileError

T = TypeVar("T")

MAX_WORKBOOK_MEGABYTES = 50
"""Packed or unpacked. No file of any format is read beyond this."""
SAFE_TEXT_MEGABYTES = 15
"""This much text needs under 250 MB, so any machine reads it. See `max_text_megabytes`."""
_MEMORY_PER_TEXT_BYTE = 34
"""Twice what importing can take, which leaves room for a running cabinet."""
MAX_QUESTIONS = 100_000
"""Playable or not. In a table, each row that is not empty counts."""
MAX_LINES = 2_000_000
"""Indented JSON takes a dozen lines for each question."""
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


def max_text_megabytes() -> int:
    """The most text that this machine has the memory to import."""
    memory_bytes = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    if (cap_bytes := resource.getrlimit(resource.RLIMIT_AS)[0]) != resource.RLIM_INFINITY:
        memory_bytes = min(memory_bytes, cap_bytes)
    affordable = memory_bytes // _MEMORY_PER_TEXT_BYTE // MEGABYTE
    return max(SAFE_TEXT_MEGABYTES, min(affordable, MAX_WORKBOOK_MEGABYTES))


def check(count: int, limit: int, unit: str) -> None:
    """Refuse a file that has more than `limit` of something."""
    if count > limit:
        raise UnreadableFileError(f"it has over {limit:,} {unit}. Split it into smaller files.")


def limited(items: Iterable[T], limit: int, unit: str) -> Iterator[T]:
    """Pass items through, and refuse the file as soon as there are too many."""
    for count, item in enumerate(items, 1):
        check(count, limit, unit)
        yield item
