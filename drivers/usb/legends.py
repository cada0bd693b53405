"""The text that a keyboard's keys type."""

import tomllib
from functools import cache
from string import ascii_uppercase

from drivers.usb.codes import DATA, key_code


class Typist:
    """Follows one keyboard's modifiers."""

    def __init__(self) -> None:
        self._down: set[int] = set()
        self._caps_lock = False

    def type(self, code: int, down: bool) -> str:
        if not down:
            self._down.discard(code)
            return ""
        self._down.add(code)
        self._caps_lock ^= code == key_code("KEY_CAPSLOCK")
        legend = _legends().get(code)
        if not legend or self._holds("CTRL") or self._holds("ALT"):
            return ""
        shifted = self._holds("SHIFT") != (self._caps_lock and legend.isalpha())
        return legend[-1] if shifted else legend[0]

    def _holds(self, modifier: str) -> bool:
        return any(key_code(f"KEY_{side}{modifier}") in self._down for side in ("LEFT", "RIGHT"))


@cache
def _legends() -> dict[int, str]:
    legends = tomllib.loads((DATA / "legends.toml").read_text("utf-8"))
    legends |= {f"KEY_{letter}": letter.lower() + letter for letter in ascii_uppercase}
    return {key_code(name): legend for name, legend in legends.items()}
