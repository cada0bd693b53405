"""NES and Game Boy ROMs. Each writes to its battery RAM, and shows "saved" if it had before."""

from tests.emulators.roms import ProbeRom, code, jump_6502

SAVED = 0x42
_TILES = {"black": (0, 0), "grey": (0xFF, 0), "white": (0, 0xFF)}
"""The two bit planes of tiles 0, 1 and 2."""
_NES_BUTTONS = ("a", "b", "select", "start", "up", "down", "left", "right")
_GAME_BOY_BUTTONS = ("right", "left", "up", "down", "a", "b", "select", "start")


def nes_rom():
    def store(address, *values):
        return b"".join(code("a9 {} 8d {} {}", each, address, address >> 8) for each in values)

    origin, wait_for_blank = 0xC000, code("2c 02 20 10 fb")
    start = code("78 d8") + store(0x2000, 0) + store(0x2001, 0) + wait_for_blank * 3
    start += code("a2 01 ad 00 60 c9 {} d0 01 e8 86 00", SAVED) + store(0x6000, SAVED)
    start += store(0x2006, 0x3F, 0) + store(0x2007, 0x0F, 0x00, 0x30)  # the palette
    start += store(0x2006, 0x20, 0) + code("a2 00" + " 8d 07 20" * 4 + " ca d0 f1")  # clear
    start += store(0x4015, 1) + store(0x4000, 0xBF) + store(0x4001, 8)  # the tone
    start += store(0x4002, 0xFD) + store(0x4003, 0)
    frame = wait_for_blank + store(0x4016, 1, 0)
    for port in range(2):  # each button's bit, plus 1, is its tile
        frame += store(0x2006, 0x21, 0x8C + 32 * port)
        frame += code("ad {} 40 29 01 18 69 01 8d 07 20", 0x16 + port) * 8
    frame += store(0x2006, 0x21, 0xCC) + code("a5 00" + " 8d 07 20" * 8)
    frame += store(0x2000, 0) + store(0x2005, 0, 0) + store(0x2001, 0x0A)  # scroll, and show
    program = (start + frame + jump_6502(origin + len(start))).ljust(0x4000 - 6, b"\xff")
    tiles = b"".join(bytes([low] * 8 + [high] * 8) for low, high in _TILES.values())
    header = b"NES\x1a\x01\x01\x02".ljust(16, b"\0")  # one bank of each, and a battery
    data = header + program + origin.to_bytes(2, "little") * 3 + tiles.ljust(0x2000, b"\0")
    pads = [[f"{player} {button}" for button in _NES_BUTTONS] for player in (1, 2)]
    return ProbeRom(data, [*pads, ["saved"] * 8])


def game_boy_rom():
    def store(register, value):
        return code("3e {} e0 {}", value, register)

    origin, wait_for_blank = 0x150, code("f0 44 fe 90 20 fa")
    start = code("f3") + wait_for_blank + store(0x40, 0)  # the screen off
    start += code("21 00 80 af 22 7c fe a0 20 f9 21 00 80")  # clear the video RAM
    start += b"".join(code("3e {} 22 3e {} 22", *planes) * 8 for planes in _TILES.values())
    start += code("3e 0a ea 00 00")  # enable the battery RAM
    start += code("0e 01 fa 00 a0 fe {} 20 01 0c 3e {} ea 00 a0", SAVED, SAVED)
    tone = {0x26: 0x80, 0x25: 0xFF, 0x24: 0x77, 0x16: 0x80, 0x17: 0xF0, 0x18: 0, 0x19: 0x87}
    start += b"".join(store(*each) for each in tone.items()) + store(0x47, 0x0B) + store(0x40, 0x91)
    frame = wait_for_blank + code("21 06 99")
    for group in (0x20, 0x10):
        frame += store(0, group) + code("f0 00 f0 00 2f 47") + code("78 e6 01 3c 22 cb 38") * 4
    frame += code("21 26 99 79" + " 22" * 8)
    loop = origin + len(start)
    header = (bytes(0x100) + code("00 c3 50 01")).ljust(0x147, b"\0") + code("03 00 02")  # MBC1
    data = header.ljust(origin, b"\0") + start + frame + code("c3 {} {}", loop, loop >> 8)
    cells = [[f"1 {button}" for button in _GAME_BOY_BUTTONS], ["saved"] * 8]
    return ProbeRom(data.ljust(0x8000, b"\xff"), cells)
