"""The `arcade` fixture: real emulators, run with Cabinet's own commands and bridge."""

import os
import shutil
import subprocess
import time
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from PIL import ImageGrab

from cabinet.emulators.loading import load_profile
from cabinet.emulators.system import EmulatedSystem
from cabinet.programs import process
from cabinet.programs.launch import LaunchContext
from cabinet.settings.schema import LibraryConfig
from drivers.bridge.bridge import Bridge
from drivers.bridge.layout import KEYBOARD_NAME, DeviceEffect
from drivers.bridge.managed_layout import build_managed_layout
from drivers.events import ControlEvent, InputKind, InputState
from drivers.usb.codes import key_code
from tests.emulators.devices import PipeSoundCard, TerminalPad, XKeyboard

TIMEOUT_SECONDS = 40
INPUTS = {
    **{f"stick{n}": InputState(InputKind.JOYSTICK, player=n) for n in (4, 3, 2, 1)},
    **{f"hand{n}": InputState(InputKind.INTELLIVISION, player=n) for n in (2, 1)},
    **{"ecs": InputState(InputKind.ECS), "console": InputState(InputKind.SWITCHES)},
}


class Game:
    """A running emulator. `look` returns the names of the inputs that its ROM sees."""

    def __init__(self, arcade, launch, bridge, group, sound):
        self.launch, self.bridge, self.sound = launch, bridge, sound
        self._arcade, self._group = arcade, group
        self.look = None

    def screen(self):
        return ImageGrab.grab(xdisplay=self._arcade.display)

    def wait_for(self, read, expected):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while (found := read()) != expected and self._group.status is None:
            if time.monotonic() > deadline:
                break
            time.sleep(0.01)
        assert found == expected, "\n".join(self._group.output.last_lines)

    def set(self, control, pressed):
        """`control` is the name of an input, a dot, and the name of its control."""
        self.bridge.send(ControlEvent(0, *control.split("."), pressed))

    def expect(self, *seen):
        self.wait_for(self.look, set(seen))

    def check(self, expected, repeats=0):
        """Press and release each control in turn. The ROM must see exactly what is given."""
        self.expect()
        for control, seen in expected.items():
            self.set(control, True)
            self.expect(*(seen := [seen] if isinstance(seen, str) else seen))
            assert [self.look() for _ in range(repeats)] == [set(seen)] * repeats
            self.set(control, False)
            self.expect()

    def hold_key(self, *keys):
        self.bridge.hold("test", (DeviceEffect(KEYBOARD_NAME, tuple(map(key_code, keys))),))

    def check_keys(self, expected):
        self.expect()
        for key, seen in expected.items():
            self.hold_key(key)
            self.expect(*[seen] if isinstance(seen, str) else seen)
            self.hold_key()
            self.expect()

    def quit(self):
        """Ask it to quit as the cabinet does, and check that it ends normally."""
        if key := self.launch.quit_key:
            self.hold_key(key)
        while not self._group.end(by_key=bool(key)):
            time.sleep(0.01)
        self.hold_key()
        assert self._group.status in self.launch.normal_statuses


class Arcade:
    """A machine's folders and its screen."""

    def __init__(self, folder, display, preload):
        self.folder, self.display, self._preload = folder, display, preload
        # Each of these characters means something to one emulator's parser or another.
        self.roms, self.state = folder / 'roms; "$HOME" #1', folder / "state"
        self.bios = folder / "bios"
        self.cleanup = ExitStack()

    def add(self, path, data):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        return path

    def system(self, name, profile=None):
        table = LibraryConfig(name, str(self.roms), str(self.bios))
        system = EmulatedSystem(table, profile or load_profile(name))
        if not system.find_program() or (system.profile.core and not system.find_core()):
            (pytest.fail if os.environ.get("CI") else pytest.skip)(str(system.problems()[0]))
        return system

    def variables(self, devices):
        """What an emulator needs to find this screen, and the `TerminalPad`s in a folder."""
        return {
            **{"SDL_VIDEODRIVER": "x11", "DISPLAY": self.display},
            **{"LD_PRELOAD": str(self._preload), "EVDEV_REPLIES": str(devices)},
        }

    def play(self, system, name, rom, profile=None, **options):
        """Run a `ProbeRom` from a file of this name."""
        path = self.add(self.roms / name, rom.data)
        game = self.start(self.system(system, profile), path, **options)
        game.look = lambda: rom.read(game.screen())
        return game

    def start(self, system, rom, held=(), output="card", **settings):
        self.cleanup.close()
        shutil.rmtree(devices := self.folder / "devices", ignore_errors=True)
        devices.mkdir()
        program = system.game(rom, "Test")
        layout = build_managed_layout(INPUTS, program.controls, program.takes_coins)

        def create_device(name, capabilities):
            if name in layout.pads:
                return TerminalPad(devices, name, capabilities)
            return XKeyboard(self.display)

        bridge = self.cleanup.enter_context(closing(Bridge(layout, create_device)))
        for control in held:
            bridge.send(ControlEvent(0, *control.split("."), True))
        sound = self.cleanup.enter_context(closing(PipeSoundCard(devices)))
        sound.variables["AUDIODEV"] = output
        pads = tuple(bridge.paths[pad] for pad in layout.pads)
        context = LaunchContext(
            layout, pads, self.state, sound_environment=sound.variables, **settings
        )
        launch = program.prepare(context)
        variables = sound.variables | self.variables(devices)
        variables |= {"SDL_JOYSTICK_DEVICE": ":".join(pads), "SDL_AUDIODRIVER": "alsa"}
        group = process.ProcessGroup(launch, variables)
        self.cleanup.callback(_kill, group)
        return Game(self, launch, bridge, group, sound)


def _kill(group):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(process, "QUIT_TIMEOUT_SECONDS", 0)
        while not group.end():
            time.sleep(0.01)


@pytest.fixture(scope="session")
def evdev_ioctls(tmp_path_factory):
    library = tmp_path_factory.mktemp("preload") / "evdev_ioctls.so"
    source = Path(__file__).with_name("evdev_ioctls.c")
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source], check=True)
    return library


@pytest.fixture
def arcade(tmp_path, start_xvfb, evdev_ioctls, monkeypatch):
    monkeypatch.setenv("PATH", f"{os.environ['PATH']}:/usr/games")  # as the service has it
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("QUIT_TIMEOUT_SECONDS", "QUIT_KEY_SECONDS"):  # the machine may be loaded
        monkeypatch.setattr(process, name, TIMEOUT_SECONDS)
    arcade = Arcade(tmp_path, start_xvfb("640x480"), evdev_ioctls)
    with arcade.cleanup:
        yield arcade
