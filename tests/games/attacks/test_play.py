import random

import pytest

from games.attacks.ai.levels import Level
from games.attacks.flow.dialogs import AboutScreen
from games.attacks.flow.layout import centre_of
from games.attacks.flow.review import ReviewScreen
from games.attacks.flow.theme import GROW, JUMP, SIDES
from games.attacks.rules import boards
from games.attacks.rules.history import origin_of
from games.attacks.rules.notation import START, fen, read_fen
from games.attacks.rules.position import Side
from games.attacks.rules.squares import NAMES
from games.attacks.saves import Settings
from games.attacks.tools import ladder
from games.kit.canvas import picture
from games.kit.host import Mode
from tests.games.attacks.gestures import Person, Pointing, board, notice, row, settle, spot

SMALL = "xx1oo--/x3o--/2-2--/o3x--/oo1xx--/-------/------- x 0 1"
ONE_FROM_WINNING = "x1o4/7/7/7/7/7/7 x 0 1"
KEYPAD = (
    '[inputs.pad]\nkind = "keypad"\nboard = "extra"\nrows = [0, 1, 2, 3]\ncolumns = [4, 5, 6]\n'
)
KEYPAD += '[boards.extra]\nkind = "mcp23017"\naddress = 0x27\n'
PRICED = '[coins]\nprice = 1\n[inputs.stick1]\nkind = "joystick"\nplayer = 1\n'
PRICED += "pins = { up = 5, down = 6, left = 13, right = 19, fire = 26, back = 21 }\n"
PRICED += '[inputs.console]\nkind = "switches"\npins = { coin = 17 }\n'


def play_to_the_end(cabinet, player=ladder.beginner):
    state, mouse, rng = cabinet.game.state, Pointing(cabinet), random.Random(1)
    while not state.over:
        move = player(state.position, rng)
        mouse.drag(NAMES[origin_of(move, state.position)], NAMES[move.target])
        settle(cabinet)


@pytest.mark.parametrize("device", ["stick1", "left", "pad", "keyboard", "pc", "mouse"])
def test_every_device_moves_a_piece_and_uses_the_menus(boot, device):
    cabinet = boot(extra=KEYPAD)
    game = cabinet.start("attacks")
    person = Pointing(cabinet) if device == "mouse" else Person(cabinet, device)
    assert (game.position, cabinet.marquee) == (START, "RED TO MOVE")

    person.menu("Options", "Very Good")
    person.fire_at("a7", "b5")
    assert (game.position, cabinet.marquee) == ("6o/7/1x5/7/7/7/o5x o 1 1", "2-2")
    settle(cabinet)

    assert game.state.settings.level is Level.VERY_GOOD
    assert game.state.history.played_count == 2
    assert {"pick", "jump"} <= set(cabinet.sounds)


@pytest.mark.long
def test_a_game_is_dragged_to_its_end_and_an_unaided_win_is_a_high_score(cabinet):
    game = cabinet.start("attacks")

    play_to_the_end(cabinet, ladder.at_level(Level.GOOD))

    final = read_fen(game.position)
    assert cabinet.marquee == f"RED WINS {final.count(Side.RED)} TO {final.count(Side.BLUE)}"
    assert {"grow", "flip", "win"} <= set(cabinet.sounds)
    assert [score.level for score in cabinet.state.scores["attacks"]] == ["Kinda' Good"]
    assert "attacks" not in cabinet.state.saves


def test_a_hint_shows_the_winning_move_and_does_not_make_it(cabinet):
    position = "x2o3/7/7/7/7/7/3x3 x 0 1"
    game = cabinet.start("attacks", position=position)

    cabinet.left.tap("key_2")

    assert not game.state.position.after(game.state.hint).blue
    assert (game.position, cabinet.sounds[-1]) == (position, "hint")
    cabinet.picture()


