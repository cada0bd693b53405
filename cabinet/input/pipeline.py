"""The one path that all input takes, once per tick.

1. Collect the events of every source, in time order.
2. Record statistics, and let the current screen capture raw events.
3. Apply the button mapping.
4. Translate events into gestures.
5. Separate any request for the service menu from the gestures meant for the screen.

Guests' phones join at step 4. Of their requests only pause is kept, and a screen can refuse them.
"""

import heapq
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

from cabinet.input.bindings import Bindings
from cabinet.input.phones import PhoneInputs
from cabinet.input.remap import ButtonMap
from cabinet.input.requests import Gesture, Request, RequestKind
from cabinet.input.stats import InputStats
from cabinet.settings.schema import ControlsConfig
from drivers.events import ControlEvent, InputEvent, InputState

_SERVICE_REQUESTS = (RequestKind.SERVICE, RequestKind.SERVICE_CHORD)


class EventSource(Protocol):
    """A set of named inputs with a queue of their events. Add one to `InputPipeline.sources`."""

    intercept: Callable[[Any], bool] | None
    """If set, it gets each event on the source's own thread, and returns True to consume it."""

    def inputs(self) -> Mapping[str, InputState]: ...

    def events(self) -> Sequence[InputEvent]:
        """Take the queued events, oldest first."""

    def move(self, name: str, control: str, pressed: bool, at: int, text: str) -> None:
        """Press or release a control on behalf of `cabinet ctl`."""


class InputTarget(Protocol):
    """What the pipeline needs to know about the screen that gets the input."""

    ignores_button_map: bool
    accepts_phones: bool

    @property
    def digits_commit(self) -> bool:
        """Whether a digit makes a move, so that half of the 1+9 pause chord must be delayed."""

    def capture(self, event: ControlEvent) -> bool:
        """Inspect a raw event. Returning True consumes a press; releases always pass."""


class InputPipeline:
    """Turns the events of a list of sources into gestures."""

    def __init__(
        self,
        sources: list[EventSource],
        button_map: ButtonMap,
        controls: ControlsConfig,
        phones: PhoneInputs,
    ) -> None:
        self.sources = sources
        self.phones = phones
        """Not one of `sources`, so that nothing meant for the cabinet's own inputs includes it."""
        self.button_map = button_map
        self.bindings = Bindings(controls)
        self.stats = InputStats()
        self.event_counts: Counter[tuple[str, str, bool]] = Counter()
        """Events handled, by input, control and `pressed`. `cabinet ctl press` waits on this."""
        self.last_activity_ns = 0
        """When a person last used a control. A chattering switch does not count."""
        self.last_phone_activity_ns = 0
        """Kept apart, so that a guest cannot stop the service menu from timing out."""
        # Watches remapped inputs as wired too, so that no mapping can disable the service chord.
        self._unmapped_bindings = Bindings(controls)

    def inputs(self) -> dict[str, InputState]:
        return {name: state for source in self.sources for name, state in source.inputs().items()}

    def move(self, name: str, control: str, pressed: bool, at: int, text: str) -> None:
        """Press or release a control from software, through the source that has its input."""
        for source in self.sources:
            if name in source.inputs():
                source.move(name, control, pressed, at, text)

    def set_intercept(self, intercept: Callable[[InputEvent], bool] | None) -> None:
        for source in self.sources:
            source.intercept = intercept

    def poll(
        self, now: int, target: Callable[[], InputTarget]
    ) -> tuple[list[Gesture], Request | None]:
        """Return this tick's gestures, and the request for the service menu if there is one.

        `target` returns the current screen, which a captured event may change.
        """
        events = heapq.merge(*(source.events() for source in self.sources), key=lambda e: e.time)
        mapped: list[InputEvent] = []
        unmapped: list[InputEvent] = []
        for event in events:
            if not isinstance(event, ControlEvent):
                self.last_activity_ns = now
                mapped.append(event)
                continue
            self._record(event, now)
            if target().capture(event) and event.pressed:
                continue
            if self.button_map.swaps(event.input) or not event.pressed:
                unmapped.append(event)
            mapped.append(self.button_map.apply(event, as_wired=target().ignores_button_map))
        if phone_events := self.phones.events():
            self.last_phone_activity_ns = now
            mapped = list(heapq.merge(mapped, phone_events, key=lambda event: event.time))
        inputs = self.inputs()
        self.bindings.set_inputs({**inputs, **self.phones.inputs()})
        as_wired: list[Gesture] = []
        if unmapped or self.stats.held:
            self._unmapped_bindings.set_inputs(inputs)
            as_wired = self._unmapped_bindings.translate(unmapped, now, delay_pause_keys=False)
        gestures = self.bindings.translate(mapped, now, target().digits_commit)
        gestures = [gesture for gesture in gestures if _is_allowed(gesture, target())]
        service_request = next(filter(None, map(_service_request, as_wired + gestures)), None)
        return [gesture for gesture in gestures if not _service_request(gesture)], service_request

    def _record(self, event: ControlEvent, now: int) -> None:
        self.event_counts[event.input, event.control, event.pressed] += 1
        self.stats.record(event)
        if not self.stats.is_chattering((event.input, event.control)):
            self.last_activity_ns = now


def _is_allowed(gesture: Gesture, target: InputTarget) -> bool:
    if not gesture[0].device.phone:
        return True
    requests = {item.kind for item in gesture if isinstance(item, Request)}
    return target.accepts_phones and requests <= {RequestKind.PAUSE}


def _service_request(gesture: Gesture) -> Request | None:
    first = gesture[0]
    return first if isinstance(first, Request) and first.kind in _SERVICE_REQUESTS else None
