"""Each kind of device, from the events that Linux gives for it."""

import pytest
from msgspec.structs import replace

from drivers import controls
from drivers.clock import MILLISECOND
from drivers.decoders.intellivision_codes import CODES
from drivers.events import ControlEvent, InputKind, MotionEvent, WheelEvent
from drivers.usb.codes import ABS_HAT0Y, ABS_X, ABS_Y, EV_ABS, EV_KEY, EV_REL, key_codes
from drivers.usb.maps import builtin_maps
from drivers.usb.spec import UsbInput
from tests.drivers.usb import workbench as models
from tests.drivers.usb.workbench import UsbWorkbench, down, up


def tap(device, *keys):
    for key in keys:
        device.send(down(key))
        device.send(up(key))


def presses(bench):
    return [line[1:] for line in bench.take_events() if line.startswith("+")]


def test_our_key_codes_are_the_kernels():
    ecodes = pytest.importorskip("evdev").ecodes.ecodes
    assert key_codes() == {name: ecodes[name] for name in key_codes()}


def test_a_key_has_the_kernels_time_and_is_never_repeated():
    bench = UsbWorkbench()
    keyboard = bench.plug(models.KEYBOARD)
    moment = bench.clock.now() + 1_234_000

    keyboard.send(down("KEY_A"), at=moment)
    keyboard.send((EV_KEY, 30, 2), at=moment + MILLISECOND)
    bench.wait(100)

    assert bench.events == [ControlEvent(moment, "keyboard@1-1", "a", True, "a")]


def test_keys_type_with_shift_and_caps_lock_but_not_with_ctrl():
    bench = UsbWorkbench()
    keyboard = bench.plug(models.KEYBOARD)

    for modifier in ("KEY_RIGHTSHIFT", "KEY_LEFTCTRL"):
        keyboard.send(down(modifier))
        tap(keyboard, "KEY_H", "KEY_SLASH")
        keyboard.send(up(modifier))
    tap(keyboard, "KEY_I", "KEY_CAPSLOCK", "KEY_I", "KEY_1", "KEY_KP2", "KEY_F1", "KEY_ENTER")
    bench.wait(10)

    assert "".join(event.text for event in bench.events) == "H?iI12\n"


def test_two_shift_keys_are_one_control():
    bench = UsbWorkbench()
    keyboard = bench.plug(models.KEYBOARD)

    keyboard.send(down("KEY_LEFTSHIFT"), down("KEY_RIGHTSHIFT"), up("KEY_LEFTSHIFT"))
    assert bench.take_events() == ["+keyboard@1-1 shift"]
    keyboard.send(up("KEY_RIGHTSHIFT"))
    assert bench.take_events() == ["-keyboard@1-1 shift"]


def test_a_mouse_moves_and_scrolls_before_it_clicks():
    bench = UsbWorkbench()
    bench.plug(models.MOUSE).send(down("BTN_LEFT"), (EV_REL, 0, 5), (EV_REL, 1, -3), (EV_REL, 8, 1))
    now = bench.clock.now()
    bench.wait(10)

    assert bench.events == [
        MotionEvent(now, "mouse@1-1", 5, -3),
        WheelEvent(now, "mouse@1-1", -1),
        ControlEvent(now, "mouse@1-1", "left_button", True),
    ]


def test_a_keyboard_with_a_trackball_is_both():
    bench = UsbWorkbench()
    bench.plug(replace(models.KEYBOARD, moves=True))
    assert [state.kind for state in bench.usb.inputs().values()] == [
        InputKind.KEYBOARD,
        InputKind.POINTER,
    ]


def test_an_analog_stick_does_not_chatter_at_its_threshold():
    bench = UsbWorkbench()
    pad = bench.plug(models.PAD)

    for position in (3000, 16000, 17000, 16000, 17000, 13000, 9000, 30000, -30000):
        pad.send((EV_ABS, ABS_X, position))

    steps = ["+right", "-right", "+right", "-right", "+left"]
    assert [line.replace("gamepad@1-1 ", "") for line in bench.take_events()] == steps


