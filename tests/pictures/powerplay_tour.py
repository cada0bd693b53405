"""Powerplay's part of the tour: the lobby and set-up, the tutorial, Classic, and Party."""

from cabinet.questions.packs import PackStore
from games.kit.host import Mode
from games.powerplay.flow import animations
from games.powerplay.flow.board_screens import ChoosePieceScreen, MoveScreen
from games.powerplay.flow.challenge import ReadyScreen
from games.powerplay.flow.context import MICROSECONDS_PER_SECOND
from games.powerplay.flow.menus import BetMenu
from games.powerplay.flow.question_screen import QuestionScreen
from games.powerplay.flow.tutorial import ReplyScreen
from games.powerplay.questions import Question
from games.powerplay.rules.handicaps import Handicap
from games.powerplay.rules.match import Record
from tests.games.powerplay import gestures
from tests.games.powerplay.gestures import all_answer, wait_for_answers, wait_for_screen

PARTY = (
    "apollo=stick1 heracles@d4,22 atlas@d3 cyclops@b2 / hermes=stick2 talos@e5 orpheus@g7 pan@e6 / "
    "hecate=stick1 maenad@c6 siren@c7 neriad@b6 / aphrodite=stick2 eros@f3 iris@g3 pandora@f2 / 1"
)


def powerplay(cabinet):
    for part in (_set_up, _tutorial, _classic, _bonus, party):
        yield from part(cabinet)


def _set_up(cabinet):
    stick, packs = cabinet.stick1, PackStore(cabinet.state.directory)
    for name, count in (("Family", 20), ("Pub night", 240)):
        packs.add(name, [Question(f"{name} {n}?", "a", ("b", "c", "d")) for n in range(count)])
    cabinet.start("powerplay", mode=Mode.PLAY)
    yield "credits"
    stick.tap("fire")
    yield "lobby"
    cabinet.stick2.tap("fire", "up", "fire", "left", "fire")
    yield "a child joins"
    stick.tap("down", "right", "right", "right", "fire")
    for name in ("players", "game", "teams", "rivals", "level", "length"):
        yield name
        stick.tap("fire")
    stick.tap("right", "right")
    for name in ("questions", "packs", "god", "", "", "handicaps", "devices", "army"):
        if name:
            yield name
        stick.tap("fire")
    stick.tap("fire", "fire")
    yield "hand-over"
    for name in ("Family", "Pub night"):
        packs.remove(name)


def _tutorial(cabinet):
    gestures.open_lobby(cabinet, cabinet.stick1)
    cabinet.stick1.tap("left", "fire")
    yield "tutorial"
    cabinet.stick1.tap("right", "fire")
    wait_for_screen(cabinet, ReplyScreen)
    yield "praise"


def _classic(cabinet):
    stick, hand = cabinet.stick1, cabinet.left
    armies = "apollo=stick1 heracles@d4,22 atlas@b2 / hermes=left orpheus@d5"
    game = cabinet.start("powerplay", position=f"{armies} / 1")
    game.context.match.last_round = 15
    stick.tap("fire")
    yield "reading"
    wait_for_answers(cabinet)
    yield "question"
    gestures.answer(stick)
    wait_for_screen(cabinet, MoveScreen)
    yield "mutation"
    gestures.move(stick, 0, -1)
    game.context.match.turn.duel.site = 0
    wait_for_screen(cabinet, ReadyScreen)
    yield "briefing"
    all_answer(cabinet, left=False, stick1=True)
    yield "see-saw"
    gestures.answer(hand, right=False)
    game.context.match.turn.duel.site = 2
    cabinet.wait(seconds=0.5)
    yield "waterspout"
    gestures.answer(stick)
    wait_for_screen(cabinet, animations.Falling)
    yield "fall"
    cabinet.wait_for_result()
    yield "podium"


def _bonus(cabinet):
    context = gestures.start_party(cabinet, PARTY).context
    cabinet.stick1.tap("fire")
    wait_for_answers(cabinet)
    context.last_part_times[2] -= 50 * MICROSECONDS_PER_SECOND
    all_answer(cabinet, stick1=True, stick2=True)
    wait_for_screen(cabinet, animations.Announcement)
    yield "bonus"


def party(cabinet):
    game = gestures.start_party(cabinet, PARTY)
    match = game.context.match
    match.sides[2].handicap = match.sides[1].handicap = Handicap.CHILD
    for seat, side in enumerate(match.sides):
        side.points, side.record = 90 + 17 * seat, Record(20, 11 + seat, 2.4 - seat / 7, 0, 5, seat)
    cabinet.wait(seconds=1)
    yield "party"
    cabinet.stick1.tap("fire")
    wait_for_screen(cabinet, QuestionScreen)
    gestures.push(cabinet.stick2, gestures.DIRECTIONS[wait_for_answers(cabinet).correct])
    yield "all answer"
    all_answer(cabinet, stick1=False)
    yield "steal"
    wait_for_screen(cabinet, MoveScreen)
    cabinet.stick2.hold("left", "down")
    yield "aiming"
    cabinet.stick2.tap("fire").release("left", "down")
    match.turn.duel.site = 1
    wait_for_screen(cabinet, BetMenu)
    yield "bet"
    cabinet.stick1.tap("fire")
    cabinet.stick2.tap("right", "fire")
    yield "get ready"
    cabinet.stick1.tap("fire")
    cabinet.stick2.tap("fire")
    wait_for_answers(cabinet)
    cabinet.wait(seconds=1.5)
    all_answer(cabinet, stick1=True, stick2=True)
    yield "tug of war"
    all_answer(cabinet, stick2=True, stick1=True)
    wait_for_screen(cabinet, animations.Falling)
    yield "into the lava"
    match.last_round, match.first_seat, match.party.seconds_played = 1, 1, 1000
    wait_for_screen(cabinet, (ChoosePieceScreen, gestures.PodiumScreen))
    cabinet.wait_for_result()
    yield "party podium"
