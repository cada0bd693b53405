"""The input and light drivers that the settings describe, rebuilt when the settings change."""

import threading
from collections import defaultdict, deque
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from cabinet.core.jitter import JitterFilter
from cabinet.settings import translate
from cabinet.settings.schema import Settings
from drivers.clock import Clock, VirtualClock
from drivers.decoders.ecs import MODIFIERS
from drivers.events import ControlEvent, InputEvent, InputSource, InputState, MotionEvent
from drivers.lights.marquee import Marquee
from drivers.lights.spec import MarqueeSpec
from drivers.panel import ControlPanel
from drivers.usb.source import UsbInputs
from drivers.usb.spec import UsbSpec
from drivers.wiring import Wiring

Driver = TypeVar("Driver", bound=InputSource | Marquee)


class Peripherals:
    """Owns the input and marquee drivers, and queues input events for the frame loop."""

    def __init__(self, settings: Settings, clock: Clock) -> None:
        self.clock = clock
        self._events: deque[InputEvent] = deque()
        self.has_events = threading.Event()
        """Set by each event that is queued, and cleared by `events`."""
        self._jitter: defaultdict[str, JitterFilter] = defaultdict(JitterFilter)
        self.sink: Callable[[InputEvent], None] = self._enqueue
        """Queues an event. It can be called from any thread."""
        self.intercept: Callable[[InputEvent], bool] | None = None
        """Sees each event first, on the driver's thread, and consumes it by returning True."""
        self.wiring = translate.wiring(settings)
        self._usb_spec = translate.usb(settings)
        self.panel = self._started(self._make_panel(self.wiring))
        self._grabs_usb = False
        self.usb = self._started(self._make_usb(self._usb_spec))
        self.marquee: Marquee | None = None
        self._marquee_started = False
        self._configure_marquee(translate.marquee(settings))

    @property
    def system_root(self) -> Path:
        """The folder that holds this machine's /dev, /proc and /sys."""
        return Path("/")

    def configure(self, settings: Settings) -> None:
        """Rebuild only what has changed, so that a reload does not reset a serial board."""
        if (wiring := translate.wiring(settings)) != self.wiring:
            self.panel.stop()
            self.wiring, self.panel = wiring, self._started(self._make_panel(wiring))
        if (usb := translate.usb(settings)) != self._usb_spec:
            self.usb.stop()
            self._usb_spec, self.usb = usb, self._started(self._make_usb(usb))
            self.usb.grab(self._grabs_usb)
        self._configure_marquee(translate.marquee(settings))

    def start_marquee(self) -> None:
        """Start the marquee. Call it after the first frame, since its imports are slow."""
        self._marquee_started = True
        if self.marquee:
            self._started(self.marquee)

    def grab_usb(self, grabs: bool) -> None:
        """Set whether other programs are kept from reading the USB controls."""
        self._grabs_usb = grabs
        self.usb.grab(grabs)

    def inputs(self) -> dict[str, InputState]:
        return {**self.panel.inputs(), **self.usb.inputs()}

    def events(self) -> list[InputEvent]:
        """Remove and return the queued events, sorted by the time that their contacts moved."""
        self.has_events.clear()
        queued = [self._events.popleft() for _ in range(len(self._events))]
        # Each input's own order is kept, whatever its timestamps say.
        latest: dict[str, int] = {}

        def sort_key(event: InputEvent) -> int:
            latest[event.input] = max(latest.get(event.input, 0), event.time)
            return latest[event.input]

        return sorted(queued, key=sort_key)

    def move(
        self, name: str, control: str, pressed: bool, at: int | None = None, text: str = ""
    ) -> None:
        """Press or release a control from software. On real hardware this bypasses the wires."""
        typed = text if pressed and control not in MODIFIERS else ""
        now = self.clock.now()
        self.sink(ControlEvent(min(now, at or now), name, control, pressed, typed))

    def stop(self) -> None:
        """Turn off every light and release every pin."""
        if self.marquee:
            self.marquee.stop()
        self.panel.stop()
        self.usb.stop()

    def _enqueue(self, event: InputEvent) -> None:
        if isinstance(event, MotionEvent):
            if (motion := self._jitter[event.input].filter(event)) is None:
                return
            event = motion
        if (intercept := self.intercept) is None or not intercept(event):
            self._events.append(event)
            self.has_events.set()

    def _configure_marquee(self, spec: MarqueeSpec | None) -> None:
        if spec != (self.marquee and self.marquee.spec):
            if self.marquee:
                self.marquee.stop()
            self.marquee = self._make_marquee(spec) if spec else None
            if self._marquee_started:
                self.start_marquee()

    def _started(self, driver: Driver) -> Driver:
        if not isinstance(self.clock, VirtualClock):
            driver.start()
        return driver

    def _make_panel(self, wiring: Wiring) -> ControlPanel:
        return ControlPanel(wiring, self.sink, self.clock)

    def _make_usb(self, spec: UsbSpec) -> UsbInputs:
        return UsbInputs(spec, self.sink, self.clock)

    def _make_marquee(self, spec: MarqueeSpec) -> Marquee:
        return Marquee(spec, self.clock)