def test_targets_are_marked_and_the_pointer_has_the_movers_colour(cabinet):
    cabinet.start("attacks")
    mouse = Pointing(cabinet)
    mouse.menu("Options", "Blue is Human")

    def near(colour, x, y):
        return max(abs(a - b) for a, b in zip(cabinet.pixel(x, y), colour, strict=True)) < 30

    mouse.fire_at("a7")
    assert near(GROW, spot("b6")[0] + 5, spot("b6")[1] + 5)
    assert near(JUMP, spot("c5")[0] + 6, spot("c5")[1])
    assert not near(JUMP, spot("d4")[0] + 6, spot("d4")[1])
    cabinet.mouse.move_to(240, 200)
    assert near(SIDES[Side.RED], 243, 208)
    mouse.fire_at("b6")
    cabinet.mouse.move_to(240, 200)
    assert near(SIDES[Side.BLUE], 243, 208)


@pytest.mark.parametrize(
    ("squares", "reason"),
    [
        (("a7", "d7"), "Too far: two squares at most"),
        (("a7", "b7"), "That square is blocked"),
        (("a7", "a5"), "That square is taken"),
        (("a5", "b5"), "First pick a red piece"),
        (("g1", "g4"), "That piece has nowhere to go"),
    ],
)
def test_a_bad_drag_is_refused_with_its_reason(cabinet, squares, reason):
    position = "x-5/7/o6/7/4---/4---/4--x x 0 1"
    game = cabinet.start("attacks", position=position)

    Pointing(cabinet).drag(*squares)

    assert (game.position, notice(cabinet), cabinet.sounds[-1]) == (position, reason, "refuse")


def test_a_piece_is_put_back_by_back_by_escape_or_by_dropping_it_off_the_board(cabinet):
    game = cabinet.start("attacks")
    cabinet.stick1.tap("fire", "back")
    cabinet.pc.tap("return", "esc")
    cabinet.mouse.move_to(*spot("a7")).down().move_to(20, 200).up()

    assert cabinet.sounds.count("put back") == 3
    assert (game.position, game.play.move_input.picked, cabinet.status["paused"]) == (
        START,
        None,
        False,
    )


def test_a_whole_game_is_backed_up_and_redone_while_the_computer_waits(cabinet):
    game = cabinet.start("attacks", position=SMALL)
    play_to_the_end(cabinet)
    cabinet.wait_for_result()
    cabinet.choose("More")
    cabinet.choose("Resume")
    history = [SMALL, *(fen(turn.after) for turn in game.state.history.turns)]
    assert len(history) > 10

    def give_the_computer_its_chance():
        if game.state.position.turn is Side.BLUE:
            cabinet.wait_until(lambda: game.state.animation is None)
            cabinet.wait(seconds=0.4)

    for position in history[-2::-1]:
        cabinet.pc.tap("b")
        give_the_computer_its_chance()
        assert game.position == position
    cabinet.pc.tap("b")
    assert notice(cabinet) == "This is the start of the game"
    for position in history[1:]:
        cabinet.left.tap("key_6")
        give_the_computer_its_chance()
        assert game.position == position
    assert " WINS " in cabinet.marquee or "DRAW" in cabinet.marquee


def test_a_new_move_drops_the_redo_line_and_wakes_the_computer(cabinet):
    game = cabinet.start("attacks")
    person = Person(cabinet)
    person.fire_at("a7", "b7")
    settle(cabinet)
    cabinet.pc.tap("b", "b")

    person.fire_at("a7", "a6")
    settle(cabinet)
    cabinet.pc.tap("r")

    assert notice(cabinet) == "There is no move to redo"
    assert (game.state.history.played_count, board(cabinet).split("/")[1][0]) == (2, "x")


def test_force_plays_one_turn_for_a_person(cabinet):
    game = cabinet.start("attacks")
    Person(cabinet).menu("Options", "Blue is Human")

    Person(cabinet).menu("Commands", "Force Computer to Move")
    cabinet.wait(seconds=4)

    assert (game.state.history.played_count, cabinet.marquee) == (1, "BLUE TO MOVE")


