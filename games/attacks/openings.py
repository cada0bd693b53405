"""Random layouts and first moves, for training and for matches."""

import random
import zlib
from dataclasses import replace

from games.attacks.notation import START, read_fen
from games.attacks.rules import Move, Position
from games.attacks.squares import SIZE, SQUARES, members, place_of, square_at

_START = read_fen(START)
_LAST = SIZE - 1
_MOST_BLOCKS = 20


def is_held_out(blocks: int) -> bool:
    """True of one layout in four, however it is turned. Training never sees these."""
    places = [place_of(square) for square in members(blocks)]
    forms = []
    for _ in range(4):
        places = [(row, _LAST - column) for column, row in places]
        forms.append(sum(1 << square_at(column, row) for column, row in places))
        forms.append(sum(1 << square_at(row, column) for column, row in places))
    return blocks != 0 and zlib.crc32(str(min(forms)).encode()) % 4 == 0


def training_layout(chance: random.Random) -> int:
    """Most are mirrored, as the built-in boards are; the rest are as the editor allows."""
    while is_held_out(blocks := _layout(chance, mirrored=chance.random() < 0.7)):
        pass
    return blocks


def _unseen_layout(chance: random.Random) -> int:
    while not is_held_out(blocks := _layout(chance, mirrored=True)):
        pass
    return blocks


def opening(blocks: int, plies: int, chance: random.Random) -> Position:
    """The usual corners, some random moves on. The game is never over."""
    position = replace(_START, blocks=blocks)
    for _ in range(plies):
        after = position.after(any_move(position, chance))
        position = position if after.ending() else after
    return position


def for_a_match(count: int, blocked: bool, chance: random.Random) -> list[Position]:
    """Two grows a side, which leaves the game level. A blocked board is one never trained on."""
    starts: list[Position] = []
    for _ in range(count):
        # Repeats are avoided while they can be: the open board has some thousands of these.
        for _ in range(20):
            position = replace(_START, blocks=_unseen_layout(chance) if blocked else 0)
            for _ in range(4):
                grows = [move for move in position.moves() if not move.jumps]
                after = position.after(chance.choice(grows or position.moves()))
                position = position if after.ending() else after
            if position not in starts[-1000:]:
                break
        starts.append(position)
    return starts


def any_move(position: Position, chance: random.Random) -> Move:
    """Most legal moves are ruinous jumps, so three times in four this grows if it can."""
    moves = position.moves()
    grows = [move for move in moves if not move.jumps]
    return chance.choice(grows if grows and chance.random() < 0.75 else moves)


def _layout(chance: random.Random, mirrored: bool) -> int:
    while True:
        blocks = 0
        for square in chance.sample(SQUARES, chance.randint(1, 5 if mirrored else 16)):
            column, row = place_of(square)
            for x in {column, _LAST - column} if mirrored else {column}:
                for y in {row, _LAST - row} if mirrored else {row}:
                    blocks |= 1 << square_at(x, y)
        blocks &= _START.empty
        if 0 < blocks.bit_count() <= _MOST_BLOCKS and not replace(_START, blocks=blocks).ending():
            return blocks
