"""Random input from random devices, which come and go, through every kind of game."""

import random

import pytest

from games.kit.actions import Aim, Button, Device, DeviceKind, Digit, Key, Point, Press, Step, Touch
from games.kit.canvas import picture
from games.kit.cues import REMATCH
from games.kit.host import Setup, Surroundings
from games.kit.session import Session
from games.powerplay.cartridge import CARTRIDGE
from games.powerplay.tools.simulation import sticks

OTHER_KINDS = (DeviceKind.ECS, DeviceKind.POINTER, DeviceKind.KEYPAD)
DEVICES = (*sticks(2), *(Device(kind.value, kind) for kind in OTHER_KINDS))
SKIPPED_TICKS = 14


def random_gesture(rng, device, time):
    gestures = (
        [Press(device, time, Button.FIRE), Key(device, time, "return")],
        [Aim(device, time, rng.choice([None, *range(16)])), Key(device, time, rng.choice("wa"))],
        [Step(device, time, *rng.choice([(1, 0), (-1, 0), (0, 1), (0, -1)]))],
        [Digit(device, time, rng.randrange(10))],
        [Point(device, time, rng.randrange(480), rng.randrange(360), Touch.DOWN)],
        [Press(device, time, Button.BACK)],
    )
    return rng.choices(gestures, (4, 6, 1, 1, 1, 0.3))[0]


@pytest.mark.long
@pytest.mark.parametrize("seed", range(20))
def test_it_survives_unplugging_and_resumes_from_any_moment(seed):
    rng, canvas = random.Random(seed), picture()
    devices = rng.sample(DEVICES, rng.randint(1, 4))
    attached = Surroundings(tuple(devices))
    setup = Setup(seed, surroundings=attached, players=rng.choice([None, 2, 3, 4]))
    session = Session("powerplay", CARTRIDGE, setup)
    for step in range(4000):
        if rng.random() < 0.01:
            count = rng.choice([len(devices), rng.randint(0, len(devices))])
            attached = Surroundings(tuple(rng.sample(devices, count)))
        gesture = random_gesture(rng, rng.choice(devices), session.time)
        session.ticks += SKIPPED_TICKS
        session.game.screen.age += SKIPPED_TICKS
        session.tick(gesture, attached, resumed=rng.random() < 0.01)
        if step % 9 == 0:
            session.game.draw(canvas)
            cards = [session.game.controls(player) for player in (1, 2, 3, 4)]
            names = [card.device for card in cards if card and card.device]
            assert len(names) == len(set(names)), "each device has one card"
        if session.host.finished:
            session.new_game(rng.choice([REMATCH, "new", "tutorial"]))
        elif rng.random() < 0.002 and session.game.position:
            save = session.save()
            setup = Setup(step, saved=save.state, surroundings=attached)
            session = Session("powerplay", CARTRIDGE, setup)
            assert session.game.position == save.position
