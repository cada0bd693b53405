import pytest

from cabinet.core.game_run import TUTORIAL_SEEN
from cabinet.core.profiles import MAX_PROFILES
from cabinet.daemon.operator_commands import OperatorCommands
from cabinet.errors import CabinetError
from cabinet.store.state import HighScore
from games.kit.cues import COMPUTER, Result
from games.kit.tutorial import is_first_time
from tests import duel
from tests.cabinet.service.steps import notice, page, pick, visit, wait_idle
from tests.pictures.legibility import small_text

IDLE = "[attract]\nidle_seconds = 2\n"
DELETE = "Delete a score, board or mind"


@pytest.fixture(autouse=True)
def only_duels(toys):
    toys["toy"] = duel.CARTRIDGE


@pytest.fixture
def cabinet(boot):
    return boot(duel.PANEL)


def sign_in(cabinet, *names):
    profiles = cabinet.machine.operator.profiles
    for player, name in enumerate(names, 1):
        if name:
            profiles.create(name)
        profiles.sign_in(player, name)
    cabinet.shell.open_menu("toy")
    return profiles


def switch_to_hard(cabinet):
    cabinet.start("toy")
    cabinet.pause()
    cabinet.choose("Hard")


def walk_away(cabinet):
    wait_idle(cabinet, 7)
    assert cabinet.status["screen"] == "attract"


@pytest.mark.parametrize(
    ("device", "presses", "initials"),
    [
        ("stick1", "fire right fire right fire fire", "ABC"),
        ("keyboard", "z o return", "ZO"),
        ("left", "disc_n top disc_w top", "4"),
    ],
)
def test_a_profile_is_created_from_any_device(boot, device, presses, initials):
    cabinet = boot()
    cabinet.stick1.tap("fire")
    for label in ("Player: Guest", "Player 1: Guest", "Enter initials"):
        cabinet.choose(label)
        assert small_text(cabinet) == []

    getattr(cabinet, device).tap(*presses.split())
    cabinet.choose("Done")
    cabinet.stick1.tap("fire")

    assert [cabinet.game.host.initials(n) for n in (1, 2)] == [initials, ""]


def test_entering_no_initials_or_one_profile_too_many_is_refused(cabinet):
    profiles = sign_in(cabinet)
    for number in range(MAX_PROFILES):
        profiles.create(str(number))
    pick(cabinet, "Player: Guest", "Player 2: Guest", "Enter initials")
    cabinet.stick1.tap("up", "left", "fire")
    assert notice(cabinet) == "Pick a letter first"
    cabinet.stick1.tap("right", "down", "fire", "up", "left", "fire")
    assert notice(cabinet) == "All 50 profiles are taken"
    cabinet.stick1.tap("back", "back")
    assert (page(cabinet), len(profiles.names)) == ("ProfilePicker", MAX_PROFILES)


def test_a_profile_sits_in_one_seat(cabinet):
    assert sign_in(cabinet, "ANN", "ANN").seats == ("", "ANN", "", "")


def test_options_saves_and_progress_are_private_and_boards_are_shared(cabinet):
    sign_in(cabinet, "ANN")
    switch_to_hard(cabinet)
    cabinet.game.host.progress.put("wins", 7)
    cabinet.stick1.tap("fire", "fire")

    for other in ("BOB", ""):
        sign_in(cabinet, other)
        cabinet.choose("Play")
        game = cabinet.game
        assert (game.count, game.is_hard, game.wins) == (0, False, 0)
        assert game.host.store.get("board/Mine", str, "") == "ANN"

    sign_in(cabinet, "ANN")
    cabinet.choose("Continue")
    assert (cabinet.game.count, cabinet.game.is_hard, cabinet.game.wins) == (2, True, 7)


def test_a_paid_save_waits_for_its_profile_through_attract_mode(boot):
    cabinet = boot(duel.PANEL, IDLE + "[coins]\nprice = 1\n")
    profiles = sign_in(cabinet, "ANN")
    cabinet.console.tap("coin", "start1")
    cabinet.stick1.tap("fire")

    walk_away(cabinet)

    cabinet.stick1.tap("fire")
    assert (profiles.seats[0], cabinet.shell.screen.menu.selected.label) == ("", "Play")
    sign_in(cabinet, "ANN")
    cabinet.choose("Continue")
    assert (cabinet.status["position"], cabinet.state.audits()["credits spent"]) == ("1", 1)


