"""Tells cheaply whether a file or a folder has changed."""

import os

Stamp = tuple[int, ...]
"""It differs once a file has been written, or a folder's entries or permissions have changed."""


def stamp_of(path: str) -> Stamp:
    try:
        return stamp_from(os.stat(path))  # noqa: PTH116 - making a Path costs more than the call
    except (OSError, UnicodeError):
        return ()


def stamp_from(status: os.stat_result) -> Stamp:
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
