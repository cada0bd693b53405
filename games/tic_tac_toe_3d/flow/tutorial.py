"""The tutorial: lessons of one move each, played on a cube of their own."""

from collections.abc import Callable
from functools import cache
from importlib.resources import files

from games.kit import tutorial
from games.kit.actions import Action
from games.kit.contract import Tick
from games.kit.cues import Controls, Show
from games.kit.host import Host
from games.kit.menu import Choice, Option
from games.kit.screens import Screen
from games.kit.tutorial import Exercise, Tutorial
from games.tic_tac_toe_3d.flow import sounds
from games.tic_tac_toe_3d.flow.screens import CubeCursor, asks_to_pause
from games.tic_tac_toe_3d.flow.theme import CROSS, MARKS
from games.tic_tac_toe_3d.rules import ROWS_THROUGH, Position, Side

FIRST_CELL = 21
"""Where the cursor starts."""


@cache
def exercises() -> tuple[Exercise, ...]:
    return tutorial.read_exercises(files("games.tic_tac_toe_3d") / "data" / "tutorial.toml")


class TutorialScreen(Screen):
    """The lessons. One that does not point out its move does so after a wrong try."""

    def __init__(self, host: Host, on_done: Callable[[], None]) -> None:
        self.host = host
        self.cursor = CubeCursor(host, FIRST_CELL)
        self.position = Position()
        self.last_move: int | None = None
        self.target: int | None = None
        """The cell that is pointed out, if any."""
        self._exercise: Exercise | None = None
        self.tutorial = Tutorial(host.play, exercises(), host.progress, self._set_up, on_done)

    @property
    def guide_rows(self) -> list[tuple[Side, int]]:
        """The rows that make the target the right move, with the side that holds each."""
        rows = () if self.target is None else ROWS_THROUGH[self.target]
        marks = self.position.marks
        return [(side, row) for row in rows for side in Side if (row & marks(side)).bit_count() > 1]

    def handle(self, action: Action) -> None:
        if asks_to_pause(action):
            self.host.pause()
        elif not self.tutorial.handle(action) and self.cursor.handle(action):
            self._place(self.cursor.square)

    def step(self, tick: Tick) -> None:
        super().step(tick)
        self.cursor.step()
        self.tutorial.step()

    def controls(self, player: int) -> Controls | None:
        asking = self.tutorial.phase is tutorial.Phase.ASKING
        steer, fire = ("Cursor", "Place X") if asking else ("", "Go on")
        card = Controls(steer, fire, "Pause", fire, title="X", colour=MARKS[Side.X])
        return card if player == 1 else None

    def marquee(self) -> Show:
        return Show(f"LESSON {self.tutorial.index + 1}", MARKS[Side.X], (CROSS,))

    def options(self) -> list[Option]:
        return [tutorial.SKIP]

    def choose(self, choice: Choice) -> bool:
        self.tutorial.skip()
        return True

    def _set_up(self, exercise: Exercise) -> None:
        shown = exercise.moves if exercise is self._exercise else exercise.marks
        self.target = int(shown[0]) if shown else None
        self.position, self.last_move = Position.parse(exercise.position), None
        self._exercise = exercise

    def _place(self, cell: int) -> None:
        if self.position.at(cell):
            self.tutorial.reply(False, "That square is taken. Choose an empty one.")
        else:
            self.position, self.last_move = self.position.play(cell), cell
            self.host.play(sounds.PLACE[Side.X])
            self.tutorial.attempt(str(cell))
        self.target = int(self.tutorial.exercise.moves[0])
