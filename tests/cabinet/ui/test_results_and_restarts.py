from string import ascii_uppercase

import pygame
import pytest

from cabinet.store.state import HighScore
from cabinet.ui.control_cards import PAGE_TICKS
from cabinet.ui.result_screen import Phase
from cabinet.ui.theme import balance_text
from games.kit.cues import COMPUTER, NEXT, REMATCH, Controls
from games.kit.pause_options import RESTART
from games.kit.replay import Replay
from games.kit.session import play_back
from tests import duel
from tests.cabinet.service.steps import notice, page
from tests.pictures.legibility import small_text

PRICED = "[coins]\nprice = 1\n"


@pytest.fixture
def play(boot, toys):
    """Boots, and starts Duel from the menu: on free play, or with this many coins."""
    toys["toy"] = duel.CARTRIDGE

    def play(coins=0, moves=1, start="start1"):
        cabinet = boot(duel.PANEL, PRICED if coins else "")
        cabinet.console.tap(*["coin"] * coins or ["start1"], start)
        cabinet.stick1.tap(*["fire"] * moves)
        return cabinet

    return play


def end(cabinet, *winners, **extras):
    cabinet.game.extras = extras
    cabinet.game.end(winners)
    return cabinet.wait_for_result()


def labels(cabinet):
    return [option.label for option in cabinet.shell.screen.menu.options]


def credits(cabinet):
    return cabinet.status["credits"]


def test_the_replay_the_count_and_the_initials_come_before_the_choices(play):
    cabinet = play(moves=3)
    cabinet.game.extras = {"next_label": "Next rival", "stars": 2, "figures": (("Moves", "3"),)}
    cabinet.game.end((1,))

    cabinet.wait_until(lambda: page(cabinet) == "ResultScreen")
    screen = cabinet.shell.screen
    assert (cabinet.pixel(400, 200), screen.music) == ((120, 0, 0), ("toy", 0))
    cabinet.wait_until(lambda: page(cabinet) == "InitialsScreen")
    assert (screen.phase, cabinet.sounds.count("type") > 5) == (Phase.SCORE, True)
    cabinet.stick1.tap("fire", "fire", "fire", "fire", "fire")
    cabinet.wait_for_result()

    assert labels(cabinet) == ["Next rival", "Rematch", "Review", "Undo", "Menu"]
    assert cabinet.state.scores["toy"] == (HighScore("AAA", 300),)
    assert (screen.music, cabinet.status["paused"], small_text(cabinet)) == (("toy", 1), False, [])


@pytest.mark.parametrize("coins", [0, 3])
def test_mashing_fire_skips_nothing_and_spends_nothing(play, coins):
    cabinet = play(coins)
    before = credits(cabinet)
    cabinet.game.end((1,))

    cabinet.stick1.tap(*["fire"] * 60)

    assert (page(cabinet), cabinet.shell.screen.phase) == ("ResultScreen", Phase.SCORE)
    cabinet.wait_for_result()
    if coins:
        cabinet.stick1.tap(*["fire"] * 6)
        assert (credits(cabinet), cabinet.game.events) == (before, [])


def test_a_rematch_is_one_press_on_free_play_and_the_series_survives_a_power_cut(play, boot):
    cabinet = play(start="start2")
    for winner in (1, 2):
        end(cabinet, winner)
        cabinet.stick2.tap("fire")
    assert cabinet.game.events == [REMATCH, REMATCH]

    cabinet = boot(duel.PANEL)
    cabinet.stick1.tap("fire")
    cabinet.game.people = 2
    end(cabinet, 2, next_label="Next")
    assert cabinet.shell.screen.series == "Series: P1 1, P2 2"

    cabinet.choose("Next")
    end(cabinet, 1)
    assert cabinet.shell.screen.series == ""


def test_with_a_price_a_rematch_states_its_cost_and_waits_for_the_coin(play):
    cabinet = play(coins=1)
    end(cabinet, COMPUTER)
    cabinet.choose("Rematch")
    assert cabinet.shell.screen.lines == ["It costs 1 credit. Insert a coin."]
    assert small_text(cabinet) == []
    cabinet.choose("Yes")
    assert (notice(cabinet), cabinet.game.events) == ("Insert a coin to play", [])

    cabinet.console.tap("coin")
    cabinet.choose("Yes")

    assert (credits(cabinet), cabinet.game.events, page(cabinet)) == (0, [REMATCH], "GameScreen")


def test_a_free_next_needs_no_credit(play):
    cabinet = play(coins=1)
    end(cabinet, COMPUTER, next_label="Next puzzle", next_is_free=True)
    cabinet.choose("Next puzzle")
    assert (cabinet.game.events, cabinet.state.audits()["credits spent"]) == ([NEXT], 1)


