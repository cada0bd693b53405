"""The window of `cabinet play`: marquee, screen, and a panel driven by the PC's keys and mouse."""

import pygame

from cabinet.daemon.frontend import (
    KEY_NAMES,
    MOUSE_BUTTONS,
    WINDOW_KEYBOARD,
    WINDOW_MOUSE,
    Frontend,
    text_of,
)
from cabinet.daemon.machine import Machine
from cabinet.simulator import drawing
from cabinet.simulator.hardware import SimulatedPeripherals
from cabinet.simulator.keyboard import InputControl, KeyboardMapper
from cabinet.simulator.layout import Hotspot, PanelDevice, arrange, lay_out_device
from cabinet.ui.control_cards import SIDE_PANEL_WIDTH
from cabinet.ui.renderer import VERTICAL_HEIGHT, WIDESCREEN_WIDTH
from drivers.clock import Clock
from drivers.controls import TOGGLES
from drivers.events import InputKind
from drivers.screen.display import Display
from games.kit.canvas import HEIGHT, WIDTH, picture
from games.kit.colours import GREY

_MARQUEE_HEIGHT = 38
_CAPTION_HEIGHT = 12
_HELP_HEIGHT = 12
_ALWAYS_LATCHED = (*TOGGLES, "shift", "ctl")


