"""Writes what the wizard has learnt as commented TOML.

tomlkit is imported where it is used, since the daemon imports this module at every start.
"""

import os
import shutil
import textwrap
import threading
from collections.abc import Iterator, Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

import msgspec

from cabinet.errors import CabinetError
from cabinet.paths import copy_permissions
from cabinet.settings import loading
from cabinet.settings.kinds.base import HEADER, BoardConfig, HardwareConfig
from cabinet.wizard.script import WizardResults

_INTRODUCTION = (
    "Written by the wiring wizard, and yours to edit. `cabinet config check FILE` checks it, and "
    "`cabinet config wiring FILE` charts it. Lamps cannot be learnt: add them under [lamps]."
)


def import_in_background() -> None:
    """Start importing tomlkit, which `compose_toml` would otherwise do in the middle of a frame."""
    threading.Thread(target=import_module, args=("tomlkit",), name="import", daemon=True).start()


def compose_toml(
    results: WizardResults,
    boards: Mapping[str, BoardConfig],
    notes: Sequence[str],
    earlier: str = "",
) -> str:
    """The new file's text. It keeps the tables of `earlier` that are valid with the new wiring."""
    used = {device.board for device in results.inputs.values()} - {HEADER}
    tables: dict[tuple[str, ...], Any] = {
        **{("boards", name): _to_table(board) for name, board in boards.items() if name in used},
        **{("inputs", n): _to_table(d, boards[d.board]) for n, d in results.inputs.items()},
    }
    if results.marquee:
        tables["marquee",] = _to_table(results.marquee)
    text = "".join(_to_toml(path, table) for path, table in tables.items())
    earlier, parse_errors = loading.extract_valid_toml(earlier, "Left out of the earlier file")
    comments = [_INTRODUCTION, *notes, *parse_errors]
    for path, table in _other_tables(earlier):
        if path not in tables:
            if _is_valid(longer := text + _to_toml(path, table)):
                text = longer
            else:
                comments.append(f"The earlier [{'.'.join(path)}] no longer fits, and is left out.")
    lines = (line for comment in comments for line in textwrap.wrap(comment, 98))
    return "".join(f"# {line}\n" for line in lines) + text


def read_earlier(path: Path) -> str:
    """The text of the file that is about to be replaced. Empty if it cannot be read."""
    try:
        return loading.read_text(path)
    except CabinetError:
        return ""


def save(text: str, path: Path) -> Path | None:
    """Write the file atomically. Returns the path of the earlier file's backup, if any."""
    path = path.resolve()
    temporary = path.with_name(f"{path.name}.new")
    backup = path.with_name(f"{path.name}.old") if path.exists() else None
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        temporary.unlink(missing_ok=True)
        with temporary.open("x", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if backup:
            backup.unlink(missing_ok=True)
            shutil.copy(path, backup)
            copy_permissions(path, temporary)
        temporary.replace(path)
    except OSError as error:
        raise CabinetError(f"{path} cannot be written: {error.strerror}.") from None
    return backup


def _other_tables(earlier: str) -> Iterator[tuple[tuple[str, ...], Any]]:
    """The tables of a configuration other than its boards and wired inputs."""
    import tomlkit
    from tomlkit.exceptions import TOMLKitError

    try:
        document = tomlkit.parse(earlier)
    except TOMLKitError:
        return
    for written, table in document.items():
        name = written.strip().lower()
        if name == "inputs" and isinstance(table, Mapping):
            yield from (((name, key), device) for key, device in table.items() if _is_usb(device))
        elif name != "boards":
            yield (name,), table


def _is_usb(device: object) -> bool:
    pairs = device.items() if isinstance(device, Mapping) else ()
    return ("kind", "usb") in ((key.lower(), str(word).strip().lower()) for key, word in pairs)


def _is_valid(text: str) -> bool:
    try:
        loading.parse(text, "the learnt configuration")
    except CabinetError:
        return False
    return True


def _to_toml(path: Sequence[str], table: Any) -> str:
    import tomlkit
    from tomlkit.items import Table

    if isinstance(table, Mapping) and not isinstance(table, Table):
        table = dict(table)  # an inline table would end up inside the table before it
    for name in reversed(path):
        table = {name: table}
    return f"\n{tomlkit.dumps(table).strip()}\n"


def _to_table(config: HardwareConfig, board: BoardConfig | None = None) -> Any:
    """The keys that differ from their defaults. For an input, `board` is the one that it is on."""
    import tomlkit

    defaults, table = msgspec.to_builtins(type(config)()), tomlkit.table()
    for key, value in msgspec.to_builtins(config).items():
        if key == "kind" or value != defaults[key] or (value and key in config.wizard_comments):
            if board and key in ("pins", "rows", "columns"):
                value = _pins_item(value, board)
            table[key] = item = tomlkit.item(
                tomlkit.value(hex(value)) if key == "address" else value
            )
            if comment := config.wizard_comments.get(key):
                item.comment(comment)
    return table


def _pins_item(pins: Any, board: BoardConfig) -> Any:
    import tomlkit

    if not isinstance(pins, dict):
        return [board.pin_for_config(pin) for pin in pins]
    table = tomlkit.table()
    for control, pin in pins.items():
        table[control] = item = tomlkit.item(board.pin_for_config(pin))
        if position := board.header_position(pin):
            item.comment(f"header pin {position}")
    return table
