from cabinet.core.operator_settings import OPERATOR_SETTINGS
from drivers.screen.audio import AudioSpec
from tests.cabinet.service.steps import chord, go_to, notice, page, pick, tap, visit

NO_SWITCH = """
[inputs.stick1]
kind = "joystick"
pins = { up = 5, down = 6, left = 13, right = 19, fire = 26, back = 21 }
"""


def test_volume_and_output_reach_the_speaker_and_outlast_a_power_cut(boot):
    cabinet = boot()
    visit(cabinet, "Settings", "Sound")
    tap(cabinet, *["right"] * 6, "left")
    go_to(cabinet, "Output")
    tap(cabinet, "left")

    assert cabinet.speaker.spec == AudioSpec(95, "vc4-hdmi-1, MAI PCM i2s-hifi-0")
    assert boot().speaker.spec == AudioSpec(95, "vc4-hdmi-1, MAI PCM i2s-hifi-0")


def test_the_outputs_have_plain_names_and_an_unplugged_one_can_be_chosen_again(boot):
    cabinet = boot(extra='[sound]\ndevice = "USB Audio Device, USB Audio"\n')
    visit(cabinet, "Settings", "Sound")
    go_to(cabinet, "Output")
    shown = []
    for _ in range(5):
        tap(cabinet, "right")
        shown.append(cabinet.shell.screen.menu.selected.value)

    assert shown[:4] == ["Automatic", "Headphone jack", "HDMI 0", "HDMI 1"]
    assert cabinet.speaker.spec.device == "USB Audio Device, USB Audio"


def test_rotation_mirror_and_overscan_are_set_and_can_all_be_undone(boot):
    cabinet = boot(extra="[display]\noverscan = 2\n")
    visit(cabinet, "Settings", "Screen")
    tap(cabinet, "left", "down", "fire", "down", "right")
    display = cabinet.context.settings.display
    assert (display.rotate, display.mirror, display.overscan) == (270, True, 3)
    assert cabinet.pixel(0, 180) == (244, 244, 250)

    tap(cabinet, "back")
    pick(cabinet, "Undo all settings", "Yes, forget them")

    display = cabinet.context.settings.display
    assert (display.rotate, display.mirror, display.overscan) == (0, False, 2)


def test_a_held_stick_runs_the_volume_up_but_turns_the_screen_only_once(cabinet):
    for line in ("Sound", "Screen"):
        visit(cabinet, "Settings", line)
        cabinet.stick1.hold("right")
        cabinet.wait(seconds=0.9)
        cabinet.stick1.release("right")
        cabinet.console.tap("service")

    assert (cabinet.speaker.spec.volume, cabinet.context.settings.display.rotate) == (100, 90)


def test_a_game_that_the_file_has_off_can_be_on_and_another_off(boot):
    extra = '[games]\noff = ["attacks"]\n'
    cabinet = boot(extra=extra)
    titles = [cabinet.context.installed[game].title for game in ("attacks", "tic-tac-toe-3d")]

    visit(cabinet, "Settings", "Games on or off", *titles)

    games = boot(extra=extra).context.enabled_games
    assert "attacks" in games
    assert "tic-tac-toe-3d" not in games


def test_a_price_cannot_lock_out_a_cabinet_with_no_service_switch(boot):
    cabinet = boot(NO_SWITCH)
    chord(cabinet)
    pick(cabinet, "Settings", "Price and PIN", "Credits a game")
    assert cabinet.context.credits.price == 0

    pick(cabinet, "Set a PIN")
    for _ in range(2):
        cabinet.pc.tap("2", "0", "2", "6", "return")
    pick(cabinet, "Credits a game", "Remove the PIN")

    assert (cabinet.context.credits.price, cabinet.context.settings.service.pin) == (1, "2026")
    cabinet = boot(NO_SWITCH)
    chord(cabinet)
    cabinet.pc.tap("2", "0", "2", "6", "return")
    assert page(cabinet) == "HomePage"


def test_a_new_pin_must_be_long_enough_and_the_same_twice(cabinet):
    visit(cabinet, "Settings", "Price and PIN", "Set a PIN")
    cabinet.keyboard.type("123\n")
    assert "4 to 8 digits" in notice(cabinet)
    cabinet.keyboard.type("4\n1243\n")

    assert "differ" in notice(cabinet)
    assert cabinet.context.settings.service.pin is None


def test_the_wizard_is_refused_on_a_simulated_cabinet(cabinet):
    settings = visit(cabinet, "Settings", "Learn the wiring")
    assert "simulated" in settings.menu.selected.refusal


def test_switching_the_built_in_questions_off_reaches_the_game(cabinet):
    cabinet.start("attacks")
    host = cabinet.shell.base.run.session.host
    visit(
        cabinet, "Settings", "Games on or off", OPERATOR_SETTINGS["games.built_in_questions"].label
    )
    cabinet.picture()
    cabinet.console.tap("service", "start1")
    assert not host.surroundings.built_in_content
