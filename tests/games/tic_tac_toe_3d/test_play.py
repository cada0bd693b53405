"""3-D Tic-Tac-Toe, played through the simulated cabinet's devices."""

from itertools import pairwise

import pytest

from games.kit.colours import WHITE
from games.kit.thinking import InlineThinker
from games.tic_tac_toe_3d.flow.layout import PLAY
from games.tic_tac_toe_3d.flow.state import Phase
from games.tic_tac_toe_3d.flow.status import status_line
from games.tic_tac_toe_3d.flow.theme import MARKS
from games.tic_tac_toe_3d.rules import Position, Side
from tests.games.tic_tac_toe_3d.gestures import (
    GAME,
    open_title,
    pick,
    place,
    play,
    play_well,
    select,
    shows,
    steer,
)
from tests.games.tic_tac_toe_3d.positions import cube, drawn


def test_two_players_play_a_whole_game(cabinet):
    game = cabinet.start(GAME)
    select(cabinet, 9)
    assert not shows(cabinet, Side.X, 21)
    cabinet.sounds.clear()

    for x, o in ((0, 3), (21, 22), (42, 41)):
        assert cabinet.marquee == "X TO MOVE"
        place(cabinet.stick1, x)
        assert cabinet.marquee == "O TO MOVE"
        place(cabinet.stick2, o)
    assert shows(cabinet, Side.X, 21)
    assert shows(cabinet, Side.O, 22)
    between_planes = ((a + b) / 2 for a, b in zip(PLAY.centre(21), PLAY.centre(42), strict=True))
    x, y = between_planes
    assert cabinet.pixel(x, y)[0] < 200
    place(cabinet.stick1, 63)
    cabinet.wait(seconds=0.7)

    assert game.position == "x..o............/.....xo........./.........ox...../...............x o"
    assert [name for name in cabinet.sounds if name != "step"] == ["place"] * 7 + ["win"]
    assert min(cabinet.pixel(x, y)[:2]) > 200
    assert cabinet.marquee == "X WINS"
    assert "#" in "".join(cabinet.leds)

    result = cabinet.wait_for_result()
    assert (result.winners, result.people) == ((1,), 2)
    cabinet.choose("Rematch")
    assert game.position == Position(turn=Side.O).text


def test_an_unaided_win_over_the_computer_is_scored(cabinet):
    game = cabinet.start(GAME)
    select(cabinet, 2)
    play_well(cabinet)

    assert cabinet.marquee == "X WINS"
    score = cabinet.wait_for_result().score
    assert (score.level, score.points) == ("2", 2000 + 10 * game.position.count("."))


@pytest.mark.parametrize(
    ("keys", "reason"),
    [("u", "A move was taken back"), ("cc", "The coach was on"), ("h", "A hint was used")],
)
def test_help_costs_the_score(cabinet, keys, reason):
    cabinet.start(GAME)
    play(cabinet, 0)
    cabinet.keyboard.tap(*keys)
    play_well(cabinet)

    result = cabinet.wait_for_result()
    assert (result.headline, result.score, result.no_score) == ("You win", None, reason)


def test_the_computer_wins_and_begins_the_rematch(cabinet):
    game = cabinet.start(GAME, cube([4, 9, 30], [1, 2, 3], "o").text)
    cabinet.wait_until(lambda: cabinet.marquee == "O WINS")
    assert cabinet.sounds[-2:] == ["place", "lose"]

    cabinet.stick1.tap("fire")
    assert game.state.position.over
    assert cabinet.wait_for_result().headline == "Level 1 wins"
    cabinet.stick1.tap("fire")
    cabinet.wait(seconds=1)
    assert (game.state.position.x, game.state.position.o.bit_count()) == (0, 1)


def test_the_cursor_wraps_passes_between_planes_and_moves_diagonally(cabinet):
    game = cabinet.start(GAME)
    for way, cell in (("left", 3), ("right", 0), ("up", 60), ("down", 0)):
        cabinet.stick1.tap(way)
        assert game.board.cursor.square == cell
    steer(cabinet.stick1, 15).hold("down", "right").release("down", "right")
    assert game.board.cursor.square == 16


def test_the_cursor_and_the_last_move_blink_and_other_marks_do_not(cabinet):
    game = cabinet.start(GAME)
    play(cabinet, 5)
    steer(cabinet.stick1, 7 if game.state.last_move != 7 else 6)
    cabinet.wait(seconds=1)
    x, y = PLAY.centre(game.state.last_move)
    left, middle = PLAY.centre(game.board.cursor.square)
    spots = [(left, middle - 3), (x + 13, y - 1), PLAY.centre(5)]
    seen = []
    for _ in range(10):
        cabinet.wait(frames=6)
        seen.append([cabinet.pixel(*spot) for spot in spots])
    assert [len(set(colours)) for colours in zip(*seen, strict=True)] == [2, 2, 1]


def test_a_taken_square_is_refused(cabinet):
    game = cabinet.start(GAME, cube(o=[0]).text)
    cabinet.stick1.tap("fire")

    assert game.position == cube(o=[0]).text
    assert cabinet.sounds[-1] == "refuse"
    assert game.state.notice.text == "That square is taken"


