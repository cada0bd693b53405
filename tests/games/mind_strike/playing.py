"""Input sequences that Mind Strike's tests share."""

from games.kit.host import Mode
from games.mind_strike.rules import notation

ONE_STICK = """[inputs.stick1]
kind = "joystick"
pins = { up = 5, down = 6, left = 13, right = 19, fire = 26, back = 21 }
"""
STICK = {
    (0, -1): ("up",),
    (0, 1): ("down",),
    (-1, 0): ("left",),
    (1, 0): ("right",),
}
BUTTONS = {"left": "top", "right": "top", "keyboard": "space"}
DISC = {(0, -1): ("disc_n",), (0, 1): ("disc_s",), (-1, 0): ("disc_w",), (1, 0): ("disc_e",)}


def steer(device, cursor, board, name):
    """Tap a stick, disc or arrow keys until a cursor is on the named square."""
    ways = DISC if device.name in ("left", "right") else STICK
    column, row = board.coords(cursor.square)
    to_column, to_row = board.coords(notation.parse_square(board, name))
    device.tap(*ways[1 if to_column > column else -1, 0] * abs(to_column - column))
    device.tap(*ways[0, 1 if to_row > row else -1] * abs(to_row - row))
    assert notation.square_name(board, cursor.square) == name
    return device


class Player:
    """Plays one side with one simulated device."""

    def __init__(self, device, side):
        self.device = device
        self.side = side
        self.button = BUTTONS.get(device.name, "fire")

    @property
    def play_screen(self):
        game = self.device.cabinet.game
        return game.play_screen or game.screens.top.play

    @property
    def selector(self):
        return self.play_screen.selectors[self.side]

    @property
    def at(self):
        return notation.square_name(self.play_screen.board, self.selector.cursor.square)

    @property
    def notice(self):
        return self.play_screen.notices[self.side].text

    def point_at(self, name):
        return steer(self.device, self.selector.cursor, self.play_screen.board, name)

    def move(self, source, target, control=None):
        self.point_at(source).tap(self.button)
        self.point_at(target).tap(control or self.button)
        self.device.cabinet.wait(frames=8)  # keys 1, 3 and 7 wait to see if they are a pause


def choose(cabinet, *labels, device=None):
    """Pick lines of the game's own menus with a stick, one after another."""
    for label in labels:
        menu = cabinet.game.screens.top.menu
        index = [option.label for option in menu.options].index(label)
        steps = (index - menu.index) % len(menu.options)
        (device or cabinet.stick1).tap(*["down"] * steps, "fire")


def at_the_prompt(cabinet, game="1", players="1"):
    """Start the game and type as far as `Yes?`."""
    running = cabinet.start("mind-strike")
    cabinet.keyboard.type(f" {game}\n" + (f"{players}\n" if game == "1" else "") + "\n")
    return running


def end_game(cabinet):
    """Type a capital Q."""
    return cabinet.keyboard.hold("shift", "q").release("q", "shift")


def from_the_menu(cabinet, game="mind-strike"):
    """Start a game as a player with a stick does, and return it on its short menu."""
    cabinet.stick1.tap("up")
    return cabinet.start(game, mode=Mode.PLAY)
