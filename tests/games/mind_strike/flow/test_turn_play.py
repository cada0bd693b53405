"""Games of Mind Strike, played through the simulated controls."""

import random

import pytest

from games.mind_strike.ai import max as max_ai
from games.mind_strike.ai import strategy
from games.mind_strike.ai.strategy import Setting
from games.mind_strike.flow.explanation import ExplanationScreen
from games.mind_strike.rules import built_in_boards, notation
from games.mind_strike.rules.board import NO_SQUARE, Side
from games.mind_strike.saves import MatchRecord, Options
from tests.games.mind_strike.playing import ONE_STICK, Player, at_the_prompt, choose, steer

GREEN, WHITE = Side


def test_a_four_melds_with_a_two_into_a_five(cabinet):
    game = cabinet.start("mind-strike", position="G4.2..aW g")

    Player(cabinet.left, GREEN).move("b1", "d1")
    cabinet.wait(seconds=1)

    assert game.position == "G..5..aW w"


def test_a_game_is_won_from_the_hand_controllers_with_a_split_a_meld_and_a_dink(cabinet):
    game = cabinet.start("mind-strike", position="G7....g./.2.....W/-----..a g players=2")
    green, white = Player(cabinet.left, GREEN), Player(cabinet.right, WHITE)

    for player, move, rows in [
        (green, ("b3", "g3", "key_1"), "G6....f./.2.....W/-----..a"),
        (white, ("h1", "g1"), "G6....f./.2.....W/-----.a."),
        (green, ("b2", "b3"), "G7....f./.......W/-----.a."),
        (white, ("g1", "f1"), "G7....f./.......W/-----a.."),
        (green, ("b3", "c2"), "G.....f./..7....W/-----a.."),
        (white, ("f1", "g1"), "G.....f./..7....W/-----.a."),
        (green, ("c2", "h2", "key_3"), "G.....f./..4....3/-----.a."),
    ]:
        player.move(*move)
        cabinet.wait(seconds=1)
        assert game.position.split()[0] == rows
    cabinet.wait(seconds=2)

    assert cabinet.marquee == "GREEN WINS"
    assert {"split", "dink", "meld", "lock", "explosion", "win"} <= set(cabinet.sounds)


def test_activating_highlights_the_piece_and_its_moves_until_clear_is_pressed(cabinet):
    screen = cabinet.start("mind-strike", position="G4..../.....W/a..... g").play_screen
    behind, reached = screen.grid.area(1)[:2], screen.grid.centre(4)
    Player(cabinet.left, GREEN).point_at("b3")
    cabinet.wait(seconds=1)

    def look():
        return cabinet.pixel(behind[0] + 4, behind[1] + 4), cabinet.pixel(*reached)

    before = look()
    cabinet.left.tap("lower_left")
    assert all(now != was for now, was in zip(look(), before, strict=True))

    cabinet.left.tap("key_clear")
    assert look() == before


def test_keys_8_and_9_zoom_and_so_does_a_sticks_back_button(cabinet):
    cabinet.start("mind-strike", position="G4...aW g")
    green = Player(cabinet.left, GREEN)
    visited = []

    for device, control in [("left", "key_9"), ("left", "key_8"), *[("stick1", "back")] * 2]:
        getattr(cabinet, device).tap(control)
        visited.append(green.at)

    assert visited == ["g1", "a1", "g1", "a1"]


def test_a_side_button_never_splits_and_a_refusal_says_why(cabinet):
    game = cabinet.start("mind-strike", position="G7...aW g")
    green = Player(cabinet.left, GREEN)

    green.move("b1", "e1")

    assert game.position == "G7...aW g"
    assert green.notice == "A 7 flies only 1 square. Send a 5"
    assert cabinet.sounds[-1] == "refuse"


