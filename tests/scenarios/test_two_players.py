"""Guests and profiles, from attract mode, through the simulated wires alone."""

import pytest

from games.kit.tutorial import TutorialOffer
from tests.cabinet.service.steps import wait_idle
from tests.duel import PANEL
from tests.games.money_machine import LAST_MOVES
from tests.games.tic_tac_toe_3d.gestures import GAME, place


def only(game):
    return f"[games]\noff = {[name for name in LAST_MOVES if name != game]}\n"


def take_turns(cabinet, first, second, cells):
    for turn, cell in enumerate(cells):
        place((first, second)[turn % 2], cell)
        cabinet.wait(seconds=0.2)


def test_two_profiles_play_a_paid_series_across_a_power_cut_and_attract_mode(boot):
    settings = only(GAME) + "[coins]\nprice = 1\n[attract]\nidle_seconds = 8\n"
    cabinet = boot(PANEL, settings)
    cabinet.console.tap("coin", "coin")
    cabinet.choose("Player: Guest")
    for player, letters in ((1, "fire fire fire"), (2, "right fire fire fire")):
        cabinet.choose(f"Player {player}: Guest")
        cabinet.choose("Enter initials")
        cabinet.stick1.tap(*letters.split(), "fire")
    cabinet.choose("Done")
    cabinet.console.tap("start2")

    take_turns(cabinet, cabinet.stick1, cabinet.stick2, (0, 4, 1, 5, 2, 6, 3))
    cabinet.wait_for_result()
    assert cabinet.shell.screen.record == "All time: AAA 1, BBB 0"
    cabinet.choose("Rematch")
    cabinet.choose("Yes")
    take_turns(cabinet, cabinet.stick2, cabinet.stick1, (0, 4))
    position = cabinet.status["position"]

    cabinet = boot(PANEL, settings)
    assert cabinet.status["position"] == position
    wait_idle(cabinet, 25)
    assert cabinet.status["screen"] == "attract"
    cabinet.stick1.tap("fire")
    assert cabinet.shell.screen.menu.selected.label == "Play"
    for label in ("Player: Guest", "Player 1: Guest", "AAA", "Done", "Continue"):
        cabinet.choose(label)
    take_turns(cabinet, cabinet.stick2, cabinet.stick1, (1, 5, 2, 6, 3))
    cabinet.wait_for_result()

    screen = cabinet.shell.screen
    assert (screen.series, screen.record) == ("Series: AAA 1, BBB 1", "All time: AAA 1, BBB 1")
    assert (cabinet.status["credits"], cabinet.state.audits()["credits spent"]) == (0, 2)


@pytest.mark.parametrize("game", LAST_MOVES)
def test_a_guest_who_skips_the_tutorial_is_playing_within_five_presses(boot, game):
    cabinet, presses = boot(PANEL, only(game) + '[lamps]\npins = { "stick1.fire" = 10 }\n'), 0
    while cabinet.status["position"] is None and presses < 10:
        is_offer = cabinet.status["screen"] == "game" and isinstance(
            cabinet.game.screens.top, TutorialOffer
        )
        controls = ("down", "fire") if is_offer else ("fire",)
        cabinet.stick1.tap(*controls)
        cabinet.wait(seconds=0.2)
        # The button is unlit during a countdown, which needs no press.
        cabinet.wait_until(lambda: cabinet.status["position"] or "stick1.fire" in cabinet.lamps)
        presses += len(controls)
    assert (cabinet.status["game"], presses <= 5) == (game, True)
