"""How each named rival plays, and which boards it guards. The data is in data/campaign.toml."""

from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct

from games.kit.preparation import checkpoint
from games.mind_strike.ai import strategy
from games.mind_strike.ai.strategy import Mind, Setting


class Sector(Struct, frozen=True, forbid_unknown_fields=True):
    """One step of Mind Strike's ladder: a rival, and its part of the map."""

    rival: str
    """The rival's key, which saves and progress refer to."""
    name: str
    boards: tuple[int, ...]
    score_percent: int
    settings: tuple[str, ...] | None = None
    """Commands that change Max's defaults, or None for Ace, who searches."""

    @property
    def mind(self) -> Mind | None:
        """The rival's settings. What players type for Max never affects them."""
        if self.settings is None:
            return None
        mind = strategy.DEFAULT_MIND
        for name, *words in map(str.split, self.settings):
            if name == "CLEAR":
                mind = strategy.cleared(mind)
            else:
                mind = strategy.with_typed_numbers(mind, Setting[name], words)
        return mind


class Racer(Struct, frozen=True, forbid_unknown_fields=True):
    """One step of Speed Strike's ladder."""

    rival: str
    style: str
    pause_seconds: float
    score_percent: int
    aimless_percent: int = 0
    """The share of its moves that go to any empty square."""


class _CampaignFile(Struct):
    sector: tuple[Sector, ...]
    racer: tuple[Racer, ...]


@cache
def _campaign() -> _CampaignFile:
    checkpoint(needs_ms=6)
    file = files("games.mind_strike") / "data" / "campaign.toml"
    return msgspec.toml.decode(file.read_bytes(), type=_CampaignFile)


def sectors() -> dict[str, Sector]:
    """Mind Strike's ladder by rival, easiest first."""
    return {sector.rival: sector for sector in _campaign().sector}


def racers() -> dict[str, Racer]:
    """Speed Strike's ladder by rival, slowest first."""
    return {racer.rival: racer for racer in _campaign().racer}


def route() -> dict[int, Sector]:
    """Every built-in board's sector, in the order of the map."""
    return {number: sector for sector in _campaign().sector for number in sector.boards}
