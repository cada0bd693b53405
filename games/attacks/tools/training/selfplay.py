"""Master's games against itself, encoded as training samples."""

import math
import random
from array import array
from collections.abc import Iterator

from games.attacks.ai.evaluation import MAX_DEPTH, PROVED
from games.attacks.ai.master import Master
from games.attacks.ai.network import ODDS, Network
from games.attacks.rules.position import PASS, Move, Position
from games.attacks.tools import openings

WORDS = 4
"""The 64-bit words in a sample: the mover's pieces, the opponent's, the blocks, and then 65,536 x
the best move plus the mover's chance of winning out of 65,535."""

_OPEN_BOARD_SHARE = 0.65
_RANDOM_MOVE_SHARE = 0.03
"""The share of moves made at random, since a search must judge the results of bad moves too."""
_RESIGN_SCORE = 5 * ODDS
_NO_RESIGN_SHARE = 0.2
"""The share of games that are played on past `_RESIGN_SCORE`."""
_MAX_QUIET_PLIES = 24
"""This many quiet plies end a game, because it would teach nothing more."""


def samples(
    weights: Network, count: int, nodes: int, hindsight: float, rng: random.Random
) -> "array[int]":
    """Play whole games until there are `count` samples, searching about `nodes` for each move."""
    master = Master(weights, table_bits=15, quiet_draws=True)
    words = array("Q")
    while len(words) < count * WORDS:
        label = None
        for position, move, score, followed in reversed(list(_game(master, nodes, rng))):
            own = 1 / (1 + math.exp(-score / ODDS))
            label = own if label is None or not followed else own + hindsight * (1 - label - own)
            if move >= 0:
                mine, theirs = position.mine, position.theirs
                words.extend((mine, theirs, position.blocks, move << 16 | round(label * 65535)))
    return words


def _game(
    master: Master, nodes: int, rng: random.Random
) -> Iterator[tuple[Position, int, int, bool]]:
    """Each position with its best move and score, and whether that move was the one played."""
    blocks = 0 if rng.random() < _OPEN_BOARD_SHARE else openings.training_layout(rng)
    position = openings.opening(blocks, rng.randint(0, 8), rng)
    resign_score = PROVED if rng.random() < _NO_RESIGN_SHARE else _RESIGN_SCORE
    while position.quiet_plies < _MAX_QUIET_PLIES:
        master.begin(position, 4 * nodes, bool, rng.getrandbits(12))
        for depth in range(1, MAX_DEPTH):
            master.deepen(depth)
            if master.nodes >= nodes or abs(master.value) > PROVED:
                break
        if master.move < 0 and position.ending():
            return
        followed = rng.random() >= _RANDOM_MOVE_SHARE
        yield position, master.move, master.value, followed
        if abs(master.value) > resign_score and position.empty.bit_count() > 6:
            return
        best = PASS if master.move < 0 else Move(*divmod(master.move, 64))
        position = position.after(best if followed else openings.random_move(position, rng))
