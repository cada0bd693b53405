"""Reads a game's overlay: what each control does, for the hand controller that a phone shows."""

import logging
from pathlib import Path

import msgspec

from cabinet.errors import CabinetError
from cabinet.text import did_you_mean, read_text
from drivers.controls import KEYPAD, SIDE_BUTTONS

SUFFIX = ".overlay.toml"
MAX_LABEL_CHARACTERS = 24
_CONTROLS = (*KEYPAD, *SIDE_BUTTONS, "disc")

log = logging.getLogger(__name__)


def read_overlay(rom: Path) -> dict[str, str]:
    """Return the labels in the file beside a ROM. A mistake is logged, and never stops the game."""
    path = rom.with_name(rom.stem + SUFFIX)
    try:
        text = read_text(path, max_megabytes=1, encoding="utf-8") if path.is_file() else ""
        labels = msgspec.toml.decode(text)
    except (CabinetError, OSError, msgspec.DecodeError, RecursionError) as error:
        log.warning("The overlay %s is not used: %s", path, error)
        return {}
    for name in labels.keys() - _CONTROLS:
        log.warning("%s: there is no control %r. %s", path, name, did_you_mean(name, _CONTROLS))
    return {name: str(labels[name])[:MAX_LABEL_CHARACTERS] for name in _CONTROLS if name in labels}
