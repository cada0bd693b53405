"""The list of ROMs, as players use it."""

from random import Random

import pytest

from cabinet.ui.library_browser import ROWS, STRIP_TOP, TAB_SPANS, Shortlist
from cabinet.ui.library_screen import open_library
from cabinet.ui.library_view import PICTURE_BOX
from tests.cabinet.library.folders import add_files, add_picture
from tests.cabinet.service.steps import notice, page


def selected(cabinet):
    return cabinet.shell.base.browser.selected.name


def listed(cabinet):
    return [rom.name for rom in cabinet.shell.base.browser.roms]


def test_one_stick_jumps_by_letter_and_reaches_both_shortlists(boot_library):
    cabinet = boot_library()
    seen = []

    for _ in range(6):
        cabinet.stick1.tap("right")
        browser = cabinet.shell.screen.browser
        seen.append(browser.shortlist or browser.selected.name)

    assert seen == ["Cave", "Deep Cave", "Zoo", Shortlist.FAVOURITES, Shortlist.RECENT, "Acorn"]
    cabinet.stick1.tap("back")
    assert (page(cabinet), cabinet.shell.screen.selected) == ("GameMenu", "nes")


def test_a_favourite_is_set_with_fire_and_survives_a_power_cut(boot_library):
    cabinet = boot_library()
    cabinet.stick1.tap("up", "fire")
    cabinet.choose("Add to favourites")

    cabinet = boot_library()
    cabinet.stick1.tap("left", "left")
    assert listed(cabinet) == ["Zoo"]

    cabinet.stick1.tap("fire")
    cabinet.choose("Remove favourite")
    assert listed(cabinet) == []
    cabinet.picture()


def test_a_favourite_from_a_gamelist_can_be_removed(boot_library, roms):
    game = "<game><path>./Acorn.nes</path><favorite>true</favorite></game>"
    (roms / "gamelist.xml").write_text(f"<gameList>{game}</gameList>")
    cabinet = boot_library()
    assert [rom.name for rom in cabinet.shell.screen.browser.views.favourites] == ["Acorn"]

    cabinet.console.tap("select")

    assert boot_library().shell.screen.browser.views.favourites == []


def test_a_held_stick_speeds_up_and_stops_at_the_end(boot_library, roms):
    add_files(roms, *(f"Game {number}.nes" for number in range(8 * ROWS)))
    cabinet = boot_library()

    cabinet.stick1.hold("down")
    cabinet.wait(seconds=3.5)

    assert selected(cabinet) == "Zoo"


def test_a_hand_controller_has_the_letters_of_a_telephone(boot_library):
    cabinet = boot_library()

    cabinet.left.tap("key_2")
    assert selected(cabinet) == "Cave"
    cabinet.left.tap("key_3", "disc_s", "key_0", "key_1")
    cabinet.wait(seconds=0.3)
    assert listed(cabinet) == ["Deep Sea"]


def test_a_keypad_steers_and_chooses(boot_library):
    pins = "rows = ['A4', 'A5', 'A6', 'A7']\ncolumns = ['A8', 'A9', 'A10']"
    cabinet = boot_library(f"[inputs.pad]\nkind = 'keypad'\nboard = 'panel'\n{pins}")

    cabinet.pad.tap("key_6", "key_8", "key_enter")

    assert (page(cabinet), cabinet.marquee) == ("RomOptions", "DEEP CAVE")


def test_typing_finds_a_title_and_its_space_is_not_fire(boot_library):
    cabinet = boot_library()

    cabinet.keyboard.type("deep s")
    assert (page(cabinet), selected(cabinet)) == ("LibraryScreen", "Deep Sea")

    cabinet.wait(seconds=1.5)
    cabinet.keyboard.type("z")
    assert selected(cabinet) == "Zoo"
    cabinet.pc.tap("home")
    assert selected(cabinet) == "Acorn"


