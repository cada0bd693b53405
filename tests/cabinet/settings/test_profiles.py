"""The profiles in config/, and the examples in the docs."""

import re
from pathlib import Path
from typing import get_args

import pytest

from cabinet.settings import kinds, schema, translate
from cabinet.settings.loading import load, parse, profile_paths
from cabinet.settings.warnings import config_warnings
from drivers.clock import MILLISECOND, VirtualClock
from drivers.controls import CONTROLS, SWITCHES
from drivers.lights.animation import Animation
from drivers.mocks.marquee import simulated_marquee
from drivers.mocks.panel import SimulatedPanel
from drivers.mocks.usb import SimulatedUsb
from drivers.wiring import Switches
from tests.drivers.lights.workbench import random_frame

ROOT = Path(__file__).parents[3]
PROMISED = {"two-sticks", "bartop", "hand-controllers", "mega", "picade", "arcade-bonnet"}
EXAMPLES = {
    f"{page.name}-{number}": example
    for page in sorted([*ROOT.glob("docs/*/*.md"), ROOT / "README.md"])
    for number, example in enumerate(re.findall(r"(?s)```toml\n(.*?)```", page.read_text()), 1)
    # These show a plug-in's own files, system profiles and an overlay.
    if page.stem not in ("writing-a-game", "kit-reference", "emulators", "phone")
}


@pytest.mark.parametrize("name", sorted(PROMISED | profile_paths().keys()))
def test_every_control_of_a_profile_works_on_the_simulated_drivers(name):
    settings, clock, events = load(profile_paths()[name]), VirtualClock(), []
    wiring = translate.wiring(settings)
    panel = SimulatedPanel(wiring, events.append, clock)
    usb = SimulatedUsb(translate.usb(settings), events.append, clock)

    def wait(milliseconds):
        panel.run_until(clock.now() + milliseconds * MILLISECOND)
        usb.poll()

    wait(3000)
    taps = [(usb, input, control) for input, has in usb.controls().items() for control in has]
    for input, wired in wiring.inputs.items():
        has = wired.pins if isinstance(wired, Switches) else CONTROLS[wired.kind]
        taps += [(panel, input, control) for control in has]
    for source, input, control in taps:
        source.hold(input, control)
        source.release(input, control)
        wait(80)

    assert len(taps) >= 10
    assert [(e.input, e.control) for e in events if e.pressed] == [tap[1:] for tap in taps]
    assert not any(state.fault for state in {**panel.inputs(), **usb.inputs()}.values())
    assert not list(config_warnings(settings))
    if spec := translate.marquee(settings):
        marquee, chain = simulated_marquee(spec, clock)
        marquee.play(Animation((random_frame(spec.width, spec.height),)))
        marquee.poll()
        assert chain.picture() == random_frame(spec.width, spec.height)


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_in_the_docs_loads_and_says_something(name):
    assert parse(EXAMPLES[name], name) != parse("", "empty")


@pytest.mark.parametrize("page", ["docs/owners/configuration.md", "config/example.toml"])
def test_every_switch_is_described(page):
    assert set(SWITCHES) <= set(re.findall(r"\w+", (ROOT / page).read_text()))


def test_every_key_is_in_the_docs():
    pages = (ROOT / f"docs/owners/{page}.md" for page in ("configuration", "usb", "lights"))
    text = "".join(page.read_text() for page in pages)
    tables = [table for table in vars(schema).values() if hasattr(table, "__struct_fields__")]
    tables += get_args(kinds.AnyBoard | kinds.AnyInput | kinds.AnyMarquee)
    keys = {key for table in tables for key in table.__struct_fields__}
    assert "coin_longest_ms" in keys
    assert not {key for key in keys if not re.search(rf"`\[?{key}[].`]|\[{key}\.", text)}
