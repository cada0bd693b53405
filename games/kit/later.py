"""Lazy references to functions and classes, for use in a `Cartridge`.

The cabinet imports every installed cartridge when it starts. With `later`, it imports a game's code
only when it is needed, and an error in that code affects only that game.
"""

import sys
from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module
from importlib.machinery import SourceFileLoader
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from msgspec import Struct

from games.kit.preparation import checkpoint, is_preparing

_IMPORT_MS = 3


class Later(Struct, frozen=True):
    """A callable that imports its target on the first call. Make one with `later`."""

    name: str
    """The target, as `package.module:name`."""

    def resolve(self) -> Any:
        """Import and return the target."""
        module = self.name.partition(":")[0]
        if module not in sys.modules and is_preparing():
            _import_in_slices(module, set())
        return resolve_name(self.name)

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        return self.resolve()(*arguments, **named)


def later(name: str) -> Later:
    """A stand-in for the function or class `package.module:name`, imported when first called."""
    return Later(name)


def later_text(package: str, path: str) -> Callable[[], str]:
    """A function that reads one of a package's UTF-8 data files, as for `Cartridge.music`."""
    return lambda: (files(package) / path).read_text("utf-8")


def _import_in_slices(module: str, seen: set[str]) -> None:
    """An import cannot be suspended, so each module is imported after those that it imports."""
    seen.add(module)
    for needed in _own_imports(module):
        if needed not in seen and needed not in sys.modules:
            _import_in_slices(needed, seen)
    checkpoint(_IMPORT_MS)
    import_module(module)


def _own_imports(module: str) -> Iterator[str]:
    """The modules of its own top-level package that a module's top-level code imports."""
    checkpoint()
    spec = find_spec(module)
    if not (spec and isinstance(spec.loader, SourceFileLoader)):
        return
    code, root = spec.loader.get_code(module), module.partition(".")[0]
    assert code is not None
    # The names after `from ... import` are a tuple among the constants.
    listed = {name for names in code.co_consts if isinstance(names, tuple) for name in names}
    for name in code.co_names:
        if name.partition(".")[0] == root:
            yield name
            for folder in getattr(sys.modules.get(name), "__path__", ()):
                yield from (f"{name}.{stem}" for stem in sorted(_modules_in(folder) & listed))


@cache
def _modules_in(folder: str) -> set[str]:
    return {file.stem for file in Path(folder).iterdir()}
