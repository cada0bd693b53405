import errno
import math
import os
from functools import partial
from unittest.mock import Mock

import pytest

from drivers import controls
from drivers.bridge import uinput
from drivers.bridge.bridge import Bridge
from drivers.bridge.keymaps import KEYMAPS
from drivers.bridge.layout import AXIS_MAX, KEYBOARD_NAME, build_layout
from drivers.clock import VirtualClock
from drivers.events import ControlEvent, InputKind, MotionEvent
from drivers.mocks.evdev_kernel import MockDeviceModel, MockInputSubsystem
from drivers.mocks.timeline import Timeline
from drivers.mocks.uinput import MockUinput
from drivers.usb.kernel import EvdevUnavailableError
from drivers.usb.source import UsbInputs
from drivers.usb.spec import UsbSpec
from drivers.wiring import HandController, Matrix, Switches

ecodes = pytest.importorskip("evdev").ecodes

ONE, TWO = "Cabinet Player 1", "Cabinet Player 2"


def stick(player=None):
    return Switches(InputKind.JOYSTICK, "pi", dict.fromkeys(controls.JOYSTICK, 0), player)


INPUTS = {
    "right": HandController("pi", (), player=2),
    "left": HandController("pi", (), player=1),
    "stick": stick(1),
    "ecs": Matrix(InputKind.ECS, "pi", (), ()),
    "console": Switches(InputKind.SWITCHES, "pi", dict.fromkeys(controls.SWITCHES, 0)),
}


class BridgeWorkbench:
    def __init__(self, inputs=INPUTS):
        kernel = MockUinput()
        self.bridge = Bridge(build_layout(inputs), kernel.create_device)
        self.devices = kernel.devices

    def move(self, name, *moved, pressed=True):
        for control in moved:
            self.bridge.send(ControlEvent(0, name, control, pressed))
        return self

    def axes(self, pad):
        return self.devices[pad].axes[ecodes.ABS_X], self.devices[pad].axes[ecodes.ABS_Y]

    def buttons(self, pad):
        """Those held, by the numbers that SDL and RetroArch give them."""
        device = self.devices[pad]
        return sorted(sorted(device.has_keys).index(key) for key in device.keys)


def test_pads_come_in_the_order_of_the_players_and_then_the_keyboard():
    assert list(BridgeWorkbench().devices) == [ONE, TWO, KEYBOARD_NAME]
    assert list(BridgeWorkbench({"only": stick(2)}).devices) == [ONE, TWO]


def test_inputs_with_no_player_take_the_free_places():
    layout = build_layout({"a": stick(), "b": stick(1), "hand": HandController("pi", ())})

    assert [layout.inputs_of(pad) for pad in layout.pads] == [["b", "hand"], ["a"]]


def test_udev_would_classify_the_devices_as_joysticks_and_a_keyboard():
    devices = BridgeWorkbench().devices

    assert ecodes.BTN_GAMEPAD in devices[ONE].has_keys
    assert devices[ONE].ranges == dict.fromkeys((ecodes.ABS_X, ecodes.ABS_Y), (-AXIS_MAX, AXIS_MAX))
    assert devices[KEYBOARD_NAME].has_keys >= set(range(1, 32))


@pytest.mark.parametrize("point", range(16))
def test_each_direction_of_the_disc_keeps_its_angle(point):
    bench = BridgeWorkbench().move("right", controls.DISC[point])

    x, y = bench.axes(TWO)

    assert math.degrees(math.atan2(x, -y)) % 360 == pytest.approx(22.5 * point, abs=0.01)
    assert (max(abs(x), abs(y)), len(bench.devices[TWO].reports)) == (AXIS_MAX, 1)
    assert bench.move("right", controls.DISC[point], pressed=False).axes(TWO) == (0, 0)


def test_opposites_cancel_and_two_inputs_push_no_further_than_one():
    bench = BridgeWorkbench().move("stick", "left", "right", "up").move("left", "disc_n")

    assert bench.axes(ONE) == (0, -AXIS_MAX)


def test_a_button_stays_down_while_either_of_its_controls_does():
    bench = BridgeWorkbench().move("stick", "fire").move("left", "top")

    assert bench.move("stick", "fire", pressed=False).devices[ONE].keys == {ecodes.BTN_SOUTH}
    assert bench.move("left", "top", pressed=False).devices[ONE].keys == set()
    assert len(bench.devices[ONE].reports) == 2


def test_a_sticks_buttons_are_the_first_eight():
    names = controls.JOYSTICK[4:]

    assert [BridgeWorkbench().move("stick", name).buttons(ONE) for name in names] == [
        [n] for n in range(8)
    ]


def test_every_ecs_key_is_the_pc_key_of_its_name():
    other = {"return": "ENTER", "shift": "LEFTSHIFT", "ctl": "LEFTCTRL", "period": "DOT"}
    for key in controls.ECS:
        code = ecodes.ecodes[f"KEY_{other.get(key, key.upper())}"]
        assert BridgeWorkbench().move("ecs", key).devices[KEYBOARD_NAME].keys == {code}


