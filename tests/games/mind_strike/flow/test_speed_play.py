"""Speed Strike, played through the simulated controls."""

import pygame
import pytest

from games.mind_strike.flow.commands import Stage
from games.mind_strike.rules.board import NO_SQUARE, Side
from games.mind_strike.view import palette, status
from tests.games.mind_strike.playing import (
    ONE_STICK,
    Player,
    at_the_prompt,
    choose,
    end_game,
    from_the_menu,
)

GREEN, WHITE = Side


def players(cabinet):
    return Player(cabinet.left, GREEN), Player(cabinet.right, WHITE)


def test_the_dialogue_skips_the_players_question_and_speed_settings_apply(cabinet):
    game = cabinet.start("mind-strike")

    cabinet.keyboard.type("x2\n")
    assert game.dialogue.prompt.stage is Stage.BOARD
    cabinet.keyboard.type("\nspeed 1 1\nstart\n")
    green, white = players(cabinet)
    cabinet.left.tap("top")
    cabinet.right.tap("top")
    cabinet.wait(seconds=3)
    green.move("c4", "d4")
    white.move("k4", "j4")
    cabinet.wait(seconds=3.2)

    assert [flight.piece for flight in game.play_screen.flights] == [7]


@pytest.mark.parametrize(
    ("bomb", "seconds"), [(7, 30), pytest.param(1, 50, marks=pytest.mark.long)]
)
def test_a_dodge_in_mid_air_a_castle_saved_and_one_blown_up(cabinet, bomb, seconds):
    game = cabinet.start("mind-strike", position=f"G.5..b../4.c...{bomb}W g speed")
    green, white = players(cabinet)

    green.move("c2", "f2")
    white.move("f2", "d2")
    assert len(game.play_screen.flights) == 2
    cabinet.wait(seconds=3)
    assert game.position == f"G..b.5../4.c...{bomb}W g speed"

    white.move("d2", "a2")
    cabinet.wait(seconds=5)
    assert game.position.endswith("G=b")
    assert cabinet.marquee.startswith("G 4")
    green.move("a1", "a2")
    cabinet.wait_until(lambda: game.position.endswith("G=4"))
    green.point_at("a2").tap("top")
    assert green.notice == "That piece has only just landed"
    cabinet.wait(seconds=1.6)
    green.move("a2", "b2")
    damaged_health = game.play_screen.castle_health(GREEN)

    green.move("g1", "h1")
    cabinet.wait_until(lambda: f"W={bomb}" in game.position)
    cabinet.wait(seconds=seconds, frames=-1)
    assert cabinet.marquee == "W 1"
    cabinet.wait(frames=1)

    assert cabinet.marquee == "GREEN WINS"
    assert 0 < game.play_screen.castle_health(GREEN) == damaged_health < 1
    assert {"fuse", "alarm", "explosion"} <= set(cabinet.sounds)


def test_a_piece_that_is_captured_while_active_is_deactivated(cabinet):
    game = cabinet.start("mind-strike", position="1G2.cW g speed")
    green, white = players(cabinet)
    green.point_at("c1").tap("top")

    white.move("e1", "c1")
    cabinet.wait(seconds=2)
    green.point_at("d1").tap("key_2")

    assert (game.position, green.notice) == ("1Gc..W g speed", "Pick up a piece first")


@pytest.mark.parametrize("device", ["left", "stick1", "keyboard", "mouse"])
def test_the_cursor_does_ten_squares_a_second_on_every_device(cabinet, device):
    screen = cabinet.start("mind-strike", position=f"G1{'.' * 14}aW g speed").play_screen
    cabinet.right.tap("disc_w")
    cursor = screen.selectors[GREEN].cursor

    if device == "mouse":
        cabinet.mouse.move_to(*screen.grid.centre(17))
    else:
        getattr(cabinet, device).hold("disc_e" if device == "left" else "right")
    cabinet.wait_until(lambda: cursor.square == 3)
    cabinet.wait(seconds=1, frames=2)

    assert cursor.square == 13


def test_a_mouses_clicks_wait_for_its_cursor(cabinet):
    game = cabinet.start("mind-strike", position="G....1...aW g speed players=1")
    grid = game.play_screen.grid

    cabinet.mouse.click(*grid.centre(5)).click(*grid.centre(2))
    assert not game.play_screen.flights
    cabinet.wait(seconds=1)

    assert [(flight.source, flight.target) for flight in game.play_screen.flights] == [(5, 2)]


def test_the_computer_is_quicker_at_each_reflex(cabinet):
    at_the_prompt(cabinet, game="2")
    cabinet.keyboard.type("players 1\nboard 21\n")
    move_counts = []

    for reflex in "123":
        cabinet.keyboard.type(f"reflex {reflex}\nstart\n")
        cabinet.sounds.clear()
        cabinet.wait(seconds=9)
        move_counts.append(cabinet.sounds.count("leap"))
        end_game(cabinet).type("\n")

    assert 0 < move_counts[0] < move_counts[1] < move_counts[2]


