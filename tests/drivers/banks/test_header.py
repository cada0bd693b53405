import importlib.metadata
import os
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest

from drivers.banks.bank import BankError
from drivers.banks.header_chip import find_chip
from drivers.banks.libraries import HardwareLibraries
from drivers.clock import MILLISECOND, SECOND, MonotonicClock
from drivers.events import InputKind
from drivers.mocks.gpio_chip import MockChip, MockRequest
from drivers.mocks.wires import Wires
from drivers.panel import ControlPanel
from drivers.wiring import Header, Output, Wiring
from tests.drivers.workbench import Workbench, device


def restart(bench):
    bench.panel.unplug("board")
    bench.wait(10)
    bench.panel.plug("board")
    bench.wait(1100)


@pytest.mark.parametrize("number", [0, 4, 15])
@pytest.mark.parametrize("label", ["pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835"])
def test_the_header_is_found_by_its_label_at_any_number(number, label):
    bench = Workbench(InputKind.JOYSTICK)
    other = MockChip(Wires(bench.wires.timeline), "gpio-brcmstb")
    bench.hardware.chips = {f"/dev/gpiochip{n}": other for n in range(16)}
    bench.hardware.chips[f"/dev/gpiochip{number}"] = MockChip(bench.wires, label)
    restart(bench)
    bench.tap("fire")
    assert bench.take_events() == "+fire -fire"


def test_other_chips_are_listed_when_none_is_a_pis():
    bench = Workbench(InputKind.JOYSTICK, Header(chip="rockchip"))
    assert bench.state.fault is None
    with pytest.raises(BankError, match="`chip` to one of rockchip"):
        find_chip(Header(), bench.hardware)


def test_a_permission_error_names_the_gpio_group():
    bench = Workbench(InputKind.JOYSTICK)

    def refuse(path):
        raise PermissionError(13, "Permission denied")

    bench.hardware.gpio_chip = refuse
    restart(bench)
    assert "gpio group" in bench.state.fault


def test_a_pin_in_use_names_its_user_and_affects_only_its_own_input():
    bench = Workbench(InputKind.JOYSTICK, console=device(InputKind.SWITCHES, (20, 21)))
    bench.panel.unplug("board")
    bench.wait(10)
    chip = bench.hardware.chips["/dev/gpiochip0"]
    chip.consumers[21] = "picade-hat"
    restart(bench)
    assert "GPIO21 by picade-hat" in bench.panel.inputs()["console"].fault
    assert bench.state.fault is None

    del chip.consumers[21]
    bench.wait(1100)
    assert bench.panel.faults() == []


def test_a_pin_that_spi0_holds_says_to_run_the_installer():
    bench = Workbench(device(InputKind.SWITCHES, (7, 9)))
    bench.panel.unplug("board")
    bench.wait(10)
    bench.hardware.chips["/dev/gpiochip0"].consumers[7] = "spi0 CS1"
    restart(bench)
    assert "`sudo cabinet install`, and reboot" in bench.state.fault


def test_a_line_that_the_chip_lacks_is_explained():
    assert "lines 0 to 57" in Workbench(device(InputKind.JOYSTICK, (99,))).state.fault


def test_a_release_whose_edges_were_lost_is_still_found():
    bench = Workbench(InputKind.JOYSTICK)
    bench.hold("left")
    bench.hardware.chips["/dev/gpiochip0"].loses_edges = True
    bench.release("left", ms=300)
    assert bench.take_events() == "+left -left"


@pytest.mark.parametrize("kind", [InputKind.JOYSTICK, InputKind.INTELLIVISION])
def test_presses_during_a_stall_keep_their_order_and_the_kernels_times(kind):
    bench = Workbench(kind)
    first, second = ("up", "fire") if kind is InputKind.JOYSTICK else ("key_5", "top")
    times = [bench.clock.now() + ms * MILLISECOND for ms in (10, 40, 70, 100)]
    for control, down, up in ((first, *times[:2]), (second, *times[2:])):
        bench.panel.hold("it", control, down)
        bench.panel.release("it", control, up)
    bench.clock.advance_to(times[-1] + SECOND)
    bench.wait(0)
    assert [event.time for event in bench.events] == times
    assert bench.take_events() == f"+{first} -{first} +{second} -{second}"


def test_a_press_during_a_stall_between_reading_edges_and_levels_is_kept(monkeypatch):
    bench = Workbench(InputKind.INTELLIVISION)
    get_values = MockRequest.get_values

    def stall(request, lines):
        monkeypatch.undo()
        bench.clock.advance_to(bench.clock.now() + 100 * MILLISECOND)
        return get_values(request, lines)

    monkeypatch.setattr(MockRequest, "get_values", stall)
    bench.panel.hold("it", "disc_n")
    bench.panel.release("it", "disc_n")
    bench.panel.readers[0].step()
    bench.wait(10)
    assert bench.take_events() == "+disc_n -disc_n"


