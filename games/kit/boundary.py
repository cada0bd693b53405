"""Checks what a game gives to the cabinet. Not part of the plug-in API.

The cabinet draws, plays and stores these values where an exception would stop it. Each function
returns its value in a form that is safe for that, or raises `ContractError`, naming the field.
Whatever has one clear meaning is accepted, such as a list for a tuple, None for no label, or an
object of the game's own with a struct's fields.
"""

import math
import reprlib
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import lru_cache, partial
from numbers import Real
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from games.kit.colours import Colour
from games.kit.cues import Controls, Result, Score, Show
from games.kit.menu import Option
from games.kit.sound import Sound, Tone

S = TypeVar("S", bound=Struct)
Check = Callable[[Any, str], Any]
"""Takes a value, and the name of the field or call that it came from."""

MAX_TEXT_CHARACTERS = 2000
"""Longer text is cut, since no screen has room for it."""
MAX_ITEMS = 1000
MAX_SOUND_SECONDS = 180


class ContractError(TypeError):
    """A game gave the cabinet something that it cannot use."""

    def __init__(self, name: str, wanted: str, value: object) -> None:
        super().__init__(f"{name} must be {wanted}, not {reprlib.repr(value)}.")


def text(value: Any, name: str) -> str:
    if not isinstance(value, str):
        raise ContractError(name, "a string", value)
    kept = value[:MAX_TEXT_CHARACTERS]
    return kept if kept.isascii() else kept.encode(errors="replace").decode()


def label(value: Any, name: str) -> str:
    """Text that may be left out, or be a number."""
    return text(str(value) if value and isinstance(value, Real) else value or "", name)


def number(lowest: float = -math.inf, highest: float = math.inf) -> Check:
    def check(value: Any, name: str) -> Any:
        if isinstance(value, Real) and math.isfinite(value) and lowest <= float(value) <= highest:
            return value
        limits = f" from {lowest:g} to {highest:g}" if math.isfinite(lowest) else ""
        raise ContractError(name, f"a number{limits}", value)

    return check


def whole_number(lowest: int, highest: int) -> Check:
    in_range = number(lowest, highest)
    return lambda value, name: round(in_range(value, name))


def colour(value: Any, name: str) -> Colour:
    try:
        red, green, blue, *_ = bytes(int(part + 0) for part in value)
    except (TypeError, ValueError, OverflowError):
        raise ContractError(name, "(red, green, blue), each from 0 to 255", value) from None
    return red, green, blue


def function(value: Any, name: str) -> Any:
    if not callable(value):
        raise ContractError(name, "a function", value)
    return value if isinstance(value, Hashable) else partial(value)  # pictures are cached by it


def optional(check: Check) -> Check:
    return lambda value, name: None if value is None else check(value, name)


def tuple_of(check: Check, most: int = MAX_ITEMS) -> Check:
    def check_all(values: Any, name: str) -> tuple[Any, ...]:
        if isinstance(values, str) or not isinstance(values or (), Iterable):
            raise ContractError(name, "a list", values)
        items = tuple(value for value, _ in zip(values or (), range(most + 1), strict=False))
        if len(items) > most:
            raise ContractError(name, f"a list of at most {most} items", items)
        return tuple(check(item, f"an item of {name}") for item in items)

    return check_all


def labels_by(key: Check) -> Check:
    def check(values: Any, name: str) -> dict[Any, str]:
        if not values:
            return {}
        if not isinstance(values, Mapping) or len(values) > MAX_ITEMS:
            raise ContractError(name, "a dictionary of labels", values)
        return {key(k, f"a key of {name}"): label(v, name) for k, v in values.items()}

    return check


def _digit_labels(values: Any, name: str) -> dict[int, str]:
    """A key that names no digit, such as "1-9", is left out."""
    labels = labels_by(_as_text)(values, name)
    return {int(key): use for key, use in labels.items() if key.isdecimal() and len(key) < 3}


