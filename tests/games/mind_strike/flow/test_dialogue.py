"""The typed dialogue, its commands and its menu."""

import pytest

from games.kit.host import Mode
from games.mind_strike.ai import strategy
from games.mind_strike.ai.strategy import Setting
from games.mind_strike.flow import settings as settings_flow
from games.mind_strike.flow.commands import HELP, Page, Stage
from games.mind_strike.flow.dialogue import QUICK_START_AREA, answer_areas
from games.mind_strike.rules import built_in_boards, notation
from games.mind_strike.rules.board import Side
from games.mind_strike.saves import AiPlayer, Options, Variant
from tests.games.mind_strike.playing import ONE_STICK, Player, at_the_prompt, choose, end_game


def start_of(number):
    return notation.format_position(built_in_boards.load(number).start)


def test_the_dialogue_is_typed_on_the_ecs_from_the_title_to_start(cabinet):
    game = cabinet.start("mind-strike", mode=Mode.PLAY)
    keyboard, prompt = cabinet.keyboard, game.dialogue.prompt

    keyboard.tap("shift", "ctl")
    assert prompt.stage is Stage.TITLE
    keyboard.type("x3\n")
    assert prompt.reply == "The game is a number from 1 to 2, not 3"
    keyboard.type("2").tap("left").type("1\n")
    assert prompt.stage is Stage.PLAYERS
    keyboard.type("2\n  ")
    assert cabinet.marquee == "BOARD 3"
    keyboard.type("\n  stax").tap("down").type("rt  \n")

    assert game.position == start_of(3)
    assert not game.play_screen.ai_players
    notices = [notice.text for notice in game.play_screen.notices.values()]
    assert not any(notices), "the RETURN that started the game also pressed fire"


def test_a_capital_q_ends_the_game_and_return_brings_the_prompt(cabinet):
    game = at_the_prompt(cabinet)
    cabinet.keyboard.type("start\n")
    Player(cabinet.keyboard, Side.GREEN).move("c4", "d4")

    end_game(cabinet)
    assert cabinet.marquee == "GAME OVER"
    cabinet.wait(seconds=3)
    cabinet.keyboard.type("\nnext\nstart\n")

    assert game.position == start_of(2)


def test_a_plain_q_asks_first(cabinet):
    game = at_the_prompt(cabinet)

    cabinet.keyboard.type("start\nq\n")
    assert (game.screens.top, game.play_screen.outcome) == (game.play_screen, None)
    cabinet.keyboard.type("qy")

    assert cabinet.marquee == "GAME OVER"


def test_return_leads_from_the_result_of_a_typed_game_to_the_prompt(cabinet):
    game = at_the_prompt(cabinet, players="0")
    cabinet.keyboard.type("quit 5000\nstart\n")

    assert cabinet.wait_for_result().headline == "White wins"
    cabinet.keyboard.type("\nnext\nstart\n")

    assert game.position == start_of(2)


def test_a_starred_setting_ignores_a_number_typed_for_its_star(cabinet):
    options = at_the_prompt(cabinet).context.options

    cabinet.keyboard.type("advance 3 4\nrandom 7 9\nquit * -5\n")

    changed = {"ADVANCE": (3, 0), "RANDOM": (0, 9), "QUIT": (0, -5)}
    assert options.mind_of(AiPlayer.MAX) == {**strategy.DEFAULT_MIND, **changed}


def test_a_mouse_answers_the_questions_by_their_boxes(cabinet):
    game = cabinet.start("mind-strike")
    cabinet.keyboard.type(" ")

    for stage, row in ((Stage.GAME, 0), (Stage.PLAYERS, 2)):
        x, y, *_ = answer_areas(stage)[row]
        cabinet.mouse.click(x + 20, y + 20)
    cabinet.mouse.click(240, 150)

    assert game.screens.top.menu.selected.note == "Mind Strike: Max vs Gus"


def test_boards_are_selected_by_number_next_return_and_demo(cabinet):
    game = at_the_prompt(cabinet)
    shown = []

    for line in ("board 50", "next", "return", "show", "return"):
        cabinet.keyboard.type(f"{line}\n")
        shown.append(game.context.board.number)
    assert shown == [50, 1, 50, 50, 50]
    assert game.dialogue.prompt.page is Page.BOARD

    cabinet.keyboard.type("demo\n")
    cabinet.wait(seconds=4.5)
    cabinet.keyboard.type("x")
    assert (game.context.board.number, game.dialogue.prompt.stage) == (2, Stage.PROMPT)