@pytest.mark.parametrize("board", ["gpiod", "gpiozero", "mcp23017 with interrupt"])
@pytest.mark.parametrize("kind", [InputKind.JOYSTICK, InputKind.ECS])
def test_a_bank_with_edges_sleeps_once_nothing_is_held(kind, board):
    bench = Workbench(kind, board)
    bench.tap("up")
    (reader,) = bench.panel.readers
    assert reader.descriptor is not None
    assert reader.deadline - bench.clock.now() > 200 * MILLISECOND


def test_gpiozero_polls_where_edge_detection_fails(caplog):
    bench = Workbench(InputKind.JOYSTICK, "gpiozero")
    bench.hardware.factory.has_edges = False
    bench.panel.unplug("board")
    bench.wait(300)
    restart(bench)
    bench.tap("fire")
    assert bench.take_events() == "+fire -fire"
    assert "so the pins are polled" in caplog.text


def test_gpiozeros_own_mock_pins_drive_the_real_panel(monkeypatch):
    from gpiozero import Device
    from gpiozero.pins.mock import MockFactory

    monkeypatch.setattr(Device, "pin_factory", MockFactory())
    events, heard = [], threading.Event()
    wiring = Wiring({"board": Header("gpiozero")}, {"it": device(InputKind.JOYSTICK, (5,))})
    panel = ControlPanel(
        wiring, lambda event: (events.append(event), heard.set()), MonotonicClock()
    )
    panel.start()
    assert panel.readers[0].open_attempted.wait(30)
    Device.pin_factory.pin(5).drive_low()
    assert heard.wait(30)
    panel.stop()
    assert (events[0].control, events[0].pressed) == ("up", True)


@pytest.mark.parametrize(
    ("error", "fix"),
    [
        (ModuleNotFoundError("No module named 'RPi'"), 'extra "rpi-gpio"'),
        (RuntimeError("Cannot determine SOC peripheral base address"), "older than the 5"),
    ],
)
def test_an_unusable_rpi_gpio_is_a_fault_with_a_fix(error, fix):
    bench = Workbench(InputKind.JOYSTICK, "rpi-gpio")

    def fail():
        raise error

    bench.hardware.rpi_gpio = fail
    restart(bench)
    assert fix in bench.state.fault


def test_lgpio_is_imported_where_it_can_make_its_pipe(tmp_path, monkeypatch):
    places = []
    factory = SimpleNamespace(close=lambda: places.append("closed"))
    module = SimpleNamespace(LGPIOFactory=lambda chip: places.append(Path.cwd()) or factory)
    monkeypatch.setitem(sys.modules, "gpiozero.pins.lgpio", module)
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    monkeypatch.chdir(tmp_path)
    # Permissions do not stop root, who runs CI.
    monkeypatch.setattr(os, "access", lambda path, mode: False)
    with HardwareLibraries().pin_factory(chip=15) as opened:
        assert opened is factory
        assert Path.cwd() == tmp_path
    assert places[0] != tmp_path
    assert places[1] == "closed"


def test_the_base_install_needs_nothing_that_lacks_a_wheel_for_the_pi():
    base = [need.lower() for need in importlib.metadata.requires("cabinet") if "extra" not in need]
    assert any(need.startswith("gpiod") for need in base)
    assert not [need for need in base if need.startswith(("lgpio", "rpi", "evdev", "spidev"))]


def test_no_hardware_library_is_imported_until_a_board_is_opened():
    libraries = {"gpiod", "gpiozero", "RPi", "serial", "smbus2"}
    script = f"import sys, drivers.panel; print(sys.modules.keys() & {libraries})"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_a_board_with_only_lamps_shows_its_fault():
    bench = Workbench(device(InputKind.JOYSTICK, ()), lamps={"it.up": Output("board", 4)})
    assert bench.panel.faults() == []
    bench.panel.set_lamps({"it.up"})
    bench.panel.unplug("board")
    bench.wait(400)
    assert len(bench.panel.faults()) == 1
    restart(bench)
    assert (bench.panel.faults(), bench.panel.lamps()) == ([], {"it.up"})


@pytest.mark.parametrize("backend", ["gpiod", "gpiozero", "rpi-gpio"])
def test_a_held_key_moves_the_rows_only_once_in_eight_ms(backend):
    bench = Workbench(InputKind.ECS, backend)
    bench.hold("g", ms=40)
    changes = []
    bench.wires.listeners.append(lambda: changes.append(bench.clock.now()))
    bench.wait(48)
    assert len(set(changes)) == 48 // 8
    assert len(changes) <= 3 * 48 // 8  # a full scan would move each of the seven
