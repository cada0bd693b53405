"""Takes the controls from the cabinet while a program runs, and forwards them to the bridge."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from cabinet.core.credits import Credits
from cabinet.core.hardware import Peripherals
from cabinet.input.pipeline import InputPipeline
from cabinet.programs.chords import ChordDetector
from cabinet.programs.guide import ControlGuide, build_guide, used_controls
from cabinet.programs.launch import Launchable
from drivers import controls
from drivers.bridge.bridge import Bridge
from drivers.bridge.layout import BridgeLayout, build_layout
from drivers.bridge.managed_layout import build_managed_layout, pad_controls, pad_effects
from drivers.events import ControlEvent, InputEvent, InputKind
from drivers.usb.maps import MAX_PLAYERS

_CABINET_CONTROLS = (*controls.COINS, *controls.TOGGLES, "power", "service", "exit")
"""These keep working for the cabinet while a program runs."""
_CREDIT_KEYS = ("5", "6", "7", "8", "9", "tab", "f2")
"""MAME's default keys for its coins, its service coin, and the menus that can set free play."""

PadEvent = tuple[int, str, bool]
"""A player, a control of that player's pad, and whether it was pressed."""


class InputForwarder:
    """The controls of one run. Events arrive on their inputs' threads, and `update` follows up."""

    def __init__(
        self,
        launchable: Launchable,
        pipeline: InputPipeline,
        hardware: Peripherals,
        credits: Credits,
    ) -> None:
        self._launchable, self._pipeline, self._hardware = launchable, pipeline, hardware
        self._credits = credits
        self._used = used_controls(launchable.controls)
        self._cabinet_controls = (*_CABINET_CONTROLS, *controls.VOLUME * launchable.managed)
        self.bridge: Bridge | None = None
        self.guide = self._build_guide()
        self.is_forwarding = False
        self.last_input_ns: int | None = None
        self._now_ns = 0
        self._detector = ChordDetector()
        self._intercepted: deque[tuple[ControlEvent, ControlEvent]] = deque()
        """Each event as it was wired, and as the program has it."""
        self._pad_events: deque[PadEvent] = deque()
        self._pressed_as: dict[tuple[str, str], str] = {}

    def build_layout(self) -> BridgeLayout:
        program = self._launchable
        if not program.managed:
            return build_layout(self._hardware.wiring.inputs)
        guide = self.guide
        return build_managed_layout(
            guide.inputs, self._used, program.takes_coins, program.console_keys, guide.lacking
        )

    @contextmanager
    def intercepting(self) -> Iterator[None]:
        self.is_forwarding = True
        self._pipeline.set_intercept(self._intercept)
        self._hardware.grab_usb(self._launchable.managed)
        # Of the switches that are already closed, only toggles are deliberate; others may be stuck.
        for name, control in self._pipeline.stats.held:
            if control in controls.TOGGLES and self.bridge is not None:
                self.bridge.send(ControlEvent(self._now_ns, name, control, pressed=True))
        try:
            yield
        finally:
            self._hardware.grab_usb(False)
            self._pipeline.set_intercept(None)
            self._read_intercepted()

    def stop_forwarding(self) -> None:
        """Release everything, since a held key could change what the quit key does."""
        self.is_forwarding = False
        if self.bridge is not None:
            self.bridge.release_controls()

    def update(self, now: int) -> list[PadEvent]:
        """Follow inputs as they come and go, and return what has moved on the players' pads."""
        self._now_ns = now
        if self._pipeline.inputs() != self.guide.inputs:
            self.guide = self._build_guide()
            if self.bridge is not None and self._launchable.managed:
                self.bridge.set_layout(self.build_layout())
        self._read_intercepted()
        return [self._pad_events.popleft() for _ in range(len(self._pad_events))]

    def attach(self, bridge: Bridge) -> None:
        """Use a bridge that has just opened. The inputs may have changed while it did."""
        self.bridge = bridge
        if self._launchable.managed:
            bridge.set_layout(self.build_layout())

    @property
    def is_exit_chord_held(self) -> bool:
        return any(self._detector.is_held(*chord, self._now_ns) for chord in self.guide.chords)

    def send_to_pad(self, player: int, event: ControlEvent) -> None:
        """Forward a control that is not one of the cabinet's inputs, from any thread.

        It may be a stick's, a hand controller's, "start" or "select". It cannot spend a credit.
        """
        control = pad_controls(InputKind.INTELLIVISION, self._used).get(
            event.control, event.control
        )
        if self.bridge is None or not 1 <= player <= min(MAX_PLAYERS, len(self.bridge.layout.pads)):
            return
        if control == "select" and (self._launchable.takes_coins or not self._launchable.managed):
            return
        self.last_input_ns = self._now_ns
        held = event.pressed and self.is_forwarding
        effects = pad_effects(player, control, self._launchable.console_keys) if held else ()
        self.bridge.hold((event.input, event.control), effects)
        # START and up spends a credit, so neither is ever reported as held.
        if not event.pressed and control not in (*controls.DIRECTIONS, *controls.DISC):
            self._pad_events += ((player, control, True), (player, control, False))

    def _build_guide(self) -> ControlGuide:
        pipeline, wired = self._pipeline, self._hardware.wiring.inputs
        return build_guide(self._launchable, pipeline.inputs(), wired, pipeline.button_map)

    def _intercept(self, event: InputEvent) -> bool:
        """Runs on the input's own thread, so that the program does not wait for our next frame."""
        if not isinstance(event, ControlEvent):
            self.last_input_ns = self._now_ns
            self._forward(event)
            return True
        if event.pressed or self.last_input_ns is not None:  # not the button that started it
            self.last_input_ns = self._now_ns
        mapped = self._apply_mapping(event)
        if not (event.pressed and self._credits.price and self._would_add_credit(event)):
            self._forward(mapped)
        self._intercepted.append((event, mapped))
        return self._consumes(event)

    def _apply_mapping(self, event: ControlEvent) -> ControlEvent:
        if not self._launchable.managed:
            return event
        source = (event.input, event.control)
        if event.pressed:
            self._pressed_as[source] = self._function_of(event)
        return replace(event, control=self._pressed_as.get(source) or self._function_of(event))

    def _would_add_credit(self, event: ControlEvent) -> bool:
        """A coin that buys one of the cabinet's credits must not buy one in the program too."""
        function = self._function_of(event)
        if function in controls.COINS or not self._launchable.takes_coins:
            return function in controls.COINS
        route = self.guide.routes.get((event.input, function))
        is_new = event.input not in self.guide.inputs  # plugged in during this frame
        return route[1] == "select" if route else is_new or function in _CREDIT_KEYS

    def _consumes(self, event: ControlEvent) -> bool:
        """Whether to hide an event from the pipeline, so it sees no stuck switch or service chord.

        Releases always pass, as the button that chose the program may still be held.
        """
        return event.pressed and self._function_of(event) not in self._cabinet_controls

    def _function_of(self, event: ControlEvent) -> str:
        return self._pipeline.button_map.function_of(event.input, event.control)

    def _forward(self, event: InputEvent) -> None:
        if self.bridge is not None and self.is_forwarding:
            self.bridge.send(event)

    def _read_intercepted(self) -> None:
        while self._intercepted:
            event, mapped = self._intercepted.popleft()
            self._detector.feed(mapped)
            if route := self.guide.routes.get((mapped.input, mapped.control)):
                self._pad_events.append((*route, mapped.pressed))
            if self._consumes(event):  # `cabinet ctl press` waits for this count
                self._pipeline.event_counts[event.input, event.control, event.pressed] += 1
