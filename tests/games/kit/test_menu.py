import pygame
import pytest

from games.kit import lettering, widgets
from games.kit.actions import Button, Device, DeviceKind, Digit, Point, Press, Step, Touch
from games.kit.canvas import picture
from games.kit.colours import AMBER
from games.kit.menu import CLOSE, Choice, Menu, Option

STICK = Device("stick", DeviceKind.STICK)
MOUSE = Device("mouse", DeviceKind.POINTER)
FIRE = Press(STICK, 0, Button.FIRE)


def test_a_menu_wraps_changes_values_and_refuses_with_a_sound():
    heard = []
    options = [Option("go", "Go"), Option("level", "Level", "1"), Option("no", "No", refusal="So")]
    menu = Menu(lambda sound: heard.append(sound.name), options)
    up, left = Step(STICK, 0, 0, -1), Step(STICK, 0, -1, 0)

    actions = [left, FIRE, up, FIRE, up, left, Press(STICK, 0, Button.BACK)]

    chosen = [choice for action in actions if (choice := menu.handle(action))]
    assert chosen == [Choice("go"), Choice("level", -1), CLOSE]
    assert heard == ["choose", "step", "refuse", "step", "change", "back"]


def long_menu():
    return Menu(lambda sound: None, [Option(str(n), str(n)) for n in range(20)], rows=5)


def point(menu, row, touch=Touch.MOVE, microseconds=0, across=30):
    y = menu.y + row * menu.row_height + 5
    return menu.handle(Point(MOUSE, microseconds, menu.x + across, y, touch))


def test_a_keypad_steers():
    menu = long_menu()
    menu.handle(Digit(Device("pad", DeviceKind.KEYPAD), 0, 8))
    assert menu.handle(FIRE) == Choice("1")


@pytest.mark.parametrize("row", range(5))
def test_a_click_runs_the_row_that_the_pointer_lit(row):
    menu = long_menu()
    menu.select(10)
    first = menu.first

    point(menu, row)
    menu.options = list(menu.options)  # as screens do whenever a value changes
    point(menu, row)

    assert (menu.first, menu.index, menu.bar.target) == (first, first + row, row)
    assert point(menu, row, Touch.DOWN) == Choice(str(first + row))


@pytest.mark.parametrize("size", [1, lettering.MEDIUM, 2])
@pytest.mark.parametrize("value", ["1", "Quite a long one", "日本語"])
def test_each_arrow_steps_the_way_that_it_points(size, value):
    menu = Menu(lambda sound: None, [Option("level", "Level", value)], size=size)
    canvas = picture()
    widgets.draw_menu(canvas, menu)
    inside = canvas.part((menu.x + 4, menu.y + 2, menu.width - 8, menu.row_height - 4))
    amber = pygame.mask.from_threshold(inside.surface, AMBER, (1, 1, 1))
    left, right = sorted(amber.get_bounding_rects(), key=lambda box: box.x)

    for arrow, step in ((left, -1), (right, 1)):
        for x in (arrow.left, arrow.right - 1):
            assert point(menu, 0, Touch.DOWN, across=4 + x) == Choice("level", step)
    assert point(menu, 0, Touch.DOWN, across=10) == Choice("level", 1)


def test_the_wheel_moves_the_list_under_the_pointer_and_stops_at_the_ends():
    menu = long_menu()
    point(menu, 2)
    for _ in range(3):
        menu.handle(Step(MOUSE, 0, 0, 1))
    assert menu.index == 5
    assert point(menu, 2, Touch.DOWN) == Choice("5")

    for step, end in ((1, 19), (-1, 0)):
        for _ in range(25):
            menu.handle(Step(MOUSE, 0, 0, step))
            assert menu.first <= menu.index < menu.first + menu.rows
        assert menu.index == end


def test_a_trackball_scrolls_at_a_steady_rate_beyond_the_ends_and_by_the_bar():
    menu = long_menu()
    for tick in range(30):
        point(menu, 5, microseconds=tick * 16_667)
    assert menu.first == 4
    assert point(menu, -1, Touch.DOWN) is None
    assert menu.first == 3

    assert point(menu, 4, Touch.DOWN, across=menu.width + 4) is None
    assert menu.index == 16
    assert point(menu, 6, Touch.DOWN) is None
