"""Plays whole games between AIs, to measure their strength."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec.structs import astuple

from games.kit.matches import MatchScore, play_match
from games.mind_strike.ai import ace, ladder, strategy
from games.mind_strike.ai import max as max_ai
from games.mind_strike.ai.strategy import Mind
from games.mind_strike.rules import built_in_boards, moves
from games.mind_strike.rules.board import Side
from games.mind_strike.rules.moves import PASS, Landing, Move
from games.mind_strike.rules.position import Position

Player = Callable[[Position, random.Random], Move | None]
"""Returns a move, or None to resign."""

NOVICE = "novice"
"""The name of `greedy_novice` in `ladder_steps`."""
ACE_NODES = 50_000
"""Ace's budget for a move in these matches: a twelfth of what the cabinet gives him."""


def with_mind(mind: Mind) -> Player:
    """Max, with these settings."""
    return lambda position, rng: max_ai.decide(position, mind, rng).move


default_max = with_mind(strategy.DEFAULT_MIND)


def random_mover(position: Position, rng: random.Random) -> Move:
    return rng.choice(position.legal_moves())


def greedy_novice(position: Position, rng: random.Random) -> Move:
    """A beginner with a stick, who never looks at the reply and ignores the castle warning.

    It takes the castle if it can, or else the largest piece that it can, or else moves any piece
    forward. As with a tap of fire, the largest part that reaches a square is the one that flies.
    """
    board, side = position.board, position.side

    def appeal(move: Move) -> tuple[bool, int, bool, float]:
        occupant = position.pieces.get(move.target, 0)
        landing, _ = moves.land(move.sent * side, occupant)
        taken = abs(occupant) if landing is Landing.CAPTURED else 0
        forward = not occupant and board.steps_gained(side, move.source, move.target) > 0
        return move.target == board.castle(-side), taken, forward, rng.random()

    choices = (
        Move(source, target, sent)
        for source in position.own_squares()
        for target, sent in position.destinations(source).items()
    )
    return max(choices, key=appeal, default=PASS)


def winner(number: int, green: Player, white: Player, seed: int = 0) -> Side | None:
    """The winner of one game on a built-in board."""
    return _play(number, green, white, random.Random(f"{number} {seed}"))


def _play(number: int, green: Player, white: Player, rng: random.Random) -> Side | None:
    position = built_in_boards.load(number).start
    while not position.outcome:
        move = (green if position.side is Side.GREEN else white)(position, rng)
        if move is None:
            return position.side.rival
        position = position.after(move)
    return position.outcome.winner


def points(player: Player, rival: Player, numbers: Iterable[int], seed: int = 0) -> Iterator[float]:
    """`player`'s result on each board, as green and then as white: 1, 0.5 or 0."""
    for number in numbers:
        yield (1 + (winner(number, player, rival, seed) or 0)) / 2
        yield (1 - (winner(number, rival, player, seed) or 0)) / 2


def ladder_steps() -> list[tuple[str, str]]:
    """The pairs that the ladder is measured by, with the one that should win first."""
    return steps_of(list(ladder.sectors()))


def steps_of(keys: Sequence[str]) -> list[tuple[str, str]]:
    """The novice with the first rival, and then each rival with the one before."""
    return [(NOVICE, keys[0]), *zip(keys[1:], keys, strict=False)]


def play_step(stronger: str, weaker: str, numbers: Sequence[int], seed: int = 0) -> MatchScore:
    """Play one of `ladder_steps` with each colour on each of the numbered boards."""
    player, rival = _named_player(stronger), _named_player(weaker)

    def play_game(pair: int, moves_first: bool, rng: random.Random) -> int:
        if moves_first:
            return _play(numbers[pair], player, rival, rng) or 0
        return -(_play(numbers[pair], rival, player, rng) or 0)

    return play_match(play_game, 2 * len(numbers), seed)


def play_step_in_sectors(stronger: str, weaker: str) -> MatchScore:
    """`play_step` on the boards that the two rivals guard, which is where a player meets them."""
    sectors = [sector for key, sector in ladder.sectors().items() if key in (stronger, weaker)]
    parts = [astuple(play_step(stronger, weaker, sector.boards)) for sector in sectors]
    return MatchScore(*map(sum, zip(*parts, strict=True)))


def _named_player(key: str) -> Player:
    if key == NOVICE:
        return greedy_novice
    if (mind := ladder.sectors()[key].mind) is not None:
        return with_mind(mind)
    return lambda position, rng: ace.choose_move(position, nodes=ACE_NODES, rng=rng)