def test_a_stick_and_a_hat_hold_a_direction_between_them():
    bench = UsbWorkbench()
    pad = bench.plug(models.PAD)

    pad.send((EV_ABS, ABS_Y, -32768), (EV_ABS, ABS_HAT0Y, -1))
    pad.send((EV_ABS, ABS_Y, 0))
    assert bench.take_events() == ["+gamepad@1-1 up"]
    pad.send((EV_ABS, ABS_HAT0Y, 0))
    assert bench.take_events() == ["-gamepad@1-1 up"]


@pytest.mark.parametrize(("limits", "heard"), [((-1, 1), ["+gamepad@1-1 left"]), ((0, 0), [])])
def test_an_axis_value_outside_its_range_is_clamped(limits, heard):
    bench = UsbWorkbench()
    bench.plug(replace(models.PAD, axes={ABS_X: limits})).send((EV_ABS, ABS_X, -2))
    assert bench.take_events() == heard


def test_a_zero_delay_has_a_coin_button_only_when_configured():
    unconfigured, configured = (
        UsbWorkbench(),
        UsbWorkbench(p2=UsbInput("zero-delay", player=2)).unplug_all(),
    )

    for bench in (unconfigured, configured):
        tap(bench.plug(models.ZERO_DELAY), 288, 296, 297)

    assert presses(unconfigured) == [
        "gamepad@1-1 fire",
        "gamepad@1-1/switches select",
        "gamepad@1-1/switches start1",
    ]
    assert presses(configured) == ["p2 fire", "p2/switches coin", "p2/switches start2"]


def test_an_ipac_is_two_sticks_and_a_coin_door():
    bench = UsbWorkbench()
    tap(bench.plug(models.IPAC), "KEY_LEFTCTRL", "KEY_R", "KEY_2", "KEY_5", "KEY_TAB")

    assert bench.players() == {"ipac@1-1": 1, "ipac@1-1/player2": 2}
    assert presses(bench) == [
        "ipac@1-1 fire",
        "ipac@1-1/player2 up",
        "ipac@1-1/switches start2",
        "ipac@1-1/switches coin",
    ]


def test_configured_buttons_override_the_map():
    bench = UsbWorkbench(
        p=UsbInput("ipac", buttons={"fire": 57, "player2/fire": 2, "service": 15})
    ).unplug_all()
    tap(bench.plug(models.IPAC), 29, 57, 30, 2, 15)
    assert presses(bench) == ["p fire", "p/player2 fire", "p/switches service"]


def test_a_picades_keys_are_a_stick_and_switches():
    bench = UsbWorkbench()
    tap(bench.plug(models.picade(), port=None), 103, 29, 1, 23, 24, 116)
    assert " ".join(line.split()[1] for line in presses(bench)) == "up fire exit coin start1 power"


@pytest.mark.parametrize("tables", [{}, {"panel": UsbInput("picade")}])
@pytest.mark.parametrize(
    ("parameters", "expected"),
    [
        ({"button1": 30}, "fire"),
        ({"up": 17, "down": 31, "left": 30, "right": 32}, "up down left right"),
        ({"coin": 6, "start": 2}, "coin start1"),
        ({"enter": 115, "escape": 114}, "volume_up volume_down"),
        ({"button1": 56, "button2": 29}, "back fire"),
    ],
)
def test_a_picade_with_changed_keys_is_found_and_they_work(tables, parameters, expected):
    bench = UsbWorkbench(**tables).unplug_all()
    tap(bench.plug(models.picade(**parameters), port=None), *parameters.values())

    assert " ".join(line.split()[1] for line in presses(bench)) == expected
    assert [state.fault for state in bench.usb.inputs().values()] == [None, None]


def test_a_picade_is_found_with_every_key_changed_or_with_no_device_tree():
    names = models.picade().overlay_keys.keys() - {"power"}
    changed = models.picade(**{name: code for code, name in enumerate(sorted(names), 59)})
    for model in (changed, replace(models.picade(button1=30), overlay_keys={})):
        bench = UsbWorkbench(panel=UsbInput("picade")).unplug_all()
        assert bench.plug(model, port=None).is_open
        assert bench.usb.inputs()["panel"].fault is None


def test_configured_buttons_override_a_picades_changed_keys():
    bench = UsbWorkbench(panel=UsbInput("picade", buttons={"service": 30})).unplug_all()
    tap(bench.plug(models.picade(button6=30), port=None), 30)
    assert presses(bench) == ["panel/switches service"]


