"""Starting games on a daemon whose slices end at nearly every checkpoint, as on a slow board."""

import itertools
import subprocess
import sys

import pygame
import pytest

from cabinet.daemon.frame_loop import Daemon
from cabinet.daemon.frontend import Frontend
from cabinet.daemon.signals import SignalFlags
from cabinet.ui import loading
from cabinet.ui.attract import AttractPage
from cabinet.ui.loading import Launch, LoadingScreen, _rehearse
from drivers.screen.audio import Audio, AudioSpec
from games.kit import keeping
from games.kit.host import Mode
from games.kit.preparation import Preparer
from games.kit.thinking import Job

CHECKPOINT_NS = 200_000


@pytest.fixture
def slow(cabinet, monkeypatch):
    """The cabinet, with every frame a daemon's."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    machine, clock = cabinet.machine, cabinet.clock
    audio = Audio(AudioSpec(), clock, cabinet.hardware.pi.root)
    daemon = Daemon(machine, audio, Frontend(machine, clock), clock, SignalFlags(), None)
    daemon.preparer = Preparer(itertools.count(0, CHECKPOINT_NS).__next__)
    daemon.display.flip = lambda: None
    daemon.display.draw = lambda picture: None

    def wait(seconds=0, frames=0):
        for _ in range(round(seconds * 60) + frames):
            cabinet.hardware.run_until(daemon.timestep.next)
            daemon.frame()

    cabinet.wait, cabinet.daemon = wait, daemon
    keeping.forget()
    yield cabinet
    daemon.close()
    audio.close()


def test_the_menu_keeps_moving_until_the_game_is_ready_and_one_credit_is_taken(slow):
    slow.machine.operator.adjust("coins.price", 1)
    slow.console.tap("coin", "coin")
    menu = slow.shell.screen
    slow.stick1.hold("fire")
    assert isinstance(slow.shell.screen, LoadingScreen)
    age = menu.age_ticks

    slow.stick1.release("fire").tap("right")
    assert (menu.age_ticks, menu.selected, slow.status["credits"]) == (age + 6, "attacks", 2)

    slow.wait_until(lambda: slow.status["screen"] == "game")
    assert (slow.status["game"], slow.status["credits"]) == ("attacks", 1)
    assert slow.sounds.count("start") == 1
    assert slow.state.audits()["games:attacks"] == 1


def test_opening_the_service_menu_cancels_a_game_that_is_loading(slow):
    slow.shell.open_menu("attacks")
    menu = slow.shell.screen
    slow.stick1.hold("fire")
    slow.console.tap("service")
    assert (slow.status["screen"], slow.status["game"]) == ("service", None)

    slow.console.tap("service")

    assert slow.shell.screen is menu


@pytest.mark.slow
@pytest.mark.parametrize(
    "game", ["attacks", "mind-strike", "powerplay", "speed-strike", "tic-tac-toe-3d"]
)
def test_preparing_a_game_raises_nothing_and_changes_no_picture(slow, game, caplog):
    caplog.set_level("DEBUG", "games.kit.preparation")
    slow.shell.open_menu(game)
    slow.wait(frames=1)
    slow.wait_until(lambda: not slow.daemon.preparer.has_work)
    slow.stick1.tap("fire")
    assert slow.status["screen"] == "game"
    prepared = pygame.image.tobytes(slow.picture(), "RGB")

    keeping.forget()

    assert pygame.image.tobytes(slow.picture(), "RGB") == prepared
    assert [r for r in caplog.records if r.name == "games.kit.preparation"] == []


def test_with_no_display_a_game_starts_at_once(slow, monkeypatch):
    slow.shell.open_menu("attacks")
    monkeypatch.setattr(slow.daemon.display, "poll", list)
    slow.stick1.hold("fire")
    assert slow.status["screen"] == "game"


def test_a_rehearsal_never_runs_the_search_that_its_game_starts(cabinet, monkeypatch):
    monkeypatch.setattr(Job, "run", lambda *_: pytest.fail("It ran in the daemon."))
    _rehearse(cabinet.shell, Launch("mind-strike", Mode.DEMO))


def rehearsals(monkeypatch):
    launches = []
    monkeypatch.setattr(loading, "_rehearse", lambda _, launch: launches.append(launch))
    return launches


def test_a_demo_starts_with_the_seed_that_was_rehearsed(slow, monkeypatch):
    launches, attract = rehearsals(monkeypatch), slow.shell.screen
    while attract.page is not AttractPage.DEMO:
        attract.age_ticks = 60 * attract.page.seconds
        slow.wait(frames=1)
    slow.wait_until(lambda: attract._demo is not None)

    seed = attract._demo.replay().setup.seed
    assert seed != 0
    assert Launch("attacks", Mode.DEMO, seed=seed) in launches


def test_a_saved_game_is_rehearsed_at_its_latest_position(slow, monkeypatch):
    launches = rehearsals(monkeypatch)
    position = slow.start("attacks", position="x6/7/7/7/7/7/6o x 0 1").position
    slow.shell.open_menu()
    slow.choose("Continue")
    slow.wait_until(lambda: slow.status["screen"] == "game")

    assert Launch("attacks", resumes=True, position=position) in launches


@pytest.mark.slow
def test_the_screens_of_attacks_do_not_import_its_searches():
    script = "import sys, games.attacks.game, games.attacks.view.pictures; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", script], text=True).split()

    assert "games.attacks.ai.opponents" in imported
    assert not {f"games.attacks.ai.{name}" for name in ("player", "master", "search")} & {*imported}
