"""WHY: the moves that Max last weighed, and what each setting gave them."""

from games.kit import sounds as common
from games.kit.actions import Action, Key, Point, Touch
from games.kit.contract import Tick
from games.kit.cues import Controls
from games.kit.menu import Menu, Option, cancels, confirms
from games.mind_strike import notation
from games.mind_strike.flow.desk import Desk, Screen, Thoughts
from games.mind_strike.passes import Candidate


class Why(Screen):
    uses_escape = True

    def __init__(self, desk: Desk, thoughts: Thoughts) -> None:
        super().__init__(desk)
        self.thoughts = thoughts
        self.candidates = sorted(thoughts.decision.candidates, key=lambda each: -each.score)
        played = thoughts.decision.move
        options = [
            Option("", notation.write_move(thoughts.position, move), checked=move == played)
            for move in (candidate.move for candidate in self.candidates)
        ]
        self.menu = Menu(self.host.play, options, x=14, y=50, width=192, rows=5)

    @property
    def selected(self) -> Candidate:
        return self.candidates[self.menu.index]

    def handle(self, action: Action) -> None:
        if isinstance(action, Key) and action.text.isalpha() and not action.repeat:
            self.desk.close()
            if len(self.desk.screens) == 1:  # the letter begins the next command
                self.desk.screen.handle(action)
        elif cancels(action) or confirms(action):
            self.host.play(common.BACK)
            self.desk.close()
        elif not isinstance(action, Point) or action.touch is Touch.MOVE:
            self.menu.handle(action)

    def step(self, tick: Tick) -> None:
        super().step(tick)
        self.menu.step()

    def controls(self, player: int) -> Controls | None:
        return Controls(steer="Choose", fire="Close", back="Close") if player == 1 else None
