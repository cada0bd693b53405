"""Validates the configuration tables about running the cabinet, as opposed to its wiring."""

import re

from msgspec.structs import replace

from cabinet.settings.errors import ErrorCollector, Key, format_value, suggest
from cabinet.settings.schema import CoinsConfig, DisplayConfig, Program, Settings
from drivers.bridge.managed_layout import CONTROL_NAMES
from drivers.controls import COINS, KEYBOARD, VOLUME, canonical_control
from drivers.events import InputKind

PIN_PATTERN = re.compile("[0-9]{4,8}")
_PROGRAM_KEYS = [key for key in KEYBOARD if key not in VOLUME]


def check_operation(settings: Settings, errors: ErrorCollector) -> Settings:
    """Collect any errors, and return the settings in normalised form."""
    if settings.service.pin is not None and not PIN_PATTERN.fullmatch(settings.service.pin):
        errors.add(("service", "pin"), 'invalid PIN. Use 4 to 8 digits, as in "0451".')
    _check_programs(settings.programs, errors)
    programs = tuple(
        _check_program_controls(program, ("programs", str(number)), errors)
        for number, program in enumerate(settings.programs, start=1)
    )
    settings = replace(settings, programs=programs)
    off = tuple(dict.fromkeys(name.strip().lower() for name in settings.games.off))
    coins, display = _check_coins(settings.coins, errors), _check_display(settings.display, errors)
    return replace(settings, coins=coins, display=display, games=replace(settings.games, off=off))


def _check_display(display: DisplayConfig, errors: ErrorCollector) -> DisplayConfig:
    mode = "".join(display.mode.lower().split()).replace("×", "x").removesuffix("hz")
    if not re.fullmatch(r"auto|native|[1-9]\d{2,3}x[1-9]\d{2,3}(@[1-9]\d{1,2})?", mode, re.ASCII):
        fix = 'Use "auto", "native", a size such as "1280x720", or "1280x720@60" with a rate in Hz.'
        errors.add(
            ("display", "mode"), f"{format_value(display.mode)} is not a display mode. {fix}"
        )
    return replace(display, mode=mode)


def _check_coins(coins: CoinsConfig, errors: ErrorCollector) -> CoinsConfig:
    for slot in coins.values:
        if slot not in COINS:
            errors.add(("coins", "values", slot), f"there is no such slot. {suggest(slot, COINS)}")
    return replace(coins, values=CoinsConfig().values | coins.values)


def _check_programs(programs: tuple[Program, ...], errors: ErrorCollector) -> None:
    names = set()
    for number, program in enumerate(programs, start=1):
        key = ("programs", str(number))
        name = program.name.strip().lower()
        if not name and not errors.is_reported((*key, "name")):
            errors.add((*key, "name"), "it is missing. Give the name to show in the menu.")
        elif name and name in names:
            errors.add((*key, "name"), f"{format_value(program.name)} is used twice. Rename one.")
        names.add(name)
        if not any(program.command[:1]) and not errors.is_reported((*key, "command")):
            errors.add((*key, "command"), 'it is missing. Use a list, as in ["mame", "pacman"].')
        if "\0" in "".join((*program.command, program.directory or "")):
            errors.add(key, "a command or directory cannot contain a NUL character. Remove it.")


def _check_program_controls(program: Program, key: Key, errors: ErrorCollector) -> Program:
    for name in ("controls", "volume_keys", "takes_coins"):
        if getattr(program, name) and not program.managed:
            errors.add((*key, name), "only a managed program can use it. Add `managed = true`.")
    labels = {
        canonical_control(InputKind.JOYSTICK, name.lower()): label
        for name, label in program.controls.items()
    }
    for name in labels:
        if name not in CONTROL_NAMES:
            hint = suggest(name, CONTROL_NAMES)
            errors.add((*key, "controls", name), f"there is no such control. {hint}")
    if len(program.volume_keys) not in (0, 2):
        errors.add((*key, "volume_keys"), 'give two keys, quieter first, as in ["f9", "f10"].')

    def checked_key(setting: str, name: str) -> str:
        if (name := name.strip().lower()) not in _PROGRAM_KEYS:
            hint = suggest(name, _PROGRAM_KEYS)
            errors.add((*key, setting), f"there is no key {format_value(name)}. {hint}")
        return name

    return replace(
        program,
        controls=labels,
        quit_key=program.quit_key and checked_key("quit_key", program.quit_key),
        volume_keys=tuple(checked_key("volume_keys", name) for name in program.volume_keys),
    )
