"""Finding the installed games and engines by their entry points."""

import logging
from importlib.metadata import EntryPoint, entry_points

from games.kit.contract import CONTRACT, Cartridge

GAMES = "cabinet.games"
ENGINES = "cabinet.engines"

log = logging.getLogger(__name__)


def offered(group: str) -> dict[str, EntryPoint]:
    """By name in lower case, as commands and the configuration spell it."""
    entries = {entry.name.lower(): entry for entry in entry_points(group=group)}
    return {name: entries[name] for name in sorted(entries)}


def load(entry: EntryPoint) -> Cartridge:
    cartridge = entry.load()
    if not isinstance(cartridge, Cartridge):
        raise TypeError(f"{entry.value} is not a Cartridge")
    if cartridge.contract > CONTRACT:
        raise ValueError(
            f"it needs game contract {cartridge.contract} and this cabinet has {CONTRACT}; "
            "upgrade the cabinet"
        )
    return cartridge


def load_all() -> tuple[dict[str, Cartridge], dict[str, str]]:
    """The games that load, and for each of the others the reason."""
    cartridges, faults = {}, {}
    for name, entry in offered(GAMES).items():
        try:
            cartridges[name] = load(entry)
        except Exception as error:  # one broken plug-in must not take the others with it
            faults[name] = f"The game {name} cannot be loaded: {error}"
            log.error("%s", faults[name])
    return cartridges, faults
