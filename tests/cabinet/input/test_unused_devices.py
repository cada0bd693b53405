"""Devices that nobody is using get no seat, and do not keep the cabinet awake."""

from cabinet.programs.chords import available_chords
from games.kit.actions import DeviceKind
from games.kit.host import Mode
from games.powerplay.flow.board_screens import ChoosePieceScreen
from games.powerplay.flow.menus import DeviceMenu
from games.powerplay.flow.question_screen import QuestionScreen
from tests.drivers.usb.workbench import CONSUMER_CONTROL
from tests.games.powerplay.flow.test_challenge import ONE_STICK
from tests.games.powerplay.gestures import answer, fire, move, shorten_reading_time, wait_for_screen
from tests.harness import Controller

SLEEPY = "[attract]\nidle_seconds = 3\nsleep_seconds = 4\n"


def plug(cabinet, map):
    device = Controller(cabinet, cabinet.hardware.usb.plug_unconfigured(map))
    cabinet.wait(frames=1)
    return device


def offered(cabinet):
    return [device.name for device in cabinet.context.frame.devices]


def choose_two_players(cabinet, device):
    """Set Powerplay up as far as "Who holds what?"."""
    game = cabinet.start("powerplay", mode=Mode.PLAY)
    device.tap("fire", "left", "left", "fire")  # join, and open the full set-up
    device.tap("right", "fire", "right", *["fire"] * 7)  # two players, Classic
    assert isinstance(game.screen, DeviceMenu)
    return game


def test_two_players_on_one_stick_both_get_their_turn(boot, monkeypatch):
    shorten_reading_time(monkeypatch)
    cabinet = boot(config=ONE_STICK)
    for map in ("mouse", "keyboard", "gamepad"):
        plug(cabinet, map)
    stick = cabinet.stick1
    game = choose_two_players(cabinet, stick)
    stick.tap("fire", "fire", "fire")
    match = game.context.match
    assert [side.device for side in match.sides] == ["stick1", "stick1"]

    wait_for_screen(cabinet, ChoosePieceScreen)
    fire(stick)
    answer(stick)
    move(stick, 1, -1)
    wait_for_screen(cabinet, ChoosePieceScreen)
    fire(stick)

    wait_for_screen(cabinet, QuestionScreen)
    assert match.mover == 1


def test_a_second_pad_joins_powerplays_roster_with_a_press(boot):
    cabinet = boot(config="")
    one, two = plug(cabinet, "gamepad"), plug(cabinet, "gamepad")
    game = choose_two_players(cabinet, one)
    assert [card.name for card in game.screen.cards] == ["stick"]
    cabinet.picture()

    two.tap("fire")
    assert isinstance(game.screen, DeviceMenu)
    one.tap("fire", "fire", "fire")

    assert [side.device for side in game.context.match.sides] == [one.name, two.name]


def test_an_unconfigured_device_is_offered_from_its_first_use_until_it_is_unplugged(boot):
    cabinet = boot(config='[inputs.ball]\nkind = "usb"\nmap = "mouse"\n')
    ipac = plug(cabinet, "ipac")
    assert offered(cabinet) == ["ball"]

    Controller(cabinet, f"{ipac.name}/switches").tap("start1")
    plug(cabinet, "keyboard")
    assert offered(cabinet) == ["ball", ipac.name, f"{ipac.name}/switches"]

    cabinet.hardware.usb.unplug(ipac.name)
    cabinet.wait(frames=1)
    assert offered(cabinet) == ["ball"]


def test_an_unused_device_gets_no_control_card(boot):
    cabinet = boot(config="")
    plug(cabinet, "mouse")
    keyboard, pad = plug(cabinet, "keyboard"), plug(cabinet, "gamepad")
    assert cabinet.context.device_kind is DeviceKind.STICK

    cabinet.start("attacks")
    assert {device for _, device, _ in cabinet.shell.screen.cards()} == {None}
    keyboard.tap("left")
    assert {device.name for _, device, _ in cabinet.shell.screen.cards()} == {keyboard.name}
    assert pad.name in cabinet.status["inputs"]


def test_volume_keys_have_no_start_button_to_offer(boot):
    cabinet = boot(config="")
    cabinet.hardware.usb.kernel.plug(CONSUMER_CONTROL, "1-1")
    cabinet.wait(seconds=1)

    assert list(cabinet.status["inputs"]) == ["volume-keys@1-1"]
    assert available_chords(cabinet.hardware.inputs(), {}) == []


def test_a_vibrating_trackball_lets_the_cabinet_sleep_and_slow_motion_wakes_it(boot):
    cabinet = boot(extra=SLEEPY)
    usb, ball = cabinet.hardware.usb, cabinet.mouse.name
    cabinet.stick1.tap("fire")
    assert cabinet.status["screen"] == "menu"

    for counts in (1, -1, 2, -2) * 15:
        usb.move(ball, counts, -counts)
        cabinet.wait(frames=6)
    assert (cabinet.status["screen"], cabinet.shell.asleep) == ("attract", True)
    assert ball not in offered(cabinet)

    cabinet.wait(seconds=10)
    for _ in range(15):
        usb.move(ball, 1, 0)
        cabinet.wait(frames=6)
    assert not cabinet.shell.asleep
    assert ball in offered(cabinet)
