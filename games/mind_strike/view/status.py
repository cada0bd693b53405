"""The line under the board, which says what to do next and what a move would do."""

from games.kit.colours import AMBER, CYAN, Colour
from games.mind_strike.flow.move_selector import MoveSelector
from games.mind_strike.flow.play import PlayScreen
from games.mind_strike.flow.speed_play import SpeedPlayScreen
from games.mind_strike.flow.turn_play import TurnPlayScreen
from games.mind_strike.rules import moves
from games.mind_strike.rules.board import NO_SQUARE, Side
from games.mind_strike.rules.moves import Landing
from games.mind_strike.rules.position import QUIET_TURN_LIMIT, EndReason, Outcome
from games.mind_strike.view import palette

Line = tuple[str, Colour]
"""A text, which may hold {fire} and {back}, and its colour."""


def status_line(screen: PlayScreen) -> Line:
    if isinstance(screen, SpeedPlayScreen):
        return _speed_line(screen)
    assert isinstance(screen, TurnPlayScreen)
    side = screen.moving_side
    selector = screen.selectors[side]
    if screen.flights or (screen.is_lesson and side in screen.ai_players):
        return "", AMBER
    if side in screen.ai_players:
        phase = screen.thinking_phase
        return f"{screen.name_of(side)} {phase.caption if phase else 'is thinking'}", AMBER
    if screen.awaits_hint:
        return "Looking for a hint", CYAN
    if selector.max_sendable:
        return _move_line(screen, selector)
    if hint := screen.hint:
        part = "the" if hint.sent == abs(screen.pieces[hint.source]) else "a split of"
        return f"Hint: send {part} {hint.sent} along the arrow", CYAN
    if screen.attackers:
        return (
            f"Castle in danger! Block or take the {abs(screen.pieces[screen.attackers[0]])}",
            palette.ERROR,
        )
    return _choosing_line(screen, selector)


def describe_outcome(screen: PlayScreen, outcome: Outcome) -> str:
    loser = screen.name_of(outcome.winner.rival) if outcome.winner else ""
    is_person = outcome.winner and screen.match.rival and outcome.winner in screen.ai_players
    owner, has = ("Your", "You have") if is_person else (f"{loser}'s", f"{loser} has")
    quiet = "Two minutes" if isinstance(screen, SpeedPlayScreen) else f"{QUIET_TURN_LIMIT} turns"
    return {
        EndReason.CASTLE: f"{owner} castle has fallen",
        EndReason.LAST_PIECE: f"{has} no piece left",
        EndReason.RESIGNED: f"{loser} resigns",
        EndReason.NO_PROGRESS: f"{quiet} with nothing lost",
        EndReason.BOTH_LOST: "Both sides fell at once",
        EndReason.ABANDONED: "Nobody wins",
    }[outcome.reason]


def _speed_line(screen: SpeedPlayScreen) -> Line:
    people = [screen.selectors[side] for side in Side if side not in screen.ai_players]
    if screen.start.holds_clock:
        who = f"You are {people[0].side.label}" if len(people) == 1 else "There are no turns"
        return f"{who}. Get ready!", AMBER
    for selector in people:
        if selector.max_sendable and (len(people) == 1 or selector.split_value):
            return _move_line(screen, selector)
    for side in screen.state.countdowns():
        bomb = screen.pieces[screen.board.castle(side)]
        if side not in screen.ai_players:
            cure = "step off it" if bomb * side > 0 else f"take the {abs(bomb)}"
            owner = "Your castle" if len(people) == 1 else f"{side.label}'s castle"
            return f"{owner} is bombed: {cure}!", palette.ERROR
    for side, seconds in screen.state.countdowns().items():
        return f"{screen.name_of(side)}'s castle blows up in {seconds}", AMBER
    if len(people) == 1:
        selector, square = people[0], people[0].cursor.square
        piece = screen.pieces.get(square, 0) * selector.side
        if piece > 0 and square in screen.state.locks:
            return f"The {piece} rests until its red bar is gone", palette.NOTE
        if piece > 0 or selector.active != NO_SQUARE or not screen.has_player_moved:
            return _choosing_line(screen, selector)
    return "No turns! Land on the castle to bomb it", palette.NOTE


def _choosing_line(screen: PlayScreen, selector: MoveSelector) -> Line:
    side, square = selector.side, selector.cursor.square
    colour, piece = palette.BRIGHT[side], screen.pieces.get(square, 0) * side
    if selector.active != NO_SQUARE:
        return "Choose a numbered square, then {fire}", colour
    if piece < 0:
        return f"Where {screen.name_of(side.rival)}'s {-piece} can go", palette.NOTE
    if not screen.ai_players:
        who = f"{side.label}: "
    elif isinstance(screen, TurnPlayScreen) and screen.follows_undo:
        who = "Move undone. "
    else:
        who = "" if screen.has_player_moved else f"You are {side.label}. "
    advice = f"{{fire}} picks up the {piece}" if piece else "Move to one of your pieces"
    return who + advice, colour


def _move_line(screen: PlayScreen, selector: MoveSelector) -> Line:
    """What the move to the cursor's square would do, as a warning if it is a mistake."""
    side, target, whole = selector.side, selector.cursor.square, abs(screen.pieces[selector.active])
    sent, occupant = selector.split_value or selector.max_sendable, screen.pieces.get(target, 0)
    landing, left = moves.land(sent * side, occupant)
    subject = f"the {whole}" if sent == whole else f"a split {sent}"
    if landing is Landing.LOST:
        way_out = _way_out(selector, abs(occupant))
        return f"{subject.capitalize()} would be lost! {way_out}", palette.ERROR
    if isinstance(screen, TurnPlayScreen) and screen.previewed_attackers:
        return "That would leave your castle open!", palette.ERROR
    if selector.has_keypad and sent < whole and not selector.split_value:
        keys = "1" if sent == 1 else f"1 to {sent}"
        return f"Only a part flies this far: press {keys}", palette.BRIGHT[side]
    if target == screen.board.castle(side) and landing is Landing.MOVED:
        return "That would bomb your own castle!", palette.ERROR
    storms = "takes" if isinstance(screen, TurnPlayScreen) else "bombs"
    is_castle = target == screen.board.castle(side.rival)
    result = {
        Landing.MOVED: f"{storms} the castle!" if is_castle else "moves here.",
        Landing.CAPTURED: f"takes the {abs(occupant)}.",
        Landing.DINKED: "dinks the 7.",
        Landing.MELDED: f"melds into a {abs(left)}.",
    }[landing]
    hold = "Hold to split" if sent == whole else "Hold for less"
    tip = "A number splits" if selector.has_keypad else hold
    has_smaller_part = sent > 1 and not selector.split_value
    ending = f"{result} {tip}" if has_smaller_part else result.removesuffix(".")
    return f"{{fire}}: {subject} {ending}", palette.BRIGHT[side]


def _way_out(selector: MoveSelector, defender: int) -> str:
    if selector.landing_of(1) is Landing.DINKED:
        if selector.split_value:
            return "Only a 1 can dink"
        return "Press 1 to dink" if selector.has_keypad else "{fire} picks a 1, to dink"
    return "{back} cancels" if selector.split_value else f"The {defender} is bigger"