def test_a_player_cannot_move_for_the_other(cabinet):
    game = cabinet.start(GAME)
    select(cabinet, 9)
    place(cabinet.stick1, 0)
    place(cabinet.stick2, 1)
    cabinet.stick2.tap("right", "fire")

    assert game.position == cube([0], [1]).text
    assert game.state.notice.text == "It is X's turn"


def test_select_keeps_the_board_and_reset_keeps_the_number(cabinet):
    game = cabinet.start(GAME)
    play(cabinet, 0)
    before, panel = game.position, cabinet.picture(wide=False).subsurface((0, 0, 120, 84))
    cabinet.console.tap("select", "select")
    assert (game.position, game.state.console.game) == (before, 3)
    after = cabinet.picture(wide=False)
    assert any(panel.get_at((x, 30)) != after.get_at((x, 30)) for x in range(20, 45))

    cabinet.console.tap("reset")
    cabinet.choose("Yes")
    assert (game.position, game.state.console.game) == (Position().text, 3)


def test_the_right_switch_says_who_starts(cabinet):
    game = cabinet.start(GAME)
    play(cabinet, 0)
    cabinet.console.hold("difficulty_right")
    assert game.state.position.turn is Side.X

    cabinet.console.tap("reset")
    cabinet.choose("Yes")
    cabinet.wait(seconds=1)
    assert (game.state.position.x, game.state.position.o.bit_count()) == (0, 1)

    select(cabinet, 9)
    cabinet.console.tap("reset")
    assert game.position == Position(turn=Side.O).text


def test_holding_the_button_in_set_up_cycles_x_o_and_blank(cabinet):
    game = cabinet.start(GAME)
    cabinet.console.hold("difficulty_left")
    cabinet.stick1.hold("fire")
    marks = []
    for _ in range(4):
        marks.append(game.position[0])
        cabinet.wait(seconds=0.5)
    cabinet.stick1.release("fire")
    cabinet.wait(seconds=2)

    assert "".join(marks) + game.position[0] == "xo.xo"
    assert cabinet.marquee == "SET UP"


def test_play_goes_on_from_a_set_up_with_the_right_switch_saying_who_moves(cabinet):
    game = cabinet.start(GAME)
    select(cabinet, 2)
    cabinet.console.hold("difficulty_left")
    for cell in (0, 1, 2):
        place(cabinet.stick1, cell)
    cabinet.console.hold("difficulty_right").release("difficulty_left")
    cabinet.wait(seconds=1)

    assert game.position == cube([0, 1, 2], [3]).text


@pytest.mark.parametrize(
    ("position", "marquee"),
    [
        (cube([0, 1, 2, 3]), "X WINS"),
        (cube([0, 1, 2, 3], [4, 5, 6, 7]), "DRAW"),
        (cube(o=range(64)), "O WINS"),
        (drawn(), "DRAW"),
    ],
)
def test_a_finished_position_is_declared_and_can_be_set_up_again(cabinet, position, marquee):
    game = cabinet.start(GAME, position.text)
    assert cabinet.marquee == marquee
    cabinet.wait_for_result()
    cabinet.picture()
    cabinet.choose("Review")

    cabinet.console.hold("difficulty_left")
    cabinet.stick1.tap("fire")
    assert game.position[0] != position.text[0]


def test_the_last_change_wins_between_a_switch_and_the_menu(cabinet):
    game = cabinet.start(GAME)
    cabinet.console.hold("difficulty_left")
    cabinet.pause()
    cabinet.choose("Play from here")
    cabinet.wait(seconds=0.5)
    assert game.state.phase is Phase.CHOOSING

    cabinet.console.release("difficulty_left").hold("difficulty_left")
    assert game.state.phase is Phase.SETTING_UP


def test_a_switch_moved_during_a_pause_is_noticed(cabinet):
    game = cabinet.start(GAME)
    cabinet.pause()
    cabinet.console.hold("difficulty_left")
    cabinet.choose("Resume")

    assert game.state.phase is Phase.SETTING_UP


def test_while_it_thinks_only_select_counts_and_makes_it_move(cabinet, monkeypatch):
    monkeypatch.setattr("games.tic_tac_toe_3d.flow.state.MIN_THINKING_TICKS", 600)
    game = cabinet.start(GAME)
    cabinet.stick1.tap("fire")
    cabinet.console.tap("reset").hold("difficulty_left", "difficulty_right")
    assert (game.position, cabinet.marquee) == (cube([0], turn="o").text, "THINKING")

    cabinet.console.tap("select")
    assert game.state.position.o.bit_count() == 1
    assert game.state.phase is Phase.CHOOSING
    assert (game.state.console.game, game.state.console.o_starts) == (1, False)


