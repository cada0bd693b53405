"""The built-in boards, and those that players have saved from the editor."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from games.attacks.rules.notation import fen, read_fen
from games.attacks.rules.position import Position
from games.kit.host import Store
from games.kit.preparation import with_checkpoints

STANDARD = "Open Field"
_STORE_PREFIX = "board/"


@cache
def built_in() -> Mapping[str, Position]:
    """The boards in data/boards.txt, by name."""
    boards = {}
    text = (files("games.attacks") / "data" / "boards.txt").read_text("utf-8")
    for block in with_checkpoints(text.split("\n\n")):
        name, *rows = block.splitlines()
        boards[name] = read_fen("/".join(rows).replace(".", "1").replace("#", "-"))
    return boards


def saved(store: Store) -> dict[str, Position]:
    """The players' boards, by name. One that cannot be parsed is skipped, but not deleted."""
    boards = {}
    for key in store.keys(_STORE_PREFIX):
        try:
            boards[key.removeprefix(_STORE_PREFIX)] = read_fen(store.get(key, str, ""))
        except ValueError:
            continue
    return boards


def any_saved(store: Store) -> bool:
    return bool(store.keys(_STORE_PREFIX))


def all_boards(store: Store) -> dict[str, Position]:
    """The saved boards, then the built-in ones. Saved names are upper case, so none clash."""
    return saved(store) | dict(built_in())


def save(store: Store, name: str, position: Position) -> None:
    store.put(_STORE_PREFIX + name, fen(position))


def delete(store: Store, name: str) -> None:
    store.delete(_STORE_PREFIX + name)
