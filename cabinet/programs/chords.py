"""Exit chords: the controls that a player holds to leave an external program."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from drivers.clock import SECOND
from drivers.controls import CONTROLS, STARTS, TOGGLES
from drivers.events import ControlEvent, InputKind, InputState
from drivers.wiring import Switches, WiredInput

HOLD_SECONDS = 3


@dataclass(frozen=True)
class ExitChord:
    """The controls to hold on one kind of input, and their name on screen."""

    kind: InputKind
    controls: frozenset[str]
    name: str


_START_CHORDS = tuple(
    ExitChord(InputKind.SWITCHES, frozenset({start}), "START") for start in STARTS
)
_STICK_CHORD = ExitChord(InputKind.JOYSTICK, frozenset({"fire", "back"}), "FIRE and BACK")
_OTHER_CHORDS = (
    ExitChord(InputKind.INTELLIVISION, frozenset({"pause"}), "1 and 9"),
    ExitChord(InputKind.KEYPAD, frozenset({"key_clear", "key_enter"}), "CLEAR and ENTER"),
    ExitChord(InputKind.ECS, frozenset({"esc"}), "ESC"),
    ExitChord(InputKind.KEYBOARD, frozenset({"esc"}), "ESC"),
    ExitChord(InputKind.POINTER, frozenset({"left_button", "right_button"}), "Both buttons"),
)


def functions_of(
    inputs: Mapping[str, InputState],
    wired: Mapping[str, WiredInput],
    function_of: Callable[[str, str], str] = lambda name, control: control,
) -> dict[str, frozenset[str]]:
    """Return the functions of the controls that each working input really has."""
    functions = {}
    for name, state in inputs.items():
        device = wired.get(name)
        has = device.pins if isinstance(device, Switches) else CONTROLS[state.kind]
        if not state.fault:
            controls = has if state.switches is None else state.switches
            functions[name] = frozenset(function_of(name, control) for control in controls)
    return functions


def available_chords(
    inputs: Mapping[str, InputState],
    wired: Mapping[str, WiredInput],
    functions: Mapping[str, frozenset[str]] | None = None,
) -> list[tuple[str, ExitChord]]:
    """Return each chord that can be used now, with the name of its input."""
    usable = functions_of(inputs, wired) if functions is None else functions

    def available(*chords: ExitChord) -> list[tuple[str, ExitChord]]:
        return [
            (name, chord)
            for chord in chords
            for name, has in usable.items()
            # A stick's button can be mapped as a START.
            if chord.controls <= has and chord.kind in (inputs[name].kind, InputKind.SWITCHES)
        ]

    # Games often use both buttons at once, so a stick's chord only counts without a START.
    # A USB pad always reports a START, even if no button is wired to it.
    starts = available(*_START_CHORDS)
    sticks = [] if any(name in wired for name, _ in starts) else available(_STICK_CHORD)
    return [*starts, *sticks, *available(*_OTHER_CHORDS)]


class ChordDetector:
    """Tracks held controls. A chord counts when held steadily, with nothing else on its input."""

    def __init__(self) -> None:
        self._held: defaultdict[str, set[str]] = defaultdict(set)
        self._changed_ns: dict[str, int] = {}

    def feed(self, event: ControlEvent) -> None:
        if event.control not in TOGGLES:
            held = self._held[event.input]
            (held.add if event.pressed else held.discard)(event.control)
            self._changed_ns[event.input] = event.time

    def is_held(self, name: str, chord: ExitChord, now: int) -> bool:
        held = self._held[name]
        # Console switches are not used in play, and a stuck one must not block the exit.
        matches = (
            held >= chord.controls if chord.kind is InputKind.SWITCHES else held == chord.controls
        )
        return matches and now - self._changed_ns[name] >= HOLD_SECONDS * SECOND
