"""Naming a function without importing it.

Every cartridge is imported before the cabinet shows its first screen, so one should leave its
game and its pictures until they are wanted.
"""

from functools import cache
from pkgutil import resolve_name
from typing import Any

from msgspec import Struct

_resolved = cache(resolve_name)


class Later(Struct, frozen=True):
    name: str

    def resolve(self) -> Any:
        return _resolved(self.name)

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        return _resolved(self.name)(*arguments, **named)


def later(name: str) -> Later:
    """The function or class `package.module:name`, imported when it is first called."""
    return Later(name)
