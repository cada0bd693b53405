"""A game of Speed Strike."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from games.kit.actions import Action, DeviceKind
from games.kit.contract import Tick
from games.kit.cues import Score, Show
from games.kit.easing import TICKS_PER_SECOND
from games.mind_strike import notation, shows, sounds
from games.mind_strike.board import Pieces, Side, Square
from games.mind_strike.flow.desk import Desk
from games.mind_strike.flow.pilot import Pilot
from games.mind_strike.flow.table import Match, Table
from games.mind_strike.moves import Move
from games.mind_strike.speed import RUIN, TOP_SPEED, Battle, Flight

_LAST_SECONDS = 10


class RealTime(Table):
    def __init__(self, desk: Desk, match: Match) -> None:
        self.battle = Battle.restored(match.battle) if match.battle else _fresh(match)
        super().__init__(desk, match, self.battle.board)
        self._pilots = [
            Pilot(self.host, self.battle, self.hands[side], match.options.reflex)
            for side in self.computers
        ]
        self._fen = _written(self.battle)
        self._countdowns = dict.fromkeys(Side, 0)

    @property
    def pieces(self) -> Pieces:
        return self.battle.pieces

    @property
    def flights(self) -> Sequence[Flight]:
        return self.battle.flights

    @property
    def clock(self) -> int:
        return self.battle.clock

    @property
    def position(self) -> str:
        return self._fen

    @property
    def fallen(self) -> list[Side]:
        return [side for side in Side if self.battle.damage[side] >= RUIN]

    def saved(self) -> Match:
        return replace(self.match, battle=self.battle.snapshot())

    def total(self, side: Side) -> int:
        return self.battle.total(side)

    def health(self, side: Side) -> float:
        return 1 - self.battle.damage[side] / RUIN

    def countdown(self) -> tuple[Side, int] | None:
        """The castle that will blow up first as things stand, and in how many seconds."""
        burning = [(side, left) for side in Side if (left := self.battle.seconds_left(side))]
        return min(burning, key=lambda pair: pair[1], default=None)

    def reach(self, source: Square) -> Mapping[Square, int]:
        return self.battle.reach(source)

    def cannot_activate(self, side: Side, square: Square) -> str:
        return super().cannot_activate(side, square) or self.battle.unready(square)

    def refusal(self, side: Side, move: Move) -> str:
        return self.battle.refusal(side, move)

    def send(self, side: Side, move: Move) -> None:
        self._take_off(move, abs(self.pieces[move.source]))
        self.battle.launch(move)
        self._fen = _written(self.battle)

    def marquee(self) -> Show:
        if self.outcome:
            return shows.result(self.headline, self.outcome.winner)
        if countdown := self.countdown():
            return shows.countdown(*countdown, self.health(countdown[0]))
        return shows.totals(self.total(Side.GREEN), self.total(Side.WHITE))

    def _act(self, action: Action) -> None:
        if self.match.options.players:
            self.hands[self._side_of(action)].handle(action)

    def _side_of(self, action: Action) -> Side:
        """A shared keyboard or mouse takes an empty seat; with both empty the mouse is white."""
        if self.match.options.players == 1:
            return Side.GREEN
        if action.device.player:
            return Side.GREEN if action.device.player == 1 else Side.WHITE
        taken = {device.player for device in self.host.surroundings.devices}
        empty = [side for side in Side if side.player not in taken] or [Side.GREEN]
        return empty[-1 if action.device.kind is DeviceKind.POINTER else 0]

    def _advance(self, tick: Tick) -> None:
        for pilot in self._pilots:
            pilot.hear(tick.answer)
        for pilot in self._pilots:
            pilot.step()
        for touchdown in self.battle.step():
            self._touch_down(touchdown)
            self._fen = _written(self.battle)
        for hand in self.hands.values():
            hand.check()
        self._sound_fuses()
        if self.battle.outcome:
            self._end(self.battle.outcome)
        elif self.battle.clock % TICKS_PER_SECOND == 0:
            self.host.save()

    def _sound_fuses(self) -> None:
        for side in Side:
            left = self.battle.seconds_left(side) or 0
            if left and left != self._countdowns[side]:
                urgent = left <= _LAST_SECONDS or not self._countdowns[side]
                self.host.play(sounds.ALARM if urgent else sounds.FUSE)
            self._countdowns[side] = left

    def _score(self) -> Score | None:
        options = self.match.options
        if options.speeds != (TOP_SPEED, TOP_SPEED):
            return None
        points = round(500 * self.health(Side.GREEN)) + 20 * self.total(Side.GREEN)
        return Score(1, points * options.reflex, options.reflex.name.capitalize())


def _fresh(match: Match) -> Battle:
    start = notation.read_position(match.fen)
    pieces = dict(start.pieces)
    for side, castle in notation.CASTLES.items():
        for letter, piece in notation.VALUES.items():
            if f"{castle}={letter}" in match.fen.split():
                pieces[start.board.castle(side)] = piece
    return Battle(start.board, pieces, dict(zip(Side, match.options.speeds, strict=True)))


def _written(battle: Battle) -> str:
    """The pieces on the ground. One on a castle follows as a field, such as `W=7`."""
    castles = {battle.board.castle(side): letter for side, letter in notation.CASTLES.items()}
    ground = {square: piece for square, piece in battle.pieces.items() if square not in castles}
    bombs = [
        f"{letter}={notation.LETTERS[battle.pieces[square]]}"
        for square, letter in castles.items()
        if square in battle.pieces
    ]
    return " ".join([notation.write_rows(battle.board, ground), "g", "speed", *bombs])
