"""Naming a function without importing it.

Every cartridge is imported before the cabinet shows its first screen, so one should leave its
game and its pictures until they are wanted.
"""

from collections.abc import Callable
from functools import cache
from pkgutil import resolve_name
from typing import Any

_resolved = cache(resolve_name)


def later(name: str) -> Callable[..., Any]:
    """The function or class `package.module:name`, imported when it is first called."""
    return lambda *arguments: _resolved(name)(*arguments)