def test_an_ipac_4_has_four_starts_four_coins_and_exit():
    bench = UsbWorkbench()
    tap(bench.plug(models.IPAC), *(f"KEY_{key}" for key in (*"12345678", "ESC", "VOLUMEUP")))
    expected = [*controls.STARTS, *controls.COINS, "exit", "volume_up"]
    assert presses(bench) == [f"ipac@1-1/switches {control}" for control in expected]


def test_each_pads_start_button_belongs_to_its_player():
    bench = UsbWorkbench()
    for port in range(1, 6):
        tap(bench.plug(models.PAD, f"1-{port}"), "BTN_START")
    assert [line.split()[1] for line in presses(bench)] == [*controls.STARTS, "start1"]


def test_an_adapters_axes_are_the_sixteen_points_of_the_disc():
    xs = [0, 1, 2, 2, 2, 2, 2, 1, 0, -1, -2, -2, -2, -2, -2, -1]
    bench = UsbWorkbench()
    adapter = bench.plug(models.RAPHNET)

    for x, y in zip(xs, xs[-4:] + xs[:-4], strict=True):
        adapter.send((EV_ABS, ABS_X, 128 + 63 * x), (EV_ABS, ABS_Y, 128 + 63 * y))
        bench.wait(20)

    assert presses(bench) == [f"raphnet@1-1 {point}" for point in controls.DISC]


@pytest.mark.parametrize(
    ("buttons", "control"),
    [([0], "top"), ([2], "lower_right"), ([12], "key_clear"), ([13], "key_0"), ([3, 11], "pause")],
)
def test_a_raphnets_buttons(buttons, control):
    bench = UsbWorkbench()
    bench.plug(models.RAPHNET).send(*(down(304 + button) for button in buttons))
    assert presses(bench) == [f"raphnet@1-1 {control}"]


def retronic_lines(code):
    return [(EV_KEY, 704 + n, code >> bit & 1) for n, bit in enumerate((3, 2, 1, 0, 7, 6, 5, 4))]


def test_a_retronics_raw_lines_give_every_control():
    bench = UsbWorkbench()
    adapter = bench.plug(models.RETRONIC)

    for code in CODES.values():
        for lines in (code, 0):
            adapter.send(*retronic_lines(lines))
            bench.wait(50)

    assert presses(bench) == [f"retronic@1-1 {control}" for control in CODES]


def test_a_half_closed_key_that_an_adapter_calls_the_disc_is_only_a_key():
    bench = UsbWorkbench()
    adapter = bench.plug(models.RETRONIC)

    adapter.send((EV_ABS, ABS_Y, 255), *retronic_lines(CODES["disc_s"]))
    bench.wait(10)
    adapter.send((EV_ABS, ABS_Y, 128), down(307), *retronic_lines(CODES["key_1"]))

    assert bench.take_events() == ["+retronic@1-1 key_1"]


def test_a_plain_pad_with_the_retronics_id_is_a_pad():
    bench = UsbWorkbench()
    bench.plug(replace(models.RETRONIC, keys=frozenset(range(288, 298))))
    assert bench.usb.inputs()["gamepad@1-1"].kind is InputKind.JOYSTICK


@pytest.mark.parametrize("name", builtin_maps())
def test_every_control_of_a_simulated_device_can_be_tapped(name):
    bench = UsbWorkbench(device=UsbInput(name))
    for input, usable in bench.usb.controls().items():
        assert usable
        for control in usable:
            bench.usb.hold(input, control)
            assert bench.usb.held(input) == {control}
            bench.usb.release(input, control)
            assert bench.take_events() == [f"+{input} {control}", f"-{input} {control}"]


def test_a_simulated_keyboard_and_mouse_have_every_control():
    bench = UsbWorkbench()
    keyboard, mouse = bench.usb.plug_keyboard(), bench.usb.plug_mouse()

    assert bench.usb.controls() == {keyboard: controls.KEYBOARD, mouse: controls.POINTER}
    assert list(bench.usb.inputs()) == [keyboard, mouse]
    with pytest.raises(ValueError, match="left_button"):
        bench.usb.hold(mouse, "left")
