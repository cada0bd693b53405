"""Shows a low-resolution picture, scaled by the GPU, on KMSDRM, Wayland or X11."""

import logging
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import pygame
from msgspec import Struct
from pygame._sdl2.video import Renderer, Texture, Window

from drivers.clock import SECOND, Clock
from drivers.screen import modes, sdl
from drivers.screen.vsync import present_function

_RETRY_NS = SECOND
_DOUBLE_BUFFER_HINT = b"SDL_VIDEO_DOUBLE_BUFFER"
"""The environment variable of this name overrides it. External programs do not inherit a hint."""
INVISIBLE_DRIVERS = ("dummy", "offscreen")
"""SDL's video drivers that show nothing."""

log = logging.getLogger(__name__)


class DisplaySpec(Struct, frozen=True):
    """How to open the screen, and how it is mounted."""

    driver: str = "auto"
    """Or "kmsdrm", "x11", "wayland" or "headless". SDL_VIDEODRIVER overrides it."""
    vsync: bool = True
    rotate: int = 0
    mirror: bool = False
    overscan: int = 0
    """The percentage of each edge that the screen cuts off."""
    window: tuple[int, int] | None = None
    """If set, open a window sized for a picture of this size, instead of going full screen."""
    mode: str = "auto"
    """Or "native", "WIDTHxHEIGHT" or "WIDTHxHEIGHT@HZ". Only KMSDRM changes the mode."""


def video_drivers_to_try(driver: str) -> list[str]:
    """The SDL video drivers to try, in order.

    SDL's own choice would be `offscreen` when no screen is connected.
    """
    if forced := os.environ.get("SDL_VIDEODRIVER"):
        return forced.split(",")
    if driver != "auto":
        return [] if driver == "headless" else [driver]
    desktops = {"wayland": "WAYLAND_DISPLAY", "x11": "DISPLAY"}
    return [name for name, variable in desktops.items() if os.environ.get(variable)] or ["kmsdrm"]


def fit_scale(picture: tuple[int, int], available: tuple[float, float]) -> float:
    """The scale that fits a picture in a space: an integer, for even pixels, if it loses little."""
    max_scale = min(available[0] / picture[0], available[1] / picture[1])
    return int(max_scale) if int(max_scale) >= max_scale * 0.9 else max_scale


