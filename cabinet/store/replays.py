"""The replays kept in the state directory."""

import logging
from pathlib import Path

from games.kit.replay import Replay

KEPT = 10

log = logging.getLogger(__name__)


def keep(state_dir: Path, replay: Replay) -> Path | None:
    """Write a replay and drop the oldest. None if the disk would not take it."""
    folder = state_dir / "replays"
    try:
        folder.mkdir(exist_ok=True)
        # Numbered, not dated: a Pi with no network does not know the date.
        kept = sorted(folder.glob("[0-9][0-9][0-9][0-9][0-9][0-9]-*.json"))
        number = int(kept[-1].name[:6]) + 1 if kept else 1
        path = folder / f"{number:06}-{replay.game}.json"
        path.write_bytes(replay.encode())
        for old in kept[: 1 - KEPT]:
            old.unlink()
    except OSError as error:
        log.warning("No replay was written to %s: %s.", folder, error)
        return None
    return path
