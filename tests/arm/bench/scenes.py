"""The scenes that are counted: `python -m tests.arm.bench.scenes SCENE FILE` writes one as JSON.

Each runs in a process of its own, so that its imports, pictures and sounds are all new.
"""

import random
import sys
import tempfile
from contextlib import closing
from functools import partial
from importlib import import_module
from pathlib import Path

from msgspec import json

from cabinet.ui.attract import AttractPage
from games.kit import catalogue
from games.kit.easing import ticks
from tests.arm.bench.metered_cabinet import MeteredCabinet

SETTLE_SECONDS = 0.9
"""How long each screen is watched: the time that one takes to slide into place."""
LAUNCH = "launch"
"""The step from FIRE on a poster to a game that takes input."""
START_UP = "start-up"
"""The first seconds of the welcome page, in which the games are imported."""
_PLAY_SECONDS = 10
_DEMO_SECONDS = 6
_RANDOM_CONTROLS = ("up", "down", "left", "right", "fire", "fire", "fire")
_TOUR_LIBRARIES = ("tests.cabinet.service.test_web", "tests.cabinet.service.test_wizard")
"""They import pytest and no game, and come first: a daemon has no such objects to collect."""


def attract(cabinet):
    """Every page of one cycle, with the demos cut short."""
    screen, seen = cabinet.shell.screen, set()
    while (page := (screen.page, screen.featured_game)) not in seen:
        seen.add(page)
        if screen.page is AttractPage.DEMO:
            cabinet.wait(seconds=_DEMO_SECONDS)
        else:
            cabinet.wait(frames=max(0, ticks(screen.page.seconds - 2) - screen.age_ticks))
        yield _Hurried(f"{screen.featured_game or ''} {screen.page.name.lower()}".strip())
        screen.age_ticks = ticks(screen.page.seconds)
        cabinet.wait(frames=1)


def visit(game, cabinet):
    """A player walks up, hurries to a game's poster, plays at random, and leaves."""
    cabinet.stick1.tap("fire")
    yield "menu"
    while cabinet.shell.screen.selected != game:
        cabinet.stick1.tap("right")
    yield _Hurried("poster")
    cabinet.stick1.hold("fire", after_ms=0).release("fire", after_ms=40)
    cabinet.wait_until(lambda: cabinet.shell.base.name == "game")
    yield _Hurried(LAUNCH)
    yield "first screen"
    rng = random.Random(1)
    for _ in range(_PLAY_SECONDS * 4):
        cabinet.stick1.tap(rng.choice(_RANDOM_CONTROLS))
        cabinet.wait(frames=11)
    yield "random play"
    cabinet.shell.open_menu()
    yield "back to the menu"


class _Hurried(str):
    """The name of a step that the next follows with no pause."""


def _own_scenes():
    visits = {f"visit-{game}": partial(visit, game) for game in catalogue.offered(catalogue.GAMES)}
    return {"attract": attract, **visits}


def _tour_scenes():
    from tests.pictures.tour import PARTS  # it imports the games, which start-up must do first

    return {f"tour-{part.__name__.replace('_', '-')}": part for part in PARTS}


def names():
    return [*_own_scenes(), *_tour_scenes()]


def run(name):
    """The frames of each step of a scene. A step is the way to a screen, and a look at it."""
    scene, steps = _own_scenes().get(name), []
    for module in () if scene else _TOUR_LIBRARIES:
        import_module(module)
    with tempfile.TemporaryDirectory() as folder, closing(MeteredCabinet(Path(folder))) as cabinet:
        cabinet.wait_for_preparation()
        steps.append((START_UP, cabinet.frames))
        cabinet.frames = []
        for step in (scene or _tour_scenes()[name])(cabinet):
            if not isinstance(step, _Hurried):
                cabinet.wait(seconds=SETTLE_SECONDS)
            steps.append((str(step), cabinet.frames))
            cabinet.frames = []
    return steps


if __name__ == "__main__":
    Path(sys.argv[2]).write_bytes(json.encode(run(sys.argv[1])))