def test_max_and_gus_have_minds_of_their_own_to_copy_clear_keep_and_load(boot):
    cabinet = boot()
    minds = at_the_prompt(cabinet).context.options.mind_of

    cabinet.keyboard.type("capture -20 300\nrandom 9\ntime 40\nkeep my max\ngus\n")
    bold = {**strategy.DEFAULT_MIND, "CAPTURE": (-20, 300), "RANDOM": (0, 9), "TIME": (10, 0)}
    assert (minds(AiPlayer.MAX), minds(AiPlayer.GUS)) == (bold, strategy.DEFAULT_MIND)
    cabinet.keyboard.type("copy\nmax\nclear\n")
    assert (minds(AiPlayer.MAX), minds(AiPlayer.GUS)) == (strategy.cleared(bold), bold)
    cabinet.keyboard.type("reset\n")

    cabinet = boot()
    minds = at_the_prompt(cabinet).context.options.mind_of
    assert "mind/MY MAX" in cabinet.state.game_data("mind-strike")
    assert minds(AiPlayer.GUS) == strategy.DEFAULT_MIND
    cabinet.keyboard.type("load my  max\n")
    assert minds(AiPlayer.MAX) == bold


def test_select_keeps_the_settings_and_reset_erases_them(cabinet):
    game = at_the_prompt(cabinet)

    cabinet.keyboard.type("speed 2 3\ndink 1 1\nselect\n2\n\nshow\n")
    assert game.dialogue.prompt.reply == "SHOW does not work in Speed Strike"
    assert game.context.options.speeds == (8, 3)
    assert game.context.options.mind_of(AiPlayer.MAX)[Setting.DINK] == (1, 1)

    cabinet.keyboard.type("reset\n")
    assert (game.context.options, game.dialogue.prompt.stage) == (Options(), Stage.TITLE)


def test_the_consoles_reset_switch_ends_a_game_at_the_title(cabinet):
    game = at_the_prompt(cabinet)
    cabinet.keyboard.type("start\n")

    cabinet.console.tap("reset")

    assert (game.position, game.dialogue.prompt.stage) == (None, Stage.TITLE)


def test_ecs_leaves_for_the_cabinets_menu(cabinet):
    at_the_prompt(cabinet)

    cabinet.keyboard.type("ecs\n")

    assert cabinet.status["screen"] == "menu"


def test_a_bad_line_is_answered_with_its_cause_and_changes_nothing(cabinet):
    game = at_the_prompt(cabinet)

    for line, reply in {
        "strat": "STRAT is not a command. Try START",
        "board 51": "The board is a number from 1 to 50, not 51",
        "next 2": "NEXT takes nothing after it",
        "speed 3 1": "The player is a number from 1 to 2, not 3",
        "speed 1 9": "The speed is a number from 1 to 8, not 9",
        "safe 1": "SAFE takes two numbers, as in SAFE 2 10",
        "quit 1 2 3": "QUIT takes one number, as in QUIT -1000",
        "safe 1 5001": "5001 is out of range: column 2 is -5000 to 5000",
        "safe x 1": "X is not a whole number",
        "load x": "No mind is called X. KEEP one first",
        "keep abcdefghijklm": "A name has at most 12 letters",
        "why": "Max has no move to explain yet",
    }.items():
        cabinet.keyboard.type(f"{line}\n")
        assert (game.dialogue.prompt.reply, cabinet.sounds[-1]) == (reply, "refuse")
    assert game.context.options == Options()


def test_help_lists_every_command(cabinet):
    game = at_the_prompt(cabinet)

    cabinet.keyboard.type("help\n")

    assert game.dialogue.prompt.page is Page.HELP
    assert {entry.split()[0] for entry in HELP} == {*game.dialogue.commands.names, "CAPTURE"}


@pytest.mark.parametrize(("coins", "stage"), [("", Stage.DEMO), ("[coins]\nprice=1", Stage.TITLE)])
def test_with_no_keyboard_the_title_leads_to_demo_unless_it_was_paid_for(boot, coins, stage):
    cabinet = boot(ONE_STICK + coins)
    game = cabinet.start("mind-strike", mode=Mode.PLAY)

    cabinet.wait(seconds=7)

    assert game.dialogue.prompt.stage is stage


def test_a_second_game_needs_a_second_coin(boot):
    cabinet = boot(extra="[coins]\nprice = 1")
    game = at_the_prompt(cabinet)
    cabinet.keyboard.type("start\n")
    Player(cabinet.keyboard, Side.GREEN).move("c4", "d4")

    end_game(cabinet).type("\nstart\n")
    assert game.play_screen is None
    cabinet.console.tap("coin")
    cabinet.choose("Yes")

    assert (game.position, cabinet.status["credits"]) == (start_of(1), 0)


@pytest.mark.parametrize("leave", ["reset", "Q"])
def test_leaving_an_untouched_board_spends_no_credit(boot, leave):
    cabinet = boot(extra="[coins]\nprice = 1")
    game = at_the_prompt(cabinet)
    cabinet.keyboard.type("start\n")

    if leave == "reset":
        cabinet.console.tap("reset")
        cabinet.keyboard.type(" 1\n1\n")
    else:
        end_game(cabinet)
    cabinet.keyboard.type("\nnext\nstart\n")

    assert game.position == start_of(2)


