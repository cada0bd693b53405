"""The switch test."""

from collections.abc import Iterator, Mapping

from cabinet.input.bindings import STUCK_NS
from cabinet.input.stats import ControlId
from cabinet.service import switch_view
from cabinet.service.bounce import CHATTER_NS, BounceMeter
from cabinet.service.context import ServiceContext
from cabinet.service.page import ACCENT, ServicePage, control_label
from cabinet.service.switch_view import ControlRow, InputTab, RawLine
from drivers.clock import SECOND
from drivers.controls import CONTROLS, TOGGLES
from drivers.decoders import control_masks
from drivers.events import ControlEvent
from drivers.panel import ControlPanel
from drivers.wiring import Matrix
from games.kit import sounds
from games.kit.actions import Action
from games.kit.canvas import Canvas
from games.kit.cues import Controls, Show

EXIT_HOLD_NS = 2 * SECOND
IDLE_TIMEOUT_NS = 60 * SECOND


class SwitchTestPage(ServicePage):
    """Captures every press, and shows the state of the input that was last used."""

    title = "Switch test"

    def __init__(self, service: ServiceContext) -> None:
        super().__init__(service)
        last_used = self.context.frame.last_used
        own = last_used.name if last_used and not last_used.phone else ""
        self.input = own or next(iter(service.input.inputs()), "")
        self._stats = service.input.stats
        self._bounces = BounceMeter()
        self._panel: ControlPanel | None = None
        self._masks: dict[str, Mapping[str, int]] = {}
        self._pressed_ns: dict[ControlId, int] = {}
        """The controls pressed on this page that are still held, and when each was pressed."""
        self._latest = ""
        self._last_press_ns = self.context.clock.now()
        self._watch_panel()

    def handle_action(self, action: Action) -> None:
        """Only releases and pointer moves get past `capture`, and they are ignored."""

    def tick(self) -> None:
        super().tick()
        self._watch_panel()
        self._bounces.update()
        if self.context.clock.now() - self._last_press_ns >= IDLE_TIMEOUT_NS:
            self.navigator.pop()

    def close(self) -> None:
        if self._panel:
            self._panel.watch(None)

    def draw(self, canvas: Canvas) -> None:
        self.draw_frame(canvas, switch_view.PANEL_BOX)
        inputs, flagged = self.service.input.inputs(), dict(self.flagged())
        with_problems = {name for name, _ in flagged} | self.context.frame.faults.keys()
        tabs = [InputTab(name, name == self.input, name in with_problems) for name in inputs]
        switch_view.draw_tabs(canvas, tabs)
        switch_view.draw_lines(canvas, self.lines())
        switch_view.draw_rows(canvas, self.rows())
        problems = ", ".join(
            f"{name} {control_label(key)}: {flag}" for (name, key), flag in flagged.items()
        )
        switch_view.draw_problems(canvas, self.context.frame.faults.get(self.input) or problems)
        idle_ns = self.context.clock.now() - self._last_press_ns
        switch_view.draw_exit_hint(canvas, self._exit_progress, IDLE_TIMEOUT_NS - idle_ns)

    @property
    def marquee(self) -> Show:
        return Show(self._latest or self.title, ACCENT)

    def controls(self) -> Controls:
        return Controls(steer="Test", fire="Test", back="Hold 2 s, then let go", colour=ACCENT)

    def rows(self) -> list[ControlRow]:
        name, stats = self.input, self._stats
        state = self.service.input.inputs().get(name)
        possible = CONTROLS[state.kind] if state else ()
        controls = [control for control in possible if control in self._masks.get(name, possible)]
        if len(controls) > switch_view.MAX_ROWS:
            controls = [control for source, control in stats.presses if source == name]
            del controls[: -switch_view.MAX_ROWS]
        return [
            ControlRow(
                control_label(control),
                (name, control) in stats.held,
                stats.presses[name, control],
                self._bounce_ns((name, control)),
                self._flag((name, control)),
            )
            for control in controls
        ]

    def lines(self) -> list[RawLine]:
        """Return the input's wires, and whether each is low (or, on a matrix, connected)."""
        wired = self.service.hardware.wiring.inputs.get(self.input)
        board = self.context.settings.boards.get(wired.board) if wired else None
        if wired is None or board is None:
            return []
        closed = self._bounces.closed.get(self.input, 0)
        bits = [bit for bit in range(closed.bit_length()) if closed >> bit & 1]
        if isinstance(wired, Matrix):
            columns = len(wired.columns)
            bits = [n for bit in bits for n in (bit // columns, len(wired.rows) + bit % columns)]
        return [RawLine(board.pin_label(pin), n in bits) for n, pin in enumerate(wired.all_pins())]

    def flagged(self) -> Iterator[tuple[ControlId, str]]:
        return ((key, flag) for key in self._stats.presses if (flag := self._flag(key)))

    @property
    def _exit_progress(self) -> float:
        """The progress of the hold that leaves the page, from 0 to 1."""
        held = (self.context.clock.now() - since for since in self._pressed_ns.values())
        return min(1.0, max((t for t in held if t < STUCK_NS), default=0) / EXIT_HOLD_NS)

    def _bounce_ns(self, control: ControlId) -> int | None:
        mask = self._masks.get(control[0], {}).get(control[1])
        pressed = self._stats.presses[control]
        return self._bounces.longest_ns(control[0], mask) if mask and pressed else None

    def _flag(self, control: ControlId) -> str:
        flag = self._stats.flag(control, self.context.clock.now())
        return flag or ("chatters" if (self._bounce_ns(control) or 0) >= CHATTER_NS else "")

    def capture(self, event: ControlEvent) -> bool:
        control = (event.input, event.control)
        if not event.pressed:
            # The page closes on release, so that a switch can be held until it counts as stuck.
            if EXIT_HOLD_NS <= event.time - self._pressed_ns.pop(control, event.time) < STUCK_NS:
                self.go_back()
        else:
            if event.control not in TOGGLES:
                self._pressed_ns[control] = event.time
            if not self._stats.is_chattering(control):
                self.input, self._latest = event.input, control_label(event.control)
                self._last_press_ns = self.context.clock.now()
                self.feedback.play(sounds.STEP)
        # Games need each toggle's position, and the power button must always work.
        return event.control not in (*TOGGLES, "power")

    def _watch_panel(self) -> None:
        hardware = self.service.hardware
        if hardware.panel is not self._panel:
            self._panel = hardware.panel
            self._masks = {
                name: control_masks(wired) for name, wired in hardware.wiring.inputs.items()
            }
            self._panel.watch(self._bounces.add_reading)
