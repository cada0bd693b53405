"""Undo, Backup between two people, and the pause menu's other standard lines."""

from games.attacks.rules.notation import START
from games.attacks.rules.position import Side
from games.attacks.rules.squares import NAMES
from games.kit.take_back import TakeBackRequest
from tests.games.attacks.gestures import Person, notice, settle


def pause_and_choose(cabinet, label, device=None):
    (device or cabinet.stick1).tap("back")
    cabinet.choose(label, device)


def two_people(cabinet, moves=2):
    game = cabinet.start("attacks")
    red, blue = Person(cabinet, "stick1"), Person(cabinet, "stick2")
    red.menu("Options", "Blue is Human")
    for person, squares in [(red, ("a7", "b7")), (blue, ("g7", "g6")), (red, ("b7", "c7"))][:moves]:
        person.fire_at(*squares)
    return game, red, blue


def test_undo_takes_back_a_move_with_its_reply_and_the_computer_plays_on(cabinet):
    game, person = cabinet.start("attacks"), Person(cabinet)
    person.fire_at("a7", "b7")
    settle(cabinet)

    cabinet.stick1.tap("back")
    options = cabinet.shell.screen.menu.options
    assert [option.label for option in options[:4]] == ["Resume", "Hint", "Undo", "Restart"]
    assert options[1].note == options[2].note == "Gives up the high score"
    cabinet.choose("Undo")
    assert (game.position, game.state.can_undo, game.state.can_score) == (START, False, False)

    person.fire_at("a7", "a6")
    settle(cabinet)
    assert (game.state.history.played_count, game.state.position.turn) == (2, Side.RED)


def test_undo_is_refused_when_only_the_computer_has_moved(cabinet):
    game = cabinet.start("attacks")
    game.on_new_game("kit.rematch")
    settle(cabinet)

    cabinet.pc.tap("u")

    assert (notice(cabinet), game.state.history.played_count) == (
        "You have no move to take back",
        1,
    )


def test_a_shortcut_for_a_hint_first_says_what_it_costs(cabinet):
    game = cabinet.start("attacks")

    cabinet.pc.tap("h")
    assert (game.state.can_score, game.state.hint) == (True, None)
    assert "high score" in notice(cabinet)
    cabinet.pc.tap("h")

    assert (game.state.can_score, game.state.hint is None) == (False, False)


def test_of_two_people_only_the_other_can_allow_an_undo(cabinet):
    game, red, blue = two_people(cabinet)

    pause_and_choose(cabinet, "Undo", cabinet.stick2)
    blue.tap("fire")
    assert (notice(cabinet), game.state.history.played_count) == ("Red must answer", 2)
    red.choose("Refuse")
    assert game.state.history.played_count == 2

    pause_and_choose(cabinet, "Undo", cabinet.stick1)
    red.tap("fire")
    assert (notice(cabinet), game.state.history.played_count) == ("Blue must answer", 2)
    blue.choose("Allow")
    assert game.state.history.played_count == 1


def test_one_consent_covers_backups_until_the_next_move(cabinet):
    game, red, blue = two_people(cabinet, moves=3)

    red.menu("Commands", "Backup a Move")
    assert game.state.history.played_count == 3
    blue.choose("Allow")
    cabinet.pc.tap("b")
    assert game.state.history.played_count == 1

    blue.fire_at("g7", "f7")
    cabinet.pc.tap("b")
    assert isinstance(game.screens.top, TakeBackRequest)
    assert game.state.history.played_count == 2


def test_restart_is_confirmed_and_begins_the_same_board_again(cabinet):
    game = cabinet.start("attacks")
    Person(cabinet).fire_at("a7", "b7")
    settle(cabinet)

    pause_and_choose(cabinet, "Restart")
    assert game.position != START
    cabinet.choose("Yes")

    assert (game.position, game.state.can_score) == (START, True)


def test_two_people_keep_their_sticks_when_a_rematch_swaps_their_colours(cabinet):
    game = cabinet.start("attacks", position="x1o4/7/7/7/7/7/7 x 0 1")
    first, second = Person(cabinet, "stick1"), Person(cabinet, "stick2")
    first.menu("Options", "Blue is Human")
    second.tap("up")
    first.fire_at("a7", "b7")
    assert cabinet.wait_for_result().winners == (1,)

    cabinet.choose("Rematch")
    first.tap("fire")
    assert (notice(cabinet), game.controls(1).title) == ("It is Red's turn", "Blue")
    second.fire_at("a7", "b7")

    assert cabinet.wait_for_result().winners == (2,)


def test_a_hint_moves_the_cursor_to_its_piece(cabinet):
    game = cabinet.start("attacks", position="x6/7/7/7/7/3o3/6x x 0 1")

    pause_and_choose(cabinet, "Hint")
    cabinet.wait(frames=3)

    assert NAMES[game.play.move_input.cursor.square] == "g1"


def test_only_the_card_of_the_person_to_move_offers_a_move(cabinet):
    game, _, _ = two_people(cabinet, moves=1)

    assert [game.controls(player).fire for player in (1, 2)] == ["", "Pick"]