def test_a_disc_at_any_prompt_opens_the_short_menu_with_play_first(cabinet):
    game = cabinet.start("mind-strike")
    cabinet.keyboard.type("x")

    cabinet.left.tap("disc_s")
    labels = [option.label for option in game.screens.top.menu.options]
    assert labels == ["Play", "Speed Strike", "Boards", "Workshop"]
    cabinet.left.tap("top")

    assert game.play_screen.ai_players == {Side.WHITE: "Pip"}


def test_a_stick_tunes_keeps_and_loads_a_mind_and_starts_speed_strike(cabinet):
    game, stick = cabinet.start("mind-strike"), cabinet.stick1
    stick.tap("fire")

    choose(cabinet, "Workshop", "Max and Gus", "Show settings")
    stick.tap("down", "right", "fire", "right", "up", "fire", "back")
    choose(cabinet, "Keep this mind", "Clear settings", "Yes", "Load a mind", "MIND 1")
    stick.tap("back")
    choose(cabinet, "More commands", "Right speed")
    stick.tap("back")
    choose(cabinet, "Game", "Start")

    options = game.play_screen.match.options
    assert options.mind_of(AiPlayer.MAX) == {**strategy.DEFAULT_MIND, "SPLIT": (-1, 6)}
    assert (options.variant, options.players, options.speeds) == (Variant.SPEED, 1, (8, 1))


def test_clear_settings_asks_first_and_a_changed_max_is_shown_until_restored(cabinet):
    game = cabinet.start("mind-strike")
    cabinet.stick1.tap("fire")
    options = game.context.options

    choose(cabinet, "Workshop", "Max and Gus", "Clear settings", "No")
    assert options.changed_notice == ""
    choose(cabinet, "Clear settings", "Yes")
    assert options.changed_notice == "Max is changed"
    choose(cabinet, "Restore defaults", "Yes")
    assert options.changed_notice == ""


def test_a_button_comes_back_from_help_to_the_same_menu(cabinet):
    game = cabinet.start("mind-strike")
    cabinet.stick1.tap("fire")

    choose(cabinet, "Workshop", "More commands", "Help")
    assert game.dialogue.prompt.page is Page.HELP
    cabinet.stick1.tap("back")

    assert game.screens.top.menu.selected.label == "Help"


def test_a_mouse_tunes_a_setting(cabinet):
    game = cabinet.start("mind-strike")
    cabinet.mouse.click(9, 9)
    choose(cabinet, "Workshop", "Max and Gus", "Show settings")

    for x, y, *_ in (
        settings_flow.cell_area(Setting.QUIT, 1),
        settings_flow.BUTTON_AREAS[0],
        settings_flow.BUTTON_AREAS[-1],
    ):
        cabinet.mouse.click(x + 5, y + 5)

    assert game.context.options.mind_of(AiPlayer.MAX)[Setting.QUIT] == (0, -1100)
    assert game.screens.top.title == "MAX AND GUS"


def test_the_controls_help_matches_the_device_in_use(cabinet):
    game = at_the_prompt(cabinet)
    assert (game.controls(1).steer, game.controls(1).fire) == ("", "Enter")

    cabinet.keyboard.type("edit\n")
    controls = game.controls(1)
    assert (controls.fire, controls.back, set(controls.digits.values())) == ("Done", "", {"Piece"})

    cabinet.left.tap("disc_e")
    assert (game.controls(1).fire, game.controls(1).digits[9]) == ("Square", "Done")


def test_a_damaged_board_is_named_when_asked_for_and_skipped_otherwise(cabinet):
    stored = {"board/51": "G4?dW g", "board/52": "G4.dW g", "options": {"board": 51}}
    cabinet.state.change_game_data("mind-strike", stored)
    game = at_the_prompt(cabinet)

    cabinet.keyboard.type("board 51\n")
    assert game.dialogue.prompt.reply.startswith("Board 51 is damaged: '?' is not")
    cabinet.keyboard.type("board 50\nnext\n")
    assert game.context.board.number == 52


def test_the_reset_switch_asks_before_it_gives_up_a_game_in_progress(cabinet):
    game = cabinet.start("mind-strike", position="G4.-..cW g players=2")
    Player(cabinet.left, Side.GREEN).move("b1", "c1")

    cabinet.console.tap("reset")
    assert game.position == "G.4-..cW w"
    cabinet.choose("Yes")

    assert (game.position, game.dialogue.prompt.stage) == (None, Stage.TITLE)


def test_a_mouse_starts_a_game_from_the_button_under_the_first_question(cabinet):
    game = cabinet.start("mind-strike")
    cabinet.keyboard.type(" ")

    cabinet.mouse.click(QUICK_START_AREA[0] + 20, QUICK_START_AREA[1] + 20)

    assert game.play_screen.match.rival == "pip"
