"""The objects that the fixtures return. Import them only for type annotations."""

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Self, cast

import pygame

from cabinet.core.configuration import Configuration
from cabinet.daemon.machine import Machine
from cabinet.daemon.timestep import FixedTimestep
from cabinet.input.bindings import COUNTS_PER_PIXEL
from cabinet.settings import loading
from cabinet.simulator.hardware import SimulatedPeripherals
from cabinet.store.content import FaultTolerantContentStore
from cabinet.store.state import State
from cabinet.ui.control_cards import SIDE_PANEL_WIDTH
from cabinet.ui.game_screen import GameScreen
from cabinet.ui.renderer import Renderer
from cabinet.ui.result_screen import Phase, ResultScreen
from cabinet.ui.scores import InitialsScreen, ScoresScreen
from drivers.clock import MILLISECOND, VirtualClock
from drivers.decoders.ecs import keys_for
from drivers.screen.audio import AudioSpec, Clip
from drivers.screen.sound_outputs import SoundOutput, list_outputs
from games.kit.contract import Game
from games.kit.cues import Result
from games.kit.easing import ticks
from games.kit.host import Mode
from games.kit.menu import Menu
from games.kit.sound import Sound
from games.kit.thinking import InlineThinker

__all__ = ["Controller", "Mouse", "SimulatedCabinet"]


class _RecordingSpeaker:
    """Replaces the sound card, and records the name of each sound that is played."""

    fault: str | None = None

    def __init__(self, hardware: SimulatedPeripherals) -> None:
        self._hardware = hardware
        self.played: list[str] = []
        self.spec: AudioSpec | None = None

    def configure(self, spec: AudioSpec) -> None:
        self.spec = spec

    def devices(self) -> list[SoundOutput]:
        return list_outputs(self._hardware.pi.root)

    def play(self, clip: Clip) -> None:
        self.played.append(cast(Sound, clip).name)


