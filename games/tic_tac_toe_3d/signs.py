"""What the game says: its status line, its marquee and the players' cards."""

from games.kit import legend
from games.kit.colours import AMBER, GREEN, WHITE, Colour
from games.kit.cues import Controls, Show
from games.tic_tac_toe_3d.icons import CROSS, CUBE, HOURGLASS, RING, STAR
from games.tic_tac_toe_3d.palette import MARKS
from games.tic_tac_toe_3d.rules import Side
from games.tic_tac_toe_3d.table import Phase, Table

_ICONS = {Side.X: CROSS, Side.O: RING}


def marquee(table: Table) -> Show:
    turn, winner = table.position.turn, table.position.winner
    match table.phase:
        case Phase.SETTING_UP:
            return Show("SET UP", GREEN, (CUBE,))
        case Phase.THINKING:
            return Show("THINKING", MARKS[turn], HOURGLASS)
        case Phase.CHOOSING if table.moves_left is not None:
            return Show(f"WIN IN {table.moves_left}", MARKS[turn], (_ICONS[turn],))
        case Phase.CHOOSING:
            return Show(f"{turn.upper()} TO MOVE", MARKS[turn], (_ICONS[turn],))
    if winner is None:
        return Show(table.verdict.upper(), AMBER, (CROSS, RING))
    return Show(table.verdict.upper(), MARKS[winner], (_ICONS[winner], STAR))


def status(table: Table) -> tuple[str, Colour]:
    position = table.position
    alone = table.is_computer(Side.O) and not table.is_computer(Side.X)
    match table.phase:
        case Phase.SETTING_UP:
            return "SET UP: HOLD FOR X, O OR BLANK", GREEN
        case Phase.THINKING:
            return f"{position.turn.upper()} IS THINKING", MARKS[position.turn]
        case Phase.CHOOSING if table.moves_left is not None:
            return f"X TO WIN IN {table.moves_left}", MARKS[Side.X]
        case Phase.OVER if table.moves_left is not None and position.winner is not Side.O:
            return ("SOLVED!", GREEN) if position.winner else ("OUT OF MOVES", WHITE)
        case Phase.CHOOSING:
            text = "YOUR MOVE" if alone else f"{position.turn.upper()} TO MOVE"
            return text, MARKS[position.turn]
    if position.winner is None:
        return "A DRAW: A ROW EACH" if position.full_rows else "A DRAW: THE CUBE IS FULL", WHITE
    if alone:
        text = "YOU WIN!" if position.winner is Side.X else "THE COMPUTER WINS"
    else:
        text = f"{position.winner.upper()} WINS!"
    return text, MARKS[position.winner]


def prompt(table: Table) -> str:
    """The small line under the status."""
    if table.phase is Phase.SETTING_UP:
        text = "When you are ready: {back}, then Play from here"
    elif table.offers_another and not table.is_computer(Side.X):
        text = "{fire}: " + _going_on(table).lower()
    else:
        return ""
    return legend.worded(text, table.host.surroundings.in_hand())


def menu_card(table: Table, player: int, *, closes: bool) -> Controls | None:
    if (side := _side_of(table, player)) is None:
        return None
    back = "Close" if closes else ""
    return Controls("Choose", "Select", back, "Select", title=side.upper(), colour=MARKS[side])


def card(table: Table, player: int) -> Controls | None:
    if (side := _side_of(table, player)) is None:
        return None
    phase = table.phase
    fire = {
        Phase.CHOOSING: "Place" if table.position.turn is side else "",
        Phase.SETTING_UP: "X, O, blank" if player == 1 else "",
        Phase.OVER: _going_on(table),
    }.get(phase, "")
    steers = phase is Phase.THINKING or (fire and phase is not Phase.OVER)
    return Controls(
        steer="Cursor" if steers else "",
        fire=fire,
        back="Switches",
        point=fire,
        digits={5: "Coach", 0: "Undo"},
        keys={"C": "Coach", "U": "Undo", "G": "Game select"},
        switches=(
            {"select": "Move now"} if table.busy else {"select": "Next game", "reset": "Restart"}
        ),
        title=side.upper(),
        colour=MARKS[side],
    )


def _side_of(table: Table, player: int) -> Side | None:
    if not 1 <= player <= table.console.players:
        return None
    return Side.X if player == 1 else Side.O


def _going_on(table: Table) -> str:
    if table.console.puzzle is None:
        return "Play again"
    return "Next puzzle" if table.position.winner is Side.X else "Try again"
