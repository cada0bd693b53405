"""Each configuration error names its file, line, key and fix."""

import tomllib
from contextlib import suppress

import pytest
import tomlkit
from hypothesis import given, settings
from hypothesis import strategies as st

from cabinet.settings import translate
from cabinet.settings.diagram import wiring_svg
from cabinet.settings.loading import SettingsError, parse, profile_paths

STICK = '[inputs.a]\nkind = "joystick"\n'
HAND = '[inputs.a]\nkind = "intellivision"\n'
USB = '[inputs.a]\nkind = "usb"\n'
SERIAL = '[boards.b]\nkind = "serial"\n'
EXPANDER = '[boards.b]\nkind = "mcp23017"\n'
ON_B = STICK + 'board = "b"\n'
FLASHBACK = "1 = 12, 2 = 13, 4 = 14, 5 = 15, 6 = 16, 7 = 17, 8 = 18"

PROGRAM = "[[programs]]\nname = 'x'\ncommand = ['x']\n"


def errors_of(text):
    with pytest.raises(SettingsError) as caught:
        parse(text, "my.toml")
    return caught.value.faults


def test_all_errors_come_at_once_in_the_order_of_the_file():
    text = """\
[sound]
volum = 50

[inputs.stick]
kind = "joystick"
player = 9

[inputs.stick.pins]
up = 5
down = "BOARD29"
left = "BOARD6"
right = 10

[marquee]
"""
    assert errors_of(text) == [
        'my.toml, line 2: sound.volum: there is no such key. Did you mean "volume"?',
        "my.toml, line 6: inputs.stick.player: invalid value 9. Use a whole number from 1 to 4.",
        "my.toml, line 10: inputs.stick.pins.down: GPIO5 (header pin 29) is also used by "
        "inputs.stick.pins.up. Move one of them to a free pin.",
        'my.toml, line 11: inputs.stick.pins.left: "BOARD6" is a ground pin. Use a GPIO pin.',
        "my.toml, line 12: inputs.stick.pins.right: GPIO10 (header pin 19) is also used by "
        "marquee (SPI0 MOSI). Move one of them to a free pin.",
    ]


