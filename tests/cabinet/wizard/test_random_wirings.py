"""The wizard on randomly wired cabinets."""

import random

import pytest

from cabinet.settings import loading, translate
from drivers.lights.animation import Animation, LedFrame
from tests.cabinet.wizard.builder import MockWiring, dots, random_cabinet, run_wizard

QUICK = 4
SEEDS = [n if n < QUICK else pytest.param(n, marks=pytest.mark.long) for n in range(100)]


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_wiring_is_recovered_exactly(seed, tmp_path):
    built = random_cabinet(seed)
    mock = MockWiring(built, tmp_path, seed=seed)

    session, _ = run_wizard(mock, seed=seed)

    learnt = loading.parse(session.toml(), "learnt")
    used = {"pi", *(device.board for device in built.inputs.values())}
    assert learnt.inputs == built.inputs
    assert learnt.boards == {name: built.boards[name] for name in used}
    assert not session.problems
    assert not mock.driven_high
    assert type(learnt.marquee) is type(built.marquee)
    if built.marquee:
        # Several settings describe each build, so what counts is that every LED is in its place.
        rng = random.Random(seed)
        noise = LedFrame(32, 8, b"".join(rng.choice((bytes(3), b"\xff" * 3)) for _ in range(256)))
        marquee = mock.marquee(translate.marquee(learnt))
        marquee.play(Animation((noise,)))
        marquee.poll()
        assert dots(mock.chain.picture()) == dots(noise)


def test_the_hundred_wirings_put_every_kind_of_device_on_every_kind_of_board():
    cabinets = map(random_cabinet, range(100))
    pairs = {(type(d), type(c.boards[d.board])) for c in cabinets for d in c.inputs.values()}
    assert len(pairs) == 5 * 3
