"""The worker's jobs. Each imports its code when it runs, so that the daemon never does."""

from collections.abc import Iterator
from typing import NamedTuple

from cabinet.library.roms import Rom, Thumbnail
from cabinet.library.stamps import Stamp
from cabinet.library.systems import System

BATCH_SIZE = 100
"""Unpickling cannot be interrupted, so each message must take much less than a frame."""


class ScanBatch(NamedTuple):
    """A part of a `Scan`."""

    roms: list[Rom]
    stamps: list[tuple[str, Stamp]]
    problems: list[str]
    is_settled: bool


def scan_in_batches(system: System) -> Iterator[ScanBatch]:
    from cabinet.library.scan import scan_system

    scan = scan_system(system)
    stamps = list(scan.stamps.items())
    for start in range(0, max(len(scan.roms), len(stamps)), BATCH_SIZE):
        part, problems = slice(start, start + BATCH_SIZE), [] if start else scan.problems
        yield ScanBatch(scan.roms[part], stamps[part], problems, scan.is_settled)


def decode_picture(path: str) -> Iterator[Thumbnail]:
    from cabinet.library.pictures import load_thumbnail

    yield load_thumbnail(path)
