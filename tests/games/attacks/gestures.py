"""Simulated players of Attacks, for tests that go through the cabinet's devices."""

from games.attacks.flow.layout import centre_of
from games.attacks.rules.history import origin_of
from games.attacks.rules.notation import read_move
from games.attacks.rules.squares import NAMES, coordinates

STICK = {"up": "up", "down": "down", "left": "left", "right": "right", "fire": "fire"}
HAND = {"up": "disc_n", "down": "disc_s", "left": "disc_w", "right": "disc_e", "fire": "top"}
KEYPAD = {"up": "key_2", "down": "key_8", "left": "key_4", "right": "key_6", "fire": "key_enter"}
KEYS = STICK | {"fire": "return"}


class Person:
    """Someone at one device, who looks at the screen to see where the cursor is."""

    def __init__(self, cabinet, device="stick1"):
        self.cabinet = cabinet
        self.device = getattr(cabinet, device)
        self.controls = {
            "left": HAND | {"back": "key_clear"},
            "pad": KEYPAD | {"back": "key_clear"},
            "keyboard": KEYS | {"back": "comma"},
            "pc": KEYS | {"back": "backspace"},
        }.get(device, STICK | {"back": "back"})

    @property
    def screen(self):
        return self.cabinet.game.screens.top

    def tap(self, *names):
        self.device.tap(*(self.controls[name] for name in names))
        return self

    def fire_at(self, *squares):
        for name in squares:
            cursor = getattr(self.screen, "move_input", self.screen).cursor
            (x, y), (to_x, to_y) = coordinates(cursor.square), coordinates(NAMES.index(name))
            self.tap(*["right"] * (to_x - x), *["left"] * (x - to_x))
            self.tap(*["down"] * (to_y - y), *["up"] * (y - to_y), "fire")

    def menu(self, title, label):
        self.tap("back")
        pause_menu = self.cabinet.shell.screen.menu
        self.choose(next(o.label for o in pause_menu.options if o.name == "menus"), pause_menu)
        bar = self.screen.bar
        titles = list(bar.tabs)
        self.tap(*["right"] * ((titles.index(title) - titles.index(bar.title)) % len(titles)))
        self.choose(label, bar.menu)

    def choose(self, label, menu=None):
        menu = menu or self.screen.menu
        labels = [option.label for option in menu.options]
        self.tap(*["down"] * ((labels.index(label) - menu.index) % len(labels)), "fire")


class Pointing:
    def __init__(self, cabinet):
        self.cabinet = cabinet
        self.mouse = cabinet.mouse

    def drag(self, *squares):
        self.mouse.move_to(*spot(squares[0])).down()
        for name in squares[1:]:
            self.mouse.move_to(*spot(name))
        self.mouse.up()

    def fire_at(self, *squares):
        for name in squares:
            self.mouse.click(*spot(name))

    def menu(self, title, label):
        bar = self.cabinet.game.screens.top.bar
        self.mouse.click(bar.tabs[title][0] + 20, 10)
        self.mouse.click(*row(bar.menu, label))


def play_move(state, text):
    """Make a person's move with no device."""
    move = read_move(text, state.position)
    state.move(move, origin_of(move, state.position))


def spot(name):
    return centre_of(NAMES.index(name))


def row(menu, label):
    index = [option.label for option in menu.options].index(label)
    return menu.x + 40, menu.y + (index - menu.first) * menu.row_height + 10


def settle(cabinet):
    """Wait until the computer has moved and the pieces are at rest."""
    state = cabinet.game.state
    cabinet.wait_until(lambda: not state.computer_is_moving and state.animation is None)
    cabinet.wait(frames=1)


def board(cabinet):
    return cabinet.status["position"].split()[0]


def notice(cabinet):
    return cabinet.game.context.notice.text
