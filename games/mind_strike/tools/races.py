"""Plays whole games of Speed Strike with no screen, to measure its rivals."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import repeat
from typing import NamedTuple

from games.kit.easing import ticks
from games.kit.matches import MatchScore, play_match
from games.mind_strike.ai import ladder, speed_moves
from games.mind_strike.flow.move_selector import CURSOR_STEP_TICKS
from games.mind_strike.flow.speed_ai import PRESS_DELAY_TICKS
from games.mind_strike.rules import built_in_boards
from games.mind_strike.rules.board import Side
from games.mind_strike.rules.moves import Move
from games.mind_strike.rules.speed_strike import SpeedState
from games.mind_strike.tools import matches

MEASURED_BOARDS = (4, 1) * 15
"""The default boards of Speed Strike, and of Mind Strike's menu for it, repeated for 60 games."""


class _Player(NamedTuple):
    choose: Callable[[SpeedState, Side, random.Random], Move | None]
    pause_ticks: int
    cursor_step_ticks: int = CURSOR_STEP_TICKS
    press_delay_ticks: int = PRESS_DELAY_TICKS


def ladder_steps() -> list[tuple[str, str]]:
    """The pairs that the ladder is measured by, with the one that should win first."""
    return matches.steps_of(list(ladder.racers()))


def play_step(stronger: str, weaker: str, numbers: Sequence[int]) -> MatchScore:
    """Play one of `ladder_steps` with each colour on each of the numbered boards."""
    player, rival = _named_player(stronger), _named_player(weaker)

    def play_game(pair: int, is_green: bool, rng: random.Random) -> int:
        side, start = (
            Side.GREEN if is_green else Side.WHITE,
            built_in_boards.load(numbers[pair]).start,
        )
        state = SpeedState(start.board, dict(start.pieces))
        players = _act(player, state, side, rng), _act(rival, state, side.rival, rng)
        while not state.outcome:
            for each in players:
                next(each)
            state.step()
        return side * (state.outcome.winner or 0)

    return play_match(play_game, 2 * len(numbers))


def _act(player: _Player, state: SpeedState, side: Side, rng: random.Random) -> Iterator[None]:
    """Yield once a tick. As `SpeedAi` does, wait, choose, and take the cursor to each square."""
    board, cursor = state.board, state.board.castle(side)
    while True:
        yield from repeat(None, player.pause_ticks)
        if (move := player.choose(state, side, rng)) is None:
            continue
        for goal, delay_ticks in ((move.source, player.press_delay_ticks), (move.target, 0)):
            if state.why_illegal(side, move):
                break
            pairs = zip(board.coords(cursor), board.coords(goal), strict=True)
            steps, cursor = max(abs(here - there) for here, there in pairs), goal
            yield from repeat(None, steps * player.cursor_step_ticks + delay_ticks)
        if cursor == move.target and not state.why_illegal(side, move):
            state.launch(move)


def _novice_move(state: SpeedState, side: Side, rng: random.Random) -> Move | None:
    """`matches.greedy_novice`, who has also learnt to take a bomb and step off. It never dodges."""
    home, goal = state.board.castle(side), state.board.castle(-side)

    def appeal(move: Move) -> tuple[object, ...]:
        occupant = state.pieces.get(move.target, 0)
        takes = 0 < -side * occupant <= move.sent
        steps_off = move.source == home and move.sent == abs(state.pieces[home]) and not occupant
        defends = steps_off or (takes and move.target == home)
        bombs = move.target == goal and (takes or not occupant)
        forward = not occupant and state.board.steps_gained(side, move.source, move.target) > 0
        return defends, bombs, abs(occupant) * takes, forward, rng.random()

    choices = (
        Move(source, target, sent)
        for source in speed_moves.movable_squares(state, side)
        for target, sent in state.destinations(source).items()
        if source != goal
    )
    return max(choices, key=appeal, default=None)


def _named_player(key: str) -> _Player:
    if key == matches.NOVICE:
        return _Player(_novice_move, ticks(5), ticks(1 / 3), ticks(0.5))
    racer = ladder.racers()[key]
    choose = partial(speed_moves.choose_move, aimless_percent=racer.aimless_percent)
    return _Player(choose, ticks(racer.pause_seconds))
