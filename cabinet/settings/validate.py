"""Checks that the tables of a file are consistent, and normalises names and pins."""

import re

from msgspec.structs import replace

from cabinet.settings.errors import ErrorCollector, Key, format_value, suggest
from cabinet.settings.kinds import AnyBoard, AnyInput
from cabinet.settings.kinds.base import HEADER, PinUsage
from cabinet.settings.kinds.header import HeaderConfig
from cabinet.settings.kinds.usb import UsbDeviceConfig
from cabinet.settings.library import check_library
from cabinet.settings.operation import check_operation
from cabinet.settings.schema import LampsConfig, Settings, UsbConfig
from drivers.controls import CONTROLS, canonical_control, control_names


def validate_settings(settings: Settings, errors: ErrorCollector) -> Settings:
    """Add every problem to `errors`, and return the settings with normalised values."""
    if not isinstance(header := settings.boards.get(HEADER, HeaderConfig()), HeaderConfig):
        message = f'"{HEADER}" is the Pi\'s own header. Rename this board.'
        errors.add(("boards", HEADER, "kind"), message)
        header = HeaderConfig()
    others = {name: board for name, board in settings.boards.items() if name != HEADER}
    settings = replace(settings, boards={HEADER: header} | others)
    if settings.marquee:
        settings.marquee.validate(errors)
    usage = PinUsage(settings.boards, errors)
    for key, hardware in settings.bus_devices().items():
        usage.reserve_bus(hardware, key)
    boards = _validate_boards(settings, usage, errors)
    inputs = {
        name: _validate_input(device, ("inputs", name), usage, errors)
        for name, device in settings.inputs.items()
    }
    usb = _validate_keyboard_layout(settings.usb, errors)
    settings = check_operation(replace(settings, boards=boards, inputs=inputs, usb=usb), errors)
    settings = replace(settings, library=check_library(settings, errors))
    _check_input_counts(settings, errors)
    return replace(settings, lamps=_validate_lamps(settings, usage, errors))


def _check_name(key: Key, errors: ErrorCollector) -> None:
    if not re.fullmatch(r"\w[\w-]{0,31}", key[-1]):
        errors.add(key, "invalid name. Use up to 32 letters, digits, - and _.")


def _validate_boards(
    settings: Settings, usage: PinUsage, errors: ErrorCollector
) -> dict[str, AnyBoard]:
    boards: dict[str, AnyBoard] = {}
    names_by_identity: dict[object, str] = {}
    for name, board in settings.boards.items():
        key, field = ("boards", name), board.identified_by[-1]
        _check_name(key, errors)
        boards[name] = board.validate(key, usage, errors)
        identity = tuple(getattr(board, each) for each in board.identified_by)
        first = names_by_identity.setdefault(identity, name)
        if first != name and not errors.is_reported(key):
            errors.add((*key, field), f"boards.{first} has the same {field}. Change one.")
    return boards


def _validate_input(
    device: AnyInput, key: Key, usage: PinUsage, errors: ErrorCollector
) -> AnyInput:
    _check_name(key, errors)
    if isinstance(device, UsbDeviceConfig):
        return device.validate(key, errors)
    device = replace(device, board=usage.board_name(device.board, (*key, "board")))
    if (board := usage.boards.get(device.board)) and not board.check_input(device, key, errors):
        return device
    return device.validate(key, usage, errors)


def _check_input_counts(settings: Settings, errors: ErrorCollector) -> None:
    for name, board in settings.boards.items():
        count = sum(device.board == name for device in settings.wired_inputs().values())
        if board.max_inputs and count > board.max_inputs:
            limit = f"it has {count} inputs, and this kind of board takes {board.max_inputs}."
            errors.add(("boards", name), f"{limit} Combine some, or move them to another board.")


def _validate_keyboard_layout(usb: UsbConfig, errors: ErrorCollector) -> UsbConfig:
    """Only the syntax is checked, since the installed layouts depend on the machine."""
    layout = "".join(usb.layout.lower().split())
    if not re.fullmatch(r"[a-z]{2,20}(\([\w-]{1,40}\))?", layout, re.ASCII):
        fix = 'Write it as "gb", "de" or, with a variant, "ch(fr)".'
        errors.add(("usb", "layout"), f"{format_value(usb.layout)} is not a keyboard layout. {fix}")
    return replace(usb, layout="gb" if layout == "uk" else layout)


def _validate_lamps(settings: Settings, usage: PinUsage, errors: ErrorCollector) -> LampsConfig:
    board = usage.board_name(settings.lamps.board, ("lamps", "board"))
    kinds = {name: device.input_kind for name, device in settings.wired_inputs().items()}
    for name, device in settings.usb_inputs().items():
        kinds |= device.input_kinds(name)
    pins = {}
    for lamp, pin in settings.lamps.pins.items():
        key = ("lamps", "pins", lamp)
        name, dot, control = lamp.partition(".")
        if not dot:
            errors.add(key, 'a lamp is named by its input and control. Write it as "stick1.fire".')
        elif name not in kinds:
            if not errors.is_reported(("inputs", name.partition("/")[0])):
                errors.add(key, f"no input is called {format_value(name)}. {suggest(name, kinds)}")
        elif control not in control_names(kinds[name]):
            fix = suggest(control, control_names(kinds[name]))
            errors.add(key, f"{name} has no control {format_value(control)}. {fix}")
        elif control not in CONTROLS[kinds[name]]:
            lamp = f"{name}.{canonical_control(kinds[name], control)}"
            if lamp in settings.lamps.pins:
                errors.add_alias_conflict(key, lamp)
        pins[lamp] = usage.claim(board, pin, key)
    return LampsConfig(board, pins)
