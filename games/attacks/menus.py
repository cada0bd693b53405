"""What the menus offer during play, and why each thing may not be possible now."""

from functools import lru_cache

from games.attacks.levels import Level
from games.attacks.menubar import Strip
from games.attacks.records import Settings
from games.attacks.rules import Side
from games.attacks.table import Table
from games.kit.host import Host
from games.kit.menu import Choice, Option

DIGITS = {2: "hint", 4: "backup", 5: "force", 6: "redo", 8: "abort"}
"""1, 3, 7 and 9 are left free, since pairs of them are the pause."""

_OVER = "The game is over"
_BUSY = "The computer is moving"


def play_strip(table: Table, host: Host) -> Strip:
    return {
        "Project": (
            Option("new", "New Game", shortcut="N", note="On a board drawn at random"),
            Option("edit", "Edit Board", shortcut="E", note="Build a board, or open a kept one"),
            Option("about", "About", shortcut="I", note="Who made the original"),
            Option("quit", "Quit", shortcut="Q", note="Back to the cabinet's menu"),
        ),
        "Commands": commands(table, host),
        "Options": _options(table.settings),
    }


def commands(table: Table, host: Host) -> list[Option]:
    no_turn = _OVER if table.over else _BUSY if table.computer_is_moving else ""
    no_backup = "" if table.match.made else "This is the start of the game"
    if host.finished and host.surroundings.priced:
        no_backup = "The game is over: try Review"
    no_redo = "" if table.match.can_redo else "There is no move to redo"
    no_abort = "" if table.computer_is_moving else "The computer is not thinking"
    no_review = "" if table.over and table.match.made else "Play a game to its end first"
    lines = (
        ("backup", "Backup a Move", "B", no_backup, "The computer then waits"),
        ("redo", "Redo a Move", "R", no_redo, "The computer then waits"),
        ("force", "Force Computer to Move", "F", no_turn, "It plays this one turn"),
        ("abort", "Abort Thinking", "A", no_abort, "You may then move for it"),
        ("hint", "Hint", "H", no_turn, "A game with hints sets no high score"),
        ("review", "Review the Game", "V", no_review, "See where it turned"),
    )
    return [
        Option(name, label, shortcut=key, refusal=refusal, note=note)
        for name, label, key, refusal, note in lines
    ]


@lru_cache(maxsize=1)
def _options(settings: Settings) -> list[Option]:
    players = [
        Option(
            f"{side}:{player}",
            f"{side.title()} is {player.title()}",
            checked=(side in settings.computers) == (player == "computer"),
        )
        for side in Side
        for player in ("human", "computer")
    ]
    return players + [
        Option(f"level:{v}", v.style.label, checked=v is settings.level, note=v.style.note)
        for v in Level
    ]


def with_option(settings: Settings, name: str) -> Settings:
    """The settings once a line of the Options menu is chosen."""
    subject, _, value = name.partition(":")
    if subject == "level":
        return settings.with_level(Level(value))
    return settings.with_player(Side(subject), computer=value == "computer")


def dials(settings: Settings) -> list[Option]:
    """The Options menu in three lines, for the title and the pause menu."""
    players = [
        Option(side, side.title(), "Computer" if side in settings.computers else "Human")
        for side in Side
    ]
    style = settings.level.style
    return [*players, Option("level", "Level", style.label, note=style.note)]


def with_dial(settings: Settings, choice: Choice) -> Settings:
    if choice.name == "level":
        return settings.with_level(list(Level)[(settings.level.rank + choice.step) % len(Level)])
    side = Side(choice.name)
    return settings.with_player(side, computer=side not in settings.computers)
