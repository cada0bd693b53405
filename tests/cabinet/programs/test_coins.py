"""An arcade game gets exactly one coin for each charge."""

import os
import random
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from cabinet.core import uploads
from cabinet.daemon.child_jobs import ChildJobs
from cabinet.daemon.control_client import upload
from cabinet.daemon.control_server import ControlServer
from cabinet.store.state import State
from drivers.bridge.layout import KEYBOARD_NAME, PAD_BUTTONS
from drivers.events import ControlEvent
from drivers.mocks.uinput import MockVirtualDevice
from drivers.usb.codes import key_code
from tests.cabinet.daemon.served import run_job_in_this_process
from tests.cabinet.programs.steps import MANAGED, finish, play, presses, run_until
from tests.daemons import eventually

pytestmark = pytest.mark.slow

USB_COINS = '[inputs.encoder]\nkind = "usb"\nmap = "zero-delay"\nplayer = 3\n'
KEYPAD = """
[boards.extra]
kind = "mcp23017"
address = 0x27
[inputs.numpad]
kind = "keypad"
board = "extra"
rows = ["GPA0", "GPA1", "GPA2", "GPA3"]
columns = ["GPA4", "GPA5", "GPA6"]
"""


@pytest.fixture
def arcade(host, guest):
    """Launches an arcade game that has been paid for, with these credits left over."""

    def arcade(credits=0, price=1, boot_seconds=0, extra="", keys=""):
        table = f"{guest.table()}{MANAGED}takes_coins = true\nboot_seconds = {boot_seconds}\n{keys}"
        cabinet = host(extra=f"{extra}[coins]\nprice = {price}\nvalues.coin2 = 4\n{table}")
        for _ in range(price + credits):
            cabinet.context.credits.add_service_credit()
        play(cabinet, guest)
        return cabinet

    return arcade


def coins_in_game(cabinet):
    return [presses(cabinet, f"Cabinet Player {n}", PAD_BUTTONS["select"]) for n in (1, 2, 3, 4)]


def after(cabinet, *switches):
    """Tap console switches, and return the coins that the game has had and the credits left."""
    cabinet.console.tap(*switches)
    cabinet.wait(seconds=0.5 + 0.5 * len(switches))
    return sum(coins_in_game(cabinet)), cabinet.status["credits"]


def leave(cabinet):
    cabinet.console.tap("exit")
    finish(cabinet)
    return cabinet.status["credits"]


def test_the_launch_pays_for_the_first_start_and_no_other(arcade):
    cabinet = arcade(credits=2)

    assert after(cabinet, "start1") == (1, 2)
    pressed = [code for r in cabinet.devices["Cabinet Player 1"].reports for _, code, on in r if on]
    assert pressed == [PAD_BUTTONS[name] for name in ("start", "select", "start")]
    assert after(cabinet, "start1", "start2") == (1, 2)
    assert leave(cabinet) == 2


def test_each_price_in_coins_is_one_continue(arcade):
    cabinet = arcade(price=2)
    after(cabinet, "start1")

    assert after(cabinet, "coin") == (1, 1)
    assert after(cabinet, "coin") == (2, 0)
    assert presses(cabinet, KEYBOARD_NAME, key_code("KEY_5")) == 2
    assert cabinet.state.audits()["coins:coin"] == 2


def test_other_credits_stay_on_the_cabinet_until_they_are_asked_for(arcade):
    cabinet = arcade()

    assert after(cabinet, "coin2", "start1") == (2, 3)
    assert after(cabinet, "select") == (3, 2)
    cabinet.console.hold("start2")
    cabinet.stick1.tap("up")
    assert cabinet.status["credits"] == 2
    cabinet.stick2.tap("up")
    cabinet.console.release("start2")
    assert (coins_in_game(cabinet), leave(cabinet)) == ([1, 3, 0, 0], 1)


def test_nothing_but_a_credit_gives_a_coin(arcade):
    cabinet = arcade(keys='controls = { keyboard = "Keys" }\n')
    after(cabinet, "start1")

    cabinet.pc.tap("5", "6", "9", "tab")
    cabinet.left.tap("key_clear")
    for pressed in (True, False):
        cabinet.daemon._runner.forwarder.send_to_pad(1, ControlEvent(0, "a", "select", pressed))

    assert after(cabinet, "select") == (1, 0)
    typed = [presses(cabinet, KEYBOARD_NAME, key_code(f"KEY_{key}")) for key in (5, 6, 9, "TAB")]
    assert typed == [1, 0, 0, 0]


def test_a_usb_coin_is_counted_once_and_goes_to_its_own_player(arcade):
    cabinet = arcade(extra=USB_COINS)
    after(cabinet, "start1")
    encoder = cabinet.hardware.usb.device_of("encoder")

    cabinet.input("encoder/switches").tap("coin")
    cabinet.wait(seconds=0.5)

    assert (coins_in_game(cabinet), cabinet.status["credits"]) == ([1, 0, 1, 0], 0)
    assert (cabinet.state.audits()["coins:coin"], list(encoder.shared_events)) == (1, [])


def test_coins_wait_until_the_game_has_booted(arcade):
    cabinet = arcade(boot_seconds=3)

    assert after(cabinet, "start1", "coin") == (0, 1)
    cabinet.wait(seconds=2)

    assert after(cabinet) == (2, 0)


