"""Warnings and notes about a configuration that is valid."""

from collections.abc import Iterator
from importlib.metadata import entry_points

from cabinet.settings.chart import wires
from cabinet.settings.errors import format_value, join_words, suggest
from cabinet.settings.kinds.base import HEADER
from cabinet.settings.library import builtin_systems
from cabinet.settings.schema import Settings
from drivers.usb.keyboard_layout import load_layout


def chart_notes(settings: Settings) -> list[tuple[str, list[str]]]:
    """The headings and lines at the end of a wiring chart."""
    usb_lines = [
        f"{name}: {device.map}, {f'USB port {device.port}' if device.port else 'any USB port'}"
        for name, device in settings.usb_inputs().items()
    ]
    notes = [
        ("USB", usb_lines),
        ("Before you switch on", [*safety_notes(settings), *_risky_pins(settings)]),
        ("After wiring", list(boot_notes(settings))),
    ]
    return [(heading, lines) for heading, lines in notes if lines]


def config_warnings(settings: Settings) -> Iterator[str]:
    """Choices that are allowed, but often cause problems."""
    for risk in _risky_pins(settings):
        yield f"{risk} If it misbehaves, move it to another pin."
    if settings.coins.price and not any(cfg.has_coin_switch() for cfg in settings.inputs.values()):
        yield (
            f"coins.price is {settings.coins.price}, but no input here has a coin switch, so "
            'players cannot add a credit. Give "coin" a pin in an input of kind "switches", add '
            "a table for the USB encoder that has it, or set price = 0."
        )
    try:
        load_layout(settings.usb.layout)
    except LookupError as error:
        yield f"usb.layout: {error}"
    if settings.games.off:
        installed = sorted(map(str.lower, entry_points(group="cabinet.games").names))
        installed += [*builtin_systems(), *(table.system for table in settings.library)]
        for game in (game for game in settings.games.off if game not in installed):
            yield f"games.off: no game is called {format_value(game)}. {suggest(game, installed)}"


def boot_notes(settings: Settings) -> Iterator[str]:
    """What must be done on the Pi before the pins that SPI0 reserves by default will work."""
    if settings.marquee and settings.marquee.spi_bus == 0:
        used = {w.pin for w in wires(settings) if w.board == HEADER and w.device != "marquee"}
        spare = (9,) if settings.marquee.spi_device else (7, 9)
        if names := [f"GPIO{pin}" for pin in spare if pin in used]:
            yield (
                f"SPI0 holds {join_words(names, 'and')} by default. With this file in place, "
                "run `sudo cabinet install` once, and reboot."
            )


def safety_notes(settings: Settings) -> list[str]:
    """Warnings about the wiring mistakes that would damage something."""
    notes = ["The Pi's pins take 3.3 V at most. Wire with the power off."]
    for name, hardware in (*settings.inputs.items(), *settings.boards.items()):
        notes += hardware.safety_notes(name)
    if settings.lamps.pins:
        notes.append(settings.boards[settings.lamps.board].lamp_note)
    if settings.marquee:
        notes += settings.marquee.safety_notes("marquee")
    return list(dict.fromkeys(notes))


def _risky_pins(settings: Settings) -> Iterator[str]:
    for name, device in settings.wired_inputs().items():
        board = settings.boards[device.board]
        for pin, terminal in device.wires():
            if pin is not None and (warning := board.pin_warning(pin, device)):
                yield f"{name} {terminal} is on {board.describe_pin(pin)}, {warning}"
