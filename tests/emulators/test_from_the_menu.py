"""A ROM from the list, through its card and the daemon's bridge, to a real emulator and back."""

import json
import os

import pytest
from PIL import ImageGrab

from cabinet.programs.status import Phase
from drivers.screen.audio import Audio
from tests.cabinet.library.folders import table
from tests.cabinet.programs.conftest import guest, host  # noqa: F401
from tests.cabinet.programs.steps import PRICED, run_until
from tests.cabinet.service.steps import page
from tests.daemons import eventually
from tests.emulators import atari2600, intellivision, nintendo
from tests.emulators.devices import TerminalPad, XKeyboard
from tests.emulators.test_jzintv import add_bios, lines
from tests.emulators.test_mame import add_probe, add_set

pytestmark = pytest.mark.emulator
AWKWARD = os.fsdecode(b"-x 'a' \"b\" #c.zip#d;%s $HOME\nCaf\xe9")


@pytest.fixture
def choose(host, arcade, monkeypatch):  # noqa: F811
    """Boots a cabinet with a price, and starts a system's only ROM with a coin."""
    (devices := arcade.folder / "devices").mkdir()
    variables = arcade.variables(devices) | {"SDL_AUDIODRIVER": "dummy"}
    monkeypatch.setattr(Audio, "program_environment", lambda _: variables)

    def create_device(name, capabilities):
        is_pad = "Player" in name
        return TerminalPad(devices, name, capabilities) if is_pad else XKeyboard(arcade.display)

    def choose(system, extra=""):
        arcade.system(system)
        (roms := arcade.folder / "roms").symlink_to(arcade.roms)
        bios = f"bios = {json.dumps(str(arcade.bios))}\n"
        cabinet = host(create_device, extra=PRICED + table(roms, system) + bios + extra)
        cabinet.console.tap("coin")
        cabinet.shell.open_menu(system)
        cabinet.choose("Choose a game")
        cabinet.console.tap("start1")
        status = cabinet.shell.screen.status
        cabinet.wait(frames=5)
        cabinet.stick1.tap("fire")
        run_until(cabinet, lambda: status.phase is not Phase.CARD)
        return cabinet

    return choose


def leave(cabinet):
    running = cabinet.daemon._runner._running
    cabinet.console.tap("exit")
    run_until(cabinet, lambda: page(cabinet) != "ProgramScreen")
    assert (page(cabinet), cabinet.status["credits"]) == ("LibraryScreen", 0)
    assert running.group.status in running.launch.normal_statuses


@pytest.mark.parametrize(
    ("system", "extension", "make_rom", "seen"),
    [
        pytest.param("atari2600", ".a26", atari2600.joystick_rom, ["right fire"], id="stella"),
        pytest.param("nes", ".nes", nintendo.nes_rom, ["2 a"], id="retroarch"),
        pytest.param(
            "intellivision", ".int", intellivision.cartridge, lines("right", "top"), id="jzintv"
        ),
    ],
)
def test_a_cartridge_with_an_awkward_name_is_played(
    arcade, choose, system, extension, make_rom, seen
):
    add_bios(arcade)
    rom = make_rom()
    arcade.add(arcade.roms / AWKWARD / f"{AWKWARD}{extension}", rom.data)
    cabinet = choose(system)

    def look():
        return rom.read(ImageGrab.grab(xdisplay=arcade.display))

    run_until(cabinet, lambda: look() == set())
    cabinet.stick2.hold("fire")
    run_until(cabinet, lambda: look() == set(seen))
    leave(cabinet)


@pytest.mark.parametrize(
    ("system", "name"),
    [
        pytest.param("nes", "Junk.nes", id="retroarch"),
        pytest.param("gameboy", "Junk.gb", id="gambatte"),
        pytest.param("atari2600", "Junk.a26", id="stella"),
        pytest.param("intellivision", "Junk.rom", id="jzintv"),
        pytest.param("arcade", "pacman.zip", id="mame"),
    ],
)
def test_a_file_that_is_not_a_rom_is_explained_and_refunded(arcade, choose, system, name):
    add_bios(arcade)
    arcade.add(arcade.roms / name, b"<html>Not found</html>" * 100_000)
    cabinet = choose(system)

    run_until(cabinet, lambda: page(cabinet) != "ProgramScreen")

    print(cabinet.shell.screen.failure)
    assert cabinet.shell.screen.failure.details
    assert cabinet.status["credits"] == 1


@pytest.mark.parametrize("has_keyboard", [True, False])
def test_mame_takes_a_paid_coin_and_saves_when_it_is_left(
    arcade, choose, monkeypatch, has_keyboard
):
    """Under `cabinet play`, the cabinet's ESC does not reach it."""
    if not has_keyboard:
        monkeypatch.setattr(XKeyboard, "write", lambda *_: None)
    report = add_probe(arcade)
    add_set(arcade, f"{AWKWARD}/pacman.zip")
    cabinet = choose("arcade")
    run_until(cabinet, report.exists)
    cabinet.wait(seconds=11)

    cabinet.console.tap("start2")
    while cabinet.daemon._runner._running.coins.owes_first_coin:
        cabinet.wait(frames=1)
    eventually(lambda: "COIN2" in report.read_text())
    leave(cabinet)

    saves = cabinet.state.directory / "programs/saves/arcade" / AWKWARD / "pacman.zip"
    assert (saves / "cfg/pacman.cfg").exists()
