"""Position features that the AIs score: threats, support, and rays to the castles."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from games.mind_strike.ai.strategy import Setting
from games.mind_strike.rules.board import Board, Pieces, Square
from games.mind_strike.rules.moves import RANGE_BASE

MAX_COUNTS_PER_PIECE = 2
"""THREAT, ORY2 and HRY2 each count at most this many times for one piece."""

Feature = tuple[Setting, int]
"""A setting that applies, and the size that its first column multiplies."""


class Contacts(NamedTuple):
    """The pieces in line with a square. Any of them may split to cover the distance."""

    attack: int
    """The largest value that the rival could land here."""
    cover: int
    """The largest value that a friendly piece could land here."""
    supported: bool
    """Whether a larger friendly piece could recapture after a capture by an equal piece."""
    victims: list[int]
    """The values of the rival pieces that could be captured from here."""


def contacts_at(board: Board, pieces: Pieces, square: Square, piece: int) -> Contacts:
    """The contacts that `piece` would have if it stood on `square`."""
    value = abs(piece)
    attack = cover = 0
    supported = False
    victims = []
    for line in board.lines[square]:
        for distance, seen in enumerate(line, 1):
            if seen not in pieces:
                continue
            other = abs(pieces[seen])
            strength = min(other, RANGE_BASE - distance)
            if pieces[seen] * piece > 0:
                cover = max(cover, strength)
                supported = supported or (other > value and strength >= value)
            else:
                attack = max(attack, strength)
                if other <= min(value, RANGE_BASE - distance):
                    victims.append(other)
            break
    return Contacts(attack, cover, supported, victims)


class _Route(NamedTuple):
    """A route to a castle in two moves, turning at `corner`."""

    max_value: int
    corner: Square
    crossed: frozenset[Square]


class CastleRays:
    """The rays of one castle: the straight lines along which a piece can land on it."""

    def __init__(self, board: Board, castle: Square) -> None:
        self._board = board
        self._lines = board.lines[castle]
        self._between = {
            square: frozenset(line[:index])
            for line in self._lines
            for index, square in enumerate(line)
        }
        self._routes: dict[Square, list[_Route]] = {}

    def is_open(self, pieces: Pieces, square: Square) -> bool:
        """Whether `square` is on a ray, with no piece between it and the castle."""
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

    def attackers(self, pieces: Pieces, side: int) -> list[Square]:
        """The squares of a side's pieces that could land on the castle."""
        nearest = (next((s for s in line if s in pieces), None) for line in self._lines)
        return [square for square in nearest if square is not None and pieces[square] * side > 0]

    def entry_sizes(self, pieces: Pieces, square: Square) -> list[int]:
        """The values that a piece could move onto an open ray, for its two best ways to do so."""
        piece = pieces[square]
        sizes: list[int] = []
        for max_value, corner, crossed in self._routes_from(square):
            size = min(abs(piece), max_value)
            occupant = pieces.get(corner, 0)
            can_land = occupant * piece <= 0 and abs(occupant) <= size
            if can_land and pieces.keys().isdisjoint(crossed):
                sizes.append(size)
                if len(sizes) == MAX_COUNTS_PER_PIECE:
                    break
        return sizes

    def _routes_from(self, square: Square) -> list[_Route]:
        if square not in self._routes:
            castles = (self._board.green_castle, self._board.white_castle)
            routes = [
                _Route(RANGE_BASE - 1 - index, corner, self._between[corner].union(line[:index]))
                for line in self._board.lines[square]
                for index, corner in enumerate(line)
                if corner in self._between and corner not in castles
            ]
            self._routes[square] = sorted(routes, key=lambda route: -route.max_value)
        return self._routes[square]


@lru_cache(maxsize=8)
def castle_rays(board: Board) -> dict[int, CastleRays]:
    """The rays of each side's own castle."""
    return {side: CastleRays(board, board.castle(side)) for side in (1, -1)}


def piece_features(board: Board, pieces: Pieces, square: Square) -> Iterator[Feature]:
    """The settings that apply to the piece on `square` because of where it stands."""
    piece = pieces[square]
    value, side = abs(piece), 1 if piece > 0 else -1
    contacts = contacts_at(board, pieces, square, piece)
    for victim in sorted(contacts.victims)[-MAX_COUNTS_PER_PIECE:]:
        yield Setting.THREAT, victim
    if contacts.attack >= value:
        yield Setting.SAFE if contacts.cover >= contacts.attack else Setting.YIKES, value
    if contacts.supported:
        yield Setting.SUPPORT, value
    rays = castle_rays(board)
    for castle, on_ray, near_ray in (
        (rays[-side], Setting.ORY1, Setting.ORY2),
        (rays[side], Setting.HRY1, Setting.HRY2),
    ):
        if castle.is_open(pieces, square):
            yield on_ray, value
        for size in castle.entry_sizes(pieces, square):
            yield near_ray, size