def test_two_computers_trying_to_lose_are_aborted_moved_for_and_forced_on(cabinet):
    game = cabinet.start("attacks")
    history, person = game.state.history, Person(cabinet)
    person.menu("Options", "Tries to Lose")
    person.menu("Options", "Red is Computer")
    cabinet.wait_until(lambda: history.played_count == 4)

    cabinet.console.tap("select")
    person.tap("fire")
    cabinet.wait(seconds=5)
    assert (history.played_count, "abort" in cabinet.sounds) == (4, True)

    move = history.position.moves()[0]
    person.fire_at(NAMES[origin_of(move, history.position)], NAMES[move.target])
    assert history.last.move == move
    cabinet.wait_until(lambda: history.played_count == 7)
    cabinet.pc.tap("a")
    cabinet.wait(seconds=3)
    assert history.played_count == 7
    cabinet.pc.tap("f")
    cabinet.wait_until(lambda: history.played_count == 10)


def test_two_players_each_move_only_their_own_colour(cabinet):
    game = cabinet.start("attacks")
    red, blue = Person(cabinet, "stick1"), Person(cabinet, "stick2")
    red.menu("Options", "Blue is Human")

    blue.tap("fire")
    assert notice(cabinet) == "It is Red's turn"
    red.fire_at("a7", "b7")
    red.tap("fire")
    assert notice(cabinet) == "It is Blue's turn"
    blue.fire_at("g7", "g6")

    assert game.position == "xx4o/6o/7/7/7/7/o5x x 0 2"


def test_a_side_with_no_move_passes_with_a_notice(cabinet):
    game = cabinet.start("attacks", position="o------/-------/-------/x6/7/7/7 x 0 1")

    Person(cabinet).fire_at("a4", "b4")
    settle(cabinet)

    assert notice(cabinet) == "Blue cannot move, and passes"
    assert game.position == "o------/-------/-------/xx5/7/7/7 x 1 2"


def test_on_the_cabinet_the_hundredth_quiet_ply_gives_the_game_to_the_leader(cabinet):
    cabinet.start("attacks", position="x4oo/7/7/7/7/7/7 x 99 60")

    Person(cabinet).fire_at("a7", "a5")
    settle(cabinet)

    assert (cabinet.marquee, cabinet.sounds[-1]) == ("BLUE WINS 2 TO 1", "lose")


def test_new_game_asks_first_draws_another_board_and_keeps_the_options(cabinet):
    game = cabinet.start("attacks")
    person = Person(cabinet)
    person.menu("Options", "Blue is Human")
    person.fire_at("a7", "b7")
    person.menu("Project", "New Game")
    cabinet.stick1.tap("back")
    assert game.state.history.played_count == 1

    cabinet.console.tap("reset")
    cabinet.choose("Yes")
    seen = {game.position}
    for _ in range(12):
        cabinet.pc.tap("n")
        seen.add(game.position)

    assert len(seen) >= 6
    assert seen <= set(map(fen, boards.built_in().values()))
    assert game.state.settings == Settings(computers=())


def test_the_title_sets_up_a_game_and_its_options_are_remembered(boot):
    cabinet = boot()
    game = cabinet.start("attacks", mode=Mode.PLAY)
    person = Person(cabinet)
    for label in ("Custom game", "Red", "Blue", "Level", "Board", "Board", "Start"):
        person.choose(label)
    assert game.position == fen(boards.built_in()["Four Posts"])
    settle(cabinet)
    assert cabinet.marquee == "BLUE TO MOVE"

    cabinet = boot()
    assert cabinet.start("attacks", mode=Mode.PLAY).state.settings == Settings(
        (Side.RED,), Level.GOOD
    )
    assert cabinet.start("attacks").state.settings == Settings((Side.BLUE,), Level.GOOD)


