"""A wall clock that jumps, months of uptime, and a disk that is slow or locked."""

import gc
import sqlite3
import sys
import threading
import time
from contextlib import closing
from types import SimpleNamespace

import pytest

from cabinet.daemon import control_commands
from cabinet.daemon.control_commands import ControlCommands
from cabinet.store import database, database_file, schema
from cabinet.store.database_file import DatabaseFile
from drivers.clock import MILLISECOND, SECOND
from tests.daemons import eventually

DAY_NS = 86_400 * SECOND
GAME = "tic-tac-toe-3d"
WRAPS_NS = [2**bits * unit for unit in (1000, MILLISECOND) for bits in (31, 32)]
"""When a signed or unsigned 32-bit count of microseconds or milliseconds would wrap."""
HEADER_COIN = '[inputs.door]\nkind = "switches"\npins = { coin2 = 4 }'
"""The built-in cabinet's own coin switch is on a serial board."""


def play_a_move(cabinet):
    game = cabinet.start(GAME)
    cabinet.stick1.tap("fire")
    cabinet.wait_until(lambda: "o" in game.position.split()[0])
    assert game.position.split()[0].count("x") == 1


def skip_to(cabinet, time_ns):
    """Skip the clock forwards, as the frame loop does after sleeping."""
    ticks = (time_ns - cabinet.clock.now()) * 60 // SECOND
    cabinet.clock.advance_to(time_ns)
    cabinet._timestep.restart(time_ns)
    cabinet.hardware.panel._timeline.now = time_ns  # or the mock board sends each missed heartbeat
    cabinet.machine.ticks += ticks
    cabinet.wait(frames=2)
    cabinet.wait_until(lambda: not cabinet.status["faults"], seconds=3.5)


def status_over_the_socket(cabinet):
    main_thread = SimpleNamespace(call=lambda function: function())
    return ControlCommands(cabinet.machine, main_thread, None, dict)("status", [])


def test_the_wall_clock_can_jump_either_way(boot, monkeypatch):
    cabinet = boot()
    game = cabinet.start(GAME)
    for number, seconds in enumerate((0, 2**31 + 1, 86_400, 2**32 + 1, 1_800_000_000), start=1):
        monkeypatch.setattr(time, "time", lambda seconds=seconds: seconds)
        monkeypatch.setattr(time, "time_ns", lambda seconds=seconds: seconds * SECOND)
        cabinet.machine.other_faults["test"] = f"Fault {number}"
        cabinet.console.tap("coin")
        cabinet.wait(seconds=0.5)
        assert (cabinet.status["credits"], cabinet.game) == (number, game)

    cabinet = boot()

    assert (cabinet.status["credits"], cabinet.status["game"]) == (5, GAME)
    faults = [fault.text for fault in cabinet.machine.fault_history.faults]
    assert faults == [f"Fault {number}" for number in range(5, 0, -1)]


@pytest.mark.parametrize(
    "times_ns", [WRAPS_NS[-1:], pytest.param([*WRAPS_NS, 60 * DAY_NS], marks=pytest.mark.long)]
)
def test_coins_and_moves_count_across_each_32_bit_wrap_and_on_day_60(boot, times_ns):
    cabinet = boot(extra=HEADER_COIN)
    for number, wrap_ns in enumerate(times_ns, start=1):
        skip_to(cabinet, wrap_ns - 4 * SECOND)
        cabinet.wait(seconds=(wrap_ns - cabinet.clock.now()) / SECOND - 0.03)
        assert cabinet.clock.now() < wrap_ns
        cabinet.console.hold("coin", after_ms=0).release("coin", after_ms=80)
        cabinet.door.hold("coin2", after_ms=0).release("coin2", after_ms=80)
        cabinet.wait(seconds=0.3)

        assert (cabinet.status["credits"], cabinet.status["faults"]) == (2 * number, {})
        play_a_move(cabinet)
    cabinet.picture()


