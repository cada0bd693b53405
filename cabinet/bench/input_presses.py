"""Untidy presses through the real banks and decoders: is any lost, doubled or invented?

The contacts close apart and bounce, and are all still within 3 ms of the first.
"""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from cabinet.bench import Line
from drivers import controls
from drivers.clock import MILLISECOND, VirtualClock
from drivers.events import ControlEvent, InputEvent, Kind
from drivers.mocks.panel import SimulatedPanel
from drivers.wiring import (
    Board,
    Expander,
    HandController,
    Header,
    Matrix,
    SerialBoard,
    Switches,
    WiredInput,
    Wiring,
)

BANKS: dict[str, Board] = {
    "gpiod": Header("gpiod"),
    "gpiozero": Header("gpiozero"),
    "rpi-gpio": Header("rpi-gpio"),
    "mcp23017": Expander(),
    "mcp23017 with interrupt": Expander(interrupt=17),
    "serial": SerialBoard(),
}
KINDS = (Kind.JOYSTICK, Kind.SWITCHES, Kind.INTELLIVISION, Kind.KEYPAD, Kind.ECS)
_PINS = (2, 3, 4, 5, 6, 8, 9, 10, 11, 12, 13, 14, 7)

_ON_GPIOD = {Kind.JOYSTICK: 40_000, Kind.SWITCHES: 15_000, Kind.INTELLIVISION: 40_000}
_ON_THE_REST = 200
"""Scans and polls are slow to simulate. `make test-long` gives every pair a like share."""


@dataclass
class Tally:
    presses: int = 0
    lost: int = 0
    doubled: int = 0
    invented: int = 0

    def judge(self, control: str, pressed: bool, events: list[InputEvent]) -> None:
        """Exactly one event is due from one movement."""
        heard = Counter(
            isinstance(event, ControlEvent) and (event.control, event.pressed) == (control, pressed)
            for event in events
        )
        self.presses += pressed
        self.lost += not heard[True]
        self.doubled += max(0, heard[True] - 1)
        self.invented += heard[False]


def wired(kind: Kind, board: Board) -> WiredInput:
    """An input on "board" with every control of its kind."""
    pins = (*_PINS, 0, 1) if isinstance(board, Expander) else (*_PINS, 16, 17)
    if kind is Kind.INTELLIVISION:
        return HandController("board", pins[:8])
    if kind is Kind.KEYPAD:
        return Matrix(kind, "board", pins[:4], pins[4:7])
    if kind is Kind.ECS:
        return Matrix(kind, "board", pins[8:], pins[:8])
    return Switches(kind, "board", dict(zip(controls.CONTROLS[kind], pins, strict=False)))


def press(device: WiredInput, board: Board, count: int, tally: Tally, seed: int = 0) -> None:
    clock, dice = VirtualClock(), random.Random(seed)
    events: list[InputEvent] = []
    panel = SimulatedPanel(Wiring({"board": board}, {"it": device}), events.append, clock, seed)
    for control in dice.choices(controls.CONTROLS[device.kind], k=count):
        for pressed, move in ((True, panel.hold), (False, panel.release)):
            move("it", control, clock.now())
            panel.run_until(clock.now() + dice.randrange(20 * MILLISECOND, 30 * MILLISECOND))
            tally.judge(control, pressed, events)
            events.clear()
    panel.stop()


def measure() -> Iterator[Line]:
    tally = Tally()
    for name, board in BANKS.items():
        for kind in KINDS:
            count = _ON_GPIOD.get(kind, _ON_THE_REST) if name == "gpiod" else _ON_THE_REST
            press(wired(kind, board), board, count, tally)
    yield Line("Bouncing presses, on simulated wires", tally.presses, "presses")
    yield Line("Lost", tally.lost, "events", limit=0)
    yield Line("Doubled", tally.doubled, "events", limit=0)
    yield Line("Invented", tally.invented, "events", limit=0)