def test_a_player_cannot_move_out_of_turn(cabinet):
    game = cabinet.start("mind-strike", position="G7...aW g players=2")
    white = Player(cabinet.right, WHITE)

    white.point_at("f1").tap("top")

    assert white.notice == "It is Green's turn"
    assert game.play_screen.selectors[WHITE].active == NO_SQUARE


def test_a_greater_piece_flies_more_slowly(cabinet):
    def ticks_in_the_air(value):
        screen = cabinet.start("mind-strike", position=f"G{value}...aW g").play_screen
        Player(cabinet.left, GREEN).move("b1", "c1")
        began = screen.age
        cabinet.wait_until(lambda: not screen.flights)
        return screen.age - began

    assert ticks_in_the_air(1) < ticks_in_the_air(4) < ticks_in_the_air(7)


@pytest.mark.parametrize("device", ["stick1", "keyboard"])
def test_fire_sends_the_largest_part_that_can_reach(cabinet, device):
    game = cabinet.start("mind-strike", position="G7...aW g")

    Player(getattr(cabinet, device), GREEN).move("b1", "e1")

    assert game.position == "G2..5aW w"


@pytest.mark.parametrize("let_go_first", [True, False])
def test_holding_fire_opens_a_picker_for_the_split(cabinet, let_go_first):
    game = cabinet.start("mind-strike", position="G7...aW g")
    green, stick = Player(cabinet.stick1, GREEN), cabinet.stick1
    green.point_at("b1").tap("fire")
    green.point_at("e1").hold("fire")
    cabinet.wait(seconds=0.5)

    if let_go_first:
        stick.release("fire").tap("left", "left", "fire")
    else:
        stick.tap("left", "left").release("fire")

    assert game.position == "G4..3aW w"


def test_a_mouse_moves_and_splits(cabinet):
    game = cabinet.start("mind-strike", position="G7...aW/....... g players=2")
    grid, mouse = game.play_screen.grid, cabinet.mouse

    mouse.click(*grid.centre(1)).move_to(*grid.centre(4)).down()
    cabinet.wait(seconds=0.5)
    x, y, *_ = grid.picker_boxes(4, 5)[1]
    mouse.move_to(x + 9, y + 9).up()
    cabinet.wait(seconds=1)
    mouse.click(*grid.centre(5)).click(*grid.centre(12))

    assert game.position == "G5..2.W/.....a. g"


def test_a_stuck_side_passes(cabinet):
    game = cabinet.start("mind-strike", position="G1-.aW g players=2")
    assert game.play_screen.notices[GREEN].text == "Green has no move, and passes"

    cabinet.wait(seconds=1.5)

    assert game.position == "G1-.aW w"


def test_max_is_heard_and_seen_thinking_and_can_be_asked_why(cabinet):
    game = cabinet.start("mind-strike", position="G2.-..cW/.....b.. w")
    lit = set()

    while game.position.endswith("w"):
        phase = game.play_screen.thinking_phase
        lit.add(phase and phase.candidate)
        cabinet.wait(frames=1)
    cabinet.keyboard.type("w")

    why = game.screens.top
    assert isinstance(why, ExplanationScreen)
    assert lit - {None} == {candidate.move for candidate in why.candidates}
    assert why.selected.move == game.play_screen.last_move
    heard = [cabinet.sounds.count(name) for name in ("think-source", "think-target", "candidate")]
    assert heard == [2, 2, 5]
    cabinet.keyboard.type("\n")
    assert game.screens.top is game.play_screen


def test_a_button_skips_the_thinking(cabinet):
    game = cabinet.start("mind-strike", position="G2.-..cW/.....b.. w")

    assert game.controls(1).fire == "Hurry"
    cabinet.left.tap("top")

    assert game.position.endswith("g")
    assert "candidate" not in cabinet.sounds


def test_ace_is_chosen_from_the_menu_and_answers(cabinet):
    game = cabinet.start("mind-strike")
    cabinet.stick1.tap("fire")
    choose(cabinet, "Workshop", "Who", "Start")

    Player(cabinet.stick1, GREEN).move("c4", "d4")
    assert cabinet.marquee == "ACE THINKS"
    cabinet.wait_until(lambda: game.play_screen.turns == 2)

    assert "candidate" not in cabinet.sounds


