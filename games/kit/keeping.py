"""Caches for pictures, so that what does not move is painted only once.

Use these in place of `functools.cache`: the cabinet empties them when it switches games.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, ParamSpec, TypeVar, cast

import cachetools

if TYPE_CHECKING:
    from pygame import Surface

P = ParamSpec("P")
T = TypeVar("T")

_OVERHEAD_BYTES = 500  # what a surface takes besides its pixels, roughly
_cache_clearers: list[tuple[Callable[[], None], bool]] = []


def kept(
    most: int | None = None, *, shared: bool = False
) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Decorator: cache a function's `most` latest results, or all of them, by its arguments.

    A `shared` cache is not emptied between games. It is for the cabinet's own pictures.
    """

    def decorate(paint: Callable[P, T]) -> Callable[P, T]:
        cached = lru_cache(most)(paint)
        _cache_clearers.append((cached.cache_clear, shared))
        return cast(Callable[P, T], cached)

    return decorate


def kept_within(
    megabytes: float, *, shared: bool = False
) -> Callable[[Callable[P, "Surface"]], Callable[P, "Surface"]]:
    """Decorator: like `kept`, for a function that returns pygame surfaces, limited by memory.

    The least recently used are dropped first. One that exceeds the limit is cached on its own.
    """
    limit_bytes = int(megabytes * 2**20)

    def size_bytes(surface: "Surface") -> int:
        return min(limit_bytes, surface.get_pitch() * surface.get_height() + _OVERHEAD_BYTES)

    def decorate(paint: Callable[P, "Surface"]) -> Callable[P, "Surface"]:
        cached = cachetools.cached(cachetools.LRUCache(limit_bytes, size_bytes))(paint)
        _cache_clearers.append((cached.cache_clear, shared))
        return cached

    return decorate


def forget() -> None:
    """Empty every cache made with `kept` or `kept_within`."""
    for clear, _ in _cache_clearers:
        clear()


def forget_game() -> None:
    """Empty every cache that is not `shared`. The cabinet calls this when it switches games."""
    for clear, is_shared in _cache_clearers:
        if not is_shared:
            clear()
