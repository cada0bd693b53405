"""The board editor, used through the simulated controls."""

from games.mind_strike.flow.editor import TOOL_AREAS, EditorScreen, Tool
from games.mind_strike.rules.board import Side
from tests.games.mind_strike.playing import Player, at_the_prompt, choose


def test_a_board_is_created_refused_three_ways_accepted_and_played(boot):
    cabinet = boot()
    game, keyboard = at_the_prompt(cabinet), cabinet.keyboard
    keyboard.type("create\n4\n")
    editor = game.screens.top

    keyboard.type(" \n")
    assert editor.error == "The board needs castles"
    keyboard.tap("left").type("3").tap("left").type("c \n")
    assert editor.error == "All the squares must connect"
    keyboard.tap("right", "right", "right").type(" \n")
    assert editor.error == "It needs 7 points in all, and has 6"
    keyboard.tap("left", "left").type("4\nstart\n")
    assert game.position == "G4...dW g"
    Player(cabinet.left, Side.GREEN).move("b1", "f1")
    cabinet.wait(seconds=1)
    assert cabinet.marquee == "GREEN WINS"

    cabinet = boot()
    game = at_the_prompt(cabinet)
    cabinet.keyboard.type("board 50\nnext\nstart\n")
    assert (game.context.board.number, game.position) == (51, "G4...dW g")


def test_edits_are_kept_from_51_on_and_q_abandons_one(cabinet):
    game, keyboard = at_the_prompt(cabinet), cabinet.keyboard

    def edit(value, leave):
        keyboard.type("edit\n").tap("right").type(value + leave)
        return game.context.board.number, game.context.board.start.pieces[40]

    assert edit("1", "qy") == (1, 4)
    assert edit("2", "\n") == (51, 2)
    assert edit("3", "\n") == (51, 3)
    keyboard.type("board 1\n")
    assert edit("5", "\n") == (52, 5)


def open_tools(cabinet):
    cabinet.stick1.hold("fire")
    cabinet.wait(seconds=0.4)
    return cabinet.stick1.release("fire")


def test_a_board_is_made_with_a_stick_and_a_mouse_and_survives_a_power_cut_half_done(boot):
    cabinet = boot()
    cabinet.start("mind-strike")
    cabinet.stick1.tap("fire")
    choose(cabinet, "Workshop", "Create a board")
    cabinet.stick1.tap("right", "right", "fire")
    open_tools(cabinet).tap(*["right"] * 4, "fire", "fire", "left")
    open_tools(cabinet).tap(*["right"] * 4, "fire", "fire")

    cabinet = boot()
    cabinet.stick1.tap("fire")
    assert isinstance(cabinet.game.screens.top, EditorScreen)
    cabinet.mouse.click(TOOL_AREAS[-1][0] + 9, TOOL_AREAS[-1][1] + 9)

    assert cabinet.state.game_data("mind-strike")["board/51"] == "G4dW g"


def test_holding_fire_opens_the_editors_tools_and_back_closes_them_or_pauses(cabinet):
    game, stick = cabinet.start("mind-strike"), cabinet.stick1
    stick.tap("fire")
    choose(cabinet, "Workshop", "Edit this board")
    editor = game.screens.top
    square = editor.cursor.square
    before = editor.draft.position

    open_tools(cabinet).tap("right", "back")
    assert (editor.tool, editor.cursor.square) == (Tool.SQUARE, square)
    assert editor.draft.position == before

    stick.tap("back")
    cabinet.choose("Choose a tool")
    stick.tap("left", "fire")
    assert game.screens.top.title == "WORKSHOP"
