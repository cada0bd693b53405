"""What the game tells players: the status line, the marquee and the control cards."""

from functools import lru_cache

from games.kit import legend
from games.kit.colours import AMBER, GREEN, RED, WHITE, Colour, lighter
from games.kit.cues import Controls, Show
from games.tic_tac_toe_3d.flow.state import GameState, Phase
from games.tic_tac_toe_3d.flow.theme import CROSS, CUBE, HOURGLASS, MARKS, RING, STAR
from games.tic_tac_toe_3d.rules import Position, Side, open_cells

_IDLE_SWITCHES = {"select": "Next game", "reset": "Restart"}
_ICONS = {Side.X: CROSS, Side.O: RING}
_WARNING = lighter(RED, 0.2)


def marquee(state: GameState) -> Show:
    turn, winner = state.position.turn, state.position.winner
    match state.phase:
        case Phase.SETTING_UP:
            return Show("SET UP", GREEN, (CUBE,))
        case Phase.THINKING:
            return Show("THINKING", MARKS[turn], HOURGLASS)
        case Phase.CHOOSING if state.moves_left is not None:
            return Show(f"WIN IN {state.moves_left}", MARKS[turn], (_ICONS[turn],))
        case Phase.CHOOSING:
            return Show(f"{turn.upper()} TO MOVE", MARKS[turn], (_ICONS[turn],))
    if state.console.puzzle is not None:
        text = "SOLVED" if winner is Side.X else "NOT SOLVED"
    else:
        text = f"{winner.upper()} WINS" if winner else "DRAW"
    if winner is None:
        return Show(text, AMBER, (CROSS, RING))
    return Show(text, MARKS[winner], (_ICONS[winner], STAR))


def name_of(state: GameState, side: Side) -> str:
    """Who plays a side, in capitals."""
    if side is Side.O and state.reactions:
        return state.reactions.rival.name.upper()
    if state.is_computer(side):
        return "COMPUTER"
    player = 1 if side is Side.X else 2
    unnamed = "YOU" if state.console.players == 1 else f"PLAYER {player}"
    return state.host.initials(player) or unnamed


def status_line(state: GameState) -> tuple[str, Colour]:
    turn = state.position.turn
    if state.notice.text:
        return state.notice.text.upper(), _WARNING
    match state.phase:
        case Phase.SETTING_UP:
            return "SET UP", GREEN
        case Phase.THINKING:
            return f"{name_of(state, turn)} IS THINKING", MARKS[turn]
        case Phase.OVER:
            return _result_line(state)
    if state.hint:
        return state.hint.reason.upper(), GREEN
    if state.shows_threes and (alert := _three_alert(state.position)):
        return alert
    if state.moves_left is not None:
        return f"X TO WIN IN {state.moves_left}", MARKS[turn]
    return "YOUR MOVE" if state.console.players == 1 else f"{turn.upper()} TO MOVE", MARKS[turn]


def prompt(state: GameState) -> str:
    """The smaller text beside the status."""
    if state.is_computer(Side.X) or state.notice.text or state.hint:
        return ""
    match state.phase:
        case Phase.SETTING_UP:
            text = "{fire}: X, O or blank    {back}: play from here"
        case Phase.CHOOSING if state.moves_left is not None and state.moves_left > 1:
            text = "Make a three with every move"
        case Phase.CHOOSING:
            text = "{back}: hint, undo, pause"
        case Phase.OVER if state.is_reviewing:
            text = "{fire}: result"
        case _:
            return ""
    return legend.worded(text, state.host.surroundings.in_hand())


def menu_controls(player: int, players: int) -> Controls | None:
    if (side := _side_of(player, players)) is None:
        return None
    return Controls("Choose", "Select", "Back", "Select", title=side.upper(), colour=MARKS[side])


def board_controls(state: GameState, player: int) -> Controls | None:
    if (side := _side_of(player, state.console.players)) is None:
        return None
    phase = state.phase
    fire = {
        Phase.CHOOSING: f"Place {side.upper()}" if state.position.turn is side else "",
        Phase.SETTING_UP: "X, O, blank" if player == 1 else "",
        Phase.OVER: "Result",
    }.get(phase, "")
    steers = phase is Phase.THINKING or (fire and phase is not Phase.OVER)
    cost = " (no score)" if state.can_score else ""
    return Controls(
        steer="Cursor" if steers else "",
        fire=fire,
        back="Pause",
        point=fire,
        digits={5: "Coach" + cost, 0: "Undo" + cost},
        keys={"H": "Hint" + cost, "U": "Undo" + cost, "C": "Coach" + cost, "G": "Game select"},
        switches={"select": "Move now"} if state.busy else _IDLE_SWITCHES,
        title=side.upper(),
        colour=MARKS[side],
    )


def _result_line(state: GameState) -> tuple[str, Colour]:
    winner = state.position.winner
    if state.moves_left is not None and winner is not Side.O:
        return ("SOLVED!", GREEN) if winner else ("THERE IS NO FORCED WIN NOW", _WARNING)
    if winner is None:
        return (
            "A DRAW: A ROW EACH" if state.position.full_rows else "A DRAW: THE CUBE IS FULL",
            WHITE,
        )
    name = name_of(state, winner) if state.console.players == 1 else winner.upper()
    return "YOU WIN!" if name == "YOU" else f"{name} WINS!", MARKS[winner]


@lru_cache(maxsize=1)
def _three_alert(position: Position) -> tuple[str, Colour] | None:
    if open_cells(position.mine, position.theirs, 3):
        return "FINISH YOUR ROW!", GREEN
    if open_cells(position.theirs, position.mine, 3):
        return "BLOCK THE THREE!", _WARNING
    return None


def _side_of(player: int, players: int) -> Side | None:
    if not 1 <= player <= players:
        return None
    return Side.X if player == 1 else Side.O