def test_the_boot_is_timed_from_when_the_game_opens_its_pad(arcade, guest, monkeypatch):
    pad = guest.folder.resolve() / "pad"
    monkeypatch.setattr(MockVirtualDevice, "device", SimpleNamespace(path=str(pad)))
    cabinet = arcade(boot_seconds=2)
    after(cabinet, "start1")
    cabinet.wait(seconds=2)

    pad.touch()
    eventually(lambda: cabinet.daemon._runner._running.group.has_open(str(pad)))
    cabinet.wait(seconds=1)
    assert after(cabinet) == (0, 0)
    cabinet.wait(seconds=1)

    assert after(cabinet) == (1, 0)


def test_leaving_before_the_game_has_had_a_coin_keeps_every_credit(arcade):
    cabinet = arcade(boot_seconds=60)
    cabinet.stick1.tap("fire")
    after(cabinet, "start1", "coin")

    assert leave(cabinet) == 2
    assert cabinet.context.feedback.notice == "No game was played. Credit refunded"


@pytest.mark.parametrize("by_phone", [False, True])
def test_a_game_that_is_played_without_start_is_not_refunded(arcade, by_phone):
    cabinet = arcade()

    if by_phone:
        for pressed in (True, False):
            cabinet.daemon._runner.forwarder.send_to_pad(1, ControlEvent(0, "a", "top", pressed))
    else:
        cabinet.stick1.tap("fire")

    assert after(cabinet) == (1, 0)
    assert (presses(cabinet, "Cabinet Player 1", PAD_BUTTONS["start"]), leave(cabinet)) == (0, 0)


def test_holding_start_to_leave_does_not_use_the_first_coin(arcade):
    cabinet = arcade()

    cabinet.console.hold("start1")
    cabinet.wait(seconds=3.1)
    finish(cabinet)

    assert (sum(coins_in_game(cabinet)), cabinet.status["credits"]) == (0, 1)


def test_holding_a_keypads_exit_chord_spends_nothing_though_clear_is_select(arcade):
    cabinet = arcade(credits=1, extra=KEYPAD)
    assert after(cabinet, "start1") == (1, 1)

    cabinet.input("numpad").hold("key_clear", "key_enter")
    cabinet.wait(seconds=3.2)
    finish(cabinet)

    assert (sum(coins_in_game(cabinet)), cabinet.status["credits"]) == (1, 1)


def test_a_coin_that_drops_while_it_saves_is_kept(arcade, guest):
    cabinet = arcade(keys='quit_key = "esc"\n')
    after(cabinet, "start1")

    assert after(cabinet, "exit", "coin") == (1, 1)
    guest.quit(0)
    finish(cabinet)
    assert cabinet.status["credits"] == 1


@pytest.mark.parametrize(("seconds", "refunded"), [(0, 2), (10, 1)])
def test_a_crash_is_refunded_and_an_early_one_with_its_continues(arcade, guest, seconds, refunded):
    cabinet = arcade()
    assert after(cabinet, "coin") == (2, 0)
    cabinet.wait(seconds=seconds)

    guest.quit(139)
    finish(cabinet)

    assert cabinet.status["credits"] == cabinet.shell.screen.failure.refunded == refunded


def test_on_free_play_a_coin_goes_straight_in(arcade):
    cabinet = arcade(price=0)

    assert after(cabinet, "coin", "select")[0] == 2


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.long) for n in range(1, 30))]
)
def test_money_is_neither_lost_nor_doubled_by_random_presses(arcade, seed):
    rng = random.Random(seed)
    price = rng.randint(1, 3)
    cabinet = arcade(rng.randint(0, 4), price, boot_seconds=rng.randint(0, 3))
    switches = ("coin", "coin2", "coin3", "start1", "start2", "start4", "select")

    for _ in range(rng.randint(1, 40)):
        device, control = rng.choice(
            [(cabinet.stick1, "up"), *((cabinet.console, s) for s in switches)]
        )
        is_held = control in cabinet.hardware.held(device.name)
        (device.release if is_held else device.hold)(control)
        cabinet.wait(frames=rng.randint(0, 10))
    balance = leave(cabinet)

    audits = cabinet.state.audits()
    paid_in = audits["credits bought"] + audits["service credits"]
    assert paid_in == balance + price * sum(coins_in_game(cabinet))
    assert paid_in + audits["credits refunded"] == balance + audits["credits spent"]


def test_a_restore_leaves_a_programs_refund_in_the_old_database(arcade, tmp_path, monkeypatch):
    monkeypatch.setattr(ChildJobs, "run", run_job_in_this_process)
    monkeypatch.setattr(uploads, "RESERVE_BYTES", 0)
    cabinet = arcade(boot_seconds=100)  # so it has been paid for, and has had no coin
    State(tmp_path / "empty").close()
    backup = (tmp_path / "empty" / "cabinet.db").read_bytes()
    socket = Path(os.environ["XDG_RUNTIME_DIR"], "control")

    with closing(ControlServer(socket)) as server, ThreadPoolExecutor() as pool:
        server.serve(cabinet.daemon.commands)
        restoring = pool.submit(upload, socket, "restore", data=backup)
        run_until(cabinet, lambda: restoring.done() and cabinet.daemon._runner is None)

    assert (cabinet.status["credits"], cabinet.state.audits()) == (0, {})
    with closing(sqlite3.connect(restoring.result()["kept"])) as old:
        assert old.execute("SELECT value FROM machine WHERE key = 'credits'").fetchone() == ("1",)
