"""A ROM from the list to its emulator and back, with a shell script as the emulator."""

import os

import pytest

from cabinet.errors import CabinetError
from cabinet.programs.status import Phase
from tests.cabinet.library.folders import add_files, table
from tests.cabinet.programs.conftest import guest, host  # noqa: F401
from tests.cabinet.programs.steps import run_until
from tests.cabinet.service.steps import page
from tests.daemons import cabinet as run_cabinet
from tests.daemons import eventually


@pytest.fixture
def toy(tmp_path, roms):
    """The configuration of a system whose emulator writes its ROM's name to `played`."""
    script = f'basename -- \\"$0\\" > {tmp_path}/new && mv {tmp_path}/new {tmp_path}/played'
    (tmp_path / "toy.toml").write_text(
        'title = "Toy"\nextensions = [".nes"]\n'
        f'command = ["sh", "-c", "{script}; exec sleep 600"]\n'
        '[controls]\nfire = { label = "Jump" }\n'
    )
    return table(roms, "toy") + f'profile = "{tmp_path}/toy.toml"\n'


def played(tmp_path):
    eventually((tmp_path / "played").exists)
    return os.fsdecode((tmp_path / "played").read_bytes().rstrip())


def test_a_play_is_charged_audited_and_remembered(host, toy, roms, tmp_path):  # noqa: F811
    name = os.fsdecode(b"-x $(id) Caf\xe9.nes")
    add_files(roms, name)
    cabinet = host(extra=toy + "[coins]\nprice = 1\n")
    cabinet.stick1.tap("fire", "up", "up", "fire", "fire")
    assert page(cabinet) == "RomOptions"

    cabinet.console.tap("coin")
    cabinet.wait(seconds=0.3)
    cabinet.stick1.tap("fire")
    status = cabinet.shell.screen.status
    status.ready = True
    run_until(cabinet, lambda: status.phase is Phase.RUNNING)
    assert played(tmp_path) == name
    cabinet.console.tap("exit")
    run_until(cabinet, lambda: page(cabinet) == "LibraryScreen")
    cabinet.wait(frames=1)

    browser = cabinet.shell.screen.browser
    assert [browser.selected] == browser.views.recent == [browser.known.roms.find(name)]
    audits = {section.title: section.rows for section in cabinet.machine.operator.audits()}
    assert (audits["ROMs played"], cabinet.status["credits"]) == ({"Toy": "1"}, 0)


def test_a_rom_that_is_cancelled_at_its_card_was_not_played(host, toy):  # noqa: F811
    cabinet = host(extra=toy)
    cabinet.stick1.tap("fire", "down")

    cabinet.console.tap("start1")
    assert cabinet.status["game"] == "toy/Apple"
    cabinet.stick1.tap("back")

    browser = cabinet.shell.screen.browser
    assert (browser.selected.name, browser.views.recent) == ("Apple", [])


def test_a_rom_is_named_by_its_title_or_its_file(boot_library, roms):
    add_files(roms, "x/Cave (Japan).nes", "Moth (USA).nes", "Moth (Japan).nes")
    library = boot_library().machine.library

    for text in ("NES/cave (japan)", "nes/x/Cave (Japan).nes", "nes/cave (japan).NES"):
        assert library.find(text)[1].path == "x/Cave (Japan).nes"
    assert (library.find("nes"), library.find("snes")) == (("nes", None), None)
    for text, error in (
        ("nes/Moth", r'Name one: "Moth \(Japan\)", "Moth \(USA\)"'),
        ("nes/Deep Cav", 'Did you mean "Deep Cave"'),
        ("ness/Cave", 'Did you mean "nes"'),
    ):
        with pytest.raises(CabinetError, match=error):
            library.find(text)


@pytest.mark.slow
def test_a_file_copied_in_can_be_launched_without_a_restart(start_daemon, toy, roms, tmp_path):
    (config := tmp_path / "cabinet.toml").write_text(toy)
    daemon = start_daemon("play", "toy", "--config", config)
    eventually(lambda: daemon.status["marquee"] == "TOY")

    add_files(roms, "new/Moth_Lamp (World).nes")

    def is_launched():
        try:
            return daemon.ask("launch", "toy/moth lamp") is None
        except CabinetError:
            return False

    eventually(is_launched)
    assert played(tmp_path) == "Moth_Lamp (World).nes"
    assert daemon.stop() == 0
    assert "toy" in run_cabinet("play", "tyo", "--config", config).stderr