def test_max_and_gus_each_play_by_their_own_settings(cabinet):
    game = at_the_prompt(cabinet, players="0")

    cabinet.keyboard.type("gus\nquit 5000\nstart\n")
    cabinet.wait_until(lambda: game.play_screen.outcome)

    assert (game.play_screen.turns, game.play_screen.outcome.reason) == (1, "resigned")
    assert cabinet.marquee == "GREEN WINS"


def test_a_whole_game_with_one_stick_and_no_keyboard(boot):
    cabinet = boot(ONE_STICK)
    game, stick = cabinet.start("mind-strike"), cabinet.stick1
    stick.tap("fire", "fire")
    screen, rng = game.play_screen, random.Random(1)
    assert game.position == notation.format_position(built_in_boards.load(4).start)
    selector = screen.selectors[GREEN]

    while not screen.outcome:
        source, target, sent = (
            max_ai.decide(screen.state, strategy.DEFAULT_MIND, rng).candidates[0].move
        )
        for square in (source, target):
            steer(stick, selector.cursor, screen.board, notation.square_name(screen.board, square))
            stick.hold("fire")
            cabinet.wait(seconds=0.4)
            stick.tap(*["left"] * (selector.split_value - sent)).release("fire")
        if selector.split_value:
            stick.tap("fire")
        assert screen.last_move == (source, target, sent)
        cabinet.wait_until(
            lambda: screen.outcome or (screen.moving_side is GREEN and not screen.flights)
        )
    cabinet.wait(seconds=2)

    assert cabinet.marquee == f"{screen.outcome.winner.name} WINS"
    assert cabinet.wait_for_result().stars == 3


@pytest.mark.parametrize(
    ("ranked", "minds", "scored"),
    [(True, {}, True), (False, {}, False), (True, {"Max": {Setting.RANDOM: (0, 3)}}, False)],
)
def test_only_a_win_over_default_max_on_a_built_in_board_earns_a_score(
    cabinet, ranked, minds, scored
):
    game = cabinet.start("mind-strike")
    game.context.open_match(MatchRecord(Options(minds=minds), "", ranked, "a-G3.W g"))

    Player(cabinet.left, GREEN).move("d1", "f1")
    result = cabinet.wait_for_result()

    assert (result.score is not None, not result.no_score) == (scored, scored)


def test_a_win_that_was_in_the_air_at_a_power_cut_is_still_scored(boot):
    cabinet = boot()
    game = cabinet.start("mind-strike")
    game.context.open_match(MatchRecord(Options(), "", True, "a-G3.W g"))
    Player(cabinet.left, GREEN).move("d1", "f1")
    assert game.play_screen.flights

    cabinet = boot()

    assert [entry.level for entry in cabinet.state.scores["mind-strike"]] == ["Max"]
    assert "mind-strike" not in cabinet.state.saves


def test_a_save_whose_last_move_won_is_resumed_as_a_win(cabinet):
    game = cabinet.start("mind-strike")

    game.context.open_match(MatchRecord(Options(), "", True, "a-G..3 w"))

    assert cabinet.wait_for_result().headline == "Green wins"
    cabinet.picture()


def test_a_game_goes_on_after_a_power_cut_with_the_same_mind(boot):
    cabinet = boot()
    game = at_the_prompt(cabinet)
    cabinet.keyboard.type("time 2\nstart\n")
    Player(cabinet.left, GREEN).move("c4", "d4")
    position = game.position

    cabinet = boot()
    cabinet.stick1.tap("fire")
    assert cabinet.game.position == position
    cabinet.wait_until(lambda: cabinet.game.position != position)

    assert len(cabinet.game.context.last_decision.decision.candidates) == 2
