from games.kit.actions import Button, Device, DeviceKind, Digit, Point, Press, Step, Touch
from games.kit.menu import CLOSE, Choice, Menu, Option

STICK = Device("stick", DeviceKind.STICK)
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


def test_a_keypad_and_a_pointer_reach_the_end_of_a_long_menu():
    options = [Option(str(n), str(n)) for n in range(20)]
    menu = Menu(lambda sound: None, options, rows=5)
    menu.handle(Digit(Device("pad", DeviceKind.KEYPAD), 0, 8))
    assert menu.handle(FIRE) == Choice("1")

    mouse, bottom = Device("mouse", DeviceKind.POINTER), menu.y + menu.height - 1
    for _ in range(20):
        menu.handle(Point(mouse, 0, menu.x, bottom))

    assert menu.handle(Point(mouse, 0, menu.x, bottom, Touch.DOWN)) == Choice("19")
    assert menu.handle(Point(mouse, 0, menu.x, bottom + 1, Touch.DOWN)) is None