def test_an_untouched_game_restarts_for_nothing_even_from_the_menu(play):
    cabinet = play(coins=1, moves=0)
    cabinet.console.tap("reset", "reset")
    assert cabinet.game.events == ["reset", "reset"]
    cabinet.pause()
    cabinet.choose("Quit to menu")

    cabinet.choose("New game")

    assert (page(cabinet), cabinet.state.saves["toy"].paid) == ("GameScreen", 1)
    assert cabinet.state.audits()["credits spent"] == cabinet.state.audits()["games:toy"] == 1


def test_restart_is_confirmed_with_its_cost_even_after_undoing_every_move(play):
    cabinet = play(coins=2)
    cabinet.pause()
    assert labels(cabinet)[:5] == ["Resume", "Hint", "Undo", "Restart", "Hard"]
    cabinet.choose("Undo")
    cabinet.pause()
    cabinet.choose("Restart")
    assert cabinet.shell.screen.lines == [
        "This game will be lost.",
        "It costs 1 credit. You have 1.",
    ]
    cabinet.stick1.tap("fire")
    assert (page(cabinet), cabinet.shell.screen.menu.selected.note) == (
        "PauseMenu",
        "Costs 1 credit",
    )

    cabinet.choose("Restart")
    cabinet.choose("Yes")

    assert (credits(cabinet), cabinet.game.events, page(cabinet)) == (0, [RESTART], "GameScreen")
    session = cabinet.shell.base.run.session
    replayed = play_back(Replay.decode(session.replay().encode()), duel.CARTRIDGE)
    assert (replayed.game.events, replayed.ticks) == ([RESTART], session.ticks)


def test_a_paid_save_is_replaced_from_the_menu_only_after_a_yes(play):
    cabinet = play(coins=2)
    cabinet.shell.open_menu()
    cabinet.choose("New game")
    assert (page(cabinet), credits(cabinet)) == ("NewGamePrompt", 1)
    cabinet.choose("Yes")
    assert (cabinet.status["position"], credits(cabinet)) == ("0", 0)


def test_console_switches_do_nothing_on_the_result_screen(play):
    cabinet = play(coins=3)
    end(cabinet, 1)
    cabinet.console.tap("difficulty_left", "reset", "select", "difficulty_left")
    assert (page(cabinet), credits(cabinet)) == ("ResultScreen", 2)
    assert len(cabinet.state.scores["toy"]) == 1


def test_a_reopened_game_is_not_scored_again_even_after_a_power_cut(play, boot):
    cabinet = play(moves=3)
    end(cabinet, 1)
    cabinet.choose("Undo")

    cabinet = boot(duel.PANEL)
    cabinet.stick1.tap("fire")
    result = end(cabinet, 1)

    assert (result.score, result.no_score) == (None, "Played on after its result")
    assert (len(cabinet.state.scores["toy"]), cabinet.state.audits()["finished:toy"]) == (1, 1)


def test_an_extra_choice_is_free_and_back_returns_to_the_choices(play):
    cabinet = play(coins=2)
    end(cabinet, COMPUTER)
    cabinet.choose("Review")
    assert page(cabinet) == "GameScreen"
    cabinet.stick1.tap("back")
    assert (cabinet.shell.screen.phase, credits(cabinet)) == (Phase.CHOICES, 1)
    cabinet.stick1.tap("back")
    assert cabinet.shell.screen.menu.selected.label == "Menu"
    cabinet.stick1.tap("back")
    assert labels(cabinet)[0] == "Play"


def test_a_mouse_works_the_result_screen(play):
    cabinet = play()
    end(cabinet, COMPUTER, choices=())
    cabinet.mouse.click(20, 100)
    assert page(cabinet) == "ResultScreen"
    cabinet.mouse.click(290, 320)
    assert page(cabinet) == "GameMenu"


def test_a_tap_of_back_reaches_the_game_and_a_hold_only_pauses(play):
    cabinet = play()
    cabinet.stick1.hold("back")
    cabinet.wait(seconds=1.1)
    cabinet.stick1.release("back")
    assert (page(cabinet), cabinet.shell.screen.music) == ("PauseMenu", ("toy", 0))
    cabinet.stick1.tap("back")
    assert (page(cabinet), cabinet.game.events) == ("GameScreen", [])

    cabinet.stick1.tap("back")

    assert (page(cabinet), cabinet.game.events) == ("PauseMenu", ["back"])


