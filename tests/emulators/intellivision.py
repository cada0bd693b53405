"""An Intellivision cartridge, and stand-ins for the BIOS files that do no more than jump to it."""

import struct

from drivers.decoders import ecs
from tests.emulators.roms import ProbeRom

_GREY, _WHITE = 0x1000, 0x2600
_CARDS, _CARDS_IN_ROW = 0x200, 20
_PORTS = {"left": 0x1FF, "right": 0x1FE}
_FRAME_OFFSET = 0x40
JLP_SAVED = 0x4242


def bios_files(origin=0x5000):
    """The EXEC is entered at $1000 on reset, and at $1004 in each frame."""
    jumps = [*_jump(origin), 0, *_jump(origin + _FRAME_OFFSET)]
    return {"exec.bin": _pack(jumps, 4096), "grom.bin": bytes(2048), "ecs.bin": bytes(24576)}


def cartridge(writes_flash=False):
    """A row for the 8 lines of each controller, and one for each row of the ECS's keyboard."""
    start = _store(0x1F0, 0xFE) + _store(0x1F4, 0) + _store(0x1F8, 0x3E) + _store(0x1FB, 15)
    start += _store(0xF8, 0x78)
    if writes_flash:  # copy the JLP's RAM at $8040 to its first row of flash
        start += _store(0x8040, JLP_SAVED) + _store(0x8025, 0x8040)
        start += [0x280, 0x8023, 0x240, 0x8026, *_store(0x802D, 0xC0DE)]
    idle = [0x2BE, 0x2F0, 0x002, 0x017]  # set the stack, enable interrupts, and loop
    frame = _store(0x20, 0) + _store(0x21, 0) + _store(0x2C, 0)  # display on, with a black border
    reads = [[0x281, port] for port in _PORTS.values()]
    reads += [[*_store(0xFE, 0xFF ^ 1 << row), 0x281, 0xFF] for row in range(len(ecs.LAYOUT) // 8)]
    for row, read in enumerate(reads):
        frame += read
        for bit in range(8):  # R0 is grey, unless a bit of R1 is low
            frame += [0x2B8, _GREY, 0x08A, 0x3BA, 1 << bit, 0x20C, 2, 0x2B8, _WHITE]
            frame += [0x240, _CARDS + (row + 1) * _CARDS_IN_ROW + 6 + bit]
    start += idle
    words = start + [0] * (_FRAME_OFFSET - len(start)) + frame + idle
    cells = [[f"{side} {bit}" for bit in range(8)] for side in _PORTS]
    cells += [list(ecs.LAYOUT[first : first + 8]) for first in range(0, len(ecs.LAYOUT), 8)]
    return ProbeRom(_pack(words, 4096), cells)


def _store(address, value):
    return [0x2B8, value, 0x240, address]


def _jump(address):
    return [0x004, 0x300 | address >> 10 << 2 | 2, address & 0x3FF]  # with interrupts disabled


def _pack(words, length):
    return struct.pack(f">{len(words)}H", *words).ljust(2 * length, b"\0")
