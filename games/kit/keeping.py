"""Keeping painted pictures from one frame to the next, without keeping them for ever."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar, cast

if TYPE_CHECKING:
    from pygame import Surface

P = ParamSpec("P")
T = TypeVar("T")

_erasers: list[Callable[[], None]] = []


def kept(most: int | None = None) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """As `functools.lru_cache`, but emptied when the cabinet turns to another game."""

    def decorate(paint: Callable[P, T]) -> Callable[P, T]:
        cached = lru_cache(most)(paint)
        _erasers.append(cached.cache_clear)
        return cast(Callable[P, T], cached)

    return decorate


def kept_within(megabytes: float) -> Callable[[Callable[P, "Surface"]], Callable[P, "Surface"]]:
    """As `kept`, for surfaces of any size: those used longest ago make room."""

    def decorate(paint: Callable[P, "Surface"]) -> Callable[P, "Surface"]:
        surfaces: OrderedDict[Hashable, Surface] = OrderedDict()
        weight = 0

        @wraps(paint)
        def cached(*arguments: Any, **named: Any) -> "Surface":
            nonlocal weight
            key = (arguments, *named.items()) if named else arguments
            if (surface := surfaces.get(key)) is not None:
                surfaces.move_to_end(key)
                return surface
            surface = surfaces[key] = paint(*arguments, **named)
            weight += _weigh(surface)
            while weight > megabytes * 2**20 and len(surfaces) > 1:
                weight -= _weigh(surfaces.popitem(last=False)[1])
            return surface

        def erase() -> None:
            nonlocal weight
            surfaces.clear()
            weight = 0

        _erasers.append(erase)
        return cached

    return decorate


def forget() -> None:
    """Let go of every kept picture."""
    for erase in _erasers:
        erase()


def _weigh(surface: "Surface") -> int:
    """Its pixels, and about what the rest of it takes."""
    return surface.get_pitch() * surface.get_height() + 500
