"""The Perfect level and the puzzles, played through the simulated cabinet's devices."""

import pytest

from games.kit.thinking import JobContext
from games.tic_tac_toe_3d.ai.jobs import hint_job, puzzle_reply_job
from games.tic_tac_toe_3d.flow.puzzles import puzzles
from games.tic_tac_toe_3d.flow.status import status_line
from games.tic_tac_toe_3d.rules import Position, Side, cells_of, open_cells
from tests.games.tic_tac_toe_3d.gestures import (
    GAME,
    open_puzzle,
    open_title,
    pick,
    play,
    play_well,
    select,
)


def test_perfect_comes_after_9_and_wins_when_it_moves_first(cabinet):
    game = cabinet.start(GAME)
    select(cabinet, 9)
    cabinet.console.tap("select").hold("difficulty_right")
    assert (game.state.console.number, game.state.console.players) == ("P", 1)
    cabinet.wait(seconds=1)
    play_well(cabinet)
    assert cabinet.marquee == "O WINS"

    cabinet.wait_for_result()
    cabinet.choose("Review")
    cabinet.console.tap("select")
    assert game.state.console.number == "1"


def test_a_solved_puzzle_leads_to_the_next_and_is_remembered_for_its_player(cabinet):
    profiles = cabinet.context.game_manager.profiles
    profiles.create("ANN")
    profiles.sign_in(1, "ANN")
    game = open_puzzle(cabinet)
    assert (game.position, cabinet.marquee) == (puzzles()[0].position, "WIN IN 2")
    play_well(cabinet)
    assert (cabinet.marquee, cabinet.sounds[-1]) == ("SOLVED", "win")

    assert cabinet.wait_for_result().next_is_free
    cabinet.choose("Next puzzle")
    assert game.position == puzzles()[1].position
    assert open_puzzle(cabinet).position == puzzles()[1].position

    profiles.sign_out()
    assert open_puzzle(cabinet).position == puzzles()[0].position


def test_a_wrong_move_is_refuted_at_once_and_the_puzzle_is_offered_again(cabinet):
    game = open_puzzle(cabinet)
    play(cabinet, 0)
    assert (cabinet.marquee, cabinet.sounds[-1]) == ("NOT SOLVED", "lose")
    assert status_line(game.state)[0] == "THERE IS NO FORCED WIN NOW"

    assert cabinet.wait_for_result().no_score == "That move lost the forced win"
    cabinet.choose("Try again")
    assert game.position == puzzles()[0].position


def test_the_grid_picks_any_puzzle_and_select_steps_to_the_next(cabinet):
    game = open_title(cabinet)
    pick(cabinet, "Puzzles")
    cabinet.stick1.tap("up", "fire")
    assert (game.position, cabinet.marquee) == (puzzles()[80].position, "WIN IN 10")

    cabinet.console.tap("select")
    assert game.position == puzzles()[81].position

    cabinet.pause()
    cabinet.choose("Puzzles")
    cabinet.mouse.click(*game.screens.top.tile_box(12)[:2])
    assert game.position == puzzles()[12].position


@pytest.mark.parametrize(
    "number",
    [pytest.param(n, marks=() if n in (0, 15, 45) else pytest.mark.long) for n in range(90)],
)
def test_hints_solve_a_puzzle_and_every_other_three_is_refuted(number):
    context, (text, moves) = JobContext(), puzzles()[number]
    position = Position.parse(text)
    key_move = hint_job(context, text, 0).cell
    for cell in set(cells_of(open_cells(position.x, position.o, 2))) - {key_move}:
        assert puzzle_reply_job(context, position.play(cell).text, moves - 1, 0).refutes

    for left in reversed(range(moves)):
        position = position.play(hint_job(context, position.text, 0).cell)
        if left:
            reply = puzzle_reply_job(context, position.text, left, 0)
            assert not reply.refutes
            position = position.play(reply.cell)
    assert position.winner is Side.X
