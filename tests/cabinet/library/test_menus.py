"""The library in the game menu, attract mode and the service menu."""

from dataclasses import replace

import pytest

from cabinet.library.roms import Rom, RomList
from cabinet.ui.attract import AttractPage, AttractScreen
from cabinet.ui.library_view import prepare_list
from games.kit import system_fonts
from tests.cabinet.library.folders import add_files, table
from tests.cabinet.service.steps import page, pick, visit

NO_GAMES = (
    '[games]\noff = ["attacks", "mind-strike", "powerplay", "speed-strike", "tic-tac-toe-3d"]'
)


def labels(cabinet):
    return [option.label for option in cabinet.shell.screen.menu.options]


def attract_marquees(cabinet, count):
    cabinet.shell.replace_all(attract := AttractScreen(cabinet.context))
    shown = []
    for _ in range(count):
        attract.age_ticks = 10_000
        cabinet.wait(frames=1)
        cabinet.picture()
        shown.append((attract.page, cabinet.marquee))
    return shown


def test_a_missing_emulator_is_named_with_its_fix(boot, roms, monkeypatch):
    monkeypatch.setenv("PATH", str(roms / "nothing"))
    cabinet = boot(extra=table(roms) + NO_GAMES)
    assert {shown for shown, _ in attract_marquees(cabinet, 2)} == {AttractPage.WELCOME}
    cabinet.shell.open_menu("nes")
    assert labels(cabinet) == ["What to fix", "Choose a game"]

    cabinet.stick1.tap("fire")

    assert "sudo apt install retroarch" in " ".join(cabinet.shell.screen.pages[0])


def test_a_drive_that_is_plugged_in_later_fixes_the_menu(boot, tmp_path, emulator_installed):
    cabinet = boot(extra=table(tmp_path / "usb/nes"))
    cabinet.shell.open_menu("nes")
    cabinet.choose("What to fix")
    assert "plug in its drive" in " ".join(cabinet.shell.screen.pages[0])

    add_files(tmp_path / "usb/nes", "notes.txt")
    cabinet.machine.library.watcher.poll()
    assert ".nes" in " ".join(cabinet.shell.screen.pages[0])
    add_files(tmp_path / "usb/nes", "Cave.nes")
    cabinet.machine.library.watcher.poll()
    cabinet.wait(frames=2)

    assert (cabinet.shell.screen.selected, labels(cabinet)) == ("nes", ["Choose a game"])


def test_attract_mode_shows_a_system_and_opens_the_rom_on_screen(boot_library):
    cabinet = boot_library(NO_GAMES)

    shown = attract_marquees(cabinet, 4)
    cabinet.stick1.tap("fire")

    assert [kind for kind, _ in shown] == [AttractPage.SYSTEM, *[AttractPage.ROM] * 3]
    assert len({title for _, title in shown}) == 4
    assert cabinet.shell.screen.browser.selected.title.upper() == shown[-1][1]


def test_the_service_menu_switches_a_system_off(boot_library):
    cabinet = boot_library(NO_GAMES)
    title = cabinet.machine.library.titles()["nes"]

    visit(cabinet, "Settings", "Games on or off", title)
    cabinet.machine.service.leave()
    cabinet.wait(frames=1)

    assert (page(cabinet), cabinet.shell.screen.selected) == ("GameMenu", None)
    assert {shown for shown, _ in attract_marquees(cabinet, 2)} == {AttractPage.WELCOME}


def test_the_service_menu_hides_single_roms_from_players_and_attract_mode(boot_library):
    cabinet = boot_library(NO_GAMES)
    cabinet.console.tap("select")
    visit(cabinet, "Settings", "Games on or off", "   Hide single ROMs")

    pick(cabinet, "Acorn", "Apple", "Cave", "Deep Cave", "Deep Sea", "Dune", "Zoo", "Zoo")

    cabinet = boot_library(NO_GAMES)
    views = cabinet.shell.screen.browser.views
    assert ([rom.name for rom in views.all], views.favourites) == (["Zoo"], [])
    assert attract_marquees(cabinet, 3)[1:] == [
        (AttractPage.ROM, "ZOO"),
        (AttractPage.WELCOME, "CABINET ★ PRESS ANY BUTTON"),
    ]


@pytest.mark.parametrize(("title", "loaded"), [("Zoo", []), ("Éclair", []), ("Пещера", ["Пещера"])])
def test_a_poster_loads_the_fonts_that_its_list_needs(boot_library, monkeypatch, title, loaded):
    cabinet, requests = boot_library(), []
    monkeypatch.setattr(system_fonts, "load_in_background", requests.append)
    library = cabinet.machine.library
    known = library.offered["nes"]

    prepare_list(
        library, replace(known, roms=RomList([Rom("a.nes", "Acorn"), Rom("b.nes", title)]))
    )

    assert requests == loaded
