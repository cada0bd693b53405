"""The tour of the screens for profiles and results."""

from cabinet.ui.scores import InitialsScreen
from games.kit.cues import Result, Score
from tests.games.attacks.gestures import Person

LAST_MOVE = "xxxxooo/xxxxxoo/xxxxooo/xxxxooo/xxxxxoo/oxxxxoo/1ooxxoo x 0 30"
EARLIER_WINNERS = ((1,), (2,), (1,), ())


def players(cabinet):
    profiles, stick = cabinet.machine.operator.profiles, cabinet.stick1
    cabinet.shell.open_menu("attacks")
    cabinet.choose("Player: Guest")
    yield "guests"
    stick.tap("fire", "fire")
    cabinet.keyboard.type("an")
    yield "initials"
    cabinet.keyboard.type("n\n")
    cabinet.wait(seconds=2.5)  # for the greeting to go
    profiles.create("BOB")
    profiles.sign_in(2, "BOB")
    for winners in EARLIER_WINNERS:
        profiles.record("attacks", profiles.seats, Result("", winners=winners, people=2))
    cabinet.choose("Player 1: ANN")
    stick.tap("down", "down")
    yield "picker"
    stick.tap("fire")
    yield "tallies"
    cabinet.start("attacks", position=LAST_MOVE)
    Person(cabinet).fire_at("b2", "a1")
    cabinet.wait_until(lambda: cabinet.shell.screen is not cabinet.shell.base)
    yield "replay"
    cabinet.wait_for_result()
    yield "result"
    cabinet.start("attacks")
    Person(cabinet).fire_at("a7", "a6")
    cabinet.pause()
    cabinet.choose("Restart")
    yield "restart"
    cabinet.choose("No")
    cabinet.choose("Resume")
    figures = (("Moves", "31"), ("Pieces", "30 to 19"))
    score = Score(1, 2480, "Good")
    result = Result("Red wins", score, winners=(1,), stars=2, figures=figures, next_label="Next")
    cabinet.shell.base.run.session.host.finish(result)
    cabinet.wait_until(lambda: isinstance(cabinet.shell.screen, InitialsScreen))
    yield "high score"
    stick.tap("fire")
    yield "table"
    cabinet.wait_for_result()
    yield "scored result"
    cabinet.shell.open_menu()
    profiles.sign_out()
