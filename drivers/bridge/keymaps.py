"""How emulators number the virtual pads' buttons, and the files of `cabinet bridge --keymap`."""

from collections.abc import Iterator, Mapping
from itertools import count

from drivers import controls
from drivers.bridge.layout import CONSOLE_KEYS, PAD_BUTTONS
from drivers.bridge.uinput import BUS_VIRTUAL
from drivers.usb.assignment import VIRTUAL_DEVICE_PREFIX

BUTTON_NUMBERS = dict(zip(sorted(PAD_BUTTONS, key=PAD_BUTTONS.__getitem__), count()))
"""Each button's index, as SDL and RetroArch number them."""
SDL_GUID = (bytes([BUS_VIRTUAL, 0, 0, 0]) + f"{VIRTUAL_DEVICE_PREFIX}Player".encode()[:11]).hex()
SDL_GUID += "00"
"""SDL identifies a device that has no vendor ID by its bus and the start of its name."""

_JZINTV_PORTS = ("PD0L", "PD0R")
JZINTV_ACTIONS = {
    **{"top": "{}_A_T", "lower_left": "{}_A_L", "lower_right": "{}_A_R"},
    **{key: f"{{}}_KP{key.removeprefix('key_')[0].upper()}" for key in controls.KEYPAD},
    **{"reset": "RESET", "pause": "PAUSE"},
}
"""jzIntv's name for each action, into which the name of a controller's port is formatted."""
# It assumes half travel until it has seen more, which turns in-between directions into diagonals.
# It ignores a range unless the axis is named first.
JZINTV_FLAGS = tuple(
    f"--js{pad}=xaxis=0,yaxis=1,xrng=-100:100,yrng=-100:100" for pad in range(len(_JZINTV_PORTS))
)
_JZINTV_MAPS = 3
"""Two players, one player, and the ECS keyboard."""
_JZINTV_ECS_MAP = 2

RETROPAD_AXES = {"up": "-1", "down": "+1", "left": "-0", "right": "+0"}
RETROARCH_LETTER_HOT_KEYS = tuple(
    f"input_{name}"
    for name in (
        *("toggle_fast_forward", "hold_fast_forward", "hold_slowmotion", "rewind", "reset"),
        *("pause_toggle", "frame_advance", "toggle_fullscreen", "movie_record_toggle"),
        *("shader_next", "shader_prev", "shader_toggle", "netplay_game_watch"),
        *("cheat_toggle", "cheat_index_plus", "cheat_index_minus"),
    )
)
"""The hot keys that are on a letter, the comma or the space bar by default."""
_RETROPAD_BUTTONS = {
    **{"b": "fire", "a": "back", "y": "button3", "x": "button4"},
    **{"l": "button5", "r": "button6", "l2": "button7", "r2": "button8"},
    **{"select": "select", "start": "start"},
}
_RETROPAD_STICK = {"l_y_minus": "up", "l_y_plus": "down", "l_x_minus": "left", "l_x_plus": "right"}
_RETROARCH_PLAYERS = 4


def jzintv_pad_bindings(actions: Mapping[str, str]) -> Iterator[str]:
    """Bind both discs, and each button to its action in `JZINTV_ACTIONS` or to nothing."""
    for pad, port in enumerate(_JZINTV_PORTS):
        # Only the first joystick's directions are bound by default.
        for point in (direction.removeprefix("disc_").upper() for direction in controls.DISC):
            yield f"JS{pad}_{point} {port}_J_{point}"
        for button, index in BUTTON_NUMBERS.items():
            action = JZINTV_ACTIONS[actions[button]].format(port) if button in actions else "NA"
            yield f"JS{pad}_BTN_{index:02} {action}"


def _jzintv_keymap() -> Iterator[str]:
    yield "; Cabinet's pads. Run jzintv with these flags, and for the ECS add -s1 --kbdmap=2"
    yield f"; --kbdhackfile=THIS_FILE {' '.join(JZINTV_FLAGS)}"
    actions = dict(zip(("fire", "back", "button3"), controls.SIDE_BUTTONS, strict=True))
    actions |= {key: key for key in controls.KEYPAD}
    keys = sorted({key.removeprefix("KEY_") for key in CONSOLE_KEYS.values()})
    for number in range(_JZINTV_MAPS):
        yield f"\nMAP {number}"
        yield "F3 RESET"
        if number != _JZINTV_ECS_MAP:  # START and coin would press a keypad's keys
            yield from (f"{key} NA" for key in keys if key.isdecimal())
        yield from jzintv_pad_bindings(actions)


def _retroarch_keymap() -> Iterator[str]:
    yield "# Cabinet's pads, for retroarch --appendconfig THIS_FILE"
    yield 'input_joypad_driver = "udev"'
    yield 'audio_driver = "sdl2"'  # its default is PulseAudio, which the service lacks
    yield from (f'{name} = "nul"' for name in RETROARCH_LETTER_HOT_KEYS if name != "input_reset")
    yield 'input_reset = "f3"'
    yield 'input_fps_toggle = "nul"'
    for player in range(1, _RETROARCH_PLAYERS + 1):
        yield ""
        for name, button in _RETROPAD_BUTTONS.items():
            yield f'input_player{player}_{name}_btn = "{BUTTON_NUMBERS[button]}"'
        for name, axis in RETROPAD_AXES.items():
            yield f'input_player{player}_{name}_axis = "{axis}"'
        for name, direction in _RETROPAD_STICK.items():  # for a core that reads 16 directions
            yield f'input_player{player}_{name}_axis = "{RETROPAD_AXES[direction]}"'


KEYMAPS = {"jzintv": _jzintv_keymap, "retroarch": _retroarch_keymap}
"""By emulator, a function that yields the lines of its file."""
