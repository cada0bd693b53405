"""The lines of the pause menu and of the switches menu, and what choosing one does."""

from msgspec.structs import replace

from games.kit import pause_options
from games.kit.menu import Choice, Option
from games.tic_tac_toe_3d.ai.levels import LEVELS
from games.tic_tac_toe_3d.flow import results
from games.tic_tac_toe_3d.flow.state import BUSY_REASON, GameState
from games.tic_tac_toe_3d.saves import PERFECT, ConsoleSwitches, level_of

SWITCHES = Option("switches", "Switches", note="The level, who moves first, and set-up mode")
TITLE = replace(results.TITLE, label="Rivals and modes")


def pause_menu(state: GameState) -> list[Option]:
    console, scoring = state.console, state.can_score
    if console.setting_up:
        first = [Option("play", "Play from here"), Option("clear", "Clear the cube")]
    else:
        first = [
            pause_options.hint(state.hint_refusal(), scoring=scoring),
            pause_options.undo(state.undo_refusal(), scoring=scoring),
        ]
    other = SWITCHES if console.puzzle is None else results.PUZZLES
    return [*first, pause_options.restart(), coach(console), other, TITLE]


def switches_menu(state: GameState) -> list[Option]:
    console, busy = state.console, BUSY_REASON if state.busy else ""
    hurry = Option("hurry", "Move now", note="Have the computer play its best move so far")
    return [
        hurry if busy else game_select(console),
        right_switch(console, busy),
        left_switch(console, state.setup_refusal()),
        Option("reset", "Game reset", refusal=busy, note="Start again against the same opponent"),
    ]


def apply_choice(state: GameState, choice: Choice) -> bool:
    """Act on a choice from either menu. Return True if the menu is to close."""
    console = state.console
    match choice.name:
        case "select" | "hurry":
            state.select(choice.step)
        case "right":
            state.set_o_starts(not console.o_starts)
        case "left" | "play":
            state.set_setup_mode(not console.setting_up)
        case "coach":
            console.coach = not console.coach
            state.host.save()
        case pause_options.HINT:
            state.ask_for_hint()
        case "clear":
            state.clear()
        case "reset":
            state.host.request_new_game()
    return choice.name not in ("select", "right", "left", "coach")


def game_select(console: ConsoleSwitches) -> Option:
    if console.rival is not None:
        note = "Changing this swaps the rival for a numbered level"
        return Option("select", "Game select", "Rival", note=note)
    if console.players == 2:
        note = "Two players: player 1 is X, and player 2 is O"
    elif console.game == PERFECT:
        note = "Perfect: the computer always wins when it moves first"
    else:
        ahead = LEVELS[level_of(console.game)].attack
        note = f"One player. The computer looks {ahead} move{'s' * (ahead > 1)} ahead"
    return Option("select", "Game select", level_of(console.game).capitalize(), note=note)


def right_switch(console: ConsoleSwitches, refusal: str = "") -> Option:
    names = ("X", "O") if console.players == 2 else ("You", "Computer")
    note = "Right difficulty switch: who begins a game"
    return Option("right", "First", names[console.o_starts], refusal=refusal, note=note)


def left_switch(console: ConsoleSwitches, refusal: str = "") -> Option:
    mode = "Set up" if console.setting_up else "Play"
    note = "Left difficulty switch: set up any position. It earns no score"
    return Option("left", "Mode", mode, refusal=refusal, note=note)


def coach(console: ConsoleSwitches) -> Option:
    note = "Draws the rows through the cursor, and every three. Gives up the high score"
    return Option("coach", "Coach", "On" if console.coach else "Off", note=note)
