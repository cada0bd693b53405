"""The review screen: step through a finished game, starting where it turned."""

from games.attacks import sounds
from games.attacks.layout import BAR_HEIGHT, BOARD, GRAPH, RIGHT_PANEL, inside
from games.attacks.match import Turn
from games.attacks.notation import fen, read_move
from games.attacks.palette import GOLD
from games.attacks.rules import Move
from games.attacks.stage import Screen, Stage
from games.attacks.verdicts import Verdict, fortunes, turning_point
from games.kit import sounds as common
from games.kit.actions import Action, Point
from games.kit.contract import Tick
from games.kit.cues import Controls
from games.kit.later import later
from games.kit.menu import cancels, confirms, step_of

_WORTH_SHOWING = 0.1


class Review(Screen):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        match = stage.table.match
        self.turns = match.turns[: match.made]
        self.index = 0
        self.studied = 0
        self.verdicts: list[Verdict] = []
        """Empty until the game has been gone over."""
        self.fortunes: list[float] = []
        self.turning_point: int | None = None
        moves = [(fen(turn.before), str(turn.move)) for turn in self.turns]
        stage.host.think(later("games.attacks.analysis:analyse"), moves)

    @property
    def turn(self) -> Turn:
        return self.turns[self.index]

    @property
    def better(self) -> Move | None:
        """What should have been played, where that matters."""
        if not self.verdicts:
            return None
        verdict = self.verdicts[self.index]
        if verdict.cost < _WORTH_SHOWING and self.index != self.turning_point:
            return None
        return read_move(verdict.best_move, self.turn.before)

    def handle(self, action: Action) -> None:
        clicked = action if isinstance(action, Point) and confirms(action) else None
        if cancels(action) or (clicked and clicked.y < BAR_HEIGHT):
            self.stage.host.play(common.BACK)
            self.close()
        elif clicked:
            self._click(clicked)
        elif confirms(action):
            self._show_turning_point()
        elif step := step_of(action):
            self._go_to(self.index + (step[0] or step[1]))

    def step(self, tick: Tick) -> None:
        if tick.notes:
            self.studied = tick.notes[-1].read(int)
        if tick.answer is not None:
            self.verdicts = tick.answer.read(list[Verdict])
            self.fortunes = fortunes(self.turns, self.verdicts)
            self.turning_point = turning_point(self.turns, self.verdicts)
            self._show_turning_point()

    def close(self) -> None:
        self.stage.host.stop_thinking()
        super().close()

    def controls(self, player: int) -> Controls:
        return Controls("Step", "Key move", "Leave", "Step", title="Review", colour=GOLD)

    def _click(self, point: Point) -> None:
        if inside(RIGHT_PANEL, point.x, point.y):
            self._go_to((point.y - GRAPH[1]) * len(self.turns) // GRAPH[3])
        elif inside(BOARD, point.x, point.y):
            self._go_to(self.index + (1 if point.x >= BOARD[0] + BOARD[2] // 2 else -1))

    def _go_to(self, index: int) -> None:
        index = max(0, min(len(self.turns) - 1, index))
        if index != self.index:
            self.index = index
            self.stage.notice.clear()
            self.stage.host.play(common.STEP)

    def _show_turning_point(self) -> None:
        if not self.verdicts:
            self.stage.notice.refuse("Still going over the game")
        elif self.turning_point is None:
            self.stage.notice.say("No move turned this game", sounds.HINT)
        else:
            self.index = self.turning_point
            self.stage.notice.clear()
            self.stage.host.play(sounds.HINT)