def test_the_computer_beats_an_idle_player(cabinet):
    game = cabinet.start("mind-strike", position="G2...-./..-..eW g speed players=1")

    cabinet.wait_until(lambda: game.play_screen.outcome, seconds=60)

    assert cabinet.marquee == "WHITE WINS"


def test_a_castles_countdown_continues_after_a_power_cut(boot):
    cabinet = boot()
    cabinet.start("mind-strike", position="G..a.W g speed W=7")
    cabinet.wait(seconds=10.5)

    cabinet = boot()
    cabinet.stick1.tap("fire")

    assert cabinet.marquee == "W 20"


def test_two_players_get_ready_and_then_the_game_counts_down(cabinet):
    game = from_the_menu(cabinet, "speed-strike")
    choose(cabinet, "Two players")
    green = Player(cabinet.stick1, GREEN)

    cabinet.stick1.tap("fire", "fire")
    cabinet.wait(seconds=4)
    assert (cabinet.marquee, game.play_screen.clock) == ("READY?", 0)
    cabinet.stick2.tap("fire")
    green.point_at("b4").tap("fire")
    assert green.notice == "Wait for GO"
    shown = []
    for _ in range(4):
        shown.append(cabinet.marquee)
        cabinet.wait(seconds=1)

    assert shown == ["3", "2", "1", "GO!"]
    assert (cabinet.sounds.count("count"), game.play_screen.ai_players) == (3, {})


def test_a_player_who_is_left_waiting_is_offered_the_computer(cabinet):
    game = from_the_menu(cabinet, "speed-strike")
    choose(cabinet, "Two players")

    cabinet.stick1.tap("fire")
    cabinet.wait(seconds=2)
    cabinet.stick1.tap("fire")

    assert game.play_screen.ai_players == {WHITE: "Pip"}


def test_a_cabinet_with_one_stick_offers_the_computer_at_once(boot):
    cabinet = boot(ONE_STICK)
    game = from_the_menu(cabinet)
    choose(cabinet, "Speed Strike", "Two players")

    assert game.controls(1).fire == "Play computer"
    cabinet.stick1.tap("fire")

    assert game.play_screen.ai_players == {WHITE: "Pip"}


def test_the_right_stick_plays_white_even_if_it_started_the_game(cabinet):
    cabinet.shell.open_menu("speed-strike")
    cabinet.choose("Play", cabinet.stick2)

    cabinet.stick2.tap("down", "fire", "fire")

    assert cabinet.game.play_screen.start.waiting == {GREEN}


def test_the_music_quickens_with_the_fuse_and_slows_when_it_is_put_out(cabinet):
    game = cabinet.start("speed-strike", position="1.G.7W/.....a g G=c G:90%")
    green, tempos = Player(cabinet.left, GREEN), [game.host.music_tempo]

    game = cabinet.start("speed-strike", position="G.1..W/.....a g G=2")
    tempos.append(game.host.music_tempo)
    green.move("a2", "b2")
    tempos.append(game.host.music_tempo)

    assert tempos == [1.5, 1.05, 1.0]


def test_a_cursor_does_not_hide_the_number_of_a_bomb(cabinet):
    screen = cabinet.start("speed-strike", position="G1.....W/......a. g W=5").play_screen
    x, y = screen.grid.centre(screen.board.white_castle)

    def numeral():
        around = cabinet.picture(wide=False).subsurface((x - 30, y - 45, 60, 70))
        return pygame.mask.from_threshold(around, palette.BRIGHT[GREEN], (1, 1, 1)).count()

    cabinet.wait(seconds=0.5)
    under_cursor = numeral()
    cabinet.right.tap("disc_w", "disc_w")
    cabinet.wait(seconds=0.3)

    assert numeral() == under_cursor > 0


def test_the_clock_waits_for_a_countdown_after_a_pause(cabinet):
    screen = cabinet.start("speed-strike", position="G1...aW g").play_screen
    cabinet.pause()
    paused_at = screen.clock

    cabinet.choose("Resume")
    cabinet.wait(seconds=2.5)
    assert screen.clock == paused_at
    cabinet.wait(seconds=1)
    assert screen.clock > paused_at


def test_the_status_line_explains_each_wait(cabinet):
    screen = cabinet.start("speed-strike", position="G1..a..W/......a. g").play_screen
    Player(cabinet.stick1, GREEN).move("b2", "e2")
    assert screen.inspected_square == NO_SQUARE, "the target's reach would hide the landing"

    screen.ai_players[WHITE] = "Pip"
    cabinet.wait_until(lambda: screen.state.locks)
    assert status.status_line(screen)[0] == "The 1 rests until its red bar is gone"
    screen.start.count_down()
    assert status.status_line(screen)[0] == "You are Green. Get ready!"
