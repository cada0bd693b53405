"""The table of settings that the operator can change while the cabinet runs.

To add one, add its field to `cabinet.settings.schema`, add a row to `_ROWS`, and read the field
where it takes effect. The service menu page named in the row then lists it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class OperatorSetting:
    """One setting, described for any front end."""

    key: str
    """Where it is stored: "table.key" in the configuration file, and the name of its row in the
    database's `overrides` table once the operator has changed it."""
    label: str
    page: str
    """The title of the service menu page that lists it; empty if it has a page to itself."""
    default: Any
    """The same as in the schema. It is also used when the whole table is absent."""
    values: Sequence[Any] = ()
    """The range to step through, in rising order. Empty if the front end supplies the choices."""
    format: Callable[[Any], str] = str
    note: str = ""
    wraps: bool = False
    """Whether stepping past one end goes to the other."""
    repeats: bool = False
    """Whether a held stick keeps changing it."""

    def next_value(self, value: Any, step: int) -> Any:
        """Return the value one step up (1) or down (-1)."""
        if self.wraps:
            return cycle(self.values, value, step)
        return next((other for other in self.values[::step] if (other - value) * step > 0), value)


def cycle(values: Sequence[T], value: T, step: int) -> T:
    """Return the next or previous value, wrapping round at the ends."""
    return values[(values.index(value) + step) % len(values)] if value in values else values[0]


def on_or_off(value: bool) -> str:
    return "On" if value else "Off"


def _timeout(seconds: int) -> str:
    return f"{seconds} s" if seconds % 60 else f"{seconds // 60} min" if seconds else "Never"


_PERCENT = "{}%".format
_TIMEOUTS_SECONDS = (0, 60, 300, 600, 1800, 3600)
_PRICES = (*range(11), 15, 20, 25, 50, 100)

# fmt: off
_ROWS = (
    OperatorSetting("sound.volume", "Volume", "Sound", 80, range(0, 101, 5), _PERCENT,
                    "How loud the games and the music are.", repeats=True),
    OperatorSetting("sound.music", "Music", "Sound", 80, range(0, 101, 10),
                    lambda percent: f"{percent}%" if percent else "Off",
                    "How loud it is beside the sound effects.", repeats=True),
    OperatorSetting("sound.device", "Output", "Sound", ""),
    OperatorSetting("sound.attract", "Sound in attract mode", "Sound", False, (False, True),
                    on_or_off, "Whether the games are heard while they play themselves.",
                    wraps=True),
    OperatorSetting("display.rotate", "Rotation", "Screen", 0, (0, 90, 180, 270), "{}°".format,
                    "For a screen on its side, or upside down.", wraps=True),
    OperatorSetting("display.mirror", "Mirror", "Screen", False, (False, True), on_or_off,
                    "For a screen that is seen in a mirror.", wraps=True),
    OperatorSetting("display.overscan", "Overscan", "Screen", 0, range(11), _PERCENT,
                    "Raise it until the white frame and the side panels are all visible.",
                    repeats=True),
    OperatorSetting("attract.dim_seconds", "Dim after", "Screen", 600, _TIMEOUTS_SECONDS, _timeout,
                    "In attract mode, with nobody at the controls."),
    OperatorSetting("attract.sleep_seconds", "Sleep after", "Screen", 0, _TIMEOUTS_SECONDS,
                    _timeout, "Any press or coin wakes it."),
    OperatorSetting("coins.price", "Credits a game", "Price and PIN", 0, _PRICES,
                    lambda price: str(price or "Free play"),
                    "It buys one complete game, for all its players.", repeats=True),
    OperatorSetting("marquee.brightness", "Brightness", "Marquee test", 40, range(0, 101, 10),
                    _PERCENT, repeats=True),
    OperatorSetting("games.built_in_questions", "Built-in questions", "Games", True, (False, True),
                    on_or_off, "Off: Powerplay asks only from your packs, once you have added one.",
                    wraps=True),
    OperatorSetting("games.off", "Games that are off", "", ()),
    OperatorSetting("service.pin", "PIN", "", None),
)
# fmt: on

OPERATOR_SETTINGS = {setting.key: setting for setting in _ROWS}
