import pytest

from games.attacks.flow.layout import BRUSHES
from games.attacks.rules.notation import START
from games.attacks.rules.position import Cell
from games.attacks.rules.squares import NAMES
from games.kit.host import Mode
from tests.games.attacks.gestures import Person, Pointing, board, notice, settle

WITH_A_BLOCK = "x5o/7/7/3-3/7/7/o5x x 0 1"


def edit(cabinet, position=None):
    game = cabinet.start("attacks", position=position)
    person = Person(cabinet)
    person.menu("Project", "Edit Board")
    return game, person


def add_a_block(person):
    person.menu("Build", "Block")
    person.fire_at("d4")


def kept(cabinet):
    data = cabinet.state.game_data("attacks")
    return {key: value for key, value in data.items() if key.startswith("board/")}


@pytest.mark.parametrize("device", ["stick1", "left", "keyboard", "mouse"])
def test_a_board_is_built_and_play_resumes_on_it(cabinet, device):
    game = cabinet.start("attacks")
    person = Pointing(cabinet) if device == "mouse" else Person(cabinet, device)
    person.menu("Project", "Edit Board")
    assert cabinet.marquee == "EDIT BOARD"

    person.fire_at("a7")
    for brush, square in (("Block", "d4"), ("Red", "c4"), ("Blue", "g4")):
        person.menu("Build", brush)
        person.fire_at(square)
    person.menu("Player", "Blue to Move")
    cabinet.wait(seconds=1)
    cabinet.picture()
    assert game.position == "6o/7/7/2x-2o/7/7/o5x o 0 1"
    person.menu("Project", "Exit Edit Mode")
    settle(cabinet)

    assert (game.state.history.played_count, cabinet.marquee) == (1, "RED TO MOVE")
    assert not game.state.score_status.ranked


def test_a_drag_paints_with_the_brush_taken_from_the_palette(cabinet):
    edit(cabinet)
    cabinet.mouse.click(BRUSHES[Cell.BLOCK][0] + 30, BRUSHES[Cell.BLOCK][1] + 20)
    Pointing(cabinet).drag("b4", "c4", "d4")
    cabinet.mouse.move_to(360, 200)
    assert board(cabinet) == "x5o/7/7/1---3/7/7/o5x"


def test_cancel_all_restores_the_board_the_turn_and_the_game_behind_them(cabinet):
    game = cabinet.start("attacks")
    person = Person(cabinet)
    person.fire_at("a7", "c7")
    settle(cabinet)
    entry = game.position
    person.menu("Project", "Edit Board")
    person.menu("Major", "All Blocks")
    person.menu("Player", "Blue to Move")
    assert game.position.startswith("-------/" * 6 + "------- o")

    person.menu("Major", "Cancel All")
    assert game.position == entry
    person.menu("Project", "Exit Edit Mode")
    cabinet.pc.tap("b", "b")

    assert game.position == START


def test_the_play_shortcuts_do_nothing_in_the_editor(cabinet):
    game = cabinet.start("attacks")
    Person(cabinet).fire_at("a7", "b7")
    settle(cabinet)
    cabinet.pc.tap("e")
    entry, editor = game.position, game.screens.top

    cabinet.pc.tap(*"bfrhnvaieq")
    cabinet.console.tap("reset")
    cabinet.wait(seconds=2)

    assert (cabinet.status["position"], game.screens.top) == (entry, editor)
    assert list(editor.bar.tabs) == ["Project", "Player", "Build", "Major"]


def empty(cabinet, person):
    person.menu("Major", "All Empty")


def all_blocks(cabinet, person):
    person.menu("Major", "All Blocks")


def full(cabinet, person):
    person.menu("Build", "Red")
    Pointing(cabinet).drag(*NAMES[1:])


def one_colour(cabinet, person):
    person.fire_at("a7", "g1")


@pytest.mark.parametrize(
    ("build", "result"),
    [
        (empty, "A DRAW, 0 EACH"),
        (all_blocks, "A DRAW, 0 EACH"),
        (full, "RED WINS 48 TO 1"),
        (one_colour, "BLUE WINS 2 TO 0"),
    ],
)
def test_leaving_on_a_decided_board_gives_its_result_and_a_way_on(cabinet, build, result):
    game, person = edit(cabinet)
    build(cabinet, person)

    person.menu("Project", "Exit Edit Mode")
    cabinet.wait(seconds=1)
    cabinet.picture()
    assert cabinet.marquee == result
    person.tap("fire")
    assert "Edit Board" in [option.label for option in game.play.bar.menu.options]
    person.choose("New Game", game.play.bar.menu)

    assert cabinet.marquee == "RED TO MOVE"
    assert "finished:attacks" not in cabinet.state.audits()


def test_leaving_with_the_mover_blocked_passes(cabinet):
    game, person = edit(cabinet, "o------/-------/-------/x6/7/7/7 x 0 1")
    person.menu("Player", "Blue to Move")
    person.menu("Project", "Exit Edit Mode")
    assert (notice(cabinet), game.position.split()[1]) == ("Blue cannot move, and passes", "x")


def test_an_unfinished_edit_survives_a_power_cut_and_can_still_be_cancelled(boot):
    add_a_block(edit(boot())[1])

    cabinet = boot()
    cabinet.stick1.tap("fire")
    assert (cabinet.marquee, cabinet.status["position"]) == ("EDIT BOARD", WITH_A_BLOCK)
    Person(cabinet).menu("Major", "Cancel All")
    assert cabinet.status["position"] == START


def test_a_board_is_kept_under_a_typed_name_and_played_another_day(boot):
    cabinet = boot()
    add_a_block(edit(cabinet)[1])
    cabinet.keyboard.type("kmy mazy,e\n")
    assert kept(cabinet) == {"board/MY MAZE": WITH_A_BLOCK}

    cabinet = boot()
    game = cabinet.start("attacks", mode=Mode.PLAY)
    Person(cabinet).tap("up", "fire", "up", "left", "down", "fire")

    assert (game.position, game.state.board_name) == (WITH_A_BLOCK, "MY MAZE")


def test_a_stick_names_opens_replaces_and_deletes_a_board_and_is_asked_before_a_loss(cabinet):
    game, person = edit(cabinet)

    def keep_as_exclamation():
        person.menu("Project", "Keep Board…")
        cabinet.picture()
        person.tap("up", "fire", "down", "fire")

    add_a_block(person)
    keep_as_exclamation()
    person.menu("Major", "All Empty")
    keep_as_exclamation()
    person.choose("Leave it")
    assert kept(cabinet) == {"board/!": WITH_A_BLOCK}

    person.menu("Project", "Open Board…")
    person.choose("!")
    assert game.position == WITH_A_BLOCK
    person.menu("Major", "Cancel All")
    keep_as_exclamation()
    person.choose("Replace it")
    assert kept(cabinet) == {"board/!": START}

    person.menu("Project", "Delete Board…")
    person.choose("!")
    person.choose("Delete it")
    assert kept(cabinet) == {}


def test_a_kept_board_that_cannot_be_read_is_left_out_and_not_lost(cabinet):
    stored = {"board/TORN": "x5o/7", "board/ODD": 7, "board/FINE": WITH_A_BLOCK}
    cabinet.state.change_game_data("attacks", stored)
    game, person = edit(cabinet)

    person.menu("Project", "Open Board…")

    assert [option.label for option in game.screens.top.menu.options[:2]] == ["FINE", "Open Field"]
    assert kept(cabinet) == stored