@pytest.mark.parametrize(
    ("text", "key", "words"),
    [
        ("[marque]", "marque", '"marquee"?'),
        ("volume = 3", "volume", "under [sound]"),
        ("sound = 3", "sound", "not a table"),
        ("[sound]\nvolume = true", "sound.volume", "0 to 100"),
        ("[sound]\nvolume = 1\nVOLUME = 2", "sound.volume", "twice"),
        ("[controls]\npointer_speed = nan", "controls.pointer_speed", "0.05 to 20"),
        ("[display]\nrotate = 45", "display.rotate", "0, 90, 180 or 270"),
        ("[inputs.a]\nknd = 'ecs'", "inputs.a.kind", '"knd"'),
        ("[inputs.a]\nkind = 'joystik'\n[lamps.pins]\n'a.fire' = 4", "inputs.a.kind", "joystick"),
        ("[inputs.'a b']\nkind = 'joystick'", 'inputs."a b"', "letters"),
        (STICK + "pins = { fier = 4 }", "inputs.a.pins.fier", '"fire"?'),
        (STICK + "pins = { up = 'BOARD2' }", "inputs.a.pins.up", "5 V power"),
        (STICK + "pins = { up = '3v3' }", "inputs.a.pins.up", "3.3 V power"),
        (STICK + "pins = { up = 40 }", "inputs.a.pins.up", '"BOARD40"'),
        (STICK + "pins = { up = -1 }", "inputs.a.pins.up", "0 to 27"),
        (STICK + "pins = { up = true }", "inputs.a.pins.up", "whole number"),
        (STICK + "pins = { up = 4 }\ninverted = ['down']", "inputs.a.inverted", "no pin"),
        (STICK + "board = 'pie'\npins = { up = 44 }", "inputs.a.board", '"pi"?'),
        (STICK + "bord = 'b'\npins = { up = 44 }", "inputs.a.bord", '"board"?'),
        (HAND + "pins = [4, 5]", "inputs.a.pins", "needs 8 pins, and has 2"),
        (HAND + "pins = [4, 5, 6, 7, 8, 9, 10, 4]", "inputs.a.pins", "(bit 0)"),
        (HAND + "pins = [4, 5, 6, 7, 8, 9, 10, 1.5]", "inputs.a.pins", "1.5"),
        (HAND + f"plug = {{ {FLASHBACK}, 9 = 19 }}", "inputs.a.pinout", "flashback"),
        (HAND + f"pinout = 'flashback'\nplug = {{ {FLASHBACK} }}", "inputs.a.plug", "pin 9"),
        (
            HAND + f"pinout = 'flashback'\nplug = {{ {FLASHBACK}, 9 = 19, 3 = 20 }}",
            "inputs.a.plug.3",
            "ground",
        ),
        (
            HAND + f"pinout = 'flashback'\nplug = {{ {FLASHBACK}, 9 = 19 }}\npins = [4]",
            "inputs.a.pins",
            "Remove one",
        ),
        ("[inputs.a]\nkind = 'keypad'\nrows = [4, 5, 6, 7]", "inputs.a.columns", "3 columns"),
        (SERIAL + ON_B + "pins = { up = 1 }", "inputs.a.pins.up", "serial link"),
        (SERIAL + ON_B + "pins = { up = 'A0', down = 54 }", "inputs.a.pins.down", "pins.up"),
        (SERIAL + "model = 'nano'\n" + ON_B + "pins = { up = 'A6' }", "inputs.a.pins.up", "A5"),
        (SERIAL + "port = '/dev/serial0'\n" + STICK + "pins.up = 14", "inputs.a.pins.up", "UART"),
        (SERIAL + "[boards.c]\nkind = 'serial'\nport = '/dev/x'", "boards.b.port", "by-path"),
        (
            SERIAL + "".join(ON_B.replace(".a", f".a{n}") for n in range(9)),
            "boards.b",
            "takes 8",
        ),
        (EXPANDER + "address = 20", "boards.b.address", "0x20 to 0x27"),
        (EXPANDER + EXPANDER.replace(".b", ".c"), "boards.c.address", "boards.b"),
        (EXPANDER + ON_B + "pins = { up = 16 }", "inputs.a.pins.up", "GPB7"),
        (EXPANDER + STICK + "pins = { up = 2 }", "inputs.a.pins.up", "I2C1 SDA"),
        (EXPANDER + "interrupt = 4\n" + STICK + "pins.up = 4", "inputs.a.pins.up", "interrupt"),
        ("[boards.pi]\ngrounds = [4]\n" + STICK + "pins.up = 4", "inputs.a.pins.up", "grounds"),
        ("[boards.pi]\nkind = 'serial'", "boards.pi.kind", "Rename"),
        (STICK + "pins.up = 4\n[lamps.pins]\n'a.up' = 4", 'lamps.pins."a.up"', "inputs.a.pins.up"),
        (STICK + "[lamps.pins]\n'a.coin' = 4", 'lamps.pins."a.coin"', "no control"),
        (STICK + "[lamps.pins]\n'b.fire' = 4", 'lamps.pins."b.fire"', "no input"),
        ("[coins]\nvalues = { coin5 = 2 }", "coins.values.coin5", "no such slot"),
        ("[marquee]\nwidth = 4", "marquee.width", "multiple of 8"),
        ("[marquee]\nvertical = true", "marquee.vertical", "no such key"),
        ("[marquee]\nkind = 'ws2812'\nmax_milliamps = 99", "marquee.max_milliamps", "over 256"),
        ("[marquee]\nspi_bus = 1\n" + STICK + "pins.up = 20", "inputs.a.pins.up", "SPI1 MOSI"),
        (USB + "map = 'rafnet'", "inputs.a.map", '"raphnet"?'),
        (USB + "port = '/dev/input/event3'", "inputs.a.port", "cabinet monitor"),
        (USB + "buttons = { fire = 'btn_trigr' }", "inputs.a.buttons.fire", "BTN_TRIGGER"),
        (USB + "buttons = { fire = 288, coin = 'BTN_TRIGGER' }", "inputs.a.buttons.coin", "fire"),
        (USB + "buttons = { top = 288 }", "inputs.a.buttons.top", "no such control"),
        ("[usb]\nlayout = '../de'", "usb.layout", "ch(fr)"),
        ("[inputs.a]\nkind = 'switches'\ncoin_longest_ms = 20", "inputs.a.coin_longest_ms", "60"),
        ("[service]\npin = 123", "service.pin", "4 to 8 digits"),
        ("[[programs]]\nname = 'x'\ncommand = 'mame pacman'", "programs.1.command", "no shell"),
        ("[[programs]]\nname = 'x'\ncommand = []", "programs.1.command", "missing"),
        ("[[programs]]\nname = 'x'\ncommand = ['x']\n" * 2, "programs.2.name", "twice"),
        (f"{PROGRAM}quit_key = 'escape'", "programs.1.quit_key", "esc"),
        (f"{PROGRAM}takes_coins = true", "programs.1.takes_coins", "managed = true"),
        (f"{PROGRAM}managed = true\ncontrols.fier = 'x'", "programs.1.controls.fier", "fire"),
        (f"{PROGRAM}managed = true\nvolume_keys = ['f9']", "programs.1.volume_keys", "two keys"),
        ("[[library]]\nfolder = '/roms'", "library.1.system", "missing"),
        ("[[library]]\nsystem = '../nes'\nfolder = '/roms'", "library.1.system", "valid name"),
        ("[[library]]\nsystem = 'intelivision'", "library.1.system", '"intellivision"?'),
        ("[[library]]\nsystem = 'nes'\nfolder = 'roms'", "library.1.folder", "relative"),
        ("[[library]]\nsystem = 'nes'\nfolder = 'D:\\roms'", "library.1.folder", "Windows"),
        ("[[library]]\nsystem = 'nes'\nfoldr = '/roms'", "library.1.foldr", '"folder"?'),
        ("[[library]]\nsystem = 'nes'\nfolder = '/roms'\n" * 2, "library.2.system", "twice"),
        ("[library]\nsystem = 'nes'\nfolder = '/a'\nprofile = '/a/b'", "library.1.profile", "ROMs"),
    ],
)
def test_one_mistake_is_one_error(text, key, words):
    [error] = errors_of(text)
    assert error.startswith("my.toml, line ")
    assert words in error.partition(f": {key}: ")[2]