@pytest.mark.long
def test_60_days_of_daily_play_leave_memory_threads_and_disk_flat(boot):
    cabinet = boot(extra=HEADER_COIN)
    cabinet.speaker.play = lambda clip: None

    def live(days):
        for day in days:
            skip_to(cabinet, day * DAY_NS)
            assert cabinet.status["screen"] == "attract"
            cabinet.console.tap("coin")
            cabinet.machine.other_faults["test"] = f"Fault {day}"
            play_a_move(cabinet)
            cabinet.machine.other_faults["test"] = None
            cabinet.wait(seconds=2)
            cabinet.picture()
        cabinet.state.database.flush()
        gc.collect()
        return sys.getallocatedblocks(), (cabinet.state.directory / schema.FILE).stat().st_size

    threads = threading.active_count()
    blocks, size = live(range(1, 21))
    later_blocks, later_size = live(range(21, 61))

    print(blocks, later_blocks, size, later_size)
    assert cabinet.status["credits"] == 60
    assert later_blocks < blocks * 1.01
    assert later_size <= size + 16_384
    assert threading.active_count() <= threads + 1  # one may be making the good copy


@pytest.fixture
def slow_disk(monkeypatch):
    """Each commit waits for `finish`, so that the test decides how long a write takes."""
    write, disk = DatabaseFile._write, SimpleNamespace(sizes=[], is_slow=False)
    turns = threading.Semaphore(0)

    def slow_write(self, changes):
        if disk.is_slow:
            disk.sizes.append(len(changes))
            assert turns.acquire(timeout=60)
        write(self, changes)

    disk.finish = turns.release
    monkeypatch.setattr(DatabaseFile, "_write", slow_write)
    return disk


def test_a_disk_that_takes_2_seconds_a_write_stalls_no_frame_and_loses_no_coin(slow_disk, boot):
    cabinet = boot()
    cabinet.state.database.flush()
    slow_disk.is_slow = True

    for _ in range(5):
        play_a_move(cabinet)
        for _ in range(8):
            cabinet.console.tap("coin")
            cabinet.wait(seconds=0.18)
        slow_disk.finish()

    assert cabinet.status["credits"] == 40
    slow_disk.is_slow = False
    slow_disk.finish()
    assert boot().status["credits"] == 40
    assert 0 < len(slow_disk.sizes) <= 6 and max(slow_disk.sizes) < 15


def test_other_disk_work_cannot_pile_up_and_status_admits_the_delay(slow_disk, boot, monkeypatch):
    monkeypatch.setattr(control_commands, "SAVE_TIMEOUT_SECONDS", 0.01)
    cabinet, done = boot(), []
    cabinet.state.database.flush()
    slow_disk.is_slow = True
    cabinet.console.tap("coin")
    eventually(lambda: slow_disk.sizes)
    for number in range(100):
        cabinet.state.database.submit(lambda number=number: done.append(number))

    assert "not saved yet" in status_over_the_socket(cabinet)["faults"]["disk"]

    slow_disk.is_slow = False
    slow_disk.finish()
    assert cabinet.state.database.flush()
    assert done == list(range(100 - database.MAX_WAITING_JOBS, 100))


def test_status_reports_a_locked_database_as_a_fault_until_the_coin_is_saved(boot, monkeypatch):
    monkeypatch.setattr(database_file, "LOCK_TIMEOUT_MS", 20)
    monkeypatch.setattr(database, "RETRY_SECONDS", 0.01)
    cabinet = boot()
    cabinet.state.database.flush()
    with closing(sqlite3.connect(cabinet.state.directory / schema.FILE)) as other:
        other.execute("BEGIN IMMEDIATE")
        cabinet.console.tap("coin")

        status = status_over_the_socket(cabinet)

    assert status["credits"] == 1 and "locked. Close the other program" in status["faults"]["disk"]
    eventually(lambda: not status_over_the_socket(cabinet)["faults"])
    assert boot().status["credits"] == 1
    assert not list(cabinet.state.directory.glob("*damaged*"))
