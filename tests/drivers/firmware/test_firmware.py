"""The compiled firmware, tested one protocol line at a time."""

import random
from itertools import pairwise

import pytest

from drivers.banks.protocol import LineSplitter, SlotState, frame, parse
from drivers.mocks.wires import GROUND
from tests.drivers.firmware.simulated_avr import PORT_BITS, SimulatedAvr


class FirmwareSession:
    def __init__(self, model):
        self.model = model
        self.chip = SimulatedAvr(model)
        self._lines = LineSplitter()
        self.hello = self.receive(3)

    def receive(self, ms):
        return self._lines.feed(self.chip.run(ms * 1000))

    def send(self, *bodies, ms=6):
        self.chip.feed(b"".join(map(frame, bodies)))
        return self.receive(ms)

    def states(self, ms):
        return [m for m in map(parse, self.receive(ms)) if isinstance(m, SlotState)]


@pytest.fixture(params=["uno", "mega"])
def board(request):
    session = FirmwareSession(request.param)
    yield session
    session.chip.close()


@pytest.mark.parametrize("model", ["uno", "nano", "mega"])
def test_it_sends_hello_at_reset_and_on_request(model):
    board = FirmwareSession(model)
    assert board.hello == board.send("?") == [f"H 1 {model} repeats"]
    board.chip.close()


def test_every_pin_can_be_watched_and_driven(board):
    pins = range(2, len(PORT_BITS[board.model]))
    for pin in pins:
        board.chip.set_contacts([(pin, GROUND)])
        other = 3 if pin == 2 else 2
        assert parse(board.send("?", f"W 7 {other},{pin}", ms=4)[-1]).closed == 0b10
        board.chip.set_contacts([])
        board.send("?", f"O {pin} 1", ms=3)
        assert {n: board.chip.pin(n) for n in pins if board.chip.pin(n) != "floating"} == {
            pin: "high"
        }


def test_analog_pins_have_names_too(board):
    board.chip.set_contacts([("A5", GROUND)])
    assert parse(board.send("W 0 A4,A5 and some later words")[0]).closed == 0b10


def test_a_slot_with_no_pins_is_a_heartbeat(board):
    board.send("W 3")
    beats = board.states(500)
    assert len(beats) >= 5
    assert all(b.milliseconds - a.milliseconds <= 100 for a, b in pairwise(beats))


def test_a_change_is_sent_at_once_and_repeated_each_millisecond(board):
    board.send("W 0 2,3")
    board.chip.set_contacts([(3, GROUND)])
    states = board.states(2)
    assert states[0].closed == 0b10
    states += board.states(50)
    assert [s.milliseconds - states[0].milliseconds for s in states] == list(range(13))


def test_a_matrix_shows_its_ghost_and_drives_no_row_high(board):
    board.chip.set_contacts([(2, 10), (2, 17), (9, 10)])
    answer = board.send("M 1 2,3,4,5,6,7,8,9 10,11,12,13,14,15,16,17")
    assert parse(answer[0]).closed == 0x81_00_00_00_00_00_00_81


@pytest.mark.parametrize(
    ("command", "error"),
    [
        ("W 0 2,1", "W bad pin 1"),
        ("W 0 70", "W bad pin 70"),
        ("W 0 258", "W bad pin 258"),
        ("W 0 A16", "W bad pin A16"),
        ("W 0 2,,3", "W bad pin "),
        ("W 8 2", "W bad slot 8"),
        ("W", "W bad slot"),
        ("W 0 " + ",".join("2" * 33), "W too many pins"),
        ("M 0 2,3", "M needs rows and columns"),
        ("M 0 2,3,4,5,6,7,8,9,10 2,3,4,5,6,7,8,9", "M too many pins"),
        ("O 0 1", "O bad pin 0"),
        ("O 4 2", "O bad level for pin 4"),
        ("O 5 1", "O input on pin 5"),
        ("Write", "W unknown command Write"),
    ],
)
def test_an_invalid_command_is_rejected_and_changes_nothing(board, command, error):
    board.send("W 0 5")
    assert board.send(command) == [f"E {error}"]
    assert [board.chip.pin(n) for n in (2, 4, 5)] == ["floating", "floating", "pulled up"]


def test_a_new_set_up_replaces_the_old(board):
    board.send("W 0 2,3", "W 1 3")
    board.send("W 0 4")
    assert [board.chip.pin(n) for n in (2, 3, 4)] == ["floating", "pulled up", "pulled up"]


def test_only_valid_lines_are_run(board):
    good = frame("O 2 1")
    for line in (good[:-3] + b"\n", good.replace(b"2 1", b"3 1"), b"x" + good, good.lower()):
        board.chip.feed(line)
    board.chip.feed(frame("O 2 1 " + "x" * 109) + random.Random(1).randbytes(3000) + b"\n")
    assert board.receive(100) == []
    assert board.chip.pin(2) == board.chip.pin(3) == "floating"

    board.chip.feed(frame("O 2 1 " + "x" * 108).replace(b"\n", b"\r\n"))
    board.receive(6)
    assert board.chip.pin(2) == "high"


@pytest.mark.slow
def test_outputs_float_after_a_second_without_the_host(board):
    board.send("O 2 1", "O 3 0", ms=950)
    assert (board.chip.pin(2), board.chip.pin(3)) == ("high", "low")
    board.receive(100)
    assert (board.chip.pin(2), board.chip.pin(3)) == ("floating", "floating")


def test_a_burst_of_outputs_is_not_lost_during_scans(board):
    board.send("M 0 2,3,4 5,6,7,8")
    pins = range(9, len(PORT_BITS[board.model]))
    board.send(*(f"O {pin} 1" for pin in pins), ms=40)
    assert {board.chip.pin(pin) for pin in pins} == {"high"}


def test_chattering_slots_neither_queue_nor_starve_the_others(board):
    for slot in range(8):
        board.send(f"W {slot} {2 + slot}", ms=2)
    states = []
    for step in range(100):
        board.chip.set_contacts([(pin, GROUND) for pin in range(2, 10) if step % 2])
        states += board.states(1)
    assert min(sum(state.slot == slot for state in states) for slot in range(8)) > 10
    board.chip.set_contacts([])
    newest = {state.slot: state.closed for state in states + board.states(8)}
    assert newest == dict.fromkeys(range(8), 0)


@pytest.mark.parametrize("with_interrupts", [True, False])
def test_the_watchdog_ends_a_hang(board, with_interrupts):
    board.send("O 2 1")
    board.chip.hang(with_interrupts)
    assert board.receive(200) == []
    assert board.receive(100 if with_interrupts else 400) == board.hello
    assert board.chip.pin(2) == "floating"
    assert board.receive(600) == []
