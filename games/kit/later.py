"""Lazy references to functions and classes, for use in a `Cartridge`.

The cabinet imports every installed cartridge when it starts. With `later`, it imports a game's code
only when it is needed, and an error in that code affects only that game.
"""

from collections.abc import Callable
from importlib.resources import files
from pkgutil import resolve_name
from typing import Any

from msgspec import Struct


class Later(Struct, frozen=True):
    """A callable that imports its target on the first call. Make one with `later`."""

    name: str
    """The target, as `package.module:name`."""

    def resolve(self) -> Any:
        """Import and return the target."""
        return resolve_name(self.name)

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        return self.resolve()(*arguments, **named)


def later(name: str) -> Later:
    """A stand-in for the function or class `package.module:name`, imported when first called."""
    return Later(name)


def later_text(package: str, path: str) -> Callable[[], str]:
    """A function that reads one of a package's UTF-8 data files, as for `Cartridge.music`."""
    return lambda: (files(package) / path).read_text("utf-8")
