import logging

import pytest

from drivers.controls import CONTROLS
from drivers.events import Kind
from drivers.wiring import Output
from tests.drivers.workbench import BOARDS, Workbench

KINDS = [Kind.JOYSTICK, Kind.SWITCHES, Kind.INTELLIVISION, Kind.KEYPAD, Kind.ECS]
every_kind = pytest.mark.parametrize("kind", KINDS)
pytestmark = pytest.mark.parametrize("board", BOARDS)


@every_kind
def test_each_control_is_reported_once(kind, board):
    bench = Workbench(kind, board)
    assert bench.state.fault is None
    for control in CONTROLS[kind]:
        bench.tap(control)
        assert bench.heard() == f"+{control} -{control}"


@every_kind
def test_a_board_pulled_out_mid_press_releases_it_and_comes_back(kind, board, caplog):
    bench = Workbench(kind, board)
    first, second = CONTROLS[kind][2:4]
    bench.hold(first)

    bench.panel.unplug("board")
    bench.wait(300)
    assert bench.heard() == f"+{first} -{first}"
    assert bench.state.fault.startswith("Board board: ")

    bench.release(first, ms=2000)
    caplog.clear()
    bench.wait(10_000)
    assert not [record for record in caplog.records if record.levelno >= logging.WARNING]

    bench.panel.plug("board")
    bench.wait(1200)
    bench.tap(second)
    assert bench.state.fault is None
    assert bench.heard() == f"+{second} -{second}"


def test_lamps_follow_and_stopping_lets_go_of_every_pin(board):
    lamps = {"it.key_1": Output("board", 12), "it.key_2": Output("board", 13)}
    bench = Workbench(Kind.KEYPAD, board, lamps)
    assert bench.panel.lamps() == set()

    bench.panel.set_lamps({"it.key_2", "no.such_lamp"})
    assert bench.panel.lamps() == {"it.key_2"}
    bench.wait(5000)
    assert bench.panel.lamps() == {"it.key_2"}

    bench.panel.stop()
    assert bench.wires.driven == {}
