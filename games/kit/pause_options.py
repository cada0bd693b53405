"""The pause menu's standard lines, which have the same labels and order in every game.

Return those that apply from `Game.options`. Hint and Undo arrive in `Game.choose`. The cabinet
handles Restart itself, and then calls `Game.on_new_game` with `RESTART`.
"""

from games.kit.menu import Option

HINT = "kit.hint"
"""The name of the `hint` option."""
UNDO = "kit.undo"
"""The name of the `undo` option."""
RESTART = "kit.restart"
"""The name of the `restart` option: the same game again, from its start."""
ORDER = (HINT, UNDO, RESTART)
"""The cabinet lists these first, in this order."""

_FORFEIT_NOTE = "Gives up the high score"


def hint(refusal: str = "", *, scoring: bool = True) -> Option:
    """Hint. `scoring` says that the game can still earn a score, which a hint gives up."""
    return Option(HINT, "Hint", refusal=refusal, note=_FORFEIT_NOTE if scoring else "")


def undo(refusal: str = "", *, scoring: bool = True) -> Option:
    """Undo. `scoring` says that the game can still earn a score, which an undo gives up."""
    return Option(UNDO, "Undo", refusal=refusal, note=_FORFEIT_NOTE if scoring else "")


def restart(refusal: str = "") -> Option:
    """Restart. The cabinet adds its price."""
    return Option(RESTART, "Restart", refusal=refusal)