class Display:
    """The screen or window. `poll` opens it, and reopens it if it is lost. Main thread only."""

    def __init__(self, spec: DisplaySpec, clock: Clock) -> None:
        self._spec = spec
        self._clock = clock
        self._window: Window | None = None
        self._renderer: Renderer | None = None
        self._texture: Texture | None = None
        self._present_frame: Callable[[], object] | None = None
        self._next_try = 0
        self._target = pygame.Rect(0, 0, 1, 1)
        self.driver: str | None = None
        self.fault: str | None = None
        self.mode: modes.VideoMode | None = None
        """The video mode that was last set, under KMSDRM."""
        self.mode_warning: str | None = None

    @property
    def is_open(self) -> bool:
        return self._renderer is not None

    @property
    def size(self) -> tuple[int, int] | None:
        """The size as the player sees it: width and height are swapped on a rotated screen."""
        if self._renderer is None:
            return None
        width, height = self._renderer.get_viewport().size
        return (height, width) if self._spec.rotate % 180 else (width, height)

    @property
    def waits_for_refresh(self) -> bool:
        """Whether `present` returns just as the screen begins to show the picture."""
        can_wait = self.driver == "kmsdrm" and self._spec.vsync
        return can_wait and bool(sdl.library().SDL_GetHintBoolean(_DOUBLE_BUFFER_HINT, 0))

    def configure(self, spec: DisplaySpec) -> None:
        old = self._spec
        if (spec.driver, spec.vsync, spec.mode) != (old.driver, old.vsync, old.mode):
            self.close()
            self.fault = self.mode = self.mode_warning = None
        self._spec = spec

    def poll(self) -> list[pygame.event.Event]:
        """Try to open if that is due, and return the window's events."""
        if not self.is_open and self._clock.now() >= self._next_try:
            self._open()
        return pygame.event.get() if self.is_open else []

    def present(self, picture: pygame.Surface) -> None:
        """Show a picture. With vsync this waits for the screen."""
        self.draw(picture)
        self.flip()

    def draw(self, picture: pygame.Surface) -> None:
        """The first half of `present`, after which the picture is no longer needed."""
        if renderer := self._renderer:
            with self._detecting_loss():
                self._scale(renderer, self._upload(renderer, picture))

    def flip(self) -> None:
        """The second half of `present`. Other threads can run meanwhile."""
        if self._present_frame is not None:
            with self._detecting_loss():
                self._present_frame()

    @contextmanager
    def _detecting_loss(self) -> Iterator[None]:
        try:
            yield
        except RuntimeError as error:  # pygame's two error types share only this base
            self._fail(f"the {self.driver} display was lost: {error}")

    def to_picture(self, point: tuple[int, int]) -> tuple[int, int]:
        """Convert a position in the window to a pixel of the last picture shown."""
        if self._texture is None or self._window is None or self._renderer is None:
            return point
        density = self._renderer.get_viewport().width / self._window.size[0]
        offset = pygame.Vector2(point) * density - self._target.center
        offset.rotate_ip(-self._spec.rotate)
        offset *= self._texture.width / self._target.width
        x = -offset.x if self._spec.mirror else offset.x
        return int(self._texture.width / 2 + x), int(self._texture.height / 2 + offset.y)

    def close(self) -> None:
        """Release the screen until the next `poll`."""
        self._texture = self._renderer = self._present_frame = None
        if self._window is not None:
            self._window.destroy()
            self._window = None
        pygame.display.quit()
        self.driver = None
        self._next_try = 0

    def _open(self) -> None:
        reasons = []
        for driver in video_drivers_to_try(self._spec.driver):
            try:
                self._open_with(driver)
            except RuntimeError as error:
                self.close()
                reasons.append(f"{driver}: {error}")
            else:
                self.driver, self.fault = driver, None
                note = ", which shows nothing" if driver in INVISIBLE_DRIVERS else ""
                at_mode = f" at {self.mode}" if self.mode else ""
                log.info("The display is open on %s%s%s.", driver, at_mode, note)
                return
        self._next_try = self._clock.now() + _RETRY_NS
        if reasons:
            self._fail("; ".join(reasons))

    def _open_with(self, driver: str) -> None:
        _start_video(driver)
        desktop = pygame.display.get_desktop_sizes()[0]
        self.mode = None
        if self._spec.window is None and driver.lower() == "kmsdrm":
            self.mode = self._choose_mode()
            self._window = Window("Cabinet", self.mode.size, fullscreen=True)
        elif self._spec.window is None:
            self._window = Window("Cabinet", desktop, fullscreen_desktop=True)
        else:
            scale = fit_scale(self._spec.window, (desktop[0] * 0.95, desktop[1] * 0.95))
            size = (int(self._spec.window[0] * scale), int(self._spec.window[1] * scale))
            self._window = Window("Cabinet", size, resizable=True)
        self._renderer = Renderer(self._window, vsync=self._spec.vsync)
        if self.mode:  # set it last, since creating a renderer can make SDL recreate the window
            modes.set_mode(self._window, self.mode)
        self._present_frame = present_function(self._window, self._renderer)
        self.show_pointer(self._spec.window is not None)

    def _choose_mode(self) -> modes.VideoMode:
        mode, warning = modes.choose_mode(self._spec.mode, *modes.screen_modes())
        if warning and warning != self.mode_warning:
            log.warning("%s", warning)
        self.mode_warning = warning
        return mode

    def show_pointer(self, shown: bool) -> None:
        if self.is_open:
            pygame.mouse.set_visible(shown)

    def _upload(self, renderer: Renderer, picture: pygame.Surface) -> Texture:
        if self._texture is None or self._texture.get_rect().size != picture.get_size():
            # Only this constructor keeps the picture's pixel format. With the other's, which has
            # alpha, every update would first convert the whole picture.
            self._texture = Texture.from_surface(renderer, picture)
        else:
            self._texture.update(picture)
        return self._texture

    def _scale(self, renderer: Renderer, texture: Texture) -> None:
        size = texture.get_rect().size
        visible = 1 - self._spec.overscan / 50
        width, height = self.size or size
        scale = fit_scale(size, (width * visible, height * visible))
        self._target = pygame.Rect(0, 0, max(1, round(size[0] * scale)), round(size[1] * scale))
        self._target.center = renderer.get_viewport().center
        renderer.draw_color = pygame.Color(0, 0, 0)
        renderer.clear()
        texture.draw(dstrect=self._target, angle=self._spec.rotate, flip_x=self._spec.mirror)

    def _fail(self, reason: str) -> None:
        self.close()
        self._next_try = self._clock.now() + _RETRY_NS
        fault = (
            f"Waiting for a display ({reason}). Check the cable, and that this user is in the "
            "video group."
        )
        if self.fault is None and self._spec.window is None:
            log.warning("%s", fault)
        self.fault = fault


def _start_video(driver: str) -> None:
    if driver == "kmsdrm":
        # SDL's first choice, desktop OpenGL, draws black with no error where libGL is missing.
        os.environ.setdefault("SDL_RENDER_DRIVER", "opengles2")
        # Otherwise presenting returns while its page flip is pending, and the next frame can queue
        # behind that one and be shown a refresh late.
        sdl.library().SDL_SetHint(_DOUBLE_BUFFER_HINT, b"1")
    with sdl.temporary_environment({"SDL_VIDEODRIVER": driver}):
        pygame.display.init()
