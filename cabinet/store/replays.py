"""Crash replays, stored in the state directory."""

import logging
from contextlib import suppress
from pathlib import Path

from games.kit.replay import Replay

MAX_REPLAYS = 10

log = logging.getLogger(__name__)


def save(state_dir: Path, replay: Replay) -> Path | None:
    """Write a replay and delete the oldest ones. Returns None if it cannot be written."""
    folder = state_dir / "replays"
    try:
        folder.mkdir(exist_ok=True)
        # Files are numbered because a Pi without a network does not know the date.
        kept = sorted(folder.glob("[0-9][0-9][0-9][0-9][0-9][0-9]-*.json"))
        number = int(kept[-1].name[:6]) + 1 if kept else 1
        path = folder / f"{number:06}-{replay.game}.json"
        path.write_bytes(replay.encode())
        for old in kept[: 1 - MAX_REPLAYS]:
            with suppress(OSError):  # one damaged entry must not keep the others for ever
                old.unlink()
    except OSError as error:
        log.warning("Could not write a replay to %s: %s.", folder, error)
        return None
    log.error("Its replay is %s.", path)
    return path
