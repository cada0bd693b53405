import pytest

from cabinet.core.power import PowerAction
from tests.cabinet.service.steps import TAPS, chord, notice, page, pick, tap, visit, wait_idle

PRICED = "[coins]\nprice = 1\n"
LOCKED = PRICED + '[service]\npin = "0451"\n'


def test_the_service_switch_opens_the_menu_and_closes_it_from_any_depth(cabinet):
    visit(cabinet, "Settings", "Sound")
    assert cabinet.marquee == "SERVICE"

    cabinet.console.tap("service")

    assert cabinet.status["screen"] == "attract"


@pytest.mark.parametrize("device", TAPS)
def test_in_free_play_a_chord_opens_it(cabinet, device):
    chord(cabinet, device)
    assert page(cabinet) == "HomePage"


def test_with_a_price_and_no_pin_the_chord_is_refused_with_a_reason(boot):
    cabinet = boot(extra=PRICED)

    chord(cabinet)

    assert cabinet.status["screen"] != "service"
    assert "service switch or set a PIN" in notice(cabinet)
    assert "refuse" in cabinet.sounds


def test_the_pin_is_picked_with_a_stick(boot):
    cabinet = boot(extra=LOCKED)
    chord(cabinet)
    assert page(cabinet) == "EnterPinPage"

    cabinet.stick1.tap("up", "right", "fire")  # 0
    cabinet.stick1.tap("down", "down", "left", "fire", "fire", "back")  # 4, and another erased
    cabinet.stick1.tap("right", "fire", "up", "left", "fire")  # 5 1
    cabinet.stick1.tap("up", "left", "fire")

    assert page(cabinet) == "HomePage"


def test_the_pin_is_typed_on_a_hand_controller_or_a_keyboard(boot):
    cabinet = boot(extra=LOCKED)
    chord(cabinet, "left")
    cabinet.left.tap("key_0", "key_4", "key_5", "key_1", "key_enter")
    assert page(cabinet) == "HomePage"
    cabinet.console.tap("service")

    chord(cabinet, "keyboard")
    cabinet.keyboard.type("0451\n")
    assert page(cabinet) == "HomePage"


def test_three_wrong_pins_lock_the_chord_for_a_minute_but_never_the_switch(boot):
    cabinet = boot(extra=LOCKED)
    chord(cabinet, "keyboard")
    cabinet.keyboard.type("1111\n2222\n")
    assert (page(cabinet), notice(cabinet)) == ("EnterPinPage", "Wrong PIN")
    cabinet.keyboard.type("3333\n")

    chord(cabinet, "keyboard")
    assert cabinet.status["screen"] != "service"
    assert "Try again in" in notice(cabinet)
    assert type(visit(cabinet)).__name__ == "HomePage"
    cabinet.console.tap("service")

    wait_idle(cabinet, 60)
    chord(cabinet, "keyboard")
    assert page(cabinet) == "EnterPinPage"
    cabinet.console.tap("service")
    assert page(cabinet) == "HomePage"


def test_a_game_waits_paused_under_the_menu_and_goes_on_after_it(cabinet):
    game = cabinet.start("tic-tac-toe-3d")
    cabinet.stick1.tap("fire")
    position = game.position

    visit(cabinet, "Audits")
    cabinet.wait(seconds=3)
    assert cabinet.status["position"] == position
    tap(cabinet, "back", "back")

    assert (cabinet.status["screen"], cabinet.status["paused"]) == ("game", True)
    cabinet.choose("Resume")
    cabinet.wait_until(lambda: game.position != position)
    assert cabinet.game is game


def test_a_menu_left_open_closes_without_abandoning_a_paid_game(boot):
    cabinet = boot(extra=PRICED + "[attract]\nidle_seconds = 10\n")
    game = cabinet.start("tic-tac-toe-3d")
    visit(cabinet, "Settings")

    wait_idle(cabinet, 290)
    assert cabinet.status["screen"] == "service"
    wait_idle(cabinet, 10)

    assert cabinet.status["screen"] == "game"
    assert cabinet.game is game


@pytest.mark.parametrize(
    ("line", "power"), [("Restart", PowerAction.RESTART), ("Shut down", PowerAction.OFF)]
)
def test_restart_and_shut_down_ask_first_and_keep_the_game(boot, line, power):
    cabinet = boot()
    cabinet.start("tic-tac-toe-3d")
    cabinet.stick1.tap("fire")
    position = cabinet.status["position"]
    visit(cabinet, line)
    tap(cabinet, "fire")
    assert cabinet.machine.operator.power_request is None

    pick(cabinet, line, f"Yes, {line.lower()}")

    assert cabinet.machine.operator.power_request is power
    assert boot().status["position"] == position


PAGES = [
    *(("Tests", f"{part} test") for part in ("Lamp", "Marquee", "Screen", "Sound")),
    *(("Settings", line) for line in ("Sound", "Screen", "Games on or off")),
    ("Settings", "Button mapping", "stick2"),
    ("Settings", "Price and PIN", "Set a PIN"),
    ("Audits",),
    ("Delete a score, board or mind",),
    ("Recent faults",),
    ("Shut down",),
]


@pytest.mark.slow
@pytest.mark.parametrize("device", TAPS)
def test_one_device_alone_reaches_and_leaves_every_page(cabinet, device):
    chord(cabinet, device)
    seen = set()
    for lines in PAGES:
        pick(cabinet, *lines, device=device)
        seen.add(page(cabinet))
        cabinet.picture()
        tap(cabinet, *["back"] * len(lines), device=device)
        assert page(cabinet) == "HomePage"
    pick(cabinet, "Leave", device=device)

    assert len(seen) == len(PAGES)
    assert cabinet.status["screen"] == "menu"
