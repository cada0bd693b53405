import pytest

from cabinet.core.power import PowerAction
from cabinet.store.state import HighScore
from games.kit.cues import Score
from tests.cabinet.service.steps import wait_idle

PRICED = "[coins]\nprice = 2\nvalues = { coin = 1, coin2 = 4 }\n"
SHORT_IDLE = "[attract]\nidle_seconds = 20\n"


def test_free_play_costs_nothing_but_counts_coins(cabinet):
    cabinet.console.tap("coin")
    cabinet.stick1.tap("fire")
    cabinet.left.tap("key_5", "key_2")
    assert (cabinet.status["game"], cabinet.status["credits"]) == ("toy", 1)


def test_the_price_buys_one_game_to_its_result_and_another_costs_again(boot):
    cabinet = boot(extra=PRICED)
    cabinet.console.tap("coin", "start1")
    assert (cabinet.status["screen"], cabinet.context.feedback.notice) == (
        "menu",
        "Insert a coin to play",
    )

    cabinet.console.tap("coin", "start1")
    cabinet.stick1.tap("fire")
    cabinet.stick2.tap("fire")
    assert (cabinet.status["position"], cabinet.status["credits"]) == ("2", 0)

    cabinet.left.tap("key_2")
    assert (cabinet.status["position"], cabinet.sounds[-1]) == ("2", "refuse")
    cabinet.console.tap("coin2")
    cabinet.left.tap("key_2")
    assert (cabinet.status["position"], cabinet.status["credits"]) == ("0", 2)


def test_resuming_a_paid_game_and_launching_one_are_free(boot):
    cabinet = boot(extra=PRICED)
    cabinet.console.tap("coin2", "start1")
    cabinet.left.tap("top", "key_6", "top")
    assert (cabinet.status["position"], cabinet.status["credits"]) == ("1", 2)
    cabinet.start("top")
    assert cabinet.status["credits"] == 2


def win(cabinet, points):
    cabinet.start("toy")
    cabinet.stick1.tap(*["fire"] * (points // 100))
    cabinet.left.tap("key_5")


@pytest.mark.parametrize(
    ("device", "presses", "initials"),
    [
        ("stick1", "fire right fire back down fire left fire fire", "ALK"),
        ("keyboard", "z o e return", "ZOE"),
        ("left", "disc_n top disc_w top", "4"),
    ],
)
def test_initials_can_be_entered_from_any_device(boot, device, presses, initials):
    cabinet = boot()
    win(cabinet, 200)
    cabinet.wait(seconds=3)

    getattr(cabinet, device).tap(*presses.split())

    assert cabinet.marquee == f"BEST {initials} 200"
    cabinet.picture()
    assert boot().state.scores["toy"] == (HighScore(initials, 200, "Easy"),)


def test_a_score_is_kept_without_initials(boot):
    win(boot(), 300)
    assert boot().state.scores["toy"] == (HighScore("???", 300, "Easy"),)


def test_the_table_keeps_the_best_ten_and_the_earlier_of_a_tie(cabinet):
    places = [cabinet.context.scores.add("toy", Score(1, n)) for n in (*range(1, 11), 1, 10)]
    assert places == [0] * 10 + [None, 1]
    assert [entry.points for entry in cabinet.state.scores["toy"]] == [10, *range(10, 1, -1)]


@pytest.mark.parametrize("presses", ["fire", "fire down fire", "fire up fire", "fire fire"])
def test_an_abandoned_screen_counts_down_to_attract(boot, presses):
    cabinet = boot(extra=SHORT_IDLE)
    cabinet.stick1.tap(*presses.split())
    cabinet.wait(frames=1)
    wait_idle(cabinet, 20 * cabinet.shell.screen.idle_timeout_factor - 6)
    cabinet.wait_until(lambda: cabinet.shell.countdown == 3, seconds=4)
    cabinet.stick1.tap("back")
    assert cabinet.shell.countdown is None

    wait_idle(cabinet, 61)

    assert cabinet.status["screen"] == "attract"


@pytest.mark.parametrize(("coins", "kept"), [("", True), (PRICED, False)])
def test_the_next_guest_finds_the_default_options_and_with_a_price_no_save(boot, coins, kept):
    cabinet = boot(extra=SHORT_IDLE + coins)
    cabinet.start("toy")
    cabinet.pause()
    cabinet.choose("Hard")

    wait_idle(cabinet, 61)

    assert ("toy" in cabinet.state.saves) is kept
    assert cabinet.start("toy").options()[0].checked is False
    assert cabinet.state.game_data("toy")["board/Mine"] == [1, 2]


def test_the_screen_dims_then_sleeps_and_a_waking_press_does_nothing_else(boot):
    cabinet = boot(extra="[attract]\ndim_seconds = 14\nsleep_seconds = 16")
    cabinet.wait(seconds=13)
    assert cabinet.pixel(240, 100) == (0, 120, 0)
    cabinet.wait(seconds=2)
    assert 0 < cabinet.pixel(240, 100)[1] < 60
    cabinet.wait(seconds=2)
    assert (cabinet.pixel(240, 100), cabinet.lamps) == ((0, 0, 0), frozenset())
    assert "#" not in "".join(cabinet.leds)

    cabinet.keyboard.tap("return")
    assert (cabinet.status["screen"], cabinet.pixel(240, 100)) == ("attract", (0, 120, 0))

    cabinet.wait(seconds=17)
    cabinet.console.tap("coin")
    assert (cabinet.status["credits"], cabinet.shell.asleep) == (1, False)


def test_the_power_button_must_be_held_for_three_seconds(boot):
    cabinet = boot(extra=PRICED + '[service]\npin = "1234"')
    cabinet.start("toy")
    cabinet.console.hold("power")
    cabinet.wait(seconds=2.8)
    assert cabinet.machine.operator.power_request is None
    cabinet.wait(seconds=0.3)
    assert cabinet.machine.operator.power_request is PowerAction.OFF
