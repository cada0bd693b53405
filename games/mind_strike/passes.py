"""How Max and Gus choose: a first pass over every move, and a second over the best few."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from msgspec import Struct

from games.kit.thinking import Thought
from games.mind_strike import moves, notation, survey
from games.mind_strike.mind import Mind, Setting
from games.mind_strike.moves import PASS, Landing, Move
from games.mind_strike.rules import Position
from games.mind_strike.survey import Fact

IMPATIENCE = "IMPATIENCE"
"""The push forward that grows while no value changes. It comes with ADVANCE."""

Points = dict[str, int]
"""What each setting gave."""


class Candidate(Struct, frozen=True):
    move: Move
    first: Points
    second: Points

    @property
    def score(self) -> int:
        return sum(self.second.values())


class Decision(Struct, frozen=True):
    move: Move | None
    """None resigns."""
    candidates: tuple[Candidate, ...] = ()
    """In the order of the first pass."""


def think(thought: Thought, fen: str, mind: Mind, seed: int) -> Decision:
    return decide(notation.read_position(fen), mind, random.Random(seed))


def decide(position: Position, mind: Mind, luck: random.Random) -> Decision:
    """The game must not be over."""
    legal = position.legal_moves()
    if legal == [PASS]:
        return Decision(PASS)
    trials = [_try(position, move) for move in legal]
    judge = _Judge(position, mind, luck, any(trial.exposes for trial in trials))
    scored = [(judge.first_pass(trial), trial) for trial in trials]
    scored.sort(key=lambda pair: -sum(pair[0].values()))
    kept = scored[: Setting.TIME.within_limits(0, mind[Setting.TIME][0])]
    candidates = [Candidate(trial.move, first, judge.second_pass(trial)) for first, trial in kept]
    # A tie goes to the first pass's favourite, or its own settings could never decide.
    best = max(candidates, key=lambda candidate: candidate.score)
    resigns = best.score < mind[Setting.QUIT][1]
    return Decision(None if resigns else best.move, tuple(candidates))


@dataclass(frozen=True, slots=True)
class _Trial:
    """A move, made in the mind."""

    move: Move
    landing: Landing
    after: Position
    wins: bool
    exposes: bool
    """It leaves the castle open to a landing, or spends the last piece."""


def _try(position: Position, move: Move) -> _Trial:
    side, board = position.side, position.board
    landing, _ = moves.land(move.sent * side, position.pieces.get(move.target, 0))
    after = position.after(move)
    may_end = landing is not Landing.SETTLED or move.target == board.castle(-side)
    if may_end and after.outcome:
        wins = after.outcome.winner is side
        return _Trial(move, landing, after, wins, exposes=not wins)
    exposes = survey.rays_of(board)[side].is_open_to(after.pieces, -side)
    return _Trial(move, landing, after, False, exposes)


class _Judge:
    def __init__(self, position: Position, mind: Mind, luck: random.Random, urgent: bool) -> None:
        self._position = position
        self._board = position.board
        self._side = position.side
        self._mind = mind
        self._luck = luck
        self._urgent = urgent
        home = survey.rays_of(self._board)[self._side]
        self._besieged = home.is_open_to(position.pieces, -self._side)

    def first_pass(self, trial: _Trial) -> Points:
        """The move itself, and how the piece stands where it lands."""
        points: Points = {}
        self._award(points, self._deeds(trial))
        if trial.landing not in (Landing.LOST, Landing.DINKED):
            self._award(points, survey.standing(self._board, trial.after.pieces, trial.move.target))
        points[Setting.ADVANCE] = self._progress(trial.move) * self._mind[Setting.ADVANCE][0]
        return self._finish(points, trial)

    def second_pass(self, trial: _Trial) -> Points:
        """His whole position after the move, less the rival's."""
        points: Points = {}
        pieces = trial.after.pieces
        own = [piece * self._side for piece in pieces.values()]
        for square, value in zip(pieces, own, strict=True):
            self._award(points, survey.standing(self._board, pieces, square), value // abs(value))
        more = sum(1 if value > 0 else -1 for value in own)
        points[Setting.POINTS] = sum(own) * self._mind[Setting.POINTS][0]
        points[Setting.COUNTS] = more * self._mind[Setting.COUNTS][0]
        return self._finish(points, trial)

    def _deeds(self, trial: _Trial) -> Iterator[Fact]:
        source, target, sent = trial.move
        pieces = self._position.pieces
        whole, there = abs(pieces[source]), abs(pieces.get(target, 0))
        if sent < whole:
            yield Setting.SPLIT, whole
            yield Setting.SPSIZE, sent
        if trial.landing is Landing.CAPTURED:
            yield Setting.CAPTURE, there
        elif trial.landing is Landing.DINKED:
            yield Setting.DINK, whole
        elif trial.landing is Landing.LOST:
            yield Setting.DONT, sent
        elif trial.landing is Landing.MELDED:
            yield Setting.MELD, abs(trial.after.pieces[target])
            if survey.look(self._board, pieces, target, pieces[target]).attack >= there:
                yield Setting.SAVE, there

    def _finish(self, points: Points, trial: _Trial) -> Points:
        """Add what both passes give for the move made, and drop the zeros."""
        if trial.wins:
            self._award(points, [(Setting.BASE, trial.move.sent)])
        if self._urgent and not trial.exposes:
            self._award(points, [(Setting.URGENT, trial.move.sent)])
        # Late in a quiet spell impatience would outweigh URGENT, so it gives way to the castle.
        if self._mind[Setting.ADVANCE][0] and not (trial.exposes or self._besieged):
            points[IMPATIENCE] = self._progress(trial.move) * self._position.quiet // 2
        if most := self._mind[Setting.RANDOM][1]:
            points[Setting.RANDOM] = self._luck.randint(min(0, most), max(0, most))
        return {name: given for name, given in points.items() if given}

    def _progress(self, move: Move) -> int:
        return move.sent * self._board.closer(self._side, move.source, move.target)

    def _award(self, points: Points, facts: Iterable[Fact], sign: int = 1) -> None:
        for setting, size in facts:
            each, flat = self._mind[setting]
            points[setting] = points.get(setting, 0) + sign * (size * each + flat)
