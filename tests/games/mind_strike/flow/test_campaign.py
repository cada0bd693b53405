"""The ladder, the map, the tutorials and attract mode, played through the simulated controls."""

import pytest
from msgspec.structs import replace

from games.kit.easing import ticks
from games.kit.host import Mode, Setup
from games.kit.rivals import Mood
from games.kit.session import Session
from games.kit.tutorial import Phase
from games.mind_strike.ai import strategy
from games.mind_strike.cartridge import CARTRIDGE, SPEED_CARTRIDGE
from games.mind_strike.flow import board_map, campaign, demos
from games.mind_strike.flow.commands import Stage
from games.mind_strike.rules import built_in_boards, notation
from games.mind_strike.rules.board import Side
from games.mind_strike.saves import Origin, Variant
from tests.games.mind_strike.playing import ONE_STICK, Player, choose, from_the_menu

GREEN, WHITE = Side
DUEL = notation.format_position(built_in_boards.load(4).start)


def win_duel(cabinet, *, opening="a-G3.W g", assisted=False):
    """Beat Pip from a position one move before the end, which counts as his first board."""
    match = replace(campaign.match_on_map(4, Origin.LADDER), fen="a-G3.W g")
    match = replace(match, opening=opening, assisted=assisted)
    cabinet.game.context.open_match(match)
    Player(cabinet.stick1, GREEN).move("d1", "f1")


def walk_up(cabinet):
    """Let attract mode reach Mind Strike."""
    attract = cabinet.shell.screen
    while attract.featured_game != "mind-strike":
        attract.age_ticks = ticks(attract.page.seconds)
        cabinet.wait(frames=1)


@pytest.mark.parametrize(
    ("device", "presses"),
    [
        ("stick1", ("fire", "fire", "fire", "down", "fire")),
        ("keyboard", ("return", "return", "return", "right")),
    ],
)
def test_a_guest_faces_the_easiest_rival_on_a_small_board_within_five_presses(
    cabinet, device, presses
):
    walk_up(cabinet)

    cabinet.input(device).tap(*presses)

    assert (cabinet.game.position, cabinet.game.rival_card.rival.name) == (DUEL, "Pip")
    assert Player(cabinet.input(device), GREEN).at == "b4"


def test_a_guest_keeps_their_place_until_attract_mode_and_the_next_starts_again(cabinet):
    def next_matches():
        context = from_the_menu(cabinet).context
        mind, speed = (campaign.match_on_ladder(context, variant) for variant in Variant)
        return mind.rival, mind.options.board, speed.rival

    context = from_the_menu(cabinet).context
    for variant in Variant:
        campaign.record_win(context, campaign.match_on_ladder(context, variant), 3)
    cabinet.wait(frames=1)
    assert next_matches() == ("tusk", 5, "tusk")

    cabinet.shell.open_menu()
    cabinet.context.game_manager.abandon(None)

    assert next_matches() == ("pip", 4, "pip")
    assert campaign.board_stars(cabinet.game.context)[4] == 3


@pytest.mark.parametrize(
    ("name", "device"),
    [
        ("mind-strike", "stick1"),
        pytest.param("mind-strike", "left", marks=pytest.mark.long),
        ("speed-strike", "stick1"),
    ],
)
def test_the_tutorial_is_played_through_the_wires_in_under_two_minutes(cabinet, name, device):
    game = from_the_menu(cabinet, name)
    green = Player(getattr(cabinet, device), GREEN)
    green.device.tap(green.button, green.button)
    screen = game.screens.top

    for number, exercise in enumerate(screen.tutorial.exercises):
        assert (screen.tutorial.index, game.position) == (number, None)
        source, target = exercise.marks
        green.point_at(source).tap(green.button)
        green.point_at(target)
        is_dink = exercise.moves == ("b2e2=1",)
        part = 1 if is_dink else green.selector.max_sendable
        green.device.tap(*[f"key_{part}"] if device == "left" else ["fire"] * (1 + is_dink))
        cabinet.wait(frames=8)
        assert screen.tutorial.phase is Phase.RIGHT, exercise.instruction
        cabinet.wait_until(lambda: screen.tutorial.phase is not Phase.RIGHT)

    instructions = " ".join(exercise.instruction for exercise in screen.tutorial.exercises)
    reading_seconds = len(instructions.split()) / 2.5
    assert screen.age + ticks(reading_seconds) < ticks(120)
    assert game.play_screen.match.rival == "pip"
    assert not game.has_player_moved


def test_a_wrong_move_in_a_lesson_is_tried_again(cabinet):
    game = from_the_menu(cabinet, "speed-strike")
    choose(cabinet, "Tutorial")
    tutorial = game.screens.top.tutorial

    Player(cabinet.stick1, GREEN).move("b2", "c2")
    assert tutorial.phase is Phase.WRONG
    cabinet.wait_until(lambda: tutorial.phase is Phase.ASKING)

    assert game.screens.top.play.position.startswith(tutorial.exercises[0].position)


