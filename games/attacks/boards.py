"""The built-in boards, and those that players have kept from the editor."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from games.attacks.notation import fen, read_fen
from games.attacks.rules import Position
from games.kit.host import Store

STANDARD = "Open Field"
_KEPT = "board/"


@cache
def built_in() -> Mapping[str, Position]:
    boards = {}
    for block in (files(__package__) / "data" / "boards.txt").read_text("utf-8").split("\n\n"):
        name, *rows = block.splitlines()
        boards[name] = read_fen("/".join(rows).replace(".", "1").replace("#", "-"))
    return boards


def kept(store: Store) -> dict[str, Position]:
    """One that cannot be read is left out, and left alone."""
    boards = {}
    for key in store.keys(_KEPT):
        try:
            boards[key.removeprefix(_KEPT)] = read_fen(store.get(key, str, ""))
        except ValueError:
            continue
    return boards


def any_kept(store: Store) -> bool:
    return bool(store.keys(_KEPT))


def every(store: Store) -> dict[str, Position]:
    """The kept boards first. Their names are in capitals, and so differ from the built-in ones."""
    return kept(store) | dict(built_in())


def keep(store: Store, name: str, position: Position) -> None:
    store.put(_KEPT + name, fen(position))


def forget(store: Store, name: str) -> None:
    store.delete(_KEPT + name)
