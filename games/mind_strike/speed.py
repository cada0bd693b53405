"""Speed Strike: both sides move at once, and time is counted in ticks."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from msgspec import Struct

from games.kit.easing import TICKS_PER_SECOND, ticks
from games.mind_strike import moves, notation
from games.mind_strike.board import Board, Side, Square
from games.mind_strike.moves import Landing, Move
from games.mind_strike.rules import Ending, Outcome

TOP_SPEED = 8
QUIET_TICKS = ticks(120)
"""So long with no change in value or damage is a draw."""


def fuse(value: int) -> int:
    """The ticks that a piece needs to blow up a whole castle: 50 s for a 1, 30 s for a 7."""
    return ticks(50) - (value - 1) * ticks(20) // 6


RUIN = 7 * math.lcm(*map(fuse, range(1, 8)))
"""The damage that ends a castle. Every piece at every speed does a whole number of it a tick."""


def _sevenths(speed: int) -> int:
    """The handicap of a speed setting: from 7 sevenths at the top to 14 at speed 1."""
    return 7 + TOP_SPEED - speed


def flight_ticks(value: int, speed: int = TOP_SPEED) -> int:
    return ticks((1 + 0.3 * value) * _sevenths(speed) / 7)


def lock_ticks(value: int) -> int:
    return ticks(0.4 * value)


class Flight(Struct, frozen=True):
    piece: int
    source: Square
    target: Square
    start: int
    end: int


@dataclass(frozen=True)
class Touchdown:
    square: Square
    piece: int
    there: int
    """What it met."""
    landing: Landing


class Snapshot(Struct, frozen=True):
    """A battle, fit for JSON."""

    rows: str
    """The board with no pieces, since one may be hiding a castle."""
    pieces: dict[Square, int]
    speeds: dict[Side, int]
    damage: dict[Side, int]
    flights: list[Flight]
    locks: dict[Square, int]
    clock: int
    changed: int


@dataclass
class Battle:
    board: Board
    pieces: dict[Square, int]
    speeds: Mapping[Side, int] = field(default_factory=lambda: dict.fromkeys(Side, TOP_SPEED))
    damage: dict[Side, int] = field(default_factory=lambda: dict.fromkeys(Side, 0))
    """To each side's own castle."""
    flights: list[Flight] = field(default_factory=list)
    locks: dict[Square, int] = field(default_factory=dict)
    """The tick at which each piece that has just landed is free again."""
    clock: int = 0
    changed: int = 0
    """When a value or the damage last changed."""
    outcome: Outcome | None = None

    @classmethod
    def restored(cls, saved: Snapshot) -> "Battle":
        board = notation.read_rows(saved.rows.split("/")).board
        state = dict(saved.pieces), saved.speeds, dict(saved.damage), list(saved.flights)
        return cls(board, *state, dict(saved.locks), saved.clock, saved.changed)

    def snapshot(self) -> Snapshot:
        state = dict(self.pieces), dict(self.speeds), dict(self.damage), list(self.flights)
        rows = notation.write_grid(self.board, {})
        return Snapshot(rows, *state, dict(self.locks), self.clock, self.changed)

    def reach(self, source: Square) -> dict[Square, int]:
        return moves.reach(self.board, self.pieces, source)

    def unready(self, square: Square) -> str:
        return "That piece has only just landed" if square in self.locks else ""

    def refusal(self, side: Side, move: Move) -> str:
        """Why a move cannot take off now, or nothing."""
        if self.outcome:
            return "The game is over"
        return moves.refusal(self.board, self.pieces, side, move) or self.unready(move.source)

    def launch(self, move: Move) -> None:
        """The move must be legal."""
        self._fly(moves.lift(self.pieces, move), move.source, move.target)

    def total(self, side: Side) -> int:
        """Pieces in the air count."""
        flying = sum(abs(flight.piece) for flight in self.flights if flight.piece * side > 0)
        return moves.total(self.pieces, side) + flying

    def seconds_left(self, side: Side) -> int | None:
        """Until a side's castle blows up, while a piece stands on it."""
        rate = self._burn_rate(side)
        return math.ceil((RUIN - self.damage[side]) / rate / TICKS_PER_SECOND) if rate else None

    def step(self) -> list[Touchdown]:
        """One tick. Returns what landed."""
        if self.outcome:
            return []
        self.clock += 1
        self.locks = {square: until for square, until in self.locks.items() if until > self.clock}
        for side in Side:
            if rate := self._burn_rate(side):
                self.damage[side] = min(RUIN, self.damage[side] + rate)
                self.changed = self.clock
        touchdowns = self._land_all()
        if any(done.landing not in (Landing.SETTLED, Landing.BOUNCED) for done in touchdowns):
            self.changed = self.clock
        self.outcome = self._judge()
        return touchdowns

    def _burn_rate(self, side: Side) -> int:
        value = abs(self.pieces.get(self.board.castle(side), 0))
        return RUIN // fuse(value) * _sevenths(self.speeds[side]) // 7 if value else 0

    def _fly(self, piece: int, source: Square, target: Square) -> None:
        end = self.clock + flight_ticks(abs(piece), self.speeds[Side.of(piece)])
        self.flights.append(Flight(piece, source, target, self.clock, end))

    def _land_all(self) -> list[Touchdown]:
        arrivals: dict[Square, list[Flight]] = defaultdict(list)
        for flight in self.flights:
            if flight.end <= self.clock:
                arrivals[flight.target].append(flight)
        if not arrivals:
            return []
        self.flights = [flight for flight in self.flights if flight.end > self.clock]
        touchdowns: list[Touchdown] = []
        bounced = []
        for square, flights in arrivals.items():
            for flight in _survivors(flights, touchdowns):
                touchdowns.append(self._land(square, flight.piece))
                if touchdowns[-1].landing is Landing.BOUNCED:
                    bounced.append(flight)
        # Only now is it known which squares are free, whoever landed first.
        for flight in bounced:
            self._fly(flight.piece, flight.target, self._refuge(flight))
        return touchdowns

    def _land(self, square: Square, piece: int) -> Touchdown:
        there = self.pieces.get(square, 0)
        landing, self.pieces[square] = moves.land(piece, there)
        if landing in (Landing.SETTLED, Landing.CAPTURED, Landing.MELDED):
            self.locks[square] = self.clock + lock_ticks(abs(self.pieces[square]))
        return Touchdown(square, piece, there, landing)

    def _refuge(self, flight: Flight) -> Square:
        """The free square nearest to where a flight began. A castle is no refuge."""
        home = self.board.place(flight.source)
        free = self.board.squares - self.pieces.keys() - set(map(self.board.castle, Side))
        side = Side.of(flight.piece)
        return min(
            free,
            key=lambda square: (math.dist(self.board.place(square), home), side * square),
            default=flight.source,
        )

    def _judge(self) -> Outcome | None:
        ruined = [side for side in Side if self.damage[side] >= RUIN]
        losers = [side for side in Side if side in ruined or not self.total(side)]
        if len(losers) == len(Side):
            return Outcome(None, Ending.BOTH_FELL)
        if losers:
            return Outcome(losers[0].rival, Ending.CASTLE if ruined else Ending.LAST_PIECE)
        return Outcome(None, Ending.QUIET) if self.clock - self.changed >= QUIET_TICKS else None


def _survivors(flights: list[Flight], touchdowns: list[Touchdown]) -> list[Flight]:
    """Rivals that reach one square in one tick meet above it, so that neither is first.

    The greater goes on to land, less one if it was dinked, and equals are both lost.
    """
    greens = [flight for flight in flights if flight.piece > 0]
    whites = [flight for flight in flights if flight.piece < 0]
    while greens and whites:
        lesser, greater = sorted((greens.pop(0), whites.pop(0)), key=lambda f: abs(f.piece))
        landing, left = moves.land(lesser.piece, greater.piece)
        if landing is Landing.CAPTURED:
            landing = Landing.LOST
            touchdowns.append(Touchdown(greater.target, greater.piece, lesser.piece, landing))
        else:
            survivor = Flight(left, greater.source, greater.target, greater.start, greater.end)
            (greens if left > 0 else whites).insert(0, survivor)
        touchdowns.append(Touchdown(lesser.target, lesser.piece, greater.piece, landing))
    return greens + whites