def test_a_profiles_stars_and_next_rival_are_kept_across_a_power_cut(boot):
    cabinet = boot()
    cabinet.context.game_manager.profiles.create("ANN")
    cabinet.context.game_manager.profiles.sign_in(1, "ANN")
    from_the_menu(cabinet)
    win_duel(cabinet)
    assert cabinet.game.play_screen.flights

    cabinet = boot()
    cabinet.context.game_manager.profiles.sign_in(1, "ANN")
    game = from_the_menu(cabinet)
    choose(cabinet, "Boards")

    assert {n: stars for n, stars in game.screens.top.stars.items() if stars} == {4: 3}
    assert game.screens.top.sector.rival == "tusk"


@pytest.mark.parametrize(
    ("opening", "assisted", "stars"),
    [("a-G6.W g", False, 3), ("a-G7.W g", False, 2), ("a-G3.W g", True, 1)],
)
def test_stars_follow_the_stated_rule(cabinet, opening, assisted, stars):
    game = from_the_menu(cabinet)

    win_duel(cabinet, opening=opening, assisted=assisted)

    assert cabinet.wait_for_result().stars == campaign.board_stars(game.context)[4] == stars
    assert game.rival_card.mood is Mood.LOST


def test_next_leads_up_the_ladder(cabinet):
    game = from_the_menu(cabinet)
    win_duel(cabinet)
    assert cabinet.wait_for_result().headline == "You win"

    cabinet.choose("Next rival")

    assert (game.play_screen.match.rival, game.play_screen.match.board_name) == (
        "tusk",
        "Hourglass",
    )


def test_a_rematch_swaps_the_colours_and_keeps_the_players_at_their_ends(cabinet):
    game = from_the_menu(cabinet)
    win_duel(cabinet, opening="G3-.cW/..-... g")
    cabinet.wait_for_result()

    cabinet.choose("Rematch")
    assert (game.position, game.play_screen.ai_players) == ("Wc-.3G/..-... g", {GREEN: "Pip"})
    cabinet.wait_until(lambda: game.play_screen.moving_side is WHITE)
    Player(cabinet.stick1, WHITE).move("b2", "b1")

    assert game.position.startswith("W.-")


def test_a_rival_ignores_what_was_typed_into_max(cabinet):
    game = cabinet.start("mind-strike")
    game.context.options.set_mind(strategy.cleared(strategy.DEFAULT_MIND))
    cabinet.stick1.tap("fire")
    choose(cabinet, "Boards")

    cabinet.stick1.tap("up", "up", "left", "left", "fire", "fire")

    screen = game.play_screen
    assert (screen.match.rival, screen.match.options.changed_notice) == ("max", "")


def test_the_map_is_worked_with_a_mouse(cabinet):
    game = from_the_menu(cabinet)
    choose(cabinet, "Boards")
    screen = game.screens.top

    for x, y, *_ in (board_map.TAB_AREAS[7], board_map.island_area(screen.sectors[7], 50)):
        cabinet.mouse.click(x + 20, y + 20)
        cabinet.picture()

    assert (game.play_screen.match.rival, game.play_screen.match.options.board) == ("ace", 50)


def test_between_friends_the_left_stick_is_green_whoever_started(cabinet):
    cabinet.shell.open_menu("mind-strike")
    cabinet.choose("Play", cabinet.stick2)
    cabinet.game.host.progress.put("tutorial", True)
    cabinet.stick2.tap("fire", "down", "fire", "fire")
    white = Player(cabinet.stick2, WHITE)

    white.point_at("h4").tap("fire")
    Player(cabinet.stick1, GREEN).move("b4", "c4")

    assert white.notice == "It is Green's turn"
    assert cabinet.game.position.endswith(" w")


def test_with_no_keyboard_an_untouched_menu_leads_to_demo(boot):
    cabinet = boot(ONE_STICK)
    game = from_the_menu(cabinet)

    cabinet.wait(seconds=21)

    assert (game.screens.top, game.dialogue.prompt.stage) == (game.dialogue, Stage.DEMO)


def reaches_a_win(cartridge, match, seed):
    session = Session("", cartridge, Setup(seed=seed, mode=Mode.DEMO))
    session.game.context.open_match(match)
    for _ in range(ticks(22)):
        session.tick()
        if session.game.play_screen.outcome:
            return session.game.play_screen.outcome.winner is not None
    return False


@pytest.mark.parametrize(
    ("count", "seeds"), [(1, (0,)), pytest.param(None, range(5), marks=pytest.mark.long)]
)
@pytest.mark.parametrize(
    ("cartridge", "variant"), [(CARTRIDGE, Variant.MIND), (SPEED_CARTRIDGE, Variant.SPEED)]
)
def test_every_demo_reaches_a_win_before_attract_mode_moves_on(cartridge, variant, count, seeds):
    for match in demos.matches(variant)[:count]:
        assert all(reaches_a_win(cartridge, match, seed) for seed in seeds), match.board_name
