"""The review screen, which steps through a finished game."""

from games.attacks.ai.analysis import MoveRating, advantages, analyse, turning_point
from games.attacks.flow import sounds
from games.attacks.flow.context import AttacksScreen, GameContext
from games.attacks.flow.layout import BAR_HEIGHT, BOARD, GRAPH, RIGHT_PANEL, inside
from games.attacks.flow.theme import GOLD
from games.attacks.rules.history import Turn
from games.attacks.rules.notation import fen, read_move
from games.attacks.rules.position import Move
from games.kit import sounds as common
from games.kit.actions import Action, Point
from games.kit.contract import Tick
from games.kit.cues import Controls, Show
from games.kit.menu import cancels, confirms, step_of

_MIN_COST_TO_SHOW = 0.1


class ReviewScreen(AttacksScreen):
    """Has the game analysed in the worker process, then shows its turning point."""

    uses_escape = True

    def __init__(self, context: GameContext, *, from_result: bool = False) -> None:
        super().__init__(context)
        self._from_result = from_result
        history = self.state.history
        self.turns = history.turns[: history.played_count]
        self.index = 0
        self.analysed_count = 0
        self.ratings: list[MoveRating] = []
        """Empty until the analysis has finished."""
        self.advantages: list[float] = []
        self.turning_point: int | None = None
        moves = [(fen(turn.before), str(turn.move)) for turn in self.turns]
        self.host.think(analyse, moves)

    @property
    def turn(self) -> Turn:
        return self.turns[self.index]

    @property
    def better_move(self) -> Move | None:
        """What should have been played instead of this turn, if the difference matters."""
        if not self.ratings:
            return None
        rating = self.ratings[self.index]
        if rating.cost < _MIN_COST_TO_SHOW and self.index != self.turning_point:
            return None
        return read_move(rating.best_move, self.turn.before)

    def handle(self, action: Action) -> None:
        clicked = action if isinstance(action, Point) and confirms(action) else None
        if cancels(action) or (clicked and clicked.y < BAR_HEIGHT):
            self.host.play(common.BACK)
            self.host.stop_thinking()
            self.screens.close()
            if self._from_result:
                self.host.show_result()
        elif clicked:
            self._click(clicked)
        elif confirms(action):
            self._show_turning_point()
        elif step := step_of(action):
            self._go_to(self.index + (step[0] or step[1]))

    def step(self, tick: Tick) -> None:
        if tick.notes:
            self.analysed_count = tick.notes[-1].read(int)
        if tick.answer is not None:
            self.ratings = tick.answer.read(list[MoveRating])
            self.advantages = advantages(self.turns, self.ratings)
            self.turning_point = turning_point(self.turns, self.ratings)
            self._show_turning_point()

    def marquee(self) -> Show:
        return Show("REVIEW", GOLD)

    def controls(self, player: int) -> Controls:
        return Controls("Step", "Key move", "Back", "Step", title="Review", colour=GOLD)

    def _click(self, point: Point) -> None:
        if inside(RIGHT_PANEL, point.x, point.y):
            self._go_to((point.y - GRAPH[1]) * len(self.turns) // GRAPH[3])
        elif inside(BOARD, point.x, point.y):
            self._go_to(self.index + (1 if point.x >= BOARD[0] + BOARD[2] // 2 else -1))

    def _go_to(self, index: int) -> None:
        index = max(0, min(len(self.turns) - 1, index))
        if index != self.index:
            self.index = index
            self.notice.clear()
            self.host.play(common.STEP)

    def _show_turning_point(self) -> None:
        if not self.ratings:
            self.notice.refuse("Still going over the game")
        elif self.turning_point is None:
            self.notice.show("No move turned this game", sounds.HINT)
        else:
            self.index = self.turning_point
            self.notice.clear()
            self.host.play(sounds.HINT)