def test_a_mouse_clicks_a_letter_and_a_row(boot_library):
    cabinet = boot_library()
    menu = cabinet.shell.screen.menu

    cabinet.mouse.click(TAB_SPANS[4][0] + 7, STRIP_TOP + 9)
    assert selected(cabinet) == "Deep Cave"
    cabinet.mouse.click(100, menu.y + 5 * menu.row_height + 5)
    assert (page(cabinet), cabinet.marquee) == ("RomOptions", "DUNE")


def test_a_picture_is_shown_and_a_damaged_one_gives_a_card(boot_library, roms):
    left, top, _, _ = PICTURE_BOX
    cabinet = boot_library()
    cabinet.wait(seconds=0.3)
    card = [cabinet.pixel(left + 80, top + y) for y in range(5, 90, 4)]
    add_picture(roms / "Apple.png", (1, 200, 3))
    (roms / "Acorn.png").write_bytes(b"<html>")

    cabinet.machine.library.watcher.poll()
    cabinet.wait(seconds=0.3)
    assert [cabinet.pixel(left + 80, top + y) for y in range(5, 90, 4)] == card
    cabinet.stick1.tap("down")
    assert cabinet.pixel(left + 80, top + 70) == (1, 200, 3)


def test_files_that_come_and_go_do_not_move_the_selection(boot_library, roms):
    cabinet = boot_library()
    cabinet.stick1.tap("right")

    add_files(roms, "new/Bee.nes")
    (roms / "Zoo.nes").unlink()
    cabinet.machine.library.watcher.poll()
    cabinet.wait(frames=1)

    assert listed(cabinet) == ["Acorn", "Apple", "Bee", "Cave", "Deep Cave", "Deep Sea", "Dune"]
    assert selected(cabinet) == "Cave"


def test_a_rom_that_is_deleted_while_it_is_offered_does_not_start(boot_library, roms):
    cabinet = boot_library()
    cabinet.stick1.tap("fire")

    (roms / "Acorn.nes").unlink()
    cabinet.machine.library.watcher.poll()
    cabinet.wait(frames=1)
    cabinet.choose("Play")

    assert (cabinet.status["game"], notice(cabinet)) == (
        None,
        "That game is no longer in its folder",
    )


@pytest.mark.long
@pytest.mark.parametrize("seed", range(4))
def test_random_input_while_files_come_and_go_breaks_nothing(boot_library, roms, seed):
    cabinet, rng = boot_library(), Random(seed)
    controls = {
        cabinet.stick1: ("up", "down", "left", "right", "left", "fire", "back"),
        cabinet.left: ("disc_ne", "key_0", "key_1", "key_2", "key_9"),
        cabinet.pc: ("a", "z", "7", "space", "end", "page_up"),
        cabinet.console: ("select", "start1"),
    }
    for _ in range(600):
        if not hasattr(cabinet.shell.base, "browser"):
            open_library(cabinet.context, cabinet.machine.library.systems["nes"])
        device = rng.choice(list(controls))
        device.tap(rng.choice(controls[device]))
        if rng.random() < 0.2:
            cabinet.mouse.click(rng.randrange(480), rng.randrange(360)).scroll(rng.choice((-1, 1)))
        if rng.random() < 0.1:
            for file in roms.iterdir() if rng.random() < 0.3 else ():
                file.unlink()
            add_files(roms, *(f"{rng.choice('A7Zé洞')} {n}.nes" for n in range(rng.randrange(9))))
            cabinet.machine.library.watcher.poll()
        cabinet.picture()
        if browser := getattr(cabinet.shell.base, "browser", None):
            assert 0 <= browser.menu.index - browser.menu.first < ROWS


@pytest.mark.parametrize("stored", [7, {"recent": 3}, {"hidden": [[]]}])
def test_marks_that_cannot_be_read_are_ignored(boot_library, stored):
    cabinet = boot_library()
    cabinet.state.change_group("library", "nes", stored)
    cabinet.wait(frames=1)

    assert len(listed(boot_library())) == 7