@pytest.mark.parametrize(
    ("switch", "key", "pad", "button"),
    [
        ("start1", "KEY_1", ONE, "BTN_START"),
        ("start2", "KEY_2", TWO, "BTN_START"),
        ("coin", "KEY_5", ONE, "BTN_SELECT"),
        ("coin2", "KEY_6", TWO, "BTN_SELECT"),
    ],
)
def test_starts_and_coins_are_mames_keys_and_a_pads_buttons(switch, key, pad, button):
    devices = BridgeWorkbench().move("console", switch).devices

    assert devices[KEYBOARD_NAME].keys == {ecodes.ecodes[key]}
    assert devices[pad].keys == {ecodes.ecodes[button]}


def test_service_power_and_usb_controls_are_not_passed_on():
    bench = BridgeWorkbench().move("console", "service", "power").move("keyboard@1-1", "a")
    bench.bridge.send(MotionEvent(0, "mouse", 1, 1))

    assert not any(device.reports for device in bench.devices.values())


@pytest.mark.parametrize(
    ("control", "actions"),
    [
        *((f"key_{n}", [f"KP{n}"]) for n in range(10)),
        *(("key_clear", ["KPC"]), ("key_enter", ["KPE"]), ("pause", ["KP1", "KP9"])),
        *(("top", ["A_T"]), ("lower_left", ["A_L"]), ("lower_right", ["A_R"])),
    ],
)
def test_the_jzintv_keymap_maps_each_control_back_to_itself(control, actions):
    bound = dict(line.split() for line in KEYMAPS["jzintv"]() if line.startswith("JS"))

    numbers = BridgeWorkbench().move("right", control).buttons(TWO)

    assert [bound[f"JS1_BTN_{n:02}"] for n in numbers] == [f"PD0R_{a}" for a in actions]


def test_retroarchs_keymap_avoids_pulseaudio_and_the_hot_keys_of_an_ecs():
    lines = set(KEYMAPS["retroarch"]())
    assert {'audio_driver = "sdl2"', 'input_pause_toggle = "nul"', 'input_reset = "f3"'} <= lines
    assert 'input_player2_l_x_plus_axis = "+0"' in lines


def test_retroarchs_keymap_names_the_buttons_that_are_sent():
    lines = set(KEYMAPS["retroarch"]())

    for name, control, bind in (("stick", "fire", "1_b"), ("console", "start1", "1_start")):
        (number,) = BridgeWorkbench().move(name, control).buttons(ONE)
        assert f'input_player{bind}_btn = "{number}"' in lines


def test_the_usb_driver_reads_none_of_them():
    clock = VirtualClock()
    kernel = MockInputSubsystem(Timeline(clock))
    for name, device in BridgeWorkbench().devices.items():
        kernel.plug(MockDeviceModel(name, device.has_keys, axes=device.ranges), None)
    kernel.plug(MockDeviceModel("A real one", device.has_keys), "1-1")
    usb = UsbInputs(UsbSpec(), print, clock, kernel)

    usb.poll()

    assert list(usb.inputs()) == ["keyboard@1-1"]


def test_closing_releases_held_controls_and_later_events_are_dropped():
    bench = BridgeWorkbench().move("stick", "fire", "up")

    bench.bridge.close()
    bench.move("stick", "back")

    assert (bench.devices[ONE].keys, bench.axes(ONE)) == (set(), (0, 0))
    assert (bench.devices[ONE].is_open, bench.bridge.fault) == (False, None)


def test_a_failed_write_is_a_fault_and_the_next_write_catches_up():
    bench = BridgeWorkbench()
    bench.devices[ONE].error = errno.ENODEV

    bench.move("stick", "fire")
    bench.devices[ONE].error = None

    assert "No such device" in bench.bridge.fault
    assert bench.move("stick", "back").buttons(ONE) == [0, 1]


def test_if_one_device_cannot_be_made_none_is_left(tmp_path):
    kernel = MockUinput()

    def make(name, capabilities):
        if name == KEYBOARD_NAME:
            return uinput.create_device(name, capabilities, node=str(tmp_path / "uinput"))
        return kernel.create_device(name, capabilities)

    with pytest.raises(EvdevUnavailableError, match=r"does not exist.*modprobe uinput"):
        Bridge(build_layout(INPUTS), make)
    assert [device.is_open for device in kernel.devices.values()] == [False, False]


def test_the_real_evdev_library_sets_a_pad_up_correctly(monkeypatch):
    """The real evdev.UInput, down to the C functions that would call the kernel."""
    import evdev.uinput

    calls = Mock(maxnamelen=80, __file__=evdev.uinput._uinput.__file__)
    calls.open.return_value = 99
    monkeypatch.setattr(evdev.uinput, "_uinput", calls)
    monkeypatch.setattr(evdev.UInput, "_find_device", lambda *_: Mock(path="/dev/input/event7"))

    bridge = Bridge(
        build_layout({"stick": stick()}), partial(uinput.create_device, node=os.devnull)
    )

    _, name, vendor, _, _, bus, axes, *_ = calls.setup.call_args.args
    assert (name, vendor, bus) == (ONE, 0, ecodes.BUS_VIRTUAL)
    assert axes == [
        [axis, 0, -AXIS_MAX, AXIS_MAX, 0, 0, 0] for axis in (ecodes.ABS_X, ecodes.ABS_Y)
    ]
    calls.enable.assert_any_call(99, ecodes.EV_KEY, ecodes.BTN_TRIGGER_HAPPY12)
    assert bridge.paths == {ONE: "/dev/input/event7"}
