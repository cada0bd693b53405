"""A game that is wrong fails alone, is named with its mistake, and refunds its credit."""

import re
import signal
import sys
from decimal import Decimal
from pathlib import Path
from types import SimpleNamespace

import pygame
import pytest
from msgspec.structs import force_setattr, replace

from cabinet.ui.attract import AttractPage
from games.kit import catalogue
from games.kit.catalogue import load_all
from games.kit.contract import Cartridge, Game, Lesson
from games.kit.cues import Controls, Result, Score, Show
from games.kit.guard import Interruption, call_game
from games.kit.menu import Option
from games.kit.sound import Sound, Tone
from tests import duel, toy

PRICED = "[coins]\nprice = 1\n"
RELEASED_KIT = Path(__file__).parents[2] / "release/101cf6a/kit.txt"
RELEASED_MEMBERS = re.findall(r"^contract\.Game\.(\w+)", RELEASED_KIT.read_text(), re.MULTILINE)
JUNK = (None, "", "green\0\ud800", -1, 1.5, float("nan"), 10**30, [], [None], {1: 2}, object())


def load(cartridge):
    return catalogue.load(SimpleNamespace(load=lambda: cartridge, value="toy:CARTRIDGE"))


def with_field(struct, name, value):
    """A copy that has skipped any check in its constructor."""
    force_setattr(copy := replace(struct), name, value)
    return copy


def raising(error):
    def call(*arguments):
        raise error

    return call


@pytest.fixture
def paid_game(boot, toys):
    toys["toy"] = duel.CARTRIDGE
    cabinet = boot(extra=PRICED)
    cabinet.crashes_expected = True
    cabinet.console.tap("coin", "start1")
    assert (cabinet.status["screen"], cabinet.status["credits"]) == ("game", 0)
    return cabinet


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"colour": "green"}, "Cartridge.colour must be (red, green, blue)"),
        ({"colour": (0, 300, 0)}, "Cartridge.colour must be"),
        ({"marquee": "Plug"}, "Cartridge.marquee must be a Show, not 'Plug'"),
        ({"tagline": None}, "Cartridge.tagline must be a string, not None"),
        ({"players": "2"}, "Cartridge.players must be a number"),
        ({"lessons": ["Press fire"]}, "an item of Cartridge.lessons must be a Lesson"),
        ({"lessons": [Lesson("One", 1)]}, "Lesson.text must be a string"),
        ({"start": None}, "Cartridge.start must be a function"),
    ],
)
def test_an_invalid_cartridge_is_refused_by_its_field(change, message):
    with pytest.raises(TypeError) as refusal:
        load(replace(toy.CARTRIDGE, **change))
    assert message in str(refusal.value)


def test_a_plug_in_that_exits_while_it_is_imported_is_left_out(monkeypatch):
    entry = SimpleNamespace(load=sys.exit)
    monkeypatch.setattr(catalogue, "offered", lambda group: {"quitter": entry})

    games, errors = load_all()

    assert not games
    assert "quitter cannot be loaded: it called sys.exit()" in errors["quitter"]


@pytest.mark.parametrize("colour", [[0, 200, 0], (0.0, 200.0, 0.0), pygame.Color(0, 200, 0)])
def test_any_spelling_of_a_colour_is_accepted(colour):
    assert load(replace(toy.CARTRIDGE, colour=colour, lessons=None)).colour == (0, 200, 0)


