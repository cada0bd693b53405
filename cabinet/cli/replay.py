"""`cabinet replay`: re-runs a recorded game."""

import traceback
from pathlib import Path

import click
import pygame

from cabinet.cli import _options
from cabinet.errors import CabinetError
from cabinet.text import UnreadableFileError, escape_controls, read_bytes
from games.kit import catalogue
from games.kit.canvas import picture
from games.kit.replay import Replay
from games.kit.session import play_back

MAX_MEGABYTES = 16
MAX_VALUES = 1_500_000
"""Each JSON value can take 100 bytes of memory, however short its text."""
MAX_TICKS = 60 * 3600 * 24
"""One day."""


@click.command("replay")
@click.argument("file", type=_options.FILE)
@click.option("--screenshot", type=_options.FILE, help="Save the last frame to this PNG.")
def command(file: Path, screenshot: Path | None) -> None:
    """Replay a recorded game.

    It runs at full speed, and prints the final position or the error.
    """
    try:
        data = read_bytes(file, MAX_MEGABYTES)
        if sum(map(data.count, b",[{")) > MAX_VALUES:
            raise ValueError(f"it has over {MAX_VALUES:,} values")
        replay = Replay.decode(data)
        if max([replay.ticks, *(moment.tick for moment in replay.moments)]) > MAX_TICKS:
            raise ValueError("it is longer than a day")
    except UnreadableFileError as error:
        raise CabinetError(f"Cannot read {file}: {error}") from error
    except ValueError as error:
        raise CabinetError(
            f"{file} is not a replay of this release: {escape_controls(str(error)[:200])}. "
            "Replays are in the state directory, under replays/."
        ) from error
    entry = catalogue.offered(catalogue.GAMES).get(replay.game)
    if entry is None:
        game = escape_controls(replay.game[:60])
        raise CabinetError(f"{file} is a game of {game}, which is not installed.")
    canvas = picture()
    try:
        session = play_back(replay, catalogue.load(entry))
        session.game.draw(canvas)
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        raise CabinetError(
            f"{file}: {replay.game} failed with {error!r}, in {frame.name} at "
            f"{frame.filename}:{frame.lineno}."
        ) from error
    click.echo(f"{replay.game}: {session.ticks} ticks, ending at {session.game.position}")
    if screenshot is not None:
        try:
            pygame.image.save(canvas.surface, screenshot)
        except (OSError, pygame.error) as error:
            raise CabinetError(f"Cannot write {screenshot}: {error}.") from error