class SimulatorWindow(Frontend):
    """The front end that draws the whole simulated cabinet, and takes the PC's input."""

    _leds: object
    _panel_state: object
    """What was last painted of the marquee and the panel, which seldom change."""

    def __init__(self, machine: Machine, clock: Clock) -> None:
        super().__init__(machine, clock)
        assert isinstance(machine.hardware, SimulatedPeripherals)
        self._hardware = machine.hardware
        self._offer_input(WINDOW_KEYBOARD, InputKind.KEYBOARD)
        self._offer_input(WINDOW_MOUSE, InputKind.POINTER)
        self._lay_out()

    @property
    def window(self) -> tuple[int, int]:
        return self._canvas.width, self._canvas.height

    def paint(self, screen: tuple[int, int] | None) -> pygame.Surface:
        self._update_layout()
        canvas, hardware = self._canvas, self._hardware
        frame = self._renderer.paint(vertical=self._is_vertical)
        canvas.blit(frame, ((WIDESCREEN_WIDTH - frame.width) // 2, self._canvas_at[1]))
        if hardware.marquee and (leds := hardware.chain.picture()) != self._leds:
            self._leds = leds
            drawing.draw_marquee(canvas.part((0, 0, WIDESCREEN_WIDTH, _MARQUEE_HEIGHT)), leds)
        held = [hardware.held(device.name) for device in self.devices]
        lamps = hardware.panel.lamps()
        if (state := (held, lamps, self._keys.focused)) != self._panel_state:
            self._panel_state = state
            self._draw_panel(held, lamps)
        return canvas.surface

    def handle(self, event: pygame.event.Event, display: Display) -> None:
        self._update_layout()
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            self._handle_key(event)
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self._handle_mouse(event, display)
        self._apply_controls()

    def _update_layout(self) -> None:
        if self._layout_key() != self._laid_out_for:
            wired = self._hardware.controls()
            for name, control in reversed(self._closed):
                if control in wired.get(name, ()):
                    self._hardware.move(name, control, pressed=False)
            self._lay_out()

    @property
    def _is_vertical(self) -> bool:
        """A monitor on its side is shown upright, as a player would see it."""
        return self._machine.shell.context.settings.display.rotate % 180 != 0

    def _layout_key(self) -> tuple[object, ...]:
        """What the layout depends on. A driver is rebuilt only when its own settings change."""
        return self._hardware.panel, self._hardware.usb, self._hardware.marquee, self._is_vertical

    def _lay_out(self) -> None:
        hardware = self._hardware
        self._laid_out_for = self._layout_key()
        inputs, wired = hardware.inputs(), hardware.controls()
        layouts = (lay_out_device(name, inputs[name].kind, wired[name]) for name in wired)
        self.devices = [device for device in layouts if device is not None]
        self._keys = KeyboardMapper(self.devices, inputs)
        self._canvas_at = (SIDE_PANEL_WIDTH, _MARQUEE_HEIGHT if hardware.marquee else 0)
        self._panel_top = self._canvas_at[1] + (VERTICAL_HEIGHT if self._is_vertical else HEIGHT)
        panel_bottom = arrange(self.devices, WIDESCREEN_WIDTH, self._panel_top + 1, _CAPTION_HEIGHT)
        self._canvas = picture(WIDESCREEN_WIDTH, panel_bottom + _HELP_HEIGHT)
        self._leds = self._panel_state = None
        self._closed: list[InputControl] = []
        self._latched: list[InputControl] = []
        self._grabbed: tuple[PanelDevice, Hotspot] | None = None
        self._clicked: list[InputControl] = []
        self._dragging = False

    def _draw_panel(self, held: list[frozenset[str]], lamps: frozenset[str]) -> None:
        canvas = self._canvas
        canvas.rect((0, self._panel_top, WIDESCREEN_WIDTH, canvas.height), drawing.WOOD_COLOUR)
        for device, closed in zip(self.devices, held, strict=True):
            lit = {lamp.removeprefix(f"{device.name}.") for lamp in lamps}
            drawing.draw_device(canvas, device, closed, lit, device is self._keys.focused)
        canvas.text(
            self._keys.help, (WIDESCREEN_WIDTH // 2, canvas.height - 11), GREY, align="centre"
        )

    def _handle_key(self, event: pygame.event.Event) -> None:
        key, down = KEY_NAMES.get(event.key, ""), event.type == pygame.KEYDOWN
        switch = self._keys.switch_for(key)
        if down and key == "tab":
            self._keys.focus_next()
        elif down and switch and switch[1] in TOGGLES:
            self._toggle_latch(switch)
        elif not (self._keys.press(key, text_of(event)) if down else self._keys.release(key)):
            self._forward_key(event)

    def _handle_mouse(self, event: pygame.event.Event, display: Display) -> None:
        x, y = display.to_picture(event.pos)
        on_screen = pygame.Rect(self._canvas_at, (WIDTH, HEIGHT)).collidepoint(x, y)
        display.show_pointer(not on_screen)
        if self._dragging or (on_screen and self._grabbed is None):
            self._forward_mouse(event, (x, y))
            if event.type != pygame.MOUSEMOTION and event.button in MOUSE_BUTTONS:
                self._dragging = event.type == pygame.MOUSEBUTTONDOWN
            return
        self._machine.shell.pointer = None
        if event.type == pygame.MOUSEBUTTONDOWN and event.button in (1, 3):
            self._grab(x, y, latching=event.button == 3)
        elif event.type == pygame.MOUSEBUTTONUP:
            self._grabbed = None
        self._clicked = []
        if self._grabbed is not None:
            device, hotspot = self._grabbed
            controls = hotspot.controls_at(x - device.left, y - device.top)
            self._clicked = [(device.name, control) for control in controls]

    def _grab(self, x: int, y: int, latching: bool) -> None:
        """The right button latches a control down, so that one mouse can make a chord."""
        for device in self.devices:
            for hotspot in device.hotspots:
                if hotspot.covers(x - device.left, y - device.top):
                    self._keys.focus(device)
                    if hotspot.control and (latching or hotspot.control in _ALWAYS_LATCHED):
                        self._toggle_latch((device.name, hotspot.control))
                    else:
                        self._grabbed = (device, hotspot)

    def _toggle_latch(self, contact: InputControl) -> None:
        (self._latched.remove if contact in self._latched else self._latched.append)(contact)

    def _apply_controls(self) -> None:
        wanted = list(dict.fromkeys([*self._latched, *self._keys.closed(), *self._clicked]))
        for contact in reversed(self._closed):
            if contact not in wanted:
                self._hardware.move(*contact, pressed=False)
        wired = self._hardware.controls() if wanted else {}
        wanted = [(name, control) for name, control in wanted if control in wired[name]]
        for contact in wanted:
            if contact not in self._closed:
                self._hardware.move(*contact, pressed=True)
        self._closed = wanted