@pytest.mark.parametrize(
    ("method", "slip", "message"),
    [
        ("tick", lambda game, tick: game.host.show("Hello"), "Host.show's argument must be a Show"),
        ("tick", lambda game, tick: game.host.play("beep"), "Host.play's argument must be a Sound"),
        ("tick", lambda game, tick: game.host.finish("Won"), "Host.finish's argument must be"),
        ("tick", lambda game, tick: setattr(game.host, "marquee", "Hi"), "Host.marquee must be"),
        ("tick", lambda game, tick: game.host.store.put("\ud800", 1), "Store.put's key must be"),
        ("tick", lambda game, tick: game.host.store.put("a", "x" * 10**7), "over 8,000,000 bytes"),
        ("tick", lambda game, tick: sys.exit(), "it called sys.exit()"),
        ("draw", lambda game, canvas: sys.exit(2), "it called sys.exit()"),
        ("draw", raising(GeneratorExit()), "it raised GeneratorExit()"),
        ("controls", lambda game, player: "Fire", "Game.controls() must be a Controls"),
        ("controls", lambda game, player: Controls(fire=["Go"]), "Controls.fire must be a string"),
        ("options", lambda game: ["Hard"], "an item of Game.options() must be"),
        ("save", lambda game: object(), "Game.save() cannot be stored as JSON"),
    ],
)
def test_a_slip_in_play_is_named_and_refunded(paid_game, monkeypatch, method, slip, message):
    cabinet = paid_game
    monkeypatch.setattr(duel.Duel, method, slip)

    cabinet.game.host.save()
    cabinet.picture()
    cabinet.wait(frames=2)
    if method == "options":
        cabinet.console.tap("start1")
        cabinet.picture()

    assert (cabinet.status["screen"], cabinet.status["credits"]) == ("menu", 1)
    assert cabinet.context.feedback.notice == "Sorry, Duel failed. Credit refunded"
    (fault,) = cabinet.machine.fault_history.faults
    assert fault.part == "toy" and message in fault.text


@pytest.mark.parametrize(
    ("method", "liberty"),
    [
        ("controls", lambda game, player: SimpleNamespace(steer="", fire="Go")),
        ("controls", lambda game, player: Controls(point=True, digits={"1-9": "Go", "2": 2})),
        ("options", lambda game: [Option(("level", 1), "Easy")]),
        ("tick", lambda game, tick: game.host.store.put(1, game.host.store.get(1, int, 0) + 1)),
        ("tick", lambda game, tick: game.host.finish(Result("Won", Score(None, Decimal(0))))),
        ("tick", lambda game, tick: game.host.finish(SimpleNamespace(headline="Won", score=None))),
    ],
)
def test_a_loosely_typed_value_that_has_one_meaning_is_accepted(
    paid_game, monkeypatch, method, liberty
):
    monkeypatch.setattr(duel.Duel, method, liberty)

    paid_game.wait(frames=2)
    paid_game.console.tap("start1")
    paid_game.picture()

    assert (paid_game.status["screen"], paid_game.machine.fault_history.faults) == ("game", [])


def test_a_game_need_not_derive_from_game(boot, toys):
    members = {name: value for name, value in vars(toy.Toy).items() if name[0] != "_"}
    members |= {"__init__": toy.Toy.__init__, "draw_paused": toy.Toy.draw}
    toys["toy"] = replace(toy.CARTRIDGE, start=type("Duck", (), members))
    cabinet = boot()
    cabinet.start("toy")

    cabinet.stick1.tap("fire", "back")
    cabinet.pause()
    cabinet.picture()
    cabinet.choose("Resume")
    cabinet.left.tap("key_5")

    assert [entry.points for entry in cabinet.state.scores["toy"]] == [100]


@pytest.mark.parametrize(
    "name", [name for name in vars(Game) if name[0] != "_" and name not in RELEASED_MEMBERS]
)
def test_a_game_may_have_an_attribute_named_like_a_newer_member_of_game(boot, toys, name):
    cabinet = boot()
    cabinet.start("toy")
    setattr(cabinet.game, name, "" if name == "uses_result_screen" else "Queen of hearts")

    cabinet.stick1.tap("fire", "back")
    cabinet.picture()
    cabinet.pause()
    cabinet.picture()
    cabinet.choose("Resume")
    cabinet.left.tap("key_5")

    assert [entry.points for entry in cabinet.state.scores["toy"]] == [100]


def test_ctrl_c_in_a_games_code_still_ends_a_command():
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            call_game(lambda: signal.raise_signal(signal.SIGINT))
    finally:
        signal.signal(signal.SIGINT, previous)


