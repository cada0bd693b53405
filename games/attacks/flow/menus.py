"""The contents of the play screen's menus, with the reason why each may be unavailable."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from games.attacks.ai.levels import Level
from games.attacks.ai.opponents import BY_LEVEL
from games.attacks.flow.state import GameState
from games.attacks.rules.position import Side
from games.attacks.saves import Settings
from games.kit.host import Host
from games.kit.menu import Choice, Option

MenuSet = Mapping[str, Sequence[Option]]
"""Each pull-down menu's options, by its title."""

DIGITS = {2: "hint", 4: "backup", 5: "force", 6: "redo", 8: "abort"}
"""The hand controller's shortcuts. 1, 3, 7 and 9 are left free, because pairs of them pause."""

_OVER = "The game is over"
_BUSY = "The computer is moving"


def play_menus(state: GameState, host: Host) -> MenuSet:
    return {
        "Project": (
            Option("new", "New Game", shortcut="N", note="On a board drawn at random"),
            Option("edit", "Edit Board", shortcut="E", note="Build a board, or open a kept one"),
            Option("about", "About", shortcut="I", note="Who made the original"),
            Option("quit", "Quit", shortcut="Q", note="Back to the cabinet's menu"),
        ),
        "Commands": commands(state, host),
        "Options": _options(state.settings),
    }


def commands(state: GameState, host: Host) -> list[Option]:
    no_turn = _OVER if state.over else _BUSY if state.computer_is_moving else ""
    no_backup = "" if state.history.played_count else "This is the start of the game"
    no_undo = "" if state.can_undo else "You have no move to take back"
    if host.finished and host.surroundings.priced:
        no_backup = no_undo = "The game is over: try Review"
    no_redo = "" if state.history.can_redo else "There is no move to redo"
    no_abort = "" if state.computer_is_moving else "The computer is not thinking"
    no_review = "" if state.over and state.history.played_count else "Play a game to its end first"
    cost = " Gives up the high score." if state.can_score else ""
    return [
        _command("backup", "Backup a Move", "B", no_backup, f"One move, by either side.{cost}"),
        _command("redo", "Redo a Move", "R", no_redo, "The computer then waits."),
        _command("force", "Force Computer to Move", "F", no_turn, f"It plays this one turn.{cost}"),
        _command("abort", "Abort Thinking", "A", no_abort, f"You may then move for it.{cost}"),
        _command("hint", "Hint", "H", no_turn, f"Shows a strong move.{cost}"),
        _command("undo", "Undo", "U", no_undo, f"Takes back your last move.{cost}"),
        _command("review", "Review the Game", "V", no_review, "See where it turned."),
    ]


def _command(name: str, label: str, key: str, refusal: str, note: str) -> Option:
    return Option(name, label, shortcut=key, refusal=refusal, note=note)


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
    current = settings.opponent
    return players + [
        Option(f"level:{v}", v.profile.label, checked=BY_LEVEL[v] is current, note=v.profile.note)
        for v in Level
    ]


def with_option(settings: Settings, name: str) -> Settings:
    """The settings after choosing a line of the Options menu."""
    subject, _, value = name.partition(":")
    if subject == "level":
        return settings.with_level(Level(value))
    return settings.with_player(Side(subject), computer=value == "computer")


def setting_options(settings: Settings) -> list[Option]:
    """The Options menu condensed to three lines, for the set-up screen."""
    players = [
        Option(side, side.title(), "Computer" if side in settings.computers else "Human")
        for side in Side
    ]
    profile = settings.level.profile
    return [*players, Option("level", "Level", profile.label, note=profile.note)]


def with_setting(settings: Settings, choice: Choice) -> Settings:
    """The settings after choosing one of `setting_options`."""
    if choice.name == "level":
        return settings.with_level(list(Level)[(settings.level.rank + choice.step) % len(Level)])
    side = Side(choice.name)
    return settings.with_player(side, computer=side not in settings.computers)
