"""Every control reaches a managed program through the bridge, from wires and USB alike."""

import pytest

from cabinet.simulator.window import SimulatorWindow
from cabinet.ui.program_screen import PAGE_TICKS
from drivers import controls
from drivers.bridge import uinput
from drivers.bridge.layout import AXIS_MAX, KEYBOARD_NAME, MOUSE_NAME, PAD_BUTTONS
from drivers.usb.codes import ABS_X, REL_X, key_code
from tests.cabinet.programs.steps import MANAGED, finish, held, launch, play, presses, run_until

pytestmark = pytest.mark.slow

USB = """
[inputs.stick1]
kind = "usb"
map = "zero-delay"
player = 2

[inputs.wired]
kind = "joystick"
player = 1
pins = { up = 5, down = 6, left = 13, right = 19, fire = 26, back = 21, button3 = 20, button4 = 16 }

[inputs.hand]
kind = "usb"
map = "raphnet"
player = 3
"""
PANEL = """
[inputs.stick1]
kind = "joystick"
pins = { up = 5, down = 6, left = 13, right = 19, fire = 26, back = 21, button3 = 20, button4 = 16 }

[inputs.console]
kind = "switches"
pins = { start1 = 17, reset = 27, exit = 22 }

[lamps.pins]
"stick1.fire" = 4
"stick1.back" = 12
"stick1.button3" = 18
"stick1.button4" = 23
"console.start1" = 24
"console.reset" = 25
"console.exit" = 7
"""
HANDHELD = 'controls = { stick = "Move", fire = "B", back = "A", start = "Go", select = "Pick" }\n'


def rows(cabinet, page=0):
    return [(row.name, row.label) for row in cabinet.shell.screen._pages[page].rows]


def test_usb_and_wired_controls_reach_their_players_pads_once(host, guest):
    cabinet = host(config=USB + guest.table() + MANAGED)
    encoder = cabinet.hardware.usb.device_of("stick1")
    play(cabinet, guest)
    cabinet.wait(frames=1)
    encoder.shared_events.clear()

    cabinet.stick1.hold("right", "button3")
    cabinet.input("stick1/switches").hold("start2", "select")
    cabinet.wired.hold("fire")
    cabinet.hand.hold("key_7")

    assert held(cabinet) == [{"fire"}, {"button3", "start", "select"}, {"key_7"}, set()]
    assert cabinet.devices["Cabinet Player 2"].axes[ABS_X] == AXIS_MAX
    assert not encoder.shared_events

    guest.quit(0)
    finish(cabinet)
    cabinet.wait(frames=1)
    cabinet.stick1.release("right")
    assert encoder.shared_events


def test_an_unmanaged_program_reads_usb_controls_by_itself(host, guest):
    cabinet = host(config=USB + guest.table())
    cabinet.machine.input.button_map.assign("wired", "back", "fire")
    encoder = cabinet.hardware.usb.device_of("stick1")
    play(cabinet, guest)
    encoder.shared_events.clear()

    cabinet.stick1.hold("fire")
    cabinet.wired.hold("back")

    assert (list(cabinet.devices), held(cabinet)) == (["Cabinet Player 1"], [{"back"}])
    assert encoder.shared_events


def test_the_button_mapping_reaches_the_pads_and_the_exit_chord(host, guest):
    cabinet = host(config=USB + guest.table() + MANAGED)
    for name, control, function in (
        ("wired", "button3", "fire"),
        ("wired", "button4", "start1"),
        ("stick1", "button8", "back"),
        ("hand", "top", "key_5"),
    ):
        cabinet.machine.input.button_map.assign(name, control, function)
    play(cabinet, guest)

    cabinet.wired.hold("button3", "button4")
    cabinet.stick1.hold("button8")
    cabinet.hand.hold("top")
    assert held(cabinet) == [{"fire", "start"}, {"back"}, {"key_5"}, set()]

    cabinet.wait(seconds=3.1)
    finish(cabinet)
    assert guest.has_saved


def test_a_pad_that_is_plugged_in_during_play_is_the_next_player(host, guest):
    cabinet = host(extra=guest.table() + MANAGED)
    play(cabinet, guest)
    usb = cabinet.hardware.usb

    name = usb.plug_unconfigured("gamepad")
    cabinet.input(name).hold("fire")
    cabinet.input(f"{name}/switches").hold("start1")
    assert held(cabinet) == [set(), set(), {"fire", "start"}, set()]
    assert not usb.device_of(name).shared_events

    usb.unplug(name)
    cabinet.wait(frames=2)
    assert held(cabinet) == [set()] * 4