def test_no_value_in_any_field_that_a_game_gives_can_stop_the_cabinet(paid_game, monkeypatch):
    cabinet, tone, tried = paid_game, Tone(440, 0.01), 0
    monkeypatch.setattr(cabinet.speaker, "play", lambda sound: (hash(sound), sound.samples()))

    def give_option(game, option):
        game.options = lambda: [option]
        game.host.pause()

    def give_result(game, result):
        game.host.finish(result)

    def give_tone(game, tone):
        game.host.play(with_field(Sound("beep", (Tone(1, 1),)), "tones", (tone,)))

    ending = Result("Won", winners=(1,), outro_seconds=0, replay_seconds=0)
    for struct, give in (
        (Show("Hi"), lambda game, show: game.host.show(show)),
        (Controls(), lambda game, card: setattr(game, "controls", lambda player: card)),
        (Sound("beep", (tone,)), lambda game, sound: game.host.play(sound)),
        (tone, give_tone),
        (Option("a", "A"), give_option),
        (ending, give_result),
        (Score(1, 5), lambda game, score: give_result(game, replace(ending, score=score))),
    ):
        for field in struct.__struct_fields__:
            for junk in JUNK:
                cabinet.shell.launch("toy")
                try:
                    give(cabinet.game, with_field(struct, field, junk))
                except (TypeError, ValueError) as error:  # which would end only the game
                    assert field in str(error)
                    continue
                cabinet.wait(frames=3)
                cabinet.picture()
                tried += 1
    assert tried > 200


@pytest.mark.parametrize("field", Cartridge.__struct_fields__)
def test_a_cartridge_that_loads_can_be_shown_and_started(boot, toys, field):
    for junk in JUNK:
        try:
            toys["toy"] = load(replace(toy.CARTRIDGE, **{field: junk}))
        except (TypeError, ValueError) as error:
            assert field in str(error)
            continue
        cabinet = boot()
        cabinet.picture()
        cabinet.shell.open_menu("toy")
        cabinet.picture()
        cabinet.console.tap("start1")
        cabinet.picture()
        assert cabinet.status["game"] == "toy"


def attract_pages(cabinet):
    """The pages of one round of attract mode."""
    screen, pages = cabinet.shell.screen, []
    while pages[-1:] != [AttractPage.WELCOME]:
        screen.age_ticks = 10**6
        cabinet.wait(frames=1)
        pages.append(screen.page)
    return pages[:-1]


def test_a_poster_that_hangs_twice_is_named_and_left_out(boot, toys, caplog):
    del toys["top"]
    for _ in range(2):
        toys["toy"] = replace(toy.CARTRIDGE, poster=raising(Interruption("it hung")))
        cabinet = boot()
        cabinet.crashes_expected = True
        cabinet.shell.screen.age_ticks = 10**6
        cabinet.wait(frames=1)
        cabinet.picture()
        cabinet.wait(frames=1)

    assert caplog.text.count("The poster of Toy could not be drawn: it hung.") == 2
    assert attract_pages(boot()) == []


def test_a_demo_that_hangs_twice_is_left_out_until_it_is_turned_off_and_on(
    boot, toys, monkeypatch, caplog
):
    del toys["top"]
    with monkeypatch.context() as patch:
        patch.setattr(toy.Toy, "tick", raising(Interruption("it hung")))
        for _ in range(2):
            cabinet = boot()
            cabinet.crashes_expected = True
            assert attract_pages(cabinet) == [AttractPage.POSTER]
    assert caplog.text.count("toy: Its demo failed in attract mode: it hung.") == 2

    cabinet = boot()
    assert attract_pages(cabinet) == []

    for _ in range(2):
        cabinet.machine.operator.toggle_game("toy")
        cabinet.wait(frames=1)
    assert attract_pages(cabinet) == [AttractPage.POSTER, AttractPage.DEMO]