def test_colours_glide_behind_the_planes_while_it_thinks(cabinet):
    cabinet.start(GAME)
    cabinet.wait(seconds=1)
    colours = [cabinet.pixel(2, 150)]
    cabinet.stick1.hold("fire", after_ms=0)
    for _ in range(60):
        cabinet.wait(frames=1)
        colours.append(cabinet.pixel(2, 150))

    assert max(map(sum, colours)) > sum(colours[0]) + 60
    assert max(abs(sum(a) - sum(b)) for a, b in pairwise(colours)) < 40


def test_a_slow_search_is_hurried_inside_three_seconds(cabinet, monkeypatch):
    collect = InlineThinker.collect
    monkeypatch.setattr(
        InlineThinker, "collect", lambda s: collect(s) if s._hurried else ((), None)
    )
    game = cabinet.start(GAME)
    cabinet.stick1.tap("fire")
    cabinet.wait(seconds=2)
    assert not game.state.position.o
    cabinet.wait(seconds=0.8)
    assert game.state.position.o


def test_undo_from_the_pause_menu_takes_back_both_moves(cabinet):
    game = cabinet.start(GAME)
    play(cabinet, 0)
    before = game.position
    play(cabinet, 1)
    cabinet.stick1.tap("back")
    cabinet.choose("Undo")

    assert game.position == before
    assert "undo" in cabinet.sounds


def test_back_pauses_and_the_pause_menu_leads_to_the_switches(cabinet):
    game = cabinet.start(GAME)
    cabinet.stick1.tap("back")
    labels = [option.label for option in cabinet.shell.screen.menu.options]
    assert labels[:4] == ["Resume", "Hint", "Undo", "Restart"]

    cabinet.choose("Switches")
    cabinet.stick1.tap("right", "back")
    assert (game.state.console.game, game.screens.top) == (2, game.board)


@pytest.mark.parametrize(
    ("position", "cell", "reason"),
    [
        (cube([0, 21, 63], [1, 2, 9]), 42, "THIS MAKES FOUR IN A ROW"),
        (cube([0, 7], [13, 25, 49]), 37, "THIS BLOCKS A THREE"),
        (cube([15, 31, 61, 62], [5, 26, 40, 50]), 63, "THIS MAKES TWO THREES AT ONCE"),
    ],
)
def test_a_hint_moves_the_cursor_and_says_why(cabinet, position, cell, reason):
    game = cabinet.start(GAME, position.text)
    cabinet.stick1.tap("back")
    cabinet.choose("Hint")

    assert (game.board.cursor.square, status_line(game.state)[0]) == (cell, reason)
    assert game.position == position.text


def test_the_cursor_is_hollow_and_never_has_the_colour_of_a_mark(cabinet):
    cabinet.start(GAME)
    for _ in range(3):
        cabinet.wait(frames=12)
        assert not shows(cabinet, Side.X, 0)
        assert max(cabinet.pixel(*PLAY.centre(0))) < 100


def test_the_coach_draws_lines_along_the_cursors_rows_and_along_a_three(cabinet):
    def midway(first, second):
        x, y = ((a + b) / 2 for a, b in zip(PLAY.centre(first), PLAY.centre(second), strict=True))
        return cabinet.pixel(x, y)

    cabinet.start(GAME, cube(o=[7, 23, 39]).text)
    cabinet.wait(seconds=0.5)
    assert midway(16, 32) != WHITE
    cabinet.left.tap("key_5")

    assert (midway(16, 32), midway(1, 2), midway(7, 23)) == (WHITE, WHITE, MARKS["o"])
    assert midway(19, 35) != WHITE


def test_a_mouse_or_a_hand_controller_alone_can_play(cabinet):
    game = cabinet.start(GAME)
    cabinet.mouse.click(*PLAY.centre(45))
    assert game.state.position.x == 1 << 45

    cabinet.wait(seconds=1)
    cabinet.left.tap("disc_w", "top")
    assert game.state.position.x == 1 << 45 | 1 << 44


def test_the_classic_menu_sets_the_game_and_remembers_it(cabinet):
    game = open_title(cabinet)
    assert cabinet.marquee == "3-D TIC-TAC-TOE"
    pick(cabinet, "Classic game")
    cabinet.stick1.tap("down", "right", "right", "up", "fire")
    assert (game.position, game.state.console.game) == (Position().text, 3)

    assert cabinet.start(GAME).state.console.game == 3


def test_select_and_reset_alone_start_a_numbered_game_from_the_title(cabinet):
    game = open_title(cabinet)
    cabinet.console.tap("select", "select", "reset")

    assert (game.position, game.rival_card.rival.name) == (Position().text, "Level 3")


def test_a_game_survives_a_power_cut_while_the_computer_thinks(boot):
    cabinet = boot()
    cabinet.start(GAME)
    select(cabinet, 4)
    play(cabinet, 5)
    place(cabinet.stick1, 6)
    before = cabinet.game.position

    cabinet = boot()
    cabinet.wait_until(lambda: cabinet.status["position"] == before)
    cabinet.stick1.tap("fire")
    cabinet.wait(seconds=1)

    assert cabinet.game.state.console.game == 4
    assert cabinet.game.position.count("o") == 2
