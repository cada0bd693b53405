"""Finds the installed games and engines by their entry points. Not part of the plug-in API."""

import logging
from importlib.metadata import EntryPoint, entry_points

from games.kit import boundary
from games.kit.contract import CONTRACT, Cartridge, Lesson
from games.kit.guard import call_game

GAMES = "cabinet.games"
"""The entry point group for `Cartridge` objects."""
ENGINES = "cabinet.engines"
"""The entry point group for `uai.Engine` classes."""

_lesson = boundary.struct(
    Lesson,
    heading=boundary.text,
    text=boundary.text,
    illustrate=boundary.optional(boundary.function),
)
_cartridge = boundary.struct(
    Cartridge,
    title=boundary.text,
    tagline=boundary.text,
    credit=boundary.label,
    players=boundary.whole_number(0, 99),
    colour=boundary.colour,
    start=boundary.function,
    poster=boundary.optional(boundary.function),
    marquee=boundary.show,
    lessons=boundary.tuple_of(_lesson),
    upgrades=boundary.tuple_of(boundary.function),
    music=boundary.optional(boundary.function),
    prepare=boundary.optional(boundary.function),
)

log = logging.getLogger(__name__)


def offered(group: str) -> dict[str, EntryPoint]:
    """A group's entry points, sorted by lower-case name, as commands and settings spell it."""
    entries = {entry.name.lower(): entry for entry in entry_points(group=group)}
    return {name: entries[name] for name in sorted(entries)}


def load(entry: EntryPoint) -> Cartridge:
    """Import a cartridge. Raises if it is broken, or needs a newer cabinet."""
    cartridge = call_game(entry.load)
    if not isinstance(cartridge, Cartridge):
        raise TypeError(f"{entry.value} is not a Cartridge")
    if boundary.any_number(cartridge.contract, "Cartridge.contract") > CONTRACT:
        raise ValueError(
            f"it needs game contract {cartridge.contract} and this cabinet has {CONTRACT}; "
            "upgrade the cabinet"
        )
    return _cartridge(cartridge, entry.value)


def load_all() -> tuple[dict[str, Cartridge], dict[str, str]]:
    """Return the games that load, and an error message for each that does not, both by name."""
    cartridges, errors = {}, {}
    for name, entry in offered(GAMES).items():
        try:
            cartridges[name] = load(entry)
        except Exception as error:  # one broken plug-in must not stop the others loading
            errors[name] = f"The game {name} cannot be loaded: {error}"
            log.error("%s", errors[name])
    return cartridges, errors
