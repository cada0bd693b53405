"""Stress tests of the whole cabinet. Each has a quick version, and a full one marked `long`."""

import errno
import gc
import os
import random
import sys
from contextlib import closing
from itertools import count, islice

import pytest

from cabinet.ui.result_screen import ResultScreen
from drivers.controls import CONTROLS
from drivers.events import ControlEvent, MotionEvent
from games.kit import catalogue
from games.kit.host import Mode
from tests.harness import Cabinet
from tests.pictures.tour import PARTS, wiring_wizard

GAMES = list(catalogue.offered(catalogue.GAMES))
COMMON_CONTROLS = ("up", "down", "left", "right", "fire", "top", "return", "left_button")
RARE_CONTROLS = ("service", "power", "start1", "start2", "pause", "esc")
TOUR_PARTS = [part for part in PARTS if part is not wiring_wizard]  # the wizard releases the boards


def sizes(quick, full):
    return [quick, pytest.param(full, marks=pytest.mark.long)]


class Monkey:
    """Sends random input events. It bypasses the wires, which are too slow for a million."""

    def __init__(self, cabinet, seed, rare_weight):
        self.cabinet = cabinet
        self.rng = random.Random(seed)
        self.mouse = cabinet.mouse.name
        assert cabinet.pc
        self.controls = [
            (name, control)
            for name, state in cabinet.hardware.inputs().items()
            for control in CONTROLS[state.kind]
        ]
        weight = dict.fromkeys(COMMON_CONTROLS, 15) | dict.fromkeys(RARE_CONTROLS, rare_weight)
        self.weights = [weight.get(control, 1) for _, control in self.controls]
        self.held = []
        # The AI answers at once: this is about input, not strength.
        thinker = cabinet.machine.games.thinker
        begin = thinker.begin
        thinker.begin = lambda game, job: (begin(game, job), thinker.hurry())

    def press(self, count):
        rng = self.rng
        for contact in rng.choices(self.controls, self.weights, k=count):
            if contact[0] == self.mouse:
                motion = (rng.randint(-300, 300), rng.randint(-300, 300))
                self.cabinet.hardware.sink(
                    MotionEvent(self.cabinet.clock.now(), self.mouse, *motion)
                )
            self.held.append(contact)
            self._send(contact, True)
            self.release(keeping=rng.choice((0, 0, 0, 1, 2)))
            self.cabinet.wait(frames=rng.choices((0, 1, 30), (70, 29, 1))[0])

    def release(self, keeping=0):
        while len(self.held) > keeping:
            self._send(self.held.pop(0), False)

    def _send(self, contact, pressed):
        text = contact[1] if pressed and len(contact[1]) == 1 else ""
        self.cabinet.hardware.sink(ControlEvent(self.cabinet.clock.now(), *contact, pressed, text))


def return_to_menu(cabinet):
    """Use one stick, as a lost player would: tap back, hold back, or choose Quit."""
    stick = cabinet.stick1
    for attempt in range(40):
        screen = cabinet.shell.screen
        if screen is cabinet.shell.base and screen.name in ("menu", "attract"):
            return
        if "Quit to menu" in [o.label for o in getattr(getattr(screen, "menu", 0), "options", ())]:
            cabinet.choose("Quit to menu")
        elif type(screen).__name__ == "InitialsScreen":
            stick.tap("fire")
        elif attempt % 2:
            stick.tap("back")
        else:
            stick.hold("back")
            cabinet.wait(seconds=1.1 if attempt < 20 else 10)
            stick.release("back")
    pytest.fail(f"trapped on {cabinet.shell.screen}")