def test_an_error_in_the_second_program_has_its_own_line():
    [error] = errors_of("[[programs]]\nname = 'a'\ncommand = ['a']\n[[programs]]\ncommand = ['b']")
    assert error.startswith("my.toml, line 4: programs.2.name")


def test_a_file_of_nonsense_gets_a_short_answer():
    assert len(errors_of("".join(f"k{n} = 1\n" for n in range(20_000)))) == 101
    assert len(errors_of("Dear Sir,\n" * 20_000)) == 1
    assert "too long or deep" in errors_of("a = " + "[" * 20_000)[0]


def places(nest, path=()):
    for key, value in nest.items() if isinstance(nest, dict) else enumerate(nest):
        yield (*path, key)
        if isinstance(value, dict | list):
            yield from places(value, (*path, key))


EXAMPLE = profile_paths()["example"].read_text() + '[[programs]]\nname = "a"\ncommand = ["a"]'
WORDS = st.sampled_from(["usb", "serial", "header", "pi", "panel", "ws2812", "2609", "kind", "A0"])
TEXT = WORDS | st.text(st.characters(categories=["L", "N", "P", "Zs"]), max_size=4)
VALUES = st.recursive(
    st.integers(-2, 70) | st.floats() | st.booleans() | st.dates() | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=2),
    max_leaves=4,
)


def change_and_load(place, value):
    tables = nest = tomllib.loads(EXAMPLE)
    for key in place[:-1]:
        nest = nest[key]
    nest[place[-1]] = value
    with suppress(SettingsError):
        loaded = parse(tomlkit.dumps(tables), "my.toml")
        assert translate.wiring(loaded).inputs.keys() | translate.usb(loaded).inputs.keys() == set(
            loaded.inputs
        )
        assert wiring_svg(loaded, "my.toml").startswith("<svg")


CHANGES = given(st.sampled_from(list(places(tomllib.loads(EXAMPLE)))), VALUES)


@settings(max_examples=100, deadline=None, derandomize=True)
@CHANGES
def test_any_value_anywhere_loads_or_is_an_error(place, value):
    change_and_load(place, value)


@pytest.mark.long
@settings(max_examples=4000, deadline=None)
@CHANGES
def test_many_more_values(place, value):
    change_and_load(place, value)
