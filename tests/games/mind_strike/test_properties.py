import random

from hypothesis import given
from hypothesis import strategies as st

from games.mind_strike import moves, passes
from games.mind_strike.board import Side
from games.mind_strike.mind import DEFAULT
from games.mind_strike.moves import PASS, Move
from games.mind_strike.rules import Outcome
from games.mind_strike.speed import Battle, Flight
from tests.games.mind_strike.generated import examples, positions

seeds = st.integers(0, 2**32)


def mirrored(board, move):
    return move and Move(board.opposite(move.source), board.opposite(move.target), move.sent)


def swapped(outcome):
    return outcome and Outcome(outcome.winner and outcome.winner.rival, outcome.ending)


@examples
@given(positions(), seeds)
def test_no_total_rises_and_a_turned_board_mirrors_the_game(position, seed):
    luck, board, twin = random.Random(seed), position.board, position.turned()
    while not position.outcome:
        legal = position.legal_moves()
        assert twin.legal_moves() == [mirrored(board, move) for move in legal]
        move = luck.choice(legal)
        before, position, twin = position, position.after(move), twin.after(mirrored(board, move))

        assert twin == position.turned()
        assert twin.outcome == swapped(position.outcome)
        assert all(1 <= abs(piece) <= 7 for piece in position.pieces.values())
        lost = [moves.total(before.pieces, s) - moves.total(position.pieces, s) for s in Side]
        assert min(lost) >= 0
        assert (position.quiet == 0) == any(lost)


@examples
@given(positions())
def test_a_move_is_refused_exactly_if_it_is_not_legal(position):
    places = range(position.board.width * position.board.height)
    tried = [Move(s, t, n) for s in position.pieces for t in places for n in range(9)]

    assert {m for m in [*tried, PASS] if not position.refusal(m)} == set(position.legal_moves())


@examples
@given(positions(), seeds)
def test_max_thinks_the_same_in_either_colour(position, seed):
    own = passes.decide(position, DEFAULT, random.Random(seed))
    twin = passes.decide(position.turned(), DEFAULT, random.Random(seed))

    assert twin.move == mirrored(position.board, own.move)
    assert [each.second for each in twin.candidates] == [each.second for each in own.candidates]


def some_move(battle, side, luck):
    ready = [s for s, piece in battle.pieces.items() if piece * side > 0 and s not in battle.locks]
    reaches = [(s, *way) for s in ready for way in battle.reach(s).items()]
    if not reaches:
        return None
    source, target, most = luck.choice(reaches)
    return Move(source, target, luck.choice((1, most, most)))


@examples
@given(positions(), seeds, st.sampled_from([(8, 8), (8, 8), (3, 8)]))
def test_speed_strike_too_never_gains_value_and_is_mirrored(position, seed, speeds):
    luck, board, turned = random.Random(seed), position.board, position.turned()
    battle = Battle(board, dict(position.pieces), dict(zip(Side, speeds, strict=True)))
    twin = Battle(turned.board, dict(turned.pieces), dict(zip(Side, speeds[::-1], strict=True)))
    while not battle.outcome and battle.clock < 900:
        totals = [battle.total(side) for side in Side]
        # Flights differ by 18 ticks a point, so take-offs on that beat often land together.
        orders = [move for side in Side if (move := some_move(battle, side, luck))]
        for move in orders:
            battle.launch(move)
        for move in reversed(orders):  # green goes first in both
            twin.launch(mirrored(board, move))
        for _ in range(18):
            battle.step()
            twin.step()

        assert all(battle.total(side) <= was for side, was in zip(Side, totals, strict=True))
        assert twin.pieces == {board.opposite(s): -piece for s, piece in battle.pieces.items()}
        assert twin.locks == {board.opposite(s): until for s, until in battle.locks.items()}
        assert twin.damage == {side.rival: done for side, done in battle.damage.items()}
        assert set(twin.flights) == {
            Flight(-f.piece, board.opposite(f.source), board.opposite(f.target), f.start, f.end)
            for f in battle.flights
        }
        assert twin.outcome == swapped(battle.outcome)
