"""Atari 2600 ROMs. Stella chooses the controllers from the instructions that read them."""

from dataclasses import replace

from drivers.controls import KEYPAD
from tests.emulators.roms import ProbeRom, code, jump_6502

_ORIGIN = 0xF000
_GREY, _WHITE = 0x04, 0x0E
_SWCHA, _SWCHB = 0x80, 0x82
_WSYNC = code("85 02")
_START = code(
    "78 d8 a2 ff 9a"  # SEI, CLD, set the stack
    " a9 00 95 00 ca d0 fb"  # clear the TIA and the RAM
    " a9 04 85 15 a9 0a 85 17 a9 0f 85 19"  # AUDC0, AUDF0, AUDV0: the tone
)


def joystick_rom():
    """Both joysticks with their second buttons, and the console's switches."""
    bands = {}
    for port, side in enumerate(("left", "right")):
        for bit, direction in enumerate(("up", "down", "left", "right")):
            bands[f"{side} {direction}"] = _if_bit(_SWCHA, bit + 4 * (1 - port))
        bands[f"{side} fire"] = _if_low(0x0C + port)
        bands[f"{side} booster"] = _if_low(0x09 + 2 * port)
    bands |= {"reset": _if_bit(_SWCHB, 0), "select": _if_bit(_SWCHB, 1)}
    bands["black and white"] = _if_bit(_SWCHB, 3)
    bands["left difficulty A"] = _if_bit(_SWCHB, 6, is_set=True)
    bands["right difficulty A"] = _if_bit(_SWCHB, 7, is_set=True)
    return _rom(bands)


def keypad_rom():
    """Both keyboard controllers. Each band drives one row of keys low, and reads one column."""
    bands = {}
    for port, side in enumerate(("left", "right")):
        columns = (0x08 + 2 * port, 0x09 + 2 * port, 0x0C + port)
        for number, key in enumerate(KEYPAD):
            row = code("a9 {} 8d 80 02", ~(0x11 << number // 3))
            bands[f"{side} {key}"] = row + _wait(6) + _if_low(columns[number % 3])
    return _rom(bands, setup=code("a9 ff 8d 81 02"), wait_lines=1)  # SWACNT: outputs


def savekey_rom(saved):
    """Writes the bytes `saved` at the start of a SaveKey's EEPROM, and shows two inputs."""

    def lines(*states):  # of SWACNT: bit 3 lets the clock rise, and bit 2 pulls the data low
        return b"".join(code("a9 {} 8d 80 02", state) for state in states)

    write = code("a9 08 8d 80 02 a9 0c 8d 81 02") + lines(0x0C, 0x08, 0x00)  # start
    for byte in (0xA0, 0, 0, *saved):
        for data in [0x04 * (byte >> bit & 1) for bit in range(7, -1, -1)] + [0x04]:
            write += lines(data, data | 0x08, data)
    write += lines(0x00, 0x08, 0x0C)  # stop
    bands = {"left fire": _if_low(0x0C), "reset": _if_bit(_SWCHB, 0)}
    return replace(_rom(bands, setup=write, wait_lines=74), aspect=2.0)


def _if_bit(port, bit, is_set=False):
    """LDA port, AND, then BEQ or BNE over the next instruction."""
    return code("ad {} 02 29 {} {} 02", port, 1 << bit, 0xF0 if is_set else 0xD0)


def _if_low(register):
    """BIT register, then BMI over the next instruction."""
    return code("24 {} 30 02", register)


def _wait(lines):
    return code("a0 {} 85 02 88 d0 fb", lines)


def _rom(bands, setup=b"", wait_lines=9):
    """A frame is 262 lines, of which the bands take up to 192."""
    frame = code("a9 02 85 00") + _wait(3) + code("a9 00 85 00") + _wait(44)  # VSYNC
    lines = 3 + 44
    for test in bands.values():
        frame += code("a2 {}", _GREY) + test + code("a2 {}", _WHITE)
        frame += _WSYNC + code("86 09") + _wait(wait_lines)  # COLUBK
        lines += 1 + wait_lines + 6 * (_wait(6) in test)
    frame += _wait(1 + 6 * (_wait(6) in test)) + code("a9 00 85 09")
    frame += _wait(262 - lines - 1 - 6 * (_wait(6) in test))
    start = _START + setup
    program = start + frame + jump_6502(_ORIGIN + len(start))
    vectors = _ORIGIN.to_bytes(2, "little") * 2
    return ProbeRom(program.ljust(4096 - len(vectors), b"\xff") + vectors, [[n] for n in bands])
