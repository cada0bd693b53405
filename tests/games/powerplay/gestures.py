"""Helpers that play Powerplay through the simulated hardware, on any kind of device."""

import random

from games.kit.actions import EIGHT_WAYS
from games.kit.host import Mode
from games.powerplay import ai
from games.powerplay.flow import layout, question_screen
from games.powerplay.flow.animations import Delay
from games.powerplay.flow.board_screens import ChoosePieceScreen, MoveScreen
from games.powerplay.flow.challenge import ReadyScreen
from games.powerplay.flow.lobby import LobbyScreen
from games.powerplay.flow.question_screen import QuestionScreen
from games.powerplay.flow.results import PodiumScreen
from games.powerplay.rules.match import PartyClock

DIRECTIONS = ("up", "right", "down", "left")
DISC = ("disc_n", "disc_e", "disc_s", "disc_w")


def device_kind(device):
    if hasattr(device, "layout"):  # a phone
        return device.layout
    if device.name in ("left", "right"):
        return "hand"
    return next(word for word in ("stick", "keyboard", "mouse") if word in device.name)


def shorten_reading_time(monkeypatch):
    monkeypatch.setattr(question_screen, "reading_microseconds", lambda question: 200_000)


def wait_for_screen(cabinet, screen):
    """Wait for a screen of a class, fast-forwarding through animations."""

    def arrived():
        current = cabinet.game.screen
        if isinstance(current, Delay | ReadyScreen) and not isinstance(current, screen):
            current.age += 20
        if isinstance(current, LobbyScreen) and current.countdown_ticks:
            current.countdown_ticks = 1
        return isinstance(current, screen)

    cabinet.wait_until(arrived, seconds=20)
    return cabinet.game.screen


def wait_for_answers(cabinet):
    """Wait until the answers are shown, and return the tablet."""
    tablet = wait_for_screen(cabinet, QuestionScreen).tablet
    cabinet.wait_until(lambda: tablet.answers_shown)
    cabinet.wait(frames=1)  # no player can react in the same microsecond
    return tablet


def fire(device):
    if device_kind(device) == "mouse":
        device.click()
    else:
        device.tap({"hand": "top", "stick": "fire", "keyboard": "return"}[device_kind(device)])


def control_for(device, direction):
    return (DISC if device_kind(device) == "hand" else DIRECTIONS)[direction % 4]


def push(device, control):
    device.hold(control)
    device.cabinet.wait(frames=3)
    device.release(control)


def answer(device, right=True):
    tablet = wait_for_answers(device.cabinet)
    direction = (tablet.correct + (not right)) % 4
    if device_kind(device) == "mouse":
        left, top, width, height = tablet.answer_boxes[direction]
        device.click(left + width // 2, top + height // 2)
    else:
        push(device, control_for(device, direction))
    if len(tablet.seats) < 3:
        device.cabinet.wait_until(lambda: tablet.judged)


def all_answer(cabinet, **right_by_device):
    """Each named device answers in turn, rightly or not. Returns the judged tablet."""
    tablet = wait_for_answers(cabinet)
    for name, right in right_by_device.items():
        device = getattr(cabinet, name)
        push(device, control_for(device, tablet.correct + (not right)))
    cabinet.wait_until(lambda: tablet.judged)
    return tablet


def open_lobby(cabinet, *devices):
    """Start from the credits, and join with each device."""
    game = cabinet.start("powerplay", mode=Mode.PLAY)
    for device in devices:
        fire(device)
    return game


def start_party(cabinet, position, teams=False):
    """Start a Party game from a position, at its first turn."""
    game = cabinet.start("powerplay", position=position)
    match = game.context.match
    match.party = PartyClock(17)
    for seat, side in enumerate(match.sides if teams else ()):
        side.team = seat % 2
    game.context.hand_out_controls()
    return game


def choose(device, piece):
    screen = wait_for_screen(device.cabinet, ChoosePieceScreen)
    if device_kind(device) == "mouse":
        device.click(*layout.square_centre(piece.square))
        return
    for _ in range(16):
        if screen.piece is not piece:
            device.tap("space" if device_kind(device) == "keyboard" else control_for(device, 2))
    assert screen.piece is piece
    fire(device)


def move(device, dx, dy):
    assert (dx, dy) in EIGHT_WAYS
    screen = wait_for_screen(device.cabinet, MoveScreen)
    if device_kind(device) == "mouse":
        x, y = screen.piece.square
        device.click(*layout.square_centre((x + dx, y + dy)))
    elif device_kind(device) == "hand":
        device.tap(f"key_{5 + dx + 3 * dy}")
    elif device_kind(device) == "keyboard":
        device.tap(str(5 + dx - 3 * dy))
    else:
        contacts = [DIRECTIONS[2 - dx]] * abs(dx) + [DIRECTIONS[1 + dy]] * abs(dy)
        device.hold(*contacts).tap("fire").release(*contacts)
    device.cabinet.wait_until(lambda: screen.done, seconds=1)


def attack_north(device):
    """Take a turn with the selected piece, moving up onto an opponent."""
    wait_for_screen(device.cabinet, ChoosePieceScreen)
    fire(device)
    answer(device)
    move(device, 0, -1)


def play_to_the_end(cabinet, devices, accuracy):
    """Play every human's part until the game is over. The attacker answers first."""
    game, rng = cabinet.game, random.Random(1)
    match = game.context.match
    screens = (ChoosePieceScreen, QuestionScreen, MoveScreen, PodiumScreen)
    while not isinstance(screen := wait_for_screen(cabinet, screens), PodiumScreen):
        challenge = game.context.challenge
        if isinstance(screen, ChoosePieceScreen):
            choose(devices[match.mover], ai.choose_move(match, rng)[0])
        elif isinstance(screen, QuestionScreen):
            seats = [p.seat for p in challenge.pieces] if challenge else [match.mover]
            seat = next(seat for seat in seats if seat in match.human_seats)
            answer(devices[seat], rng.random() < accuracy)
        elif screen.mutation_offered and device_kind(devices[match.mover]) == "mouse":
            devices[match.mover].tap("right_button")
        else:
            piece, target = ai.choose_move(match, rng, only=screen.piece)
            move(devices[match.mover], target[0] - piece.square[0], target[1] - piece.square[1])
