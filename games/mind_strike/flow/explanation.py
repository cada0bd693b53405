"""The WHY screen, which explains the last move by Max or Gus."""

from games.kit.actions import Action, Key, Point, Touch
from games.kit.contract import Tick
from games.kit.cues import Controls
from games.kit.menu import Menu, Option, cancels, confirms
from games.mind_strike.ai.max import Candidate
from games.mind_strike.flow.context import ContextScreen, DecisionRecord, GameContext
from games.mind_strike.rules.moves import Landing, Move, land
from games.mind_strike.rules.position import Position


class ExplanationScreen(ContextScreen):
    """Lists the candidate moves, with the points that each setting gave to the selected one."""

    uses_escape = True

    def __init__(self, context: GameContext, record: DecisionRecord) -> None:
        super().__init__(context)
        self.record = record
        self.candidates = sorted(record.decision.candidates, key=lambda each: -each.score)
        played = record.decision.move
        options = [
            Option("", _describe(record.position, move), checked=move == played)
            for move in (candidate.move for candidate in self.candidates)
        ]
        self.menu = Menu(self.host.play, options, x=14, y=50, width=192, rows=5)

    @property
    def selected(self) -> Candidate:
        return self.candidates[self.menu.index]

    def handle(self, action: Action) -> None:
        if isinstance(action, Key) and action.text.isalpha() and not action.repeat:
            self.context.screens.close()
            if len(self.context.screens) == 1:  # the letter begins the next command
                self.context.screens.top.handle(action)
        elif cancels(action) or confirms(action):
            self.cancel()
        elif not isinstance(action, Point) or action.touch is Touch.MOVE:
            self.menu.handle(action)

    def step(self, tick: Tick) -> None:
        super().step(tick)
        self.menu.step()

    def controls(self, player: int) -> Controls | None:
        return Controls(steer="Choose", fire="Close", back="Back") if player == 1 else None


def _describe(position: Position, move: Move) -> str:
    """A move in a few words. The board has no coordinates, so an arrow shows where it goes."""
    side, occupant = position.side, position.pieces.get(move.target, 0)
    landing, _ = land(move.sent * side, occupant)
    is_split = move.sent < abs(position.pieces[move.source])
    plain = "splits off" if is_split else "moves"
    words = {
        Landing.MOVED: "wins" if move.target == position.board.castle(side.rival) else plain,
        Landing.CAPTURED: f"takes {abs(occupant)}",
        Landing.DINKED: "dinks 7",
        Landing.MELDED: "melds",
        Landing.LOST: "is lost",
    }
    return f"{'A' if is_split else 'The'} {move.sent} {words[landing]}"
