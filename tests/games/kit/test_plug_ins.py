import subprocess
import sys

import pytest

from games.kit import catalogue
from games.kit.host import Host, Setup
from games.kit.later import later
from games.kit.thinking import InlineThinker
from tests import toy


def test_a_game_in_a_package_of_its_own_is_found_and_bad_ones_say_why(tmp_path, monkeypatch):
    info = tmp_path / "toys-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: toys\nVersion: 1\n")
    (info / "entry_points.txt").write_text(
        "[cabinet.games]\nToy = tests.toy:CARTRIDGE\nabsent = no_such_module:X\n"
        "wrong = tests.toy:Toy\nnewer = newer_toy:NEWER\n"
    )
    (tmp_path / "newer_toy.py").write_text(
        "import msgspec, tests.toy\n"
        "NEWER = msgspec.structs.replace(tests.toy.CARTRIDGE, contract=99)\n"
    )
    monkeypatch.syspath_prepend(tmp_path)

    games, errors = catalogue.load_all()

    assert games["toy"].start is toy.Toy
    assert set(errors) == {"absent", "wrong", "newer"}
    assert "upgrade the cabinet" in errors["newer"]


def scaled(context, number, times=1):
    return number * times


def test_a_job_may_be_named_for_later_and_given_keywords():
    thinker = InlineThinker()
    host = Host("toy", Setup(), thinker)

    host.think(later(f"{__name__}:scaled"), 7, times=3)

    assert thinker.collect()[1].value == 21


@pytest.mark.parametrize("name", catalogue.offered(catalogue.ENGINES))
def test_rules_and_computer_players_never_import_pygame(name):
    module = catalogue.offered(catalogue.ENGINES)[name].module
    check = f"import sys, {module}; sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
