"""The tutorial, whose lessons are played on the game's own board."""

from collections.abc import Callable
from functools import cache
from importlib.resources import files

from games.attacks.flow.context import AttacksScreen, GameContext
from games.attacks.flow.move_input import MoveInput
from games.attacks.flow.theme import GOLD, SIDES
from games.attacks.rules.notation import read_fen
from games.attacks.rules.position import Side
from games.kit.actions import Action
from games.kit.contract import Tick
from games.kit.cues import Controls, Show
from games.kit.menu import Choice, Option, cancels
from games.kit.tutorial import SKIP, Exercise, Phase, Tutorial, read_exercises

LESSONS = files("games.attacks") / "data" / "tutorial.toml"


@cache
def exercises() -> tuple[Exercise, ...]:
    return read_exercises(LESSONS)


class TutorialScreen(AttacksScreen):
    """Runs the lessons, and calls `on_done` after the last or when they are skipped."""

    def __init__(self, context: GameContext, on_done: Callable[[], None]) -> None:
        super().__init__(context)
        self.move_input = MoveInput(context)
        self.tutorial = Tutorial(
            self.host.play, exercises(), self.host.progress, self._set_up, on_done
        )

    @property
    def uses_escape(self) -> bool:
        return self.move_input.picked is not None

    def handle(self, action: Action) -> None:
        if cancels(action):
            self.move_input.cancel_or_pause()
        elif not self.tutorial.handle(action):
            self.move_input.handle(action)
            if turn := self.state.history.last:
                self.tutorial.attempt(str(turn.move))

    def step(self, tick: Tick) -> None:
        self.move_input.step(tick)
        self.tutorial.step()

    def controls(self, player: int) -> Controls:
        holding, asking = self.move_input.picked is not None, self.tutorial.phase is Phase.ASKING
        return Controls(
            steer="Cursor" if asking else "",
            fire="Go on" if not asking else "Place" if holding else "Pick",
            back="Cancel" if holding else "Pause",
            point="Drag" if asking else "Go on",
            title="Red",
            colour=SIDES[Side.RED],
        )

    def marquee(self) -> Show:
        return Show(f"LESSON {self.tutorial.index + 1}", GOLD)

    def options(self) -> list[Option]:
        return [SKIP]

    def choose(self, choice: Choice) -> bool:
        self.tutorial.skip()
        return True

    def _set_up(self, exercise: Exercise) -> None:
        self.notice.clear()
        self.state.start_board(read_fen(exercise.position), "", is_lesson=True)
        self.move_input.reset()