def test_usb_controls_stay_grabbed_when_a_reload_rebuilds_their_driver(host, guest):
    cabinet = host(config=USB + guest.table() + MANAGED)
    play(cabinet, guest)

    path = cabinet.configuration.path
    path.write_text(path.read_text().replace("player = 2", "player = 4"))
    cabinet.daemon.signals.reload = True
    cabinet.wait(frames=3)
    cabinet.stick1.hold("fire")

    assert held(cabinet)[3] == {"fire"}
    assert cabinet.hardware.usb.device_of("stick1").is_grabbed


def test_four_players_have_their_own_starts_and_coins(host, guest):
    cabinet = host(extra=guest.table() + MANAGED + "takes_coins = true\n")
    play(cabinet, guest)

    for player, switches in enumerate(zip(controls.STARTS, controls.COINS, strict=True)):
        cabinet.console.hold(*switches)
        assert held(cabinet) == [{"start", "select"} if n == player else set() for n in range(4)]
        cabinet.console.release(*switches)


def test_a_console_takes_no_coin_and_no_switch_types_into_it(host, guest):
    cabinet = host(extra=guest.table() + MANAGED)
    play(cabinet, guest)

    cabinet.console.hold("coin", "reset", "difficulty_right")

    assert held(cabinet)[0] == {"reset", "difficulty_right"}
    assert not cabinet.devices[KEYBOARD_NAME].reports
    assert cabinet.status["credits"] == 1


def test_keyboards_and_mice_are_passed_on_as_they_are(host, guest):
    cabinet = host(extra=guest.table() + MANAGED)
    play(cabinet, guest)

    cabinet.keyboard.hold("x")
    cabinet.pc.hold("f5")
    cabinet.mouse.hold("left_button")
    cabinet.hardware.usb.move(cabinet.mouse.name, 100, 0)
    cabinet.wait(frames=1)

    assert cabinet.devices[KEYBOARD_NAME].keys == {key_code("KEY_X"), key_code("KEY_F5")}
    mouse = cabinet.devices[MOUSE_NAME]
    assert (mouse.keys, mouse.motion[REL_X]) == ({key_code("BTN_LEFT")}, 100)


def test_keyboards_and_keypads_work_the_pad_of_a_system_that_has_neither(host, guest):
    cabinet = host(extra=guest.table() + MANAGED + HANDHELD)
    play(cabinet, guest)

    cabinet.pc.hold("x", "p")
    cabinet.right.hold("key_enter")

    assert held(cabinet)[:2] == [{"back"}, {"start"}]
    assert not cabinet.devices[KEYBOARD_NAME].reports


def test_a_spare_button_stands_in_for_a_missing_select_switch(host, guest):
    cabinet = host(config=PANEL + guest.table() + MANAGED + HANDHELD)
    play(cabinet, guest)

    cabinet.stick1.hold("button3")

    assert held(cabinet)[0] == {"select"}
    assert rows(cabinet)[3:] == [("3", "Pick"), ("START", "Go")]


def test_the_lamps_light_the_buttons_that_the_system_uses_as_they_are_mapped(host, guest):
    labels = 'controls = { fire = "Jump", button3 = "Dig", reset = "Reset" }\n'
    cabinet = host(config=PANEL + guest.table() + MANAGED + labels)
    cabinet.machine.input.button_map.assign("stick1", "button4", "button3")

    play(cabinet, guest)
    cabinet.wait(frames=2)

    assert cabinet.lamps == {"stick1.fire", "stick1.button4", "console.reset", "console.exit"}


def test_the_card_shows_each_kind_of_controller_until_fire_is_released(host, guest):
    cabinet = host(extra=guest.table() + MANAGED + HANDHELD)

    cabinet.stick1.tap("fire")
    screen = cabinet.shell.screen
    cabinet.wait(frames=PAGE_TICKS)
    assert rows(cabinet) == [
        *(("STICK", "Move"), ("FIRE", "B"), ("BACK", "A"), ("START", "Go"), ("SELECT", "Pick"))
    ]
    assert rows(cabinet, 1) == [
        *(("DISC", "Move"), ("TOP", "B"), ("LEFT", "A"), ("ENTER", "Go"), ("CLEAR", "Pick"))
    ]
    assert [[row.name for row in page.exits] for page in screen._pages] == [
        ["EXIT", "START"],
        ["EXIT", "1 and 9"],
    ]
    cabinet.stick1.hold("fire")
    assert not screen.status.ready
    cabinet.stick1.release("fire")

    run_until(cabinet, lambda: guest.has_started)
    assert presses(cabinet, "Cabinet Player 1", PAD_BUTTONS["fire"]) == 0


