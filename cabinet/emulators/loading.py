"""Loads a built-in system profile or an owner's copy, and reports all of its errors together."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from importlib import resources
from pathlib import Path

from msgspec.structs import replace

from cabinet.emulators.kinds import EMULATORS
from cabinet.emulators.profile import Control, SystemProfile
from cabinet.errors import CabinetError
from cabinet.settings.convert import to_table
from cabinet.settings.errors import ErrorCollector, Key, format_value, join_words, suggest
from cabinet.settings.library import builtin_systems
from cabinet.settings.loading import read_text
from cabinet.settings.toml_errors import parse_leniently
from cabinet.text import did_you_mean
from drivers import controls
from drivers.bridge.layout import KEYBOARD_KEYS
from drivers.bridge.managed_layout import KEYBOARD, KEYPAD, STICK
from drivers.events import InputKind
from drivers.usb.codes import key_codes

_GROUPS = (STICK, KEYPAD, KEYBOARD)
_MAX_LABEL_LENGTH = 14
_REQUIRED = {"title": '"NES"', "extensions": '[".nes"]', "command": '["retroarch"]'}


@cache
def builtin_profiles() -> dict[str, Path]:
    """The path of each built-in profile, by the name of its system."""
    folder = Path(str(resources.files("cabinet.emulators") / "data"))
    return {system: folder / f"{system}.toml" for system in builtin_systems()}


def load_profile(system: str, path: Path | str | None = None) -> SystemProfile:
    """Read the owner's profile at `path`, or the built-in one. Raises `CabinetError`."""
    if path is not None:
        return parse_profile(read_text(path), str(path))
    if system not in (builtin := builtin_profiles()):
        guess = did_you_mean(system, builtin) or f"Use {join_words(builtin)}."
        raise CabinetError(
            f"There is no built-in system called {format_value(system)}. {guess} "
            "For another system, name a profile of your own with `profile`."
        )
    return parse_profile(builtin[system].read_text("utf-8"), str(builtin[system]))


def parse_profile(text: str, origin: str) -> SystemProfile:
    """Validate a profile. `origin` names it in error messages."""
    errors = ErrorCollector(origin, text)
    profile = to_table(SystemProfile, parse_leniently(text, errors)[1], errors)
    for name, example in _REQUIRED.items():
        if not getattr(profile, name) and not errors.is_reported((name,)):
            errors.add((name,), f"it is missing. Add a line such as {name} = {example}.")
    _check_program(profile, errors)
    _check_settings(profile, errors)
    for name in ("bios", "optional_bios"):
        _check_file_names(getattr(profile, name), (name,), errors)
    tags = {}
    for name, tag in profile.tags.items():
        key = ("tags", name)
        _check_text(tag.arguments, (*key, "arguments"), errors)
        _check_file_names(tag.bios, (*key, "bios"), errors)
        tags[name] = replace(tag, controls=_check_controls(profile, tag.controls, key, errors))
    profile = replace(
        profile,
        extensions=tuple(_check_extension(each, errors) for each in profile.extensions),
        quit_key=_check_quit_key(profile.quit_key, errors),
        controls=_check_controls(profile, profile.controls, (), errors),
        tags=tags,
    )
    _check_coin_slot(profile, errors)
    errors.raise_any()
    return profile


def _check_coin_slot(profile: SystemProfile, errors: ErrorCollector) -> None:
    """A paid coin arrives as `select`, which is also the only button that is charged for."""
    if not profile.takes_coins or profile.emulator == "other":
        return
    key, slot = ("controls", "select"), profile.controls.get("select")
    if errors.is_reported(key) or errors.is_reported(("emulator",)):
        return
    if slot is None or (profile.emulator == "mame" and slot.action != "coin"):
        fix = "Give it the coin's action, or paid coins would be lost."
        errors.add(key, f"with takes_coins, each coin is a press of select. {fix}")
        return
    for name, action in profile.actions.items():
        if action == slot.action and name != "select":
            fix = "Remove it, and map that button to `select` in the service menu."
            errors.add(("controls", name), f"it would give coins that nobody has paid for. {fix}")


