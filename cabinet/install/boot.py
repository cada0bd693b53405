"""Cabinet's block of lines in the Pi's config.txt."""

import re
from pathlib import Path

from cabinet.install.root import Root
from cabinet.settings import schema
from cabinet.settings.buses import bus_pins
from cabinet.settings.chart import wires
from cabinet.settings.schema import HEADER, Settings

PLACES = (Path("/boot/firmware/config.txt"), Path("/boot/config.txt"))
BEGIN = "# Begin Cabinet. `cabinet install` rewrites these lines."
END = "# End Cabinet."

_BLOCK = re.compile(
    r"^# Begin Cabinet\b(?:(?!^# Begin Cabinet).)*?^# End Cabinet\b.*?(\n|\Z)", re.M | re.S
)
_SPI0 = {7, 8, 9, 10, 11}
_I2C1 = {2, 3}
# SPI is clocked from the core, whose speed otherwise follows the load and garbles a WS2812's bits.
_STEADY_CORE = (
    *("[pi0]", "core_freq=250", "core_freq_min=250"),
    *("[pi3]", "core_freq=250", "core_freq_min=250"),
    *("[pi4]", "core_freq_min=500"),
    "[all]",
)


def find(root: Root) -> Path | None:
    return next((place for place in PLACES if root.has(place)), None)


def lines_for(settings: Settings) -> list[str]:
    buses = {taken.bus for taken in bus_pins(settings)}
    used = {wire.pin for wire in wires(settings) if wire.board == HEADER}
    picade = any(
        isinstance(device, schema.UsbDevice) and device.map == "picade"
        for device in settings.inputs.values()
    )
    spi = "SPI0" in buses or not (picade or used & _SPI0)
    lines = ["dtparam=watchdog=on", f"dtparam=spi={'on' if spi else 'off'}"]
    if "I2C1" in buses or used & _I2C1:
        lines.append(f"dtparam=i2c_arm={'on' if 'I2C1' in buses else 'off'}")
    if "I2C0" in buses:
        lines.append("dtparam=i2c_vc=on")
    if "UART" in buses:
        lines.append("enable_uart=1")
    if settings.marquee and "SPI1" in buses:
        lines.append(f"dtoverlay=spi1-{settings.marquee.spi_device + 1}cs")
    if picade:
        lines.append("dtoverlay=picade")
    if isinstance(settings.marquee, schema.Ws2812):
        lines += _STEADY_CORE
    return lines


def with_block(config: bytes, lines: list[str]) -> bytes:
    """A new block goes last, where it overrides the rest. An old one keeps its place."""
    text = config.decode("latin-1")  # which keeps every byte, whatever the owner's editor wrote
    newline = "\r\n" if "\r\n" in text else "\n"
    old = _BLOCK.search(text)
    before, after = (text[: old.start()], text[old.end() :]) if old else (text, "")
    if before and not before.endswith("\n"):
        before += newline
    # An overlay that is loaded twice fails.
    theirs = {line.strip() for line in (before + after).splitlines()}
    ours = [line for line in lines if not (line.startswith("dtoverlay") and line in theirs)]
    block = newline.join([BEGIN, "[all]", *ours, END, ""])
    return (before + block + after).encode("latin-1")


def without_block(config: bytes) -> bytes:
    text = config.decode("latin-1")
    old = _BLOCK.search(text)
    if old is None:
        return config
    before, after = text[: old.start()], text[old.end() :]
    filters = re.findall(r"^\[.*\]", before, re.M)
    if after.strip() and filters[-1:] not in ([], ["[all]"]):
        # Lines added below the block applied to every model, and must go on doing so.
        before += "[all]\r\n" if "\r\n" in text else "[all]\n"
    return (before + after).encode("latin-1")