def test_the_card_leaves_out_a_button_that_repeats_a_switch_and_a_click_plays(host, guest):
    labels = 'controls = { fire = "Jump", button3 = "Reset", button4 = "Dig", reset = "Reset" }\n'
    cabinet = host(config=PANEL + guest.table() + MANAGED + labels)

    cabinet.stick1.tap("fire")
    cabinet.mouse.click()

    assert rows(cabinet) == [("FIRE", "Jump"), ("4", "Dig"), ("RESET", "Reset")]
    assert cabinet.shell.screen.status.ready


def test_the_card_starts_the_program_by_itself(host, guest):
    cabinet = host(config=PANEL + guest.table() + MANAGED)
    cabinet.stick1.tap("fire")

    cabinet.wait(frames=PAGE_TICKS)

    assert cabinet.shell.screen.status.ready
    run_until(cabinet, lambda: guest.has_started)


@pytest.mark.parametrize("managed", [True, False])
def test_only_a_managed_program_is_given_the_volume_and_rotation(host, guest, managed):
    words = ("{volume}%", "-volume={volume_db}", "{rotate}", "{other}")
    settings = "[sound]\nvolume = 50\n[display]\nrotate = 90\n"
    cabinet = host(extra=settings + guest.table(*words) + MANAGED * managed)

    play(cabinet, guest)

    given = ["50%", "-volume=-12", "90", "{other}"]
    assert guest.facts["words"] == (given if managed else list(words))
    assert guest.facts["environment"].get("CABINET_ROTATE") == ("90" if managed else None)
    assert guest.facts["environment"]["AUDIODEV"] == "default:CARD=vc4hdmi0"


@pytest.mark.parametrize(
    ("keys", "taps", "marquee"),
    [('volume_keys = ["F9", "f10"]\n', (2, 1), "VOL {}"), ("", (0, 0), "VOL {} NEXT GAME")],
)
def test_the_volume_switches_work_during_play(host, guest, keys, taps, marquee):
    cabinet = host(extra=guest.table() + MANAGED + keys)
    play(cabinet, guest)

    cabinet.console.tap("volume_down", "volume_down", "volume_up")
    cabinet.wait(seconds=0.5)

    volume = cabinet.configuration.settings.sound.volume
    assert (volume < 80, cabinet.marquee) == (True, marquee.format(volume))
    assert tuple(presses(cabinet, KEYBOARD_NAME, key_code(f"KEY_F{n}")) for n in (9, 10)) == taps


def test_a_usb_exit_switch_ends_it(host, guest):
    cabinet = host(config='[inputs.stick1]\nkind = "usb"\nmap = "ipac"\n' + guest.table() + MANAGED)
    play(cabinet, guest)

    cabinet.input("stick1/switches").tap("exit")
    finish(cabinet)

    assert (cabinet.status["screen"], guest.has_saved) == ("menu", True)


def test_without_uinput_it_is_not_started_or_charged_for(host, guest):
    def make(name, abilities):
        return uinput.create_device(name, abilities, node=str(guest.folder / "uinput"))

    cabinet = host(make, extra="[coins]\nprice = 1\n" + guest.table() + MANAGED)
    cabinet.console.tap("coin")

    cabinet.stick1.tap("fire")
    run_until(cabinet, lambda: cabinet.status["screen"] == "menu")

    assert "modprobe uinput" in cabinet.shell.screen.failure.details[0]
    assert (cabinet.status["credits"], guest.has_started) == (1, False)


def test_under_cabinet_play_it_is_upright_and_the_card_shows_the_pcs_keys(host, guest):
    table = guest.table("{rotate}") + MANAGED + HANDHELD
    cabinet = host(frontend=SimulatorWindow, extra="[display]\nrotate = 90\n" + table)

    launch(cabinet)

    assert guest.facts["words"] == ["0"]
    assert rows(cabinet)[:3] == [("ARROWS", "Move"), ("SPACE", "B"), ("X", "A")]
    assert cabinet.daemon.display.is_open
