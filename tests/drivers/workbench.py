"""A simulated panel on the virtual clock, with a record of what it reports."""

from drivers import controls
from drivers.clock import MILLISECOND, VirtualClock
from drivers.events import Kind
from drivers.mocks.panel import SimulatedPanel
from drivers.wiring import Expander, HandController, Header, Matrix, SerialBoard, Switches, Wiring

BOARDS = {
    "gpiod": Header("gpiod"),
    "gpiozero": Header("gpiozero"),
    "rpi-gpio": Header("rpi-gpio"),
    "mcp23017": Expander(),
    "mcp23017 with interrupt": Expander(interrupt=17),
    "serial": SerialBoard(),
}
PINS = (2, 3, 4, 5, 6, 8, 9, 10, 11, 12, 13, 14, 7, 16, 17)
EXPANDER_PINS = (*PINS[:-2], 0, 1)


def device(kind, pins=PINS):
    """An input with every control of its kind."""
    match kind:
        case Kind.INTELLIVISION:
            return HandController("board", pins[:8])
        case Kind.KEYPAD:
            return Matrix(kind, "board", pins[:4], pins[4:7])
        case Kind.ECS:
            return Matrix(kind, "board", pins[8:], pins[:8])
    return Switches(kind, "board", dict(zip(controls.CONTROLS[kind], pins, strict=False)))


class Workbench:
    """One input, called "it", on one board, called "board"."""

    def __init__(self, wired, board="gpiod", lamps=None, seed=0, **more_inputs):
        self.clock = VirtualClock()
        self.events = []
        board = BOARDS.get(board, board)
        if isinstance(wired, Kind):
            wired = device(wired, EXPANDER_PINS if isinstance(board, Expander) else PINS)
        wiring = Wiring({"board": board}, {"it": wired, **more_inputs}, lamps or {})
        self.panel = SimulatedPanel(wiring, self.events.append, self.clock, seed)
        self.hardware = self.panel.hardware
        self.wires = self.hardware.wires["board"]

    @property
    def state(self):
        return self.panel.inputs()["it"]

    def wait(self, ms):
        self.panel.run_until(self.clock.now() + int(ms * MILLISECOND))

    def hold(self, *controls, ms=30):
        for control in controls:
            self.panel.hold("it", control)
            self.wait(ms)

    def release(self, *controls, ms=30):
        for control in controls:
            self.panel.release("it", control)
            self.wait(ms)

    def tap(self, *controls):
        for control in controls:
            self.hold(control)
            self.release(control)

    def heard(self):
        """What has happened since last asked, such as "+fire -fire"."""
        words = [("+" if event.pressed else "-") + event.control for event in self.events]
        self.events.clear()
        return " ".join(words)