class Controller:
    """One input of a simulated cabinet, such as `cabinet.stick1`.

    Controls have the names that the configuration uses. Their contacts bounce, and the real
    drivers decode them. Each method returns the controller, so calls can be chained.
    """

    def __init__(self, cabinet: "SimulatedCabinet", name: str) -> None:
        self.cabinet = cabinet
        """The cabinet that it is wired to."""
        self.name = name
        """Its key in `status["inputs"]`."""

    def hold(self, *controls: str, after_ms: float | None = None) -> Self:
        """Press the controls together, and run the few frames that the cabinet needs to see it.

        With `after_ms`, only schedule the press: it happens during a later `wait`.
        """
        return self._set_pressed(controls, True, after_ms)

    def release(self, *controls: str, after_ms: float | None = None) -> Self:
        """Release the controls. `after_ms` works as it does for `hold`."""
        return self._set_pressed(controls, False, after_ms)

    def tap(self, *controls: str) -> Self:
        """Press and release each control in turn."""
        for control in controls:
            self.hold(control).release(control)
        return self

    def type(self, text: str) -> Self:
        """Type on a keyboard, using the keys that an ECS keyboard has for each character."""
        for character in text:
            keys = keys_for(character)
            self.hold(*keys).release(*reversed(keys))
        return self

    def _set_pressed(self, controls: Sequence[str], pressed: bool, after_ms: float | None) -> Self:
        cabinet = self.cabinet
        at = None if after_ms is None else cabinet._clock.now() + int(after_ms * MILLISECOND)
        for control in controls:
            cabinet._hardware.move(self.name, control, pressed, at)
        if after_ms is None:
            cabinet.wait(frames=2 + len(controls) // 2)
        return self


class Mouse(Controller):
    """A USB mouse. Its controls are `left_button`, `right_button` and `middle_button`."""

    def move_to(self, x: float, y: float) -> Self:
        """Move the pointer to a pixel of the game's 480 x 360 canvas."""
        usb = self.cabinet._hardware.usb
        # A mouse reports only relative motion, so start from the top left corner.
        usb.move(self.name, -5000, -5000)
        usb.poll()
        usb.move(self.name, round(x) * COUNTS_PER_PIXEL, round(y) * COUNTS_PER_PIXEL)
        self.cabinet.wait(frames=1)
        return self

    def scroll(self, notches: int) -> Self:
        """Turn the wheel: down for a positive number, and up for a negative one."""
        self.cabinet._hardware.usb.scroll(self.name, notches)
        self.cabinet.wait(frames=1)
        return self

    def down(self) -> Self:
        """Press the left button."""
        return self.hold("left_button")

    def up(self) -> Self:
        """Release the left button."""
        return self.release("left_button")

    def click(self, *pixel: float) -> Self:
        """Click the left button: `click(x, y)` moves there first, and `click()` stays put."""
        if pixel:
            self.move_to(*pixel)
        return self.down().up()


class SimulatedCabinet:
    """A running cabinet, from the `cabinet` or `boot` fixture.

    Each input in its configuration is an attribute, such as `cabinet.stick1`. Time passes only
    while a method runs, and AI jobs run in the test's own process. If a game raises an exception,
    the test fails, with the traceback in the captured log.
    """

    def __init__(self, state_dir: Path, config: Path | None = None, seed: int = 1) -> None:
        self._check_config(config)
        self._clock = VirtualClock()
        self._state = State(state_dir)
        self._configuration = Configuration(config, self._state, simulated=True)
        self._hardware = SimulatedPeripherals(self._configuration.settings, self._clock)
        self._speaker = _RecordingSpeaker(self._hardware)
        thinker = InlineThinker(lambda game: FaultTolerantContentStore(state_dir, game))
        self._machine = Machine(
            self._configuration, self._state, self._hardware, self._speaker, thinker, seed
        )
        self._shell = self._machine.shell
        self._renderer = Renderer(self._shell)
        self._timestep = FixedTimestep(self._clock.now())
        self._crashes_before_boot = self._count_crashes()
        self.wait(frames=1)
        # A serial board is "lost" until its handshake has finished.
        self.wait_until(lambda: "lost" not in self.status["inputs"].values())

    def __getattr__(self, name: str) -> Controller:
        if name.startswith("_"):
            raise AttributeError(name)
        try:
            return self.input(name)
        except LookupError as error:
            raise AttributeError(error) from None

    def input(self, name: str) -> Controller:
        """The input with this name, for names such as `"player-1"` that cannot be attributes."""
        if name not in (inputs := self._hardware.inputs()):
            raise LookupError(f"There is no input {name!r}. The inputs are: {', '.join(inputs)}.")
        return Controller(self, name)

    @cached_property
    def pc(self) -> Controller:
        """An extra USB keyboard, which is plugged in when it is first used."""
        return Controller(self, self._wait_for_input(self._hardware.usb.plug_keyboard()))

    @cached_property
    def mouse(self) -> Mouse:
        """An extra USB mouse, which is plugged in when it is first used."""
        return Mouse(self, self._wait_for_input(self._hardware.usb.plug_mouse()))

    def start(self, game: str, position: str | None = None, mode: Mode = Mode.QUICK) -> Game:
        """Launch an installed game for no credit, as `cabinet ctl launch` does, and return it.

        `position` is in the game's own notation, and reaches it as `host.position`.
        """
        if game not in (installed := self._shell.context.installed):
            raise LookupError(
                self.status["faults"].get(game)
                or f"The game {game!r} is not installed. The games are: {', '.join(installed)}."
            )
        self._shell.launch(game, mode, position)
        self.wait(frames=1)
        return self.game

    def wait(self, seconds: float = 0, frames: int = 0) -> None:
        """Run the cabinet for this much virtual time, at 60 frames a second."""
        for _ in range(ticks(seconds) + frames):
            self._hardware.run_until(self._timestep.next)
            self._timestep.due(self._clock.now())
            self._machine.tick(self._clock.now())
        self._check_for_crash()

    def wait_until(self, condition: Callable[[], object], seconds: float = 30) -> None:
        """Run until `condition()` is true. The test fails after `seconds` of virtual time."""
        for _ in range(ticks(seconds)):
            if condition():
                return
            self.wait(frames=1)
        assert condition(), f"Timed out after {seconds} s. The status is {self.status}"

    def choose(self, label: str, device: Controller | None = None) -> None:
        """Choose a line of any of the cabinet's menus with a joystick, by default `stick1`."""
        menu: Menu | None = getattr(self._shell.screen, "menu", None)
        assert menu is not None, f"No menu is open. The status is {self.status}"
        labels = [option.label for option in menu.options]
        assert label in labels, f"The menu has no {label!r}. It has {labels}"
        steps = (labels.index(label) - menu.index) % len(labels)
        (device or self.stick1).tap(*["down"] * steps, "fire")

    def wait_for_result(self, seconds: float = 30) -> Result:
        """Run until the result screen offers its choices, and return the result that it shows.

        If a high score asks for initials, they are left as they are.
        """
        for _ in range(ticks(seconds)):
            screen = self._shell.screen
            if isinstance(screen, ResultScreen) and screen.phase is Phase.CHOICES:
                return screen.result
            if isinstance(screen, InitialsScreen | ScoresScreen):
                screen.go_back()
            self.wait(frames=1)
        raise AssertionError(f"No result after {seconds} s. The status is {self.status}")

    def pause(self) -> None:
        """Open the pause menu by tapping `start1` on the input named `console`."""
        self.console.tap("start1")
        assert self.status["paused"], f"The game did not pause. The status is {self.status}"

    @property
    def game(self) -> Game:
        """The running game. The test fails if there is none."""
        screen = self._shell.base
        assert isinstance(screen, GameScreen), f"No game is running. The status is {self.status}"
        return screen.run.session.game

    @property
    def status(self) -> dict[str, Any]:
        """The state of the cabinet, as in `cabinet ctl status`.

        The keys are `screen`, `game`, `position`, `paused`, `frames`, `credits`, `inputs`,
        `marquee`, `error` and `faults`.
        """
        return self._machine.status()

    @property
    def sounds(self) -> list[str]:
        """The names of the sounds played so far, in order. Call `clear()` on it to start again."""
        return self._speaker.played

    @property
    def marquee(self) -> str:
        """The marquee's text, in capitals."""
        return str(self.status["marquee"])

    @property
    def leds(self) -> list[str]:
        """The marquee's LEDs as its chips show them: rows of `#` for lit and `.` for dark."""
        assert self._hardware.marquee, "The configuration has no [marquee]."
        self._hardware.run_until(self._clock.now())
        picture = self._hardware.chain.picture()
        dots = ["#" if any(picture.rgb[n : n + 3]) else "." for n in range(0, len(picture.rgb), 3)]
        return ["".join(dots[n : n + picture.width]) for n in range(0, len(dots), picture.width)]

    @property
    def lamps(self) -> frozenset[str]:
        """The lamps that are lit, by their names under `[lamps]`."""
        return self._hardware.panel.lamps()

    def picture(self, wide: bool = True) -> pygame.Surface:
        """Draw the screen, and return a copy. A `wide` screen includes the control cards."""
        surface = self._renderer.paint(wide).surface.copy()
        self._check_for_crash()
        return surface

    def pixel(self, x: float, y: float) -> tuple[int, int, int]:
        """The colour of a pixel of the game's 480 x 360 canvas."""
        colour = self.picture().get_at((SIDE_PANEL_WIDTH + round(x), round(y)))
        return colour.r, colour.g, colour.b

    def screenshot(self, path: Path | str, scale: int = 2, wide: bool = True) -> None:
        """Save the screen as an image file, such as a PNG."""
        pygame.image.save(pygame.transform.scale_by(self.picture(wide), scale), str(path))

    def _wait_for_input(self, name: str) -> str:
        self.wait_until(lambda: name in self.status["inputs"])
        return name

    def _check_config(self, config: Path | None) -> None:
        """The daemon falls back to other settings, on which a test could wrongly pass."""
        if config is not None:
            loading.load(config)

    def _check_for_crash(self) -> None:
        # An exception in `draw` is only counted as a crash at the next tick.
        if isinstance(screen := self._shell.base, GameScreen) and screen.error is not None:
            raise screen.error
        has_crashed = self._count_crashes() != self._crashes_before_boot
        assert not has_crashed, "The game crashed. Its traceback is in the captured log."

    def _count_crashes(self) -> int:
        return sum(n for audit, n in self._state.audits().items() if audit.startswith("crashes:"))

    def _cut_power(self) -> None:
        """Stop without warning. Only what has reached the database's writer thread survives."""
        self._state.database.close()
        self._hardware.stop()

    def _shut_down(self) -> None:
        self._machine.close()
        self._state.close()
        self._hardware.stop()
