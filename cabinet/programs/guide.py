"""Works out what each of the cabinet's controls does in a program, and how a player leaves it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from cabinet.input.remap import ButtonMap
from cabinet.programs.chords import ExitChord, available_chords, functions_of
from cabinet.programs.launch import Launchable
from drivers import controls
from drivers.bridge.managed_layout import KEYBOARD, KEYPAD, STICK, PadControl, route_to_pads
from drivers.events import InputKind, InputState
from drivers.wiring import WiredInput

_GROUPS = {
    **dict.fromkeys((*controls.DIRECTIONS, *controls.DISC), STICK),
    **dict.fromkeys(controls.KEYPAD, KEYPAD),
}
_KEYBOARDS = (InputKind.ECS, InputKind.KEYBOARD)


@dataclass(frozen=True)
class ControlGuide:
    """The cabinet's working inputs as one program sees them, for its card, lamps and exit."""

    inputs: Mapping[str, InputState] = field(default_factory=dict)
    functions: Mapping[str, frozenset[str]] = field(default_factory=dict)
    """The functions that each input has controls for."""
    routes: Mapping[tuple[str, str], PadControl] = field(default_factory=dict)
    """Empty unless the program is managed."""
    labels: Mapping[str, str] = field(default_factory=dict)
    chords: tuple[tuple[str, ExitChord], ...] = ()
    lacking: tuple[str, ...] = ()
    """START and SELECT, if the program uses them and the cabinet has no such switch."""

    @property
    def has_exit_switch(self) -> bool:
        return any("exit" in functions for functions in self.functions.values())

    def use_of(self, name: str, function: str) -> str | None:
        """The key in `labels` that a control works, or None if the program does not use it."""
        if (route := self.routes.get((name, function))) is not None:
            candidates: tuple[str | None, ...] = (route[1], _GROUPS.get(route[1]))
        else:
            is_key = name in self.inputs and self.inputs[name].kind in _KEYBOARDS
            candidates = (KEYBOARD,) if is_key else ()
        return next((each for each in candidates if each in self.labels), None)


def used_controls(labels: Mapping[str, str]) -> set[str]:
    """The keys of `Launchable.controls`, with `KEYPAD` if they name any one key of the keypad."""
    return set(labels) if labels.keys().isdisjoint(controls.KEYPAD) else {*labels, KEYPAD}


def build_guide(
    launchable: Launchable,
    inputs: Mapping[str, InputState],
    wired: Mapping[str, WiredInput],
    button_map: ButtonMap,
) -> ControlGuide:
    mapped = functions_of(inputs, wired, button_map.function_of)
    # The exit switch always follows the mapping, but the chords only for a managed program.
    chords = available_chords(inputs, wired, mapped if launchable.managed else None)
    labels = launchable.controls
    present = frozenset().union(*mapped.values())
    switches = {"start": controls.STARTS, "select": () if launchable.takes_coins else ("select",)}
    lacking = tuple(
        button
        for button, functions in switches.items()
        if button in labels and functions and present.isdisjoint(functions)
    )
    routes = route_to_pads(inputs, used_controls(labels), lacking) if launchable.managed else {}
    return ControlGuide(inputs, mapped, routes, labels, tuple(chords), lacking)
