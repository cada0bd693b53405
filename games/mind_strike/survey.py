"""What a computer player sees from a square: threats, cover, and lines to the castles."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from games.mind_strike.board import Board, Pieces, Square
from games.mind_strike.mind import Setting
from games.mind_strike.moves import SPAN

TWICE = 2
"""THREAT, ORY2 and HRY2 count at most this often for one piece."""

Fact = tuple[Setting, int]
"""A setting that applies, and the size that its first column multiplies."""


class Sight(NamedTuple):
    """The pieces in line with a square. Any of them may split to cover the distance."""

    attack: int
    """The largest part that the rival could land here."""
    cover: int
    """The largest part that a friend could land here."""
    supported: bool
    """A larger friend could answer a capture by an equal piece."""
    victims: list[int]
    """The rival pieces that could be taken from here."""


def look(board: Board, pieces: Pieces, square: Square, piece: int) -> Sight:
    """What `piece` sees, standing on `square`."""
    value = abs(piece)
    attack = cover = 0
    supported = False
    victims = []
    for line in board.lines[square]:
        for distance, seen in enumerate(line, 1):
            if seen not in pieces:
                continue
            other = abs(pieces[seen])
            force = min(other, SPAN - distance)
            if pieces[seen] * piece > 0:
                cover = max(cover, force)
                supported = supported or (other > value and force >= value)
            else:
                attack = max(attack, force)
                if other <= min(value, SPAN - distance):
                    victims.append(other)
            break
    return Sight(attack, cover, supported, victims)


class _Detour(NamedTuple):
    """A way to a castle in two flights."""

    most: int
    turn: Square
    passed: frozenset[Square]


class Rays:
    """The straight ways into one castle."""

    def __init__(self, board: Board, castle: Square) -> None:
        self._board = board
        self._lines = board.lines[castle]
        self._between = {
            square: frozenset(line[:index])
            for line in self._lines
            for index, square in enumerate(line)
        }
        self._detours: dict[Square, list[_Detour]] = {}

    def is_open(self, pieces: Pieces, square: Square) -> bool:
        return square in self._between and pieces.keys().isdisjoint(self._between[square])

    def is_open_to(self, pieces: Pieces, side: int) -> bool:
        """Whether any piece of a side could land on the castle."""
        for line in self._lines:
            for square in line:
                if square in pieces:
                    if pieces[square] * side > 0:
                        return True
                    break
        return False

    def entries(self, pieces: Pieces, square: Square) -> list[int]:
        """The size that could move onto an open ray, for the best two squares to do it."""
        piece = pieces[square]
        sizes: list[int] = []
        for most, turn, passed in self._detours_from(square):
            size = min(abs(piece), most)
            there = pieces.get(turn, 0)
            if there * piece <= 0 and abs(there) <= size and pieces.keys().isdisjoint(passed):
                sizes.append(size)
                if len(sizes) == TWICE:
                    break
        return sizes

    def _detours_from(self, square: Square) -> list[_Detour]:
        if square not in self._detours:
            castles = (self._board.green_castle, self._board.white_castle)
            detours = [
                _Detour(SPAN - 1 - index, turn, self._between[turn].union(line[:index]))
                for line in self._board.lines[square]
                for index, turn in enumerate(line)
                if turn in self._between and turn not in castles
            ]
            self._detours[square] = sorted(detours, key=lambda detour: -detour.most)
        return self._detours[square]


@lru_cache(maxsize=8)
def rays_of(board: Board) -> dict[int, Rays]:
    """Each side's castle's."""
    return {side: Rays(board, board.castle(side)) for side in (1, -1)}


def standing(board: Board, pieces: Pieces, square: Square) -> Iterator[Fact]:
    """The settings that apply to a piece because of where it stands."""
    piece = pieces[square]
    value, side = abs(piece), 1 if piece > 0 else -1
    sight = look(board, pieces, square, piece)
    for victim in sorted(sight.victims)[-TWICE:]:
        yield Setting.THREAT, victim
    if sight.attack >= value:
        yield Setting.SAFE if sight.cover >= sight.attack else Setting.YIKES, value
    if sight.supported:
        yield Setting.SUPPORT, value
    rays = rays_of(board)
    for castle, on_ray, near_ray in (
        (rays[-side], Setting.ORY1, Setting.ORY2),
        (rays[side], Setting.HRY1, Setting.HRY2),
    ):
        if castle.is_open(pieces, square):
            yield on_ray, value
        for size in castle.entries(pieces, square):
            yield near_ray, size