def test_a_game_may_refuse_one_player_a_pause(play):
    cabinet = play(start="start2")
    cabinet.game.may_pause = lambda device: device.player == 1
    cabinet.console.tap("start2")
    assert (page(cabinet), notice(cabinet)) == ("GameScreen", "Wait a moment to pause")
    cabinet.pause()


def test_a_crash_in_the_replay_returns_to_the_menu_and_keeps_the_score(play):
    cabinet = play(coins=1)
    cabinet.crashes_expected = True
    cabinet.game.draw_result = lambda canvas, age: 1 / 0
    cabinet.game.end((1,))
    cabinet.wait_until(lambda: page(cabinet) == "ResultScreen")
    cabinet.picture()
    cabinet.wait(frames=1)
    assert (cabinet.status["screen"], page(cabinet)) == ("menu", "InitialsScreen")
    assert credits(cabinet) == 0


def test_a_rival_card_of_the_wrong_type_fails_the_game_alone(play, monkeypatch, caplog):
    cabinet = play(coins=1)
    cabinet.crashes_expected = True
    monkeypatch.setattr(duel.Duel, "rival_card", "Pip")
    cabinet.picture()
    cabinet.wait(frames=1)
    assert (cabinet.status["screen"], credits(cabinet)) == ("menu", 1)
    assert "Game.rival_card must be a RivalCard, not 'Pip'" in caplog.text


def test_with_a_games_own_ending_the_initials_come_before_the_next_game(boot):
    cabinet = boot(extra=PRICED)
    cabinet.console.tap("coin", "coin", "start1")
    cabinet.left.tap("top", "key_5")

    cabinet.left.tap(*["key_2"] * 50)

    assert (cabinet.status["position"], credits(cabinet), page(cabinet)) == ("1", 1, "GameScreen")
    cabinet.wait(seconds=0.6)
    assert page(cabinet) == "InitialsScreen"


def test_a_game_that_restarts_itself_is_not_charged_while_untouched(boot):
    cabinet = boot(extra=PRICED)
    cabinet.console.tap("coin", "coin", "start1")
    cabinet.left.tap("key_2")
    assert credits(cabinet) == 1


def test_music_follows_the_screen(play, boot):
    cabinet = boot(duel.PANEL)
    assert cabinet.shell.screen.music == (None, 1)
    cabinet.wait_until(lambda: cabinet.shell.screen.featured_game)
    assert cabinet.shell.screen.music == ("toy", 1)
    cabinet.console.tap("start1", "service")
    assert cabinet.shell.screen.music == (None, 0)
    cabinet.start("toy").host.music_tempo = 1.5
    assert cabinet.shell.screen.music == ("toy", 1.5)


def test_the_selected_button_says_what_it_does_and_costs(play):
    cabinet = play(coins=1)
    end(cabinet, COMPUTER)

    assert cabinet.shell.screen.note == "Play again, with sides swapped. Costs 1 credit"
    cabinet.stick1.tap("left")
    assert cabinet.shell.screen.note == "Back to the list of games"


def test_a_guests_initials_are_suggested_until_they_leave_the_game(play):
    cabinet = play()

    def win():
        cabinet.stick1.tap("fire")
        cabinet.game.end((1,))
        cabinet.wait_until(lambda: page(cabinet) == "InitialsScreen")
        return cabinet.shell.screen.letters

    assert win() == ""
    cabinet.stick1.tap("right", "fire", "fire", "fire", "fire")
    cabinet.wait_for_result()
    cabinet.choose("Rematch")
    assert win() == "BBB"
    cabinet.start("toy")
    assert win() == ""


def test_a_coins_notice_goes_when_its_credit_is_spent(play):
    assert notice(play(coins=1, moves=0)) == ""


def test_the_footer_shows_a_short_balance_out_of_the_price(boot):
    cabinet = boot(extra="[coins]\nprice = 2")

    cabinet.console.tap("coin")
    assert balance_text(cabinet.context.credits) == "CREDIT 1/2"
    cabinet.console.tap("coin")
    assert balance_text(cabinet.context.credits) == "CREDITS 2"


def test_a_long_card_turns_its_pages_on_a_4_to_3_pause_screen(play):
    cabinet = play()
    cabinet.game.controls = lambda player: Controls(keys={k: f"Key {k}" for k in ascii_uppercase})
    cabinet.pc.tap("x", "esc")
    cabinet.wait(seconds=0.3)

    def card():
        return pygame.image.tobytes(cabinet.picture(wide=False).subsurface(0, 0, 80, 360), "RGB")

    first = card()
    assert card() == first
    cabinet.wait(frames=PAGE_TICKS)
    assert card() != first