def test_guests_and_new_profiles_get_the_owners_defaults(boot):
    cabinet = boot(duel.PANEL, IDLE)
    switch_to_hard(cabinet)
    visit(cabinet, "Settings", "Default options", "Duel", "Keep the guest's options")
    switch_to_hard(cabinet)
    assert not cabinet.game.is_hard

    walk_away(cabinet)

    assert cabinet.start("toy").is_hard
    sign_in(cabinet, "NEW")
    assert cabinet.start("toy").is_hard
    visit(cabinet, "Settings", "Default options", "Duel", "Use the built-in options")
    assert not cabinet.start("toy").is_hard


def test_the_next_guest_is_offered_the_tutorial_and_keeps_the_stars(boot):
    cabinet = boot(duel.PANEL, IDLE)
    progress = cabinet.start("toy").host.progress
    progress.put(TUTORIAL_SEEN, True)
    progress.put("wins", 3)
    assert not is_first_time(progress)
    cabinet.wait(frames=1)

    walk_away(cabinet)

    game = cabinet.start("toy")
    assert (is_first_time(game.host.progress), game.wins) == (True, 3)


def test_a_guests_options_do_not_outlast_a_restart_into_attract_mode(boot, cabinet):
    switch_to_hard(cabinet)
    cabinet.shell.open_menu()
    cabinet.wait(frames=1)
    assert not boot(duel.PANEL).start("toy").is_hard


def test_a_profiles_initials_are_filled_in_and_its_record_is_shown(cabinet):
    sign_in(cabinet, "ANN")
    cabinet.stick1.tap("fire", "fire")
    cabinet.game.end((1,))
    cabinet.wait_until(lambda: page(cabinet) == "InitialsScreen")
    cabinet.stick1.tap("fire")
    assert cabinet.state.scores["toy"] == (HighScore("ANN", 100),)
    cabinet.wait_for_result()
    cabinet.choose("Rematch")
    cabinet.game.end(())
    cabinet.wait_for_result()

    screen = cabinet.shell.screen
    assert screen.series == "Series: ANN 1, Pip 0"
    assert screen.record == "All time: ANN 1, Pip 0, drawn 1"


def test_only_those_who_played_against_each_other_get_a_tally(cabinet):
    profiles = sign_in(cabinet, "ANN", "BOB", "CY", "DI")
    profiles.record("toy", profiles.seats, Result("", winners=(1, 2), people=3))
    profiles.record("toy", profiles.seats, Result("", winners=(COMPUTER,), people=2))
    assert profiles.tallies("toy", "ANN") == [("CY", (1, 0, 0))]
    assert profiles.tallies("toy", "CY") == [("ANN", (0, 0, 1)), ("BOB", (0, 0, 1))]
    assert profiles.tallies("toy", "DI") == []


def test_deleting_a_profile_leaves_nothing_of_it_and_all_of_the_others(cabinet):
    def dump():
        cabinet.wait(frames=1)
        state = cabinet.state
        return set(state.saves) | state.game_data_owners() | set(state.group("profile"))

    for names in (("AN", "ANN"), ("ANN", "AN")):
        profiles = sign_in(cabinet, *names)
        switch_to_hard(cabinet)
        cabinet.game.host.progress.put("wins", 1)
        cabinet.wait(frames=1)
    profiles.record("toy", profiles.seats, Result("", winners=(1,), people=2))
    with pytest.raises(CabinetError, match="AN is in the running game"):
        OperatorCommands(cabinet.machine.operator).delete("profile/an")
    cabinet.shell.open_menu()

    visit(cabinet, DELETE, "A profile", "AN", "Yes, delete")

    assert dump() == {"ANN", "toy", "toy@ANN", "toy@ANN+progress"}
    assert (profiles.seats[:2], "toy@ANN" in cabinet.state.saves) == (("ANN", ""), True)


def test_the_offer_after_a_power_cut_goes_with_its_profile(boot, cabinet):
    sign_in(cabinet, "ANN")
    cabinet.stick1.tap("fire", "fire")
    cabinet = boot(duel.PANEL)
    assert (page(cabinet), cabinet.status["position"]) == ("ResumePrompt", "1")

    visit(cabinet, DELETE, "A profile", "ANN", "Yes, delete")
    cabinet.console.tap("service")

    assert (page(cabinet), cabinet.shell.screen.menu.selected.label) == ("GameMenu", "Play")
