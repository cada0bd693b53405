"""Pausing, quitting or losing power never gives a player a second chance."""

import msgspec
import pygame
import pytest

from games.kit.host import Setup, Surroundings
from games.kit.session import Session
from games.powerplay.cartridge import CARTRIDGE
from games.powerplay.flow.animations import Announcement, Falling
from games.powerplay.flow.board_screens import ChoosePieceScreen, MoveScreen
from games.powerplay.rules.match import Match
from games.powerplay.tools.measurements import party_table
from games.powerplay.tools.simulation import FAST_STRIDE_TICKS, sticks
from tests.games.powerplay.gestures import (
    answer,
    attack_north,
    fire,
    shorten_reading_time,
    wait_for_answers,
    wait_for_screen,
)

TWO_PLAYERS = "apollo=stick1 atlas@d4 / hermes=stick2 orpheus@d5 / 1"


@pytest.fixture(autouse=True)
def short_reading_time(monkeypatch):
    shorten_reading_time(monkeypatch)


def quit_and_continue(cabinet):
    cabinet.pause()
    cabinet.choose("Quit to menu")
    cabinet.stick1.tap("fire")
    wait_for_screen(cabinet, Announcement).age += 90
    cabinet.wait(frames=1)
    return cabinet.game


def test_pausing_hides_the_tablet_and_resuming_shows_the_same_question_and_time(cabinet):
    game = cabinet.start("powerplay", position=TWO_PLAYERS)
    fire(cabinet.stick1)
    tablet = wait_for_answers(cabinet)
    text = tablet.text
    cabinet.wait(seconds=2)
    cabinet.pause()
    time_left, paused = tablet.time_left, pygame.image.tobytes(cabinet.picture(), "RGB")
    game.context.tablet = None
    assert pygame.image.tobytes(cabinet.picture(), "RGB") == paused
    game.context.tablet = tablet
    cabinet.wait(seconds=3)

    cabinet.choose("Resume")

    assert wait_for_answers(cabinet).text == text
    assert time_left - 0.03 < tablet.time_left <= time_left < 0.8
    answer(cabinet.stick1)
    wait_for_screen(cabinet, MoveScreen)


def test_a_rival_cannot_pause_a_question_but_its_player_can(cabinet):
    cabinet.start("powerplay", position=TWO_PLAYERS)
    fire(cabinet.stick1)
    wait_for_answers(cabinet)
    cabinet.stick2.tap("back").hold("back")
    cabinet.wait(seconds=1.2)
    cabinet.stick2.release("back")
    cabinet.right.hold("key_1", "key_9").release("key_1", "key_9")
    cabinet.keyboard.tap("esc")
    assert not cabinet.status["paused"]
    cabinet.stick1.tap("back")
    assert cabinet.status["paused"]


def test_the_service_chord_works_on_a_rivals_stick_during_a_question(cabinet):
    cabinet.start("powerplay", position=TWO_PLAYERS)
    fire(cabinet.stick1)
    tablet = wait_for_answers(cabinet)
    cabinet.stick2.hold("back", "fire")
    cabinet.wait_until(lambda: cabinet.status["screen"] == "service", seconds=8)
    assert not tablet.judged


def test_an_open_question_is_dealt_again_once_and_then_counts_as_unanswered(boot):
    cabinet = boot()
    cabinet.start("powerplay", position=TWO_PLAYERS)
    fire(cabinet.stick1)
    first = wait_for_answers(cabinet).text
    quit_and_continue(cabinet)
    assert wait_for_answers(cabinet).text != first

    cabinet = boot()
    cabinet.stick1.tap("fire")

    cabinet.wait_until(lambda: cabinet.game.context.caption == "Out of time", seconds=2)
    assert wait_for_screen(cabinet, ChoosePieceScreen).piece.seat == 1


def test_quitting_undoes_neither_a_lost_question_nor_a_lost_duel(cabinet):
    cabinet.start("powerplay", position=TWO_PLAYERS)
    attack_north(cabinet.stick1)
    for _ in range(2):
        answer(cabinet.stick1, right=False)
    assert quit_and_continue(cabinet).context.challenge.lead == -2
    answer(cabinet.stick1, right=False)
    wait_for_screen(cabinet, Falling)

    game = quit_and_continue(cabinet)

    wait_for_screen(cabinet, ChoosePieceScreen)
    assert game.position.startswith("apollo heracles@d4,10,12 / hermes orpheus@d5")


def test_at_every_screen_of_a_party_the_save_holds_what_is_shown_and_resumes():
    def shown(match):
        pieces = [(p.seat, p.grade, p.square, p.wisdom, p.strength) for p in match.pieces]
        return (
            pieces,
            [side.points for side in match.sides],
            (match.turn and match.turn.duel.lead) or 0,
        )

    table, screen, kinds = party_table(3, controls=2, minutes=5), None, set()
    while not table.session.host.finished:
        if table.game.screen is not screen:
            screen, save = table.game.screen, table.session.save()
            kinds.add(type(screen).__name__)
            assert shown(msgspec.convert(save.state, Match, str_keys=True)) == shown(
                table.evening.match
            )
            setup = Setup(saved=save.state, surroundings=Surroundings(sticks(2)))
            assert Session("powerplay", CARTRIDGE, setup).game.position == save.position
        table.step(FAST_STRIDE_TICKS)
    assert kinds >= {"BetMenu", "Reveal", "Falling", "Mutating", "Stepping", "Announcement"}
