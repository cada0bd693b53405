"""The top-level script: the credits, the lobby, the turns and the podium."""

import random

from games.kit import sounds as kit_sounds
from games.kit.actions import Device
from games.kit.cues import Show
from games.kit.easing import ticks
from games.kit.host import OPTIONS, Mode
from games.powerplay.flow import results, sounds, theme
from games.powerplay.flow.animations import Announcement
from games.powerplay.flow.context import GameContext, Script
from games.powerplay.flow.devices import assign_devices
from games.powerplay.flow.lobby import LobbyButton, LobbyScreen
from games.powerplay.flow.menus import CreditsScreen
from games.powerplay.flow.plan import Plan
from games.powerplay.flow.setup import SetupMenus
from games.powerplay.flow.turn import play_turn
from games.powerplay.flow.tutorial import play_tutorial
from games.powerplay.rules import courtyard, notation
from games.powerplay.rules.match import (
    MUTATION_COST,
    SHORT_GAME_ROUNDS,
    Match,
    Piece,
    Side,
    Stage,
    Turn,
)
from games.powerplay.rules.warriors import FAMILIES, GRADES, God
from games.powerplay.saves import Options

_ATTRACT_PODIUM_TICKS = ticks(10)
_ATTRACT_DEFENDER_STRENGTH = 5
"""This limits the duel to five questions."""


def start(context: GameContext) -> Script[None]:
    """Begin as the host asks: from a save or a position, in attract mode, or at the credits."""
    host = context.host
    match = host.saved(Match)
    if match is None and host.position is not None:
        match = notation.read(host.position)
        names = assign_devices(context.devices, len(match.human_seats))
        for seat, name in zip(match.human_seats, names, strict=True):
            match.sides[seat].device = match.sides[seat].device or name
    while host.mode is Mode.DEMO:
        yield from play_match(context, match or _create_attract_match(host.random))
        match = None
    if match is None and host.mode is Mode.QUICK:
        sides = [Side(God.APOLLO), Side(God.ZEUS, computer=True)]
        level = host.store.get(OPTIONS, Options, Options()).level
        match = Match.create(sides, level, short=host.surroundings.priced)
    if match is not None:
        if match.turn is not None:
            context.match = match
            context.save()
            yield Announcement(1.5, "Get ready", "The turn goes on")
        yield from play_match(context, match)
    elif host.players:
        yield from new_game(context, people=host.players)
    else:
        host.show(theme.LOGO_MARQUEE)
        host.play(sounds.TITLE_MUSIC)
        yield (opening := CreditsScreen(seconds=9))
        yield from new_game(context, opening.fired_by)


def new_game(
    context: GameContext, joined: Device | None = None, people: int = 0, teach: bool = False
) -> Script[None]:
    """Open the lobby with `joined` or a number of people already seated, and then play."""
    plan = Plan(context)
    menus = SetupMenus(context, plan)
    if teach:
        yield from play_tutorial(context)
    plan.set_people(people)
    while True:
        lobby = LobbyScreen(context, plan)
        if joined is not None:
            lobby.join(joined)
            joined = None
        if context.pack_sizes is None:
            context.count_packs()
        yield lobby
        if lobby.button is LobbyButton.GAME:
            yield from menus.choose_game()
        elif lobby.button is LobbyButton.QUESTIONS:
            yield from menus.choose_questions()
        elif lobby.button is LobbyButton.TUTORIAL:
            yield from play_tutorial(context)
        elif lobby.button is LobbyButton.PLAY or (yield from menus.choose_everything()):
            break
    match = plan.create_match()
    if lobby.button is LobbyButton.PLAY:
        # A quick start goes straight to a question, for the first player's front warrior.
        match.turn = Turn(notation.write(match), Stage.QUESTION, match.pieces[0].square)
    context.host.play(kit_sounds.START)
    yield from play_match(context, match)


def play_match(context: GameContext, match: Match) -> Script[None]:
    """Play to the end, and show the podium."""
    host, context.match = context.host, match
    context.save()
    while match.turn or not match.winners():
        yield from play_turn(context)
        context.save()
    podium, winners = results.PodiumScreen(match), match.winners()
    colour = theme.SEAT_COLOURS[winners[0]]
    host.show(Show(podium.headline.upper(), colour, icons=(theme.CROWN_ICON,)))
    if host.mode is Mode.DEMO:
        podium.ticks_shown = _ATTRACT_PODIUM_TICKS
    else:
        result = results.result(context)
        humans_lost = match.human_seats and not set(winners) & set(match.human_seats)
        ending = kit_sounds.WIN if result.winners else kit_sounds.DRAW
        host.play(kit_sounds.LOSE if humans_lost else ending)
        host.finish(result)
    yield podium


def _create_attract_match(rng: random.Random) -> Match:
    """The last two turns of a short game, with all sixteen warriors: a move, then a duel."""
    sides = [Side(god, computer=True) for god in rng.sample(FAMILIES, len(FAMILIES))]
    rounds = SHORT_GAME_ROUNDS
    match = Match(sides, [], level=3, last_round=rounds, mover=2, round=rounds)
    for seat, side in enumerate(sides):
        corner = courtyard.neighbours(courtyard.START_SQUARES[seat][0])
        for grade, square in zip(GRADES, rng.sample(corner, len(GRADES)), strict=True):
            match.pieces.append(Piece.create(seat, side.god, grade, square))
    for piece in match.pieces:
        piece.wisdom = rng.randrange(15)
    attacker, defender = rng.choice(match.army(3)[:-1]), rng.choice(match.army(1))
    attacker.square, attacker.wisdom = (5, 4), MUTATION_COST
    defender.square, defender.strength = (5, 3), _ATTRACT_DEFENDER_STRENGTH
    return match
