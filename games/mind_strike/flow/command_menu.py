"""Every command as a menu, so that nobody has to type. An option's name is what it would type."""

from games.kit.menu import Choice, Option
from games.mind_strike.flow.desk import Desk
from games.mind_strike.options import Variant
from games.mind_strike.reflex import Reflex
from games.mind_strike.speed import TOP_SPEED

TUNE, MINDS = "tune", "minds"
"""The options that open something, and type nothing."""

_GAMES = (
    ("GAME 1;PLAYERS 1;RIVAL MAX", "Play Max", "Take turns against the computer"),
    ("GAME 1;PLAYERS 1;RIVAL ACE", "Play Ace", "A computer that looks many moves ahead"),
    ("GAME 1;PLAYERS 2", "Play a friend", "Take turns, on one control or two"),
    ("GAME 2", "Speed Strike", "Two players, both moving at once"),
    ("GAME 2;PLAYERS 1", "Speed vs Max", "Speed Strike against the computer"),
    ("GAME 1;PLAYERS 0", "Max vs Gus", "Watch two minds play each other"),
)


def main_options(desk: Desk) -> list[Option]:
    games = [Option(f"{lines};START", label, note=note) for lines, label, note in _GAMES]
    board = Option("board", "Board", str(desk.board.number), note="Left and right choose a board")
    return [games[0], board, *games[1:], *_board_options(desk), *_mind_options(desk), *_rest(desk)]


def kept_minds(desk: Desk) -> list[Option]:
    note = f"Load it into {desk.options.current}"
    return [Option(f"LOAD {name}", name, note=note) for name in desk.shelf.mind_names()]


def lines_for(desk: Desk, choice: Choice) -> list[str]:
    """What a choice amounts to at the prompt."""
    options = desk.options
    if choice.name == "board":
        return [f"BOARD {desk.shelf.board_beside(desk.board.number, choice.step).number}"]
    if choice.name == "mind":
        return [options.other]
    if choice.name == "reflex":
        return [f"REFLEX {(options.reflex - 1 + choice.step) % len(Reflex) + 1}"]
    if choice.name in ("speed 1", "speed 2"):
        speed = options.speeds[int(choice.name[-1]) - 1]
        return [f"{choice.name} {(speed - 1 + choice.step) % TOP_SPEED + 1}"]
    # A mind's name is the player's own text, and may hold a semicolon.
    return [choice.name] if choice.name.startswith("LOAD ") else choice.name.split(";")


def _board_options(desk: Desk) -> list[Option]:
    return [
        Option("START", "Start", note=f"{desk.options.variant}: {desk.options.pairing}"),
        Option("NEXT", "Next board"),
        Option("RETURN", "Return", note=f"Back to board {desk.board_before.number}"),
        Option("EDIT", "Edit this board"),
        Option("CREATE", "Create a board"),
        Option("DEMO", "Demo", note="Roll through all the boards"),
    ]


def _mind_options(desk: Desk) -> list[Option]:
    who, other = desk.options.current, desk.options.other
    none_kept = "" if desk.shelf.mind_names() else "No mind has been kept yet"
    name = desk.shelf.fresh_mind_name()
    return [
        Option("mind", "Mind", who, note="Whose settings the next lines mean"),
        Option(TUNE, "Show settings", note=f"See and change how {who} thinks"),
        Option("COPY", f"Copy from {other}"),
        Option("CLEAR", "Clear settings", note=f"Set {who}'s to zero"),
        Option(f"KEEP {name}", "Keep this mind", note=f"Store it as {name}"),
        Option(MINDS, "Load a mind", refusal=none_kept),
        Option("WHY", "Why that move?", refusal="" if desk.thoughts else "Max has not moved yet"),
    ]


def _rest(desk: Desk) -> list[Option]:
    options = desk.options
    slower = f"{Variant.SPEED}: lower is slower, with a weaker castle"
    return [
        Option("speed 1", "Green speed", str(options.speeds[0]), note=slower),
        Option("speed 2", "White speed", str(options.speeds[1]), note=slower),
        Option("reflex", "Reflex", options.reflex.name.title(), note="Max's, at Speed Strike"),
        Option("HELP", "Help", note="The commands that can be typed"),
        Option("SELECT", "Select", note="Choose the game and players again"),
        Option("RESET", "Reset", note="Erase strategy and speed settings"),
        Option("ECS", "Leave", note="Back to the cabinet's menu"),
    ]
