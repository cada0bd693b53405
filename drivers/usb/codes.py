"""Linux input event codes, from linux/input-event-codes.h."""

import tomllib
from functools import cache
from importlib import resources

EV_SYN, EV_KEY, EV_REL, EV_ABS = range(4)
SYN_REPORT, SYN_DROPPED = 0, 3
REL_X, REL_Y, REL_WHEEL = 0, 1, 8
ABS_X, ABS_Y, ABS_HAT0X, ABS_HAT0Y = 0, 1, 16, 17
KEY_REPEAT_VALUE = 2
"""The value of a key event that comes from the kernel's auto-repeat."""
PAD_BUTTON_CODES = range(288, 320)
BTN_LEFT = 272
HIGHEST_KEY = 767
BUS_USB, BUS_HOST, BUS_CEC = 0x03, 0x19, 0x1E
INPUT_PROP_POINTING_STICK = 5

DATA_FOLDER = resources.files("drivers.usb") / "data"


@cache
def key_codes() -> dict[str, int]:
    """All key codes by name, such as "KEY_UP" or "BTN_TRIGGER"."""
    return {
        f"{prefix}_{name}": code
        for prefix, runs in tomllib.loads((DATA_FOLDER / "codes.toml").read_text("utf-8")).items()
        for first, names in runs.items()
        for code, name in enumerate(names.split(), start=int(first))
    }


def key_code(key: int | str) -> int:
    return key if isinstance(key, int) else key_codes()[key]
