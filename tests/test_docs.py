"""The commands and code in the docs work. Their TOML is loaded by the configuration's tests."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import click
import pytest

from cabinet.cli import main
from games.kit import catalogue
from tests import kit_reference
from tests.games import test_contract as contract
from tests.outside import run_pytest, write_example_files
from tests.release.interfaces import KIT_MODULES

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


def anchors(page):
    """The link targets that GitHub makes from a page's headings."""
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def commands(page):
    text = page.read_text()
    lines = [
        line
        for block in re.findall(r"^```\w*\n(.*?)^```", text, re.M | re.S)
        for line in block.splitlines()
    ]
    for line in (*lines, *re.findall(r"`([^`\n]+)`", text)):
        if found := re.match(r"(?:\$ )?(?:sudo )?(?:\S*/bin/)?cabinet ([a-z][^|>#]*)", line):
            yield shlex.split(re.sub(r"[][]", "", found[1]))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_command_option_target_and_link_exists(page):
    for words in commands(page):
        command, options = main, set()
        for word in words:
            if word.startswith("--"):
                assert word.partition("=")[0] in options, words
            elif isinstance(command, click.Group) and re.fullmatch("[a-z]+", word):
                command = command.get_command(click.Context(command), word)
                assert command is not None, words
                options |= {"--help", *(name for p in command.params for name in p.opts)}
    targets = re.findall(r"^([a-z-]+):", (ROOT / "Makefile").read_text(), re.M)
    shell = "".join(blocks(page, "sh"))
    quoted = re.findall(r"`(?:sudo )?make ([a-z-]+)", page.read_text())
    for target in quoted + re.findall(r"(?m)(?:^|sudo |&& )make ([a-z-]+)", shell):
        assert target in targets
    for link, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / link if link else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), (link, anchor)


def test_the_readme_lists_every_page():
    listed = set(re.findall(r"\(docs/\w+/([a-z0-9-]+\.md)\)", PAGES[0].read_text()))
    assert listed == {page.name for page in PAGES[1:]}


@pytest.mark.slow
def test_the_ctl_examples_run(start_daemon):
    daemon = start_daemon()
    (examples,) = blocks(ROOT / "docs/owners/operating.md", "sh")
    for line in examples.splitlines():
        words = shlex.split(line, comments=True)[2:]
        done = daemon.ctl(*(start_daemon.folder / w if w.endswith(".png") else w for w in words))
        assert done.returncode == 0, done.stderr


def test_the_example_scenario_passes(cabinet):
    names = {}
    exec(blocks(ROOT / "docs/developers/testing.md", "python")[0], names)
    names["test_a_mark_is_placed_heard_and_answered"](cabinet)


def test_the_kit_reference_is_up_to_date():
    is_current = kit_reference.PAGE.read_text() == kit_reference.generate()
    assert is_current, "Run `.venv/bin/python -m tests.kit_reference`, and commit the result."


def test_the_guide_and_so_the_reference_list_every_released_module():
    assert set(kit_reference.stable_modules()) >= {f"games.kit.{name}" for name in KIT_MODULES}


@pytest.mark.slow
def test_the_example_game_installs_and_passes_its_own_tests_and_the_contract(
    boot, tmp_path, monkeypatch
):
    source, installed = tmp_path / "cabinet-nim", tmp_path / "site-packages"
    write_example_files(kit_reference.GUIDE, source)
    # With no index, this fails if the example depends on a package that pip would fetch.
    options = ["--quiet", "--no-index", "--no-build-isolation", "--target", installed]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, source], check=True)
    (source / "nim").rename(tmp_path / "nim-source")  # so that only the installed copy is found

    output = run_pytest(source, PYTHONPATH=str(installed))

    assert "3 passed" in output, output
    monkeypatch.syspath_prepend(installed)
    monkeypatch.setitem(contract.GAMES, "nim", catalogue.offered(catalogue.GAMES)["nim"])
    contract.test_every_lazy_import_resolves("nim")
    contract.test_it_resumes_where_it_was_after_a_power_cut(boot, "nim")
    contract.test_a_replay_gives_the_same_game_though_it_is_never_drawn(boot(), "nim")
    contract.test_it_plays_by_itself_for_attract_mode("nim")
    contract.test_it_paints_the_whole_canvas("nim")
    contract.test_it_has_a_poster_and_lessons_that_can_be_read_across_a_room("nim")
