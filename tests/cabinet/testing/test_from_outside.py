"""The pytest plug-in, loaded through its entry point by a test suite in another folder."""

from pathlib import Path

import pytest

from tests.outside import run_pytest, write_example_files

DOCS = Path(__file__).parents[3] / "docs/developers"
UNRELATED_SUITE = """
import os, sys

def test_nothing_has_changed(request):
    packages = ("cabinet", "drivers", "games", "pygame")
    loaded = {name for name in sys.modules if name.partition(".")[0] in packages}
    assert loaded == {"cabinet", "cabinet.testing"}
    assert request.fixturenames == ["request"]
    variables = {name for name in os.environ if not name.startswith(("PYTEST_", "LC_"))}
    assert variables - {"LINES", "COLUMNS"} == {"PATH", "HOME"}
"""
BROKEN_GAMES = """
import msgspec
from games.kit import catalogue
from games.kit.contract import Game

class BadDraw(Game):
    position = None
    def __init__(self, host): pass
    def tick(self, tick): pass
    def draw(self, canvas): raise KeyError("no such sprite")
    def save(self): pass
    def controls(self, player): pass

class BadTick(BadDraw):
    def tick(self, tick): raise ValueError("no such move")

template = catalogue.load(catalogue.offered(catalogue.GAMES)["attacks"])
DRAW, TICK = (msgspec.structs.replace(template, start=game) for game in (BadDraw, BadTick))
"""
BROKEN_GAMES_SUITE = """
def test_draw(cabinet):
    cabinet.start("draw")
    cabinet.picture()

def test_tick(cabinet):
    cabinet.start("tick")

def test_import(cabinet):
    cabinet.start("absent")
"""


def test_an_unrelated_suite_gets_no_imports_fixtures_or_environment_changes(tmp_path):
    (tmp_path / "test_unrelated.py").write_text(UNRELATED_SUITE)
    output = run_pytest(tmp_path)
    assert "1 passed" in output, output


@pytest.mark.slow
def test_the_builders_example_passes_and_fails_when_its_pins_clash(tmp_path):
    write_example_files(DOCS / "test-kit.md", tmp_path)

    output = run_pytest(tmp_path)
    assert "3 passed" in output, output
    assert list((tmp_path / "home").iterdir()) == []

    config = tmp_path / "cabinet.toml"
    config.write_text(config.read_text().replace("coin = 12", "coin = 26"))
    output = run_pytest(tmp_path, "--tb=short")
    assert "passed" not in output
    assert "GPIO26" in output


def test_a_broken_game_fails_its_authors_test_and_shows_the_cause(tmp_path):
    (tmp_path / "broken.py").write_text(BROKEN_GAMES)
    (tmp_path / "test_broken.py").write_text(BROKEN_GAMES_SUITE)
    metadata = tmp_path / "broken-1.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Name: broken\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text(
        "[cabinet.games]\ndraw = broken:DRAW\ntick = broken:TICK\nabsent = no_such_module:X\n"
    )

    output = run_pytest(tmp_path, "--tb=short")

    assert "3 failed" in output, output
    assert "KeyError: 'no such sprite'" in output
    assert "ValueError: no such move" in output
    assert any("LookupError" in line and "no_such_module" in line for line in output.splitlines())
