"""Supplies the daemon's picture, and reads the keyboard and mouse of a desktop window."""

from collections.abc import Callable
from string import ascii_lowercase, digits

import pygame

from cabinet.daemon.machine import Machine
from cabinet.ui.control_cards import SIDE_PANEL_WIDTH
from cabinet.ui.renderer import Renderer, is_wide
from drivers.clock import Clock
from drivers.decoders.ecs import MODIFIERS
from drivers.events import (
    ControlEvent,
    InputEvent,
    InputKind,
    InputState,
    PositionEvent,
    WheelEvent,
)
from drivers.screen.display import INVISIBLE_DRIVERS, Display

WINDOW_KEYBOARD, WINDOW_MOUSE = "window-keys", "window-mouse"
"""The input names of the window's own keyboard and mouse."""

_SAME_NAME_KEYS = (
    *ascii_lowercase,
    *digits,
    *("up", "down", "left", "right", "space", "return", "comma", "period", "semicolon"),
    *("backspace", "delete", "tab", "home", "end", "minus", "equals", "slash", "backslash"),
    *(f"f{n}" for n in range(1, 13)),
)
KEY_NAMES: dict[int, str] = {
    **{getattr(pygame, f"K_{n if len(n) == 1 else n.upper()}"): n for n in _SAME_NAME_KEYS},
    **{getattr(pygame, f"K_KP{n}"): f"keypad_{n}" for n in digits},
    **dict.fromkeys((pygame.K_LSHIFT, pygame.K_RSHIFT), "shift"),
    **dict.fromkeys((pygame.K_LCTRL, pygame.K_RCTRL), "ctl"),
    pygame.K_LALT: "alt",
    pygame.K_ESCAPE: "esc",
    pygame.K_PAGEUP: "page_up",
    pygame.K_PAGEDOWN: "page_down",
    pygame.K_QUOTE: "apostrophe",
    pygame.K_BACKQUOTE: "grave",
    pygame.K_LEFTBRACKET: "left_bracket",
    pygame.K_RIGHTBRACKET: "right_bracket",
    pygame.K_KP_ENTER: "keypad_enter",
}
MOUSE_BUTTONS = {1: "left_button", 2: "middle_button", 3: "right_button"}
_WHEEL_NOTCHES = {pygame.BUTTON_WHEELUP: -1, pygame.BUTTON_WHEELDOWN: 1}


def text_of(event: pygame.event.Event) -> str:
    text: str = getattr(event, "unicode", "")
    return "\n" if text == "\r" else text if text.isprintable() else ""


class WindowInput:
    """The `EventSource` for a desktop window's keyboard and mouse. Main thread only."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._events: list[InputEvent] = []
        self.active_inputs: dict[str, InputState] = {}
        self.intercept: Callable[[InputEvent], bool] | None = None

    def inputs(self) -> dict[str, InputState]:
        return self.active_inputs

    def events(self) -> list[InputEvent]:
        events, self._events = self._events, []
        return events

    def move(self, name: str, control: str, pressed: bool, at: int = 0, text: str = "") -> None:
        typed = text if pressed and control not in MODIFIERS else ""
        self.add(ControlEvent(self._clock.now(), name, control, pressed, typed))

    def add(self, event: InputEvent) -> None:
        if self.intercept is None or not self.intercept(event):
            self._events.append(event)


class Frontend:
    """Shows the cabinet full screen.

    The simulator's window is a subclass. SDL's key and mouse events have no timestamp or USB port,
    so they are only used on a desktop, and only while evdev has no such device.
    """

    def __init__(self, machine: Machine, clock: Clock) -> None:
        self._machine = machine
        self._clock = clock
        self._renderer = Renderer(machine.shell)
        self._canvas_at = (SIDE_PANEL_WIDTH, 0)
        self._window_input = WindowInput(clock)
        machine.input.sources.append(self._window_input)

    @property
    def window(self) -> tuple[int, int] | None:
        """The window's size, or None for full screen."""
        return None

    def paint(self, screen: tuple[int, int] | None) -> pygame.Surface:
        self._canvas_at = (SIDE_PANEL_WIDTH if is_wide(screen) else 0, 0)
        return self._renderer.paint_for(screen).surface

    def handle(self, event: pygame.event.Event, display: Display) -> None:
        if display.driver in ("kmsdrm", *INVISIBLE_DRIVERS):
            return
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            self._forward_key(event)
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self._forward_mouse(event, display.to_picture(event.pos))

    def _forward_key(self, event: pygame.event.Event) -> None:
        if event.key in KEY_NAMES and self._offer_input(WINDOW_KEYBOARD, InputKind.KEYBOARD):
            key, pressed = KEY_NAMES[event.key], event.type == pygame.KEYDOWN
            self._window_input.move(WINDOW_KEYBOARD, key, pressed, text=text_of(event))

    def _forward_mouse(self, event: pygame.event.Event, at: tuple[int, int]) -> None:
        if not self._offer_input(WINDOW_MOUSE, InputKind.POINTER):
            return
        if notches := _WHEEL_NOTCHES.get(getattr(event, "button", 0)):
            # Its position is left out, or a menu would light the row under the pointer again.
            if event.type == pygame.MOUSEBUTTONDOWN:
                self._window_input.add(WheelEvent(self._clock.now(), WINDOW_MOUSE, notches))
            return
        x, y = at[0] - self._canvas_at[0], at[1] - self._canvas_at[1]
        self._window_input.add(PositionEvent(self._clock.now(), WINDOW_MOUSE, x, y))
        if button := MOUSE_BUTTONS.get(getattr(event, "button", 0)):
            self._window_input.move(WINDOW_MOUSE, button, event.type == pygame.MOUSEBUTTONDOWN)

    def _offer_input(self, name: str, kind: InputKind) -> bool:
        """Enable a window input unless a real device of its kind exists.

        Returns whether it is on.
        """
        hardware, active = self._machine.hardware, self._window_input.active_inputs
        real = () if self._machine.configuration.simulated else hardware.usb.inputs().values()
        if any(state.kind is kind and not state.fault for state in real):
            active.pop(name, None)
        else:
            active[name] = InputState(kind)
        return name in active