def _from_attributes(kind: type[S], value: Any, name: str) -> S:
    """Convert an object that has the struct's first field, and all those with no default."""
    fields = kind.__struct_fields__
    required = fields[: max(1, len(fields) - len(kind.__struct_defaults__))]
    if not all(hasattr(value, field) for field in required):
        raise ContractError(name, f"a {kind.__name__}", value)
    return kind(**{field: getattr(value, field) for field in fields if hasattr(value, field)})


def struct(kind: type[S], **checks: Check) -> Callable[[Any, str], S]:
    """A check of a struct's fields, which returns the struct itself if none needs converting."""
    fields = [(field, f"{kind.__name__}.{field}", check) for field, check in checks.items()]

    def check_fields(value: Any, name: str) -> S:
        whole = value if isinstance(value, kind) else _from_attributes(kind, value, name)
        changes = {}
        for field, full_name, check in fields:
            given = getattr(whole, field)
            checked = check(given, full_name)
            if type(checked) is not type(given) or checked != given:
                changes[field] = checked
        return replace(whole, **changes) if changes else whole

    return check_fields


def _as_text(value: Any, name: str) -> str:
    return text(str(value), name)


def _option_name(value: Any, name: str) -> Any:
    """Anything that can be compared, since it is only handed back to the game."""
    return text(value, name) if isinstance(value, str) or not isinstance(value, Hashable) else value


def _seat(value: Any, name: str) -> int:
    """A player's number, or 0 for any other name for a player."""
    return int(value) if value in range(100) else 0


def _figure(value: Any, name: str) -> tuple[str, ...]:
    if len(pair := tuple_of(_as_text)(value, name)) != 2:
        raise ContractError(name, "a label and a value", value)
    return tuple(pair)


any_number = number()
show = struct(
    Show,
    text=text,
    colour=colour,
    icons=tuple_of(text),
    gauge=optional(lambda value, name: min(1.0, max(0.0, any_number(value, name)))),
)
controls = struct(
    Controls,
    **dict.fromkeys(("steer", "fire", "back", "point", "title", "device"), label),
    digits=_digit_labels,
    keys=labels_by(text),
    switches=labels_by(text),
    answers=tuple_of(text, 4),
    colour=colour,
)
option = struct(
    Option,
    name=_option_name,
    label=text,
    value=optional(_as_text),
    **dict.fromkeys(("shortcut", "refusal", "note"), label),
)
options = tuple_of(option)
result = struct(
    Result,
    headline=_as_text,
    score=optional(struct(Score, player=_seat, points=whole_number(-(2**62), 2**62), level=text)),
    **dict.fromkeys(("no_score", "rival", "next_label", "rematch_label"), label),
    winners=optional(tuple_of(whole_number(0, 99))),
    people=whole_number(0, 99),
    stars=optional(whole_number(0, 3)),
    figures=tuple_of(_figure),
    choices=options,
    outro_seconds=number(0, 30),
    replay_seconds=number(0, 30),
)
_tone = struct(
    Tone,
    pitch=number(1e-6, 1e6),
    seconds=number(0, MAX_SOUND_SECONDS),
    wave=whole_number(0, 255),
    start=number(0, MAX_SOUND_SECONDS),
    slide_to=optional(number(0, 1e6)),
    level=number(-1e6, 1e6),
    decay=number(-100, 1e6),
)
_sound = struct(Sound, name=_as_text, tones=tuple_of(_tone, 20_000), loudness=number(0, 1e6))


def sound(value: Any, name: str) -> Sound:
    try:
        return _cached_sound(value, name)
    except TypeError:  # it is unhashable, or invalid
        return _checked_sound(value, name)


def _checked_sound(value: Any, name: str) -> Sound:
    checked = _sound(value, name)
    seconds = sum(tone.seconds for tone in checked.tones)
    if seconds > 8 * MAX_SOUND_SECONDS:
        raise ContractError(name, f"{8 * MAX_SOUND_SECONDS} s of tones at most", seconds)
    return checked


_cached_sound = lru_cache(maxsize=128)(_checked_sound)