def _check_program(profile: SystemProfile, errors: ErrorCollector) -> None:
    _check_text(profile.command, ("command",), errors)
    for name in ("title", "core", "install"):
        _check_text([getattr(profile, name)], (name,), errors)
    program = profile.command[0] if profile.command else ""
    for key, path in (("command", program), ("core", profile.core)):
        if "/" in path and not path.startswith("/"):
            fix = "Give its full path, or its name alone."
            errors.add((key,), f"{format_value(path)} is a relative path. {fix}")
    if profile.emulator == "retroarch" and not (profile.core or errors.is_reported(("core",))):
        errors.add(("core",), 'it is missing. Add a line such as core = "nestopia".')
    if profile.emulator != "retroarch" and not errors.is_reported(("emulator",)):
        for key in ("core", "settings"):
            if getattr(profile, key):
                errors.add((key,), 'only emulator = "retroarch" uses it. Put flags in `command`.')


def _check_settings(profile: SystemProfile, errors: ErrorCollector) -> None:
    for name, value in profile.settings.items():
        if not re.fullmatch("[a-z0-9_]+", name):
            errors.add(("settings", name), "RetroArch's keys have only letters, digits and _.")
        elif '"' in str(value) or not str(value).isprintable():
            fix = "Remove any double quote or line break."
            errors.add(("settings", name), f"RetroArch cannot read this value. {fix}")


def _check_text(words: Iterable[str], key: Key, errors: ErrorCollector) -> None:
    if any("\0" in word for word in words):
        errors.add(key, "it cannot contain a NUL character. Remove it.")


def _check_file_names(names: Iterable[str], key: Key, errors: ErrorCollector) -> None:
    for name in names:
        if "/" in name or not name.strip(".") or not name.isprintable():
            fix = "Give the name alone, and set its folder with `bios` in [[library]]."
            errors.add(key, f"{format_value(name)} is not a file name. {fix}")


def _check_extension(written: str, errors: ErrorCollector) -> str:
    extension = written.strip().lower().lstrip("*.")
    if not re.fullmatch(r"[a-z0-9+]{1,10}", extension):
        fix = 'List each one separately, as in [".nes", ".zip"].'
        errors.add(("extensions",), f"{format_value(written)} is not an extension. {fix}")
    return f".{extension}"


def _check_quit_key(written: str | None, errors: ErrorCollector) -> str | None:
    if not written:
        return None
    name = f"KEY_{written.strip().upper().removeprefix('KEY_')}"
    if key_codes().get(name) not in KEYBOARD_KEYS:
        fix = 'Use a Linux key name such as "KEY_ESC", or remove it to quit with SIGTERM.'
        errors.add(("quit_key",), f"{format_value(written)} is not on a PC keyboard. {fix}")
    return name


def _check_controls(
    profile: SystemProfile, written: Mapping[str, Control], table: Key, errors: ErrorCollector
) -> dict[str, Control]:
    if errors.is_reported(("emulator",)):
        return {}
    emulator, checked = EMULATORS[profile.emulator], {}
    for alias, control in written.items():
        key, action = (*table, "controls", alias), control.action.strip().lower()
        name = controls.canonical_control(InputKind.JOYSTICK, alias)
        if name not in emulator.controls:
            fix = suggest(name, emulator.controls)
            errors.add(key, f"{profile.emulator} takes no such control. {fix}")
        elif name != alias and name in written:
            errors.add_alias_conflict(key, name)
        elif errors.is_reported(key):
            continue
        elif not 0 < len(control.label) <= _MAX_LABEL_LENGTH or not control.label.isprintable():
            errors.add(key, f"it needs a label of 1 to {_MAX_LABEL_LENGTH} characters.")
        elif name in _GROUPS or not emulator.actions:
            if action:
                errors.add(key, "it takes a label alone. Remove its action.")
        elif action not in emulator.actions:
            cause = f"there is no action {format_value(action)}" if action else "it has no action"
            errors.add(key, f"{cause}. {suggest(action, emulator.actions)}")
        checked[name] = replace(control, action=action)
    return checked