def test_a_menu_is_used_by_sliding_and_about_and_quit_work(cabinet):
    game = cabinet.start("attacks")
    cabinet.mouse.move_to(40, 10).down()
    cabinet.mouse.move_to(*row(game.play.bar.menu, "About")).up()
    assert isinstance(game.screens.top, AboutScreen)
    cabinet.picture()

    cabinet.mouse.click()
    Pointing(cabinet).menu("Project", "Quit")

    assert cabinet.status["screen"] == "menu"


def test_back_pauses_and_the_pause_menu_leads_to_the_games_menus(cabinet):
    game = cabinet.start("attacks")
    cabinet.stick1.tap("back")
    cabinet.choose("Game menus")
    assert game.play.bar.title == "Commands"

    cabinet.stick1.tap("back")
    assert (game.play.bar.menu, cabinet.status["paused"]) == (None, False)


def test_a_power_cut_keeps_the_moves_the_redo_line_and_the_waiting_computer(boot):
    cabinet = boot()
    cabinet.start("attacks")
    Person(cabinet).fire_at("a7", "b7")
    settle(cabinet)
    replied = cabinet.status["position"]
    cabinet.keyboard.tap("b")

    cabinet = boot()
    cabinet.stick1.tap("fire")
    cabinet.wait(seconds=3)
    assert board(cabinet) == "xx4o/7/7/7/7/7/o5x"
    cabinet.keyboard.tap("r")
    assert cabinet.status["position"] == replied


def test_the_review_opens_on_the_losers_mistake_and_steps_without_changing_the_game(cabinet):
    game = cabinet.start("attacks", position="x6/7/7/7/7/7/6o x 0 1")
    person = Person(cabinet)
    person.menu("Options", "Blue is Human")
    for move in (("a7", "c5"), ("g1", "f2"), ("c5", "e3"), ("g1", "e2")):
        Pointing(cabinet).drag(*move)
    cabinet.wait_for_result()
    final = game.position

    cabinet.choose("Review")
    review = game.screens.top
    assert isinstance(review, ReviewScreen)
    assert str(review.turn.move) == "c5e3"
    assert review.better_move not in (None, review.turn.move)
    cabinet.picture()
    person.tap("left", "left", "left")
    assert review.index == 0
    cabinet.mouse.click(*centre_of(6))
    assert review.index == 1
    person.tap("fire")
    assert review.index == 2
    person.tap("back")

    assert (game.screens.top, game.position) == (game.play, final)
    assert cabinet.wait_for_result(seconds=0.1).headline.startswith("Blue wins")


def test_where_games_cost_coins_a_finished_one_stays_finished_and_the_next_is_paid_for(boot):
    cabinet = boot(config=PRICED)
    game = cabinet.start("attacks", position=ONE_FROM_WINNING)
    Person(cabinet).fire_at("a7", "b7")
    won = game.position
    cabinet.wait_for_result()
    cabinet.choose("More")
    cabinet.choose("Resume")

    cabinet.pc.tap("b")
    assert notice(cabinet) == "The game is over: try Review"
    cabinet.pc.tap("n")
    cabinet.choose("Yes")
    assert game.position == won
    cabinet.console.tap("coin")
    cabinet.wait(seconds=0.5)
    cabinet.choose("Yes")

    assert game.state.position in boards.built_in().values()
    assert cabinet.status["credits"] == 0


@pytest.mark.parametrize("wide", [True, False])
def test_the_rival_is_in_its_column_only_where_there_is_no_side_panel(cabinet, wide):
    game = cabinet.start("attacks")
    cabinet.picture(wide)
    cabinet.wait(frames=1)

    canvas = picture()
    game.draw(canvas)

    frame_of_portrait = canvas.surface.get_at((434, 78))[:3]
    assert (frame_of_portrait == game.rival_card.rival.colour) is not wide