@pytest.mark.slow
@pytest.mark.parametrize("inputs", sizes(1000, 1_000_000))
@pytest.mark.parametrize("game", GAMES)
def test_random_input_in_a_game_never_crashes_or_blocks_the_way_out(cabinet, game, inputs):
    def start(mode):
        cabinet.wait(frames=2)  # or presses still on their way may quit the new game
        cabinet.start(game, mode=mode)

    monkey = Monkey(cabinet, inputs, rare_weight=0)
    for game_number in range(inputs // 1000):
        start((Mode.PLAY, Mode.QUICK)[game_number % 2])
        for _ in range(10):
            if cabinet.status["screen"] != "game":
                start(Mode.PLAY)
            monkey.press(100)
            cabinet.picture()
        monkey.release()
        return_to_menu(cabinet)
    assert cabinet.state.audits()[f"games:{game}"] >= inputs // 1000


@pytest.mark.slow
@pytest.mark.parametrize("inputs", sizes(1000, 1_000_000))
def test_random_input_in_the_shell_never_crashes_or_blocks_the_way_out(boot, inputs):
    cabinet = boot(extra="[coins]\nprice = 2")
    monkey = Monkey(cabinet, inputs, rare_weight=3)
    seen = set()
    burst = 25 if inputs < 10_000 else 125
    for _ in range(inputs // burst // 20):
        for _ in range(20):
            monkey.press(burst)
            cabinet.picture(wide=monkey.rng.random() < 0.5)
            seen.add(cabinet.status["screen"])
            assert cabinet.status["credits"] >= 0
        monkey.release()
        # An operator may map the stick's buttons away; a player cannot.
        for key in list(cabinet.state.overrides):
            cabinet.configuration.override(key, None)
        return_to_menu(cabinet)
    assert seen >= {"menu", "game", "service"}


def fail_and_restore_every_device(cabinet, keyboard):
    """Return the name of the USB keyboard, which is plugged in again."""
    hardware, screen = cabinet.hardware, cabinet.shell.screen
    for board in ("pi", "panel"):
        hardware.panel.unplug(board)
    hardware.usb.unplug(keyboard)
    hardware.chain.error = errno.EIO
    cabinet.wait_until(lambda: {"stick1", "left", "marquee"} <= set(cabinet.status["faults"]))
    assert keyboard not in cabinet.status["inputs"]
    cabinet.picture()

    for board in ("pi", "panel"):
        hardware.panel.plug(board)
    keyboard = hardware.usb.plug_keyboard()
    hardware.chain.error = None

    cabinet.wait_until(lambda: not cabinet.status["faults"])
    assert cabinet.status["inputs"][keyboard] == "ok"
    # A game that was ending meanwhile has opened its result over itself.
    top = cabinet.shell.screen
    assert top is screen or (isinstance(top, ResultScreen) and cabinet.shell.base is screen)
    return keyboard


def test_every_device_can_fail_and_return_on_the_cabinets_own_screens(cabinet):
    keyboard = cabinet.pc.name
    for _ in TOUR_PARTS[0](cabinet):
        keyboard = fail_and_restore_every_device(cabinet, keyboard)


@pytest.mark.long
@pytest.mark.parametrize("part", TOUR_PARTS[1:])
def test_every_device_can_fail_and_return_on_every_screen(tmp_path, part):
    # Each screen gets a tour of its own, since a question's clock runs on while devices are lost.
    for index in count():
        with closing(Cabinet(tmp_path / str(index))) as cabinet:
            if not next(islice(part(cabinet), index, None), None):
                break
            fail_and_restore_every_device(cabinet, cabinet.pc.name)
    assert index >= 3


@pytest.mark.slow
@pytest.mark.parametrize("minutes", sizes(3, 24 * 60))
def test_a_day_of_attract_and_play_leaves_memory_handles_log_and_disk_flat(boot, caplog, minutes):
    cabinet = boot(extra="[attract]\nidle_seconds = 10\ndim_seconds = 0")
    monkey = Monkey(cabinet, minutes, rare_weight=0)
    cabinet.speaker.play = lambda clip: None

    def run_and_measure(minutes):
        for minute in range(minutes):
            if minute % 5 == 0:
                cabinet.start(GAMES[minute // 5 % len(GAMES)])
                monkey.press(300)
                monkey.release()
            for _ in range(6):
                cabinet.wait(seconds=10)
                cabinet.picture()
        cabinet.shell.open_menu()
        cabinet.state.database.flush()
        gc.collect()
        disk = sum(file.stat().st_size for file in cabinet.state.directory.rglob("*"))
        return sys.getallocatedblocks(), len(os.listdir("/proc/self/fd")), disk  # noqa: PTH208

    # Pictures and lettering are cached as they are first seen, up to a bound.
    blocks, handles, disk = run_and_measure(minutes // 3)
    later_blocks, later_handles, later_disk = run_and_measure(minutes - minutes // 3)

    print(blocks, handles, disk, later_blocks, later_handles, later_disk)
    assert later_blocks < blocks * (1.05 if minutes > 60 else 1.5)
    assert later_handles <= handles
    assert later_disk < disk + 5_000_000  # SQLite's log grows to 4 MB and is then reused
    assert not caplog.records
