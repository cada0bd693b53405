import pygame
import pytest
from msgspec.structs import replace

from cabinet.ui.attract import AttractPage
from games.kit.actions import Press

CONTROLS = {
    "stick1": ("fire", "back", "right", "down"),
    "left": ("top", "key_clear", "disc_e", "disc_s"),
    "keyboard": ("return", "esc", "right", "down"),
    "pc": ("space", "backspace", "right", "down"),
}


def pause(cabinet, name):
    device = getattr(cabinet, name)
    if name == "stick1":
        device.hold("back")
        cabinet.wait(seconds=1)
        device.release("back")
    else:
        device.tap("pause" if name == "left" else "esc")


@pytest.mark.parametrize("name", CONTROLS)
def test_one_device_alone_goes_from_attract_into_a_game_and_back(cabinet, name):
    device, (fire, back, right, down) = getattr(cabinet, name), CONTROLS[name]

    device.tap(fire)
    assert cabinet.status["screen"] == "menu"
    device.tap(right, down, fire)
    assert cabinet.marquee == "HOW TO PLAY"
    device.tap(back, down, down, down, fire)
    assert (cabinet.status["game"], cabinet.status["position"]) == ("top", "0")
    device.tap(fire)
    pause(cabinet, name)
    assert (cabinet.status["screen"], cabinet.marquee) == ("game", "PAUSE")
    device.tap(down, down, down, down, fire)
    assert cabinet.status["screen"] == "menu"
    device.tap(fire)

    assert (cabinet.status["game"], cabinet.status["position"]) == ("top", "1")


def test_a_mouse_alone_starts_and_pauses_a_game(cabinet):
    cabinet.mouse.click(240, 100).click(450, 100).click(240, 100)
    assert cabinet.status["game"] == "top"
    cabinet.mouse.hold("right_button")
    cabinet.wait(seconds=1)
    assert cabinet.status["paused"]


def test_a_paused_game_stands_still(cabinet):
    cabinet.start("toy")
    cabinet.pause()
    session = cabinet.shell.base.run.session
    stopped_at = session.time
    cabinet.wait(seconds=5)
    assert session.time == stopped_at

    cabinet.console.tap("start1")
    cabinet.stick1.hold("fire")

    assert 0 <= cabinet.game.actions[-1].time - stopped_at < 100_000


def players(game):
    return [(a.device.name, a.device.player) for a in game.actions if isinstance(a, Press)]


def test_whoever_starts_is_player_1_and_a_rival_joins_by_pressing(cabinet):
    cabinet.stick2.tap("fire", "fire", "fire")
    cabinet.right.tap("top")
    cabinet.stick1.tap("fire")
    cabinet.keyboard.tap("return")
    assert players(cabinet.game) == [("stick2", 1), ("right", 1), ("stick1", 2), ("keyboard", 0)]


def test_a_game_can_have_the_seats_follow_the_panel(cabinet):
    cabinet.stick2.tap("fire", "fire")
    cabinet.game.host.seat_by_panel()
    cabinet.wait(frames=1)
    cabinet.stick2.tap("fire")
    cabinet.stick1.tap("fire")
    assert players(cabinet.game) == [("stick2", 2), ("stick1", 1)]
    assert [device.name for _, device, _ in cabinet.shell.screen.cards()] == ["stick1", "stick2"]
    assert cabinet.game.actions[-1].device.panel == 1


@pytest.mark.parametrize("order", [("stick1", "stick2"), ("stick2", "stick1")])
def test_presses_in_one_frame_come_in_the_order_that_they_closed(cabinet, order):
    game = cabinet.start("toy")
    getattr(cabinet, order[0]).hold("fire", after_ms=3)
    getattr(cabinet, order[1]).hold("fire", after_ms=5)
    cabinet.wait(frames=2)
    assert [action.device.name for action in game.actions] == list(order)
    assert game.actions[1].time - game.actions[0].time == pytest.approx(2000, abs=10)


def test_lamps_light_the_buttons_of_the_player_whose_turn_it_is(cabinet):
    cabinet.start("toy")
    cabinet.stick1.tap("fire")
    cabinet.stick2.tap("fire")
    assert cabinet.lamps == {"stick1.fire", "console.start1"}
    cabinet.stick1.tap("fire")
    assert cabinet.lamps == {"stick2.fire", "console.start1"}


def test_the_marquee_chips_show_what_the_game_says_and_go_dark_at_the_end(cabinet):
    cabinet.start("toy")
    cabinet.stick1.tap("fire")
    assert [row[13:18] for row in cabinet.leds[:3]] == ["..#..", ".##..", "..#.."]

    cabinet.hardware.stop()

    assert "#" not in "".join(cabinet.leds)
    assert not cabinet.lamps


@pytest.mark.slow
def test_attract_mode_cycles_silently_and_writes_nothing(cabinet):
    written = []
    cabinet.state.database.write = written.append
    seen = {}
    for _ in range(70):
        cabinet.wait(seconds=1)
        screen = cabinet.shell.screen
        seen[screen.page, screen.featured_game] = cabinet.pixel(240, 100)
    assert list(seen) == [
        (AttractPage.WELCOME, ""),
        *(
            (page, game)
            for game in ("toy", "top")
            for page in (AttractPage.POSTER, AttractPage.DEMO)
        ),
    ]
    assert seen[AttractPage.DEMO, "toy"] == (0, 120, 0)
    assert (cabinet.sounds, written) == ([], [])


def test_a_game_that_is_switched_off_is_not_offered(boot):
    cabinet = boot(extra='[games]\noff = ["toy"]')
    cabinet.stick1.tap("fire", "right", "right", "fire")
    assert cabinet.status["game"] == "top"


def test_a_poster_that_raises_does_not_stop_the_menu(toys, boot):
    toys["toy"] = replace(toys["toy"], poster=lambda canvas, tick: 1 / 0)
    cabinet = boot()
    cabinet.stick1.tap("fire")
    cabinet.picture()
    cabinet.stick1.tap("fire")
    assert cabinet.status["game"] == "toy"


def test_a_narrow_screen_has_the_card_on_the_pause_screen_instead(cabinet):
    cabinet.start("toy")
    cabinet.wait(seconds=1)
    card = pygame.image.tobytes(cabinet.picture().subsurface(0, 0, 80, 360), "RGB")
    assert cabinet.picture(wide=False).get_at((5, 5))[:3] == (0, 120, 0)

    cabinet.pause()

    narrow = cabinet.picture(wide=False)
    assert narrow.get_size() == (480, 360)
    assert pygame.image.tobytes(narrow.subsurface(0, 0, 80, 360), "RGB") == card


def test_a_lost_board_releases_its_controls_shows_a_fault_and_recovers(cabinet):
    game = cabinet.start("toy")
    cabinet.left.hold("top")
    cabinet.hardware.panel.unplug("panel")
    cabinet.wait(seconds=1)
    assert cabinet.status["inputs"]["left"] == "lost"
    assert type(game.actions[-1]).__name__ == "Release"
    assert cabinet.pixel(470, 3) != (0, 120, 0)
    cabinet.left.release("top")
    cabinet.stick1.tap("fire")

    cabinet.hardware.panel.plug("panel")
    cabinet.wait_until(lambda: not cabinet.status["faults"])
    cabinet.left.tap("top")

    assert game.position == "3"
    assert cabinet.pixel(470, 3) == (0, 120, 0)
