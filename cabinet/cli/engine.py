"""`cabinet engine`: runs a game's AI for other programs to play against."""

import io
import sys
from collections.abc import Iterator
from typing import TextIO

import click

from cabinet.errors import CabinetError
from games.kit import catalogue
from games.kit.uai import Conversation

MAX_LINE_CHARACTERS = 1_000_000
_MAX_SKIPPED_CHARACTERS = 100 * MAX_LINE_CHARACTERS
_ENGINES = catalogue.offered(catalogue.ENGINES)


@click.command("engine")
@click.argument("game", type=click.Choice(list(_ENGINES)))
def command(game: str) -> None:
    """Run a game's AI as an engine that uses the UAI protocol on standard input and output."""
    lines = io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8", errors="replace")
    Conversation(_ENGINES[game].load()(), click.echo).run(_short_lines(lines))


def _short_lines(stream: TextIO) -> Iterator[str]:
    """Yield each line. One over the limit is refused, and is never held in memory."""
    skipped = 0
    while line := stream.readline(MAX_LINE_CHARACTERS + 1):
        has_ended = line.endswith("\n") or len(line) <= MAX_LINE_CHARACTERS
        if has_ended and not skipped:
            yield line
        elif not skipped:
            click.echo(f"info string a line is over {MAX_LINE_CHARACTERS:,} characters")
        skipped = 0 if has_ended else skipped + len(line)
        if skipped > _MAX_SKIPPED_CHARACTERS:
            raise CabinetError("The input has no line ends. Send UAI commands, one on each line.")
