"""The tutorial, played through simulated wires with one stick."""

from games.kit.host import Mode
from games.kit.tutorial import Phase
from games.tic_tac_toe_3d.flow.tutorial import exercises
from games.tic_tac_toe_3d.rules import Position, open_cells
from tests.games.tic_tac_toe_3d.gestures import GAME, open_title, pick, place

READING_SECONDS = 8
"""Allowed for reading each instruction, and finding its move."""


def test_a_first_timer_learns_in_under_two_minutes_and_then_plays_the_first_rival(boot):
    cabinet = boot(extra="[coins]\nprice = 1")
    game = cabinet.start(GAME, mode=Mode.PLAY)
    cabinet.stick1.tap("fire", "fire")
    lessons = game.screens.top.tutorial
    for exercise in exercises():
        assert lessons.text == exercise.instruction
        place(cabinet.stick1, int(exercise.moves[0]))
        assert (lessons.text, game.position) == (exercise.praise, None)
        cabinet.wait_until(lambda: lessons.phase is not Phase.RIGHT)

    assert game.state.now / 60 + READING_SECONDS * len(exercises()) < 120
    assert (game.position, game.rival_card.rival.name) == (Position().text, "Twinkle")
    game = open_title(cabinet)
    pick(cabinet, "Play Twinkle")
    assert game.position == Position().text


def test_a_wrong_move_is_taken_back_and_the_right_one_is_then_pointed_out(cabinet):
    game = cabinet.start(GAME, mode=Mode.PLAY)
    cabinet.stick1.tap("fire", "fire")
    screen = game.screens.top
    for exercise in exercises()[:3]:
        place(cabinet.stick1, int(exercise.moves[0]))
        cabinet.wait(seconds=0.7)
        cabinet.stick1.tap("fire")
    assert screen.target is None

    place(cabinet.stick1, 43)
    assert screen.tutorial.text == exercises()[3].retry
    cabinet.wait(seconds=0.7)
    cabinet.stick1.tap("up")
    assert screen.tutorial.phase is Phase.ASKING
    assert (screen.position.text, screen.target) == (exercises()[3].position, 21)


def test_the_tutorial_is_on_the_title_and_can_be_skipped(cabinet):
    game = open_title(cabinet)
    pick(cabinet, "Tutorial")
    cabinet.stick1.tap("back")
    cabinet.choose("Skip tutorial")

    assert (game.position, game.rival_card.rival.name) == (Position().text, "Twinkle")


def test_each_lesson_accepts_exactly_the_moves_that_win_block_or_make_two_threes():
    for exercise in exercises():
        position = Position.parse(exercise.position)
        x, o = position.x, position.o
        forks = sum(1 << c for c in range(64) if open_cells(x | 1 << c, o, 3).bit_count() > 1)
        best = open_cells(x, o, 3) or open_cells(o, x, 3) or forks & position.empty
        assert best == sum(1 << int(move) for move in exercise.moves)
