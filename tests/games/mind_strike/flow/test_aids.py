"""Warnings, previews, hints, undo and dragging."""

import pytest

from games.mind_strike.rules import built_in_boards, notation
from games.mind_strike.rules.board import NO_SQUARE, Side
from games.mind_strike.rules.moves import Landing
from games.mind_strike.saves import MatchRecord, Options
from games.mind_strike.view import palette, status, targets
from tests.games.mind_strike.playing import Player

GREEN, WHITE = Side


def from_pause(cabinet, label):
    cabinet.pause()
    cabinet.choose(label)


def test_fire_with_a_6_on_a_7_warns_and_offers_the_dink(cabinet):
    game = cabinet.start("mind-strike", position="G6g.W g")
    green = Player(cabinet.stick1, GREEN)

    green.point_at("b1").tap("fire", "right")
    text, colour = status.status_line(game.play_screen)
    assert (text, colour) == ("The 6 would be lost! {fire} picks a 1, to dink", palette.ERROR)
    assert game.controls(1).fire == "Pick size"
    cabinet.stick1.tap("fire")
    assert (game.position, green.selector.split_value) == ("G6g.W g", 1)
    cabinet.stick1.tap("fire")

    assert game.position == "G5f.W w"


@pytest.mark.parametrize(("answer", "position"), [("back", "2G3e.W g"), ("fire", "2G.e.W w")])
def test_a_hopeless_attack_takes_a_second_press(cabinet, answer, position):
    game = cabinet.start("mind-strike", position="2G3e.W g")

    Player(cabinet.stick1, GREEN).move("c1", "d1")
    cabinet.stick1.tap(answer)

    assert game.position == position


def test_holding_back_pauses_without_zooming_or_cancelling(cabinet):
    cabinet.start("mind-strike", position="G4...aW/....... g")
    green = Player(cabinet.stick1, GREEN)
    green.point_at("c1").hold("back")

    cabinet.wait(seconds=1.1)
    cabinet.stick1.release("back")

    assert (cabinet.status["paused"], green.at) == (True, "c1")


def test_an_open_castle_is_warned_of_with_its_line_until_it_is_blocked(cabinet):
    screen = cabinet.start("mind-strike", position=".5...../G...c.W g players=2").play_screen
    x, y = screen.grid.centre(notation.parse_square(screen.board, "c1"))

    def is_red_on_the_line():
        return any(cabinet.pixel(x + dx, y)[1] < 100 for dx in (-4, 0, 4))

    assert status.status_line(screen)[0] == "Castle in danger! Block or take the 3"
    assert "warning" in cabinet.sounds
    assert is_red_on_the_line()
    Player(cabinet.left, GREEN).move("b2", "b1")
    cabinet.wait(seconds=2)
    assert not screen.attackers
    assert not is_red_on_the_line()


def test_a_move_that_would_open_the_castle_is_warned_of_beforehand(cabinet):
    screen = cabinet.start("mind-strike", position="......./G5..c.W g").play_screen

    Player(cabinet.stick1, GREEN).point_at("b1").tap("fire", "up")

    assert status.status_line(screen) == ("That would leave your castle open!", palette.ERROR)


def test_each_target_shows_the_size_that_would_fly(cabinet):
    screen = cabinet.start("mind-strike", position="g6...eW/-G----- g").play_screen

    moved, lost = Landing.MOVED, Landing.LOST
    expected = {0: (1, Landing.DINKED), 2: (6, moved), 3: (6, moved), 4: (5, moved), 5: (4, lost)}
    assert targets.targets_of(screen, 1) == expected


def test_a_rival_piece_under_the_cursor_shows_its_reach(cabinet):
    screen = cabinet.start("mind-strike", position="G1.b..W/....... g").play_screen
    x, y = screen.grid.centre(notation.parse_square(screen.board, "e1"))
    cabinet.wait(seconds=0.5)
    green, plain = Player(cabinet.stick1, GREEN), cabinet.pixel(x - 9, y)

    green.point_at("d2")
    assert cabinet.pixel(x - 9, y) != plain
    green.point_at("c2")
    assert cabinet.pixel(x - 9, y) == plain


def test_a_hint_shows_a_win_and_forfeits_the_score(cabinet):
    game = cabinet.start("mind-strike")
    game.context.open_match(MatchRecord(Options(), "", True, "a-G3.W/--.... g"))

    from_pause(cabinet, "Hint")
    green = Player(cabinet.stick1, GREEN)
    assert (green.at, game.play_screen.hint.target) == ("d2", 5)
    green.move("d2", "f2")

    assert cabinet.wait_for_result().no_score == "A hint or undo was used"


def test_undo_takes_back_a_move_and_its_reply_even_after_a_power_cut(boot):
    cabinet, start = boot(), "G4.-..cW/.2.-..b. g"
    game = cabinet.start("mind-strike", position=start)
    Player(cabinet.stick1, GREEN).move("b2", "c2")
    cabinet.wait_until(lambda: game.play_screen.turns == 2)

    cabinet = boot()
    cabinet.stick1.tap("fire")
    from_pause(cabinet, "Undo")

    assert (cabinet.game.position, cabinet.game.play_screen.match.assisted) == (start, True)


def test_between_two_people_only_the_other_can_allow_an_undo(cabinet):
    start = "G4.-..cW g"
    game = cabinet.start("mind-strike", position=f"{start} players=2")
    cabinet.stick2.tap("left")
    Player(cabinet.stick1, GREEN).move("b1", "c1")

    from_pause(cabinet, "Undo")
    cabinet.stick1.tap("down", "fire")
    assert game.position != start
    cabinet.stick2.tap("down", "fire")

    assert game.position == start


def test_a_lost_game_can_be_undone_from_its_result_on_free_play(cabinet):
    start = "......./G5..c.W g"
    game = cabinet.start("mind-strike", position=start)
    Player(cabinet.stick1, GREEN).move("b1", "a2")
    assert cabinet.wait_for_result().headline == "White wins"

    cabinet.choose("Undo")

    assert (game.position, game.host.finished) == (start, False)


def test_a_piece_is_dragged_and_a_click_on_the_active_piece_cancels(cabinet):
    game = cabinet.start("mind-strike", position="G7...aW/....... g players=2")
    grid, mouse = game.play_screen.grid, cabinet.mouse

    mouse.click(*grid.centre(1)).click(*grid.centre(1))
    assert game.play_screen.selectors[GREEN].active == NO_SQUARE
    mouse.down().move_to(*grid.centre(4))
    cabinet.picture()
    mouse.up()

    assert game.position == "G2..5aW/....... w"


def test_fire_on_another_piece_that_is_out_of_reach_picks_that_one_up(cabinet):
    cabinet.start("mind-strike", position="G7..-aW/...2-.. g")
    green = Player(cabinet.stick1, GREEN)

    green.move("b2", "d1")

    assert green.selector.active == green.selector.cursor.square


def test_restart_goes_back_to_the_start_of_a_game_from_the_first_release(cabinet):
    game, board = cabinet.start("mind-strike"), built_in_boards.load(21)
    fen = "G4.--..-/5..3...b/2....c.e/-..--.dW g"
    game.context.open_match(MatchRecord(Options(board=21), board.name, True, fen, turns=2))

    from_pause(cabinet, "Restart")

    assert game.position == notation.format_position(board.start)
