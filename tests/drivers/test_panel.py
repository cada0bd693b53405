"""The control panel on real threads and the real clock, and the simulated panel's own API."""

import os
import queue
import select
import threading
import time
import tty

import pytest
from msgspec.structs import replace

from cabinet.tools.bench.input_presses import BANKS, make_input
from drivers.banks.libraries import HardwareLibraries
from drivers.banks.protocol import LineSplitter, frame
from drivers.clock import MILLISECOND, MonotonicClock, VirtualClock
from drivers.events import InputKind
from drivers.mocks.panel import SimulatedPanel
from drivers.panel import ControlPanel
from drivers.wiring import Header, Mcp23017, Output, SerialBoard, Wiring
from tests.drivers.workbench import Workbench, device

TIMEOUT_SECONDS = 60


def eventually(condition):
    until = time.monotonic() + TIMEOUT_SECONDS
    while not condition():
        assert time.monotonic() < until
        time.sleep(0.005)


def next_event(events):
    event = events.get(timeout=TIMEOUT_SECONDS)
    return "-+"[event.pressed] + event.control


@pytest.mark.parametrize("board", BANKS.values(), ids=BANKS)
def test_the_simulated_panel_runs_on_threads(board):
    before, events = set(threading.enumerate()), queue.Queue()
    inputs, lamps = {"it": make_input(InputKind.KEYPAD, board)}, {"it.key_1": Output("board", 12)}
    panel = SimulatedPanel(Wiring({"board": board}, inputs, lamps), events.put, MonotonicClock())
    panel.start()
    panel.hold("it", "key_7")
    assert next_event(events) == "+key_7"
    panel.release("it", "key_7")
    assert next_event(events) == "-key_7"
    panel.set_lamps({"it.key_1"})
    eventually(lambda: panel.lamps() == {"it.key_1"})

    panel.stop()
    eventually(lambda: set(threading.enumerate()) <= before)
    assert panel.lamps() == set()


@pytest.mark.slow
def test_a_real_port_that_comes_late_and_is_pulled_out_mid_press(tmp_path):
    port, events = tmp_path / "port", queue.Queue()
    wiring = Wiring({"board": SerialBoard(str(port))}, {"it": device(InputKind.JOYSTICK, (2, 3))})
    panel = ControlPanel(wiring, events.put, MonotonicClock())
    panel.start()
    eventually(lambda: f"There is no {port}" in panel.inputs()["it"].fault)

    master, slave = os.openpty()
    tty.setraw(slave)
    port.symlink_to(os.ttyname(slave))
    lines, received = LineSplitter(), []

    def exchange_lines():
        if select.select([master], [], [], 0.2)[0]:
            received.extend(lines.feed(os.read(master, 4096)))
        else:
            os.write(master, frame("H 1 uno"))
        if "W 0 2,3" in received:
            os.write(master, frame("S 0 100 2"))
        return not events.empty()

    eventually(exchange_lines)
    assert next_event(events) == "+down"

    port.unlink()
    os.close(master)
    os.close(slave)
    assert next_event(events) == "-down"
    eventually(lambda: f"There is no {port}" in panel.inputs()["it"].fault)
    panel.stop()


@pytest.mark.parametrize(
    ("board", "words"),
    [
        (Header(chip="/nowhere/gpiochip9"), "no GPIO chip at /nowhere/gpiochip9"),
        (Mcp23017(bus=254), "There is no /dev/i2c-254"),
        (SerialBoard("/dev/null"), "cannot be used as a serial port"),
    ],
)
def test_missing_hardware_gives_a_clear_fault(board, words):
    wiring = Wiring({"board": board}, {"it": device(InputKind.JOYSTICK)})
    panel = ControlPanel(wiring, print, VirtualClock())
    panel.readers[0].step()
    assert words in panel.inputs()["it"].fault


def test_a_board_with_nothing_on_it_is_never_opened():
    boards = {"board": Header(), "spare": SerialBoard()}
    panel = ControlPanel(
        Wiring(boards, {"it": device(InputKind.JOYSTICK, ())}), print, VirtualClock()
    )
    assert panel.readers == []
    assert panel.inputs()["it"].fault is None


def test_a_driver_that_raises_is_a_fault_and_not_a_dead_thread():
    class Broken(HardwareLibraries):
        def usb_serial_ports(self):
            raise KeyError("surprise")

    wiring = Wiring({"board": SerialBoard()}, {"it": device(InputKind.JOYSTICK)})
    panel = ControlPanel(wiring, print, MonotonicClock(), Broken())
    panel.start()
    eventually(lambda: "surprise" in panel.inputs()["it"].fault)
    panel.stop()


def test_a_lost_board_is_logged_once_for_all_its_inputs(caplog):
    bench = Workbench(InputKind.JOYSTICK, console=device(InputKind.SWITCHES, (20, 21)))
    bench.panel.unplug("board")
    bench.wait(20_000)
    assert len(caplog.records) == 1


def test_presses_two_milliseconds_apart_keep_their_times():
    bench = Workbench(
        InputKind.JOYSTICK, rival=replace(device(InputKind.JOYSTICK, (20,)), player=2)
    )
    start = bench.clock.now() + 5 * MILLISECOND
    bench.panel.hold("it", "up", at=start + 2 * MILLISECOND)
    bench.panel.hold("rival", "up", at=start)
    bench.wait(16)
    assert [(e.input, e.time - start) for e in bench.events] == [("rival", 0), ("it", 2_000_000)]
    assert bench.panel.inputs()["rival"].player == 2


@pytest.mark.parametrize(("kind", "control"), [(InputKind.SWITCHES, "coin"), (InputKind.ECS, "a")])
def test_a_hold_and_release_in_the_same_instant_is_a_tap(kind, control):
    bench = Workbench(kind)
    for _ in range(2):
        bench.panel.hold("it", control)
        assert bench.panel.held("it") == {control}
        bench.panel.release("it", control)
    bench.wait(100)
    assert bench.take_events() == f"+{control} -{control} +{control} -{control}"


@pytest.mark.parametrize("board", ["gpiod", "serial"])
def test_a_listener_gets_the_current_contacts_and_then_each_raw_change(board):
    bench, seen = Workbench(InputKind.INTELLIVISION, board), []
    bench.hold("key_5")
    bench.panel.watch(seen.append)
    bench.wait(500)
    assert [(reading.group, reading.closed) for reading in seen] == [("it", 0x42)]

    bench.release("key_5")
    bench.tap(*["key_5"] * 5)
    assert {reading.closed for reading in seen} == {0, 0x02, 0x40, 0x42}

    bench.panel.watch(None)
    seen.clear()
    bench.tap("key_5")
    assert seen == []


def test_unknown_names_suggest_the_nearest():
    panel = Workbench(InputKind.JOYSTICK).panel
    with pytest.raises(ValueError, match=r"Its controls: .*fire"):
        panel.hold("it", "fier")
    with pytest.raises(ValueError, match="nearest is 'it'"):
        panel.release("is", "fire")
    with pytest.raises(ValueError, match="nearest is 'board'"):
        panel.unplug("bored")
