"""A minimal game that uses the result screen, profiles and the standard pause options."""

from msgspec.structs import replace

from games.kit import pause_options
from games.kit.actions import Button, Digit, Press
from games.kit.contract import Game
from games.kit.cues import COMPUTER, Controls, Result, Score
from games.kit.host import OPTIONS
from games.kit.menu import Option
from tests import toy

WINNERS = {1: (1,), 2: (2,), 5: (), 0: (COMPUTER,)}


class Duel(Game):
    """Fire counts up. The keys in `WINNERS` end it, reset asks for a new game, and back pauses."""

    uses_result_screen = True

    def __init__(self, host):
        self.host = host
        self.count = host.saved(int) or 0
        self.people = host.players or 1
        self.extras = {}
        """More fields for its results."""
        self.events = []

    def tick(self, tick):
        for action in tick.actions:
            match action:
                case Press(button=Button.FIRE) if not self.host.finished:
                    self.count += 1
                case Press(button=Button.RESET):
                    self.host.request_new_game("reset")
                case Press(button=Button.BACK):
                    self.events.append("back")
                    (self.host.show_result if self.host.finished else self.host.pause)()
                case Digit(number=number) if number in WINNERS:
                    self.end(WINNERS[number])

    def end(self, winners):
        is_solo_win = (self.people, winners) == (1, (1,))
        if is_solo_win:
            self.host.progress.put("wins", self.wins + 1)
        result = Result(
            "Game over",
            Score(1, self.count * 100) if is_solo_win else None,
            no_score="Only a win against Pip scores",
            winners=winners,
            people=self.people,
            rival="Pip" if self.people == 1 else "",
            choices=(Option("review", "Review"), pause_options.undo(scoring=False)),
            outro_seconds=0.1,
            replay_seconds=0.1,
        )
        self.host.finish(replace(result, **self.extras))

    @property
    def wins(self):
        return self.host.progress.get("wins", int, 0)

    @property
    def is_hard(self):
        return self.host.store.get(OPTIONS, bool, False)

    def on_new_game(self, name):
        self.count = 0
        self.events.append(name)

    def options(self):
        standard = [pause_options.restart(), pause_options.undo(), pause_options.hint()]
        return [Option("hard", "Hard", checked=self.is_hard), *standard]

    def choose(self, choice):
        if choice.name == "hard":
            self.host.store.put(OPTIONS, not self.is_hard)
            self.host.store.put("board/Mine", self.host.initials(1))
        elif choice.name == pause_options.UNDO and self.host.reopen():
            self.count -= 1
        return True

    def draw(self, canvas):
        canvas.fill((0, 0, 120))

    def draw_result(self, canvas, age_ticks):
        canvas.fill((120, 0, 0))

    @property
    def position(self):
        return str(self.count)

    def save(self):
        return self.count

    def controls(self, player):
        return Controls(fire="Count", back="Pause")


CARTRIDGE = replace(toy.CARTRIDGE, title="Duel", start=Duel)

PANEL = """
[inputs.stick1]
kind = "joystick"
player = 1
pins = { up = 5, down = 6, left = 13, right = 19, fire = 26, back = 21 }
[inputs.stick2]
kind = "joystick"
player = 2
pins = { up = 4, down = 12, left = 16, right = 20, fire = 23, back = 24 }
[inputs.console]
kind = "switches"
[inputs.console.pins]
coin = 17
start1 = 27
start2 = 18
service = 22
reset = 25
select = 7
difficulty_left = 8
difficulty_right = 9
"""
"""A cabinet with no serial board, which boots and runs faster than the built-in one."""
