import logging
import random

import pytest
from msgspec.structs import replace

from cabinet.tools.bench.input_presses import BANKS, KINDS, make_input
from drivers.clock import MILLISECOND, SECOND
from drivers.controls import CONTROLS
from drivers.decoders import ecs
from drivers.events import InputKind
from drivers.mocks.controller import contacts_of
from drivers.wiring import Output
from tests.drivers.workbench import Workbench, device, with_each_control

every_kind = pytest.mark.parametrize("kind", KINDS)
pytestmark = pytest.mark.parametrize("board", BANKS)


@every_kind
def test_each_control_is_reported_once(kind, board):
    for wiring, controls in with_each_control(make_input(kind, BANKS[board])):
        bench = Workbench(wiring, board)
        assert bench.state.fault is None
        for control in controls:
            bench.tap(control)
            assert bench.take_events() == f"+{control} -{control}"


@every_kind
def test_a_board_pulled_out_mid_press_releases_it_and_comes_back(kind, board, caplog):
    bench = Workbench(kind, board)
    first, second = CONTROLS[kind][2:4]
    bench.hold(first)

    bench.panel.unplug("board")
    bench.wait(300)
    assert bench.take_events() == f"+{first} -{first}"
    assert bench.state.fault.startswith("Board board: ")

    bench.release(first, ms=2000)
    caplog.clear()
    bench.wait(10_000)
    assert not [record for record in caplog.records if record.levelno >= logging.WARNING]

    bench.panel.plug("board")
    bench.wait(1200)
    bench.tap(second)
    assert bench.state.fault is None
    assert bench.take_events() == f"+{second} -{second}"


def test_lamps_are_set_and_stopping_releases_every_pin(board):
    lamps = {"it.key_1": Output("board", 12), "it.key_2": Output("board", 13)}
    bench = Workbench(InputKind.KEYPAD, board, lamps)
    assert bench.panel.lamps() == set()

    bench.panel.set_lamps({"it.key_2", "no.such_lamp"})
    assert bench.panel.lamps() == {"it.key_2"}
    bench.wait(5000)
    assert bench.panel.lamps() == {"it.key_2"}

    bench.panel.stop()
    assert bench.wires.driven == {}


def test_a_tap_inside_the_debounce_time_keeps_its_release_and_the_next_press(board):
    bench = Workbench(replace(device(InputKind.JOYSTICK), debounce_ns=20 * MILLISECOND), board)
    start = bench.clock.now()
    bench.panel.hold("it", "fire", at=start)
    bench.panel.release("it", "fire", at=start + 8 * MILLISECOND)
    bench.panel.hold("it", "fire", at=start + 50 * MILLISECOND)
    bench.wait(100)
    assert bench.take_events() == "+fire -fire +fire"


def test_a_normally_closed_switch_is_pressed_when_it_opens(board):
    console = make_input(InputKind.SWITCHES, BANKS[board])
    bench = Workbench(replace(console, inverted=frozenset({"coin", "reset"})), board)
    bench.wait(50)
    assert bench.take_events() == ""
    bench.tap("coin", "reset")
    assert bench.take_events() == "+coin -coin +reset -reset"


@pytest.mark.slow
def test_typing_fifteen_keys_a_second_with_overlap_loses_nothing(board):
    bench = Workbench(InputKind.ECS, board)
    text = "the quick brown fox, adept, vexes lazy dogs; jam 1984."
    rng, start = random.Random(3), bench.clock.now()
    for index, character in enumerate(text):
        (key,) = ecs.keys_for(character)
        down = start + index * SECOND // 15
        again = character in text[index + 1 : index + 3]
        length = 50 if again else rng.randrange(90, 150)
        bench.panel.hold("it", key, at=down)
        bench.panel.release("it", key, at=down + length * MILLISECOND)
    bench.wait(4000)
    assert "".join(event.text for event in bench.events) == text


def test_the_ghost_of_three_keys_is_never_reported(board):
    bench = Workbench(InputKind.KEYPAD, board)
    rng = random.Random(4)
    for _ in range(25):
        keys = ["key_1", "key_2", "key_4"]
        for move in (bench.panel.hold, bench.panel.release):
            for key in keys:
                move("it", key, at=bench.clock.now() + rng.randrange(8 * MILLISECOND))
            bench.wait(25)
    assert {event.control for event in bench.events} == {"key_1", "key_2", "key_4"}


def test_a_ground_pin_is_held_low_whatever_the_lamps_do(board):
    bench = Workbench(
        InputKind.KEYPAD, board, {"it.key_1": Output("board", 12)}, [Output("board", 13)]
    )
    bench.panel.set_lamps({"it.key_1"})
    bench.wait(2000)
    assert (bench.wires.driven[12], bench.wires.driven[13]) == (True, False)


@pytest.mark.parametrize(
    ("kind", "control", "wait_ms"),
    [
        (InputKind.JOYSTICK, "fire", 0),
        (InputKind.INTELLIVISION, "key_5", 4),
        (InputKind.ECS, "g", 0),
    ],
)
def test_the_driver_waits_only_for_the_settle_time_and_one_scan(kind, control, wait_ms, board):
    scan_ms = {"rpi-gpio": 2, "mcp23017": 2, "serial": 1}.get(board, 0)
    bench = Workbench(kind, board)
    for contact in contacts_of(make_input(kind, BANKS[board]))[control]:
        bench.wait(0.3)
        with bench.wires.timeline:
            bench.wires.set_contact(contact, True)
    bench.wait(wait_ms + scan_ms)
    assert bench.take_events() == f"+{control}"


@pytest.mark.parametrize("held", [("g",), ("shift", "g")])
def test_keys_in_a_held_keys_row_and_column_are_seen_within_ten_ms(held, board):
    bench = Workbench(InputKind.ECS, board)
    contacts = contacts_of(make_input(InputKind.ECS, BANKS[board]))
    bench.hold(*held, ms=40)
    bench.take_events()
    for key in ("j", "t"):
        for closed, sign in ((True, "+"), (False, "-")):
            with bench.wires.timeline:
                bench.wires.set_contact(*contacts[key], closed)
            bench.wait(10)
            assert bench.take_events() == sign + key
            bench.wait(33)
