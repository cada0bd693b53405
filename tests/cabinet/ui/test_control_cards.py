"""The control cards and the rival, beside the game and under it."""

from importlib.resources import files
from unittest.mock import patch

import pygame
import pytest

from cabinet.daemon.frontend import Frontend
from cabinet.ui import card_layout, control_cards
from games.kit import keeping, lettering
from games.kit.actions import Device, DeviceKind
from games.kit.canvas import Canvas, picture
from games.kit.cues import Controls
from games.kit.rivals import Ladder, RivalCard

BUSY = Controls(
    "Choose a square",
    "Pick up the piece",
    "Cancel",
    "Pick up the piece",
    {number: f"Digit {'ABCDEFGHIJ'[number]}" for number in (0, 1, 3, 5, 7)},
    {"M": "Menus", "SPACE": "Show the next board", "U": "Undo"},
    title="Aphrodite",
)
KINDS = [kind for kind in DeviceKind if kind is not DeviceKind.CONSOLE]
LAYOUTS = {
    "wide": ((640, 360), control_cards.draw_cards),
    "vertical": ((480, 600), control_cards.draw_bottom_panel),
}


@pytest.fixture(scope="module")
def rival():
    return RivalCard(Ladder.read(files("games.attacks") / "data/rivals", ["hoot"]).rivals[0])


def drawn_cards(layout, cards, rival, page):
    """The lines on each card. Each must be legible, inside its card, and clear of the others."""
    size, draw = LAYOUTS[layout]
    lines, text = {}, Canvas.text

    def record(canvas, words, at, colour, *, size, align="left", **options):
        width = text(canvas, words, at, colour, size=size, align=align, **options)
        box = pygame.Rect(at, (width, lettering.capital_height(size) + 2))
        box.x -= width // 2 if align == "centre" else 0
        on_card = lines.setdefault(canvas, [])
        assert box.height >= 12, words
        assert canvas.surface.get_rect().contains(box), words
        assert box.collidelist([other for _, other in on_card]) < 0, words
        on_card.append((words, box))
        return width

    keeping.forget()
    with patch.object(Canvas, "text", record):
        draw(picture(*size), cards, DeviceKind.STICK, page * control_cards.PAGE_TICKS, rival)
    texts = (" ".join(words for words, _ in on_card) for on_card in lines.values())
    return [words for words in texts if words.startswith("APHRODITE")]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("players", [1, 2, 4])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_card_starts_with_the_main_controls_and_leaves_none_out(layout, players, kind, rival):
    cards = [(player + 1, Device("any", kind), BUSY) for player in range(players)]
    rows = [f"{name} {label}" for name, _, label in card_layout.control_rows(kind, BUSY)]

    first = drawn_cards(layout, cards, rival, 0)
    assert len(first) == players
    assert all(row in card for row in rows[:3] for card in first)

    seen = first[0]
    for page in range(1, 12):
        if all(row in seen for row in (*rows, "Pause")):
            break
        seen += drawn_cards(layout, cards, rival, page)[0]
    assert [row for row in (*rows, "Pause") if row not in seen] == []


@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_overlong_label_is_visibly_cut_and_hides_no_other_control(layout):
    controls = Controls("Far too long " * 20, "Go", "Stop", title="Aphrodite")
    card = drawn_cards(layout, [(player, None, controls) for player in (1, 2, 3, 4)], None, 0)[0]
    assert "… FIRE Go BACK Stop" in card


@pytest.mark.parametrize(
    ("players", "rival_left"), [([1], 560), ([2], 0), ([], 560), ([1, 2], None)]
)
def test_the_rival_takes_one_side_that_has_no_player(players, rival_left, rival):
    canvas = picture(640, 360)
    cards = [(player, None, BUSY) for player in players]
    control_cards.draw_cards(canvas, cards, DeviceKind.STICK, 0, rival)

    sides = [x for x in (0, 560) if canvas.surface.get_at((x + 40, 7))[:3] == rival.rival.colour]
    assert sides == ([] if rival_left is None else [rival_left])


class Desktop:
    """A display on which a window's pixel is a picture's pixel."""

    driver = "x11"

    def to_picture(self, place):
        return place


@pytest.mark.parametrize(
    ("monitor", "frame", "game_left"),
    [
        ((1920, 1080), (640, 360), 80),
        ((1024, 768), (480, 360), 0),
        ((1080, 1920), (480, 600), 0),
        ((1024, 1280), (480, 600), 0),
    ],
)
def test_each_shape_of_monitor_gets_its_frame_and_a_true_pointer(
    cabinet, monitor, frame, game_left
):
    frontend = Frontend(cabinet.machine, cabinet.clock)
    cabinet.start("toy")
    assert frontend.paint(monitor).get_size() == frame
    assert cabinet.context.frame.wide == (frame != (480, 360))

    frontend.handle(pygame.event.Event(pygame.MOUSEMOTION, pos=(game_left + 50, 70)), Desktop())
    cabinet.wait(frames=2)
    assert cabinet.shell.pointer == (50, 70)


def test_a_usb_mouses_wheel_moves_a_menus_highlight(cabinet):
    cabinet.start("toy")
    cabinet.pause()
    menu = cabinet.shell.screen.menu

    cabinet.mouse.scroll(2)
    assert menu.index == 2
    cabinet.mouse.scroll(-5)
    assert menu.index == 0
