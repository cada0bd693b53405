from contextlib import closing

import pytest

from cabinet.daemon.frame_loop import Daemon
from cabinet.daemon.frontend import Frontend
from cabinet.daemon.signals import SignalFlags
from drivers.mocks.uinput import MockUinput
from drivers.screen.audio import Audio, AudioSpec
from tests.fake_programs import FakeProgram


@pytest.fixture
def guest(tmp_path):
    with closing(FakeProgram(tmp_path / "guest")) as guest:
        yield guest


@pytest.fixture
def host(boot, guest, monkeypatch):
    """Boots a cabinet whose every frame is a daemon's, with SDL's dummy screen and sound.

    It depends on `guest` so that it closes first, and ends a running program itself.
    """
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    kernel = MockUinput()
    opened = []

    def host(make_uinput=kernel.create_device, frontend=Frontend, **options):
        cabinet = boot(**options)
        machine, clock = cabinet.machine, cabinet.clock
        machine.speaker = audio = Audio(AudioSpec(), clock, cabinet.hardware.pi.root)
        daemon = Daemon(machine, audio, frontend(machine, clock), clock, SignalFlags(), make_uinput)
        monkeypatch.setattr(daemon, "_should_draw", lambda: False)
        opened.extend((daemon, audio))

        def wait(seconds=0, frames=0):
            for _ in range(round(seconds * 60) + frames):
                cabinet.hardware.run_until(daemon.timestep.next)
                daemon.frame()

        cabinet.wait, cabinet.daemon, cabinet.devices = wait, daemon, kernel.devices
        cabinet.shell.open_menu()
        cabinet.stick1.tap("left")
        return cabinet

    yield host
    for part in opened:
        part.close()
