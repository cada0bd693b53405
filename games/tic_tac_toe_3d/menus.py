"""The console's switches as lines of a menu: on the title, in play and in the pause menu."""

from games.kit.menu import Choice, Option
from games.tic_tac_toe_3d import puzzles
from games.tic_tac_toe_3d.console import PERFECT, level_of
from games.tic_tac_toe_3d.levels import LEVELS
from games.tic_tac_toe_3d.table import THINKING, Table

START = "start"


def title_options(table: Table) -> list[Option]:
    switches = [_game(table), _right(table), _left(table), _coach(table)]
    return [Option(START, "Start"), *switches, _puzzles(table)]


def play_options(table: Table) -> list[Option]:
    busy = THINKING if table.busy else ""
    hurry = Option("hurry", "Move now", note="Have the computer play its best move so far")
    undo = Option("undo", "Undo", shortcut="U", refusal=table.undo_refusal())
    if table.console.puzzle is not None:
        return [undo, _coach(table), *_puzzle_options(table, table.console.puzzle, busy)]
    setting_up = [Option("play", "Play from here"), Option("clear", "Clear the cube")]
    return [
        *(setting_up if table.console.setting_up else [undo]),
        _coach(table),
        hurry if busy else _game(table),
        _right(table, busy),
        _left(table, busy),
        Option("reset", "Game reset", refusal=busy, note="Start again at the same game number"),
        _puzzles(table, busy),
    ]


def obey(table: Table, choice: Choice) -> bool:
    """True if the menu is to close."""
    console = table.console
    match choice.name:
        case "select":
            table.select(choice.step)
        case "right":
            table.set_right(not console.o_starts)
        case "left" | "play":
            table.set_left(not console.setting_up)
        case "coach":
            console.coach = not console.coach
            table.host.save()
        case "hurry":
            table.select()
        case "undo":
            table.undo()
        case "clear":
            table.clear()
        case "reset":
            return table.reset()
        case "puzzles":
            unsolved = set(range(puzzles.COUNT)) - table.solved
            return table.begin(min(unsolved, default=0))
        case "length":
            table.select(choice.step * puzzles.EACH)
        case "leave":
            return table.begin(None)
    return choice.name in ("hurry", "undo", "clear", "play")


def _game(table: Table) -> Option:
    console = table.console
    if console.players == 2:
        note = "Two players: X on the left, O on the right"
    elif console.game == PERFECT:
        note = "Perfect: the computer always wins when it moves first"
    else:
        ahead = LEVELS[level_of(console.game)].attack
        note = f"One player. The computer looks {ahead} move{'s' * (ahead > 1)} ahead"
    return Option("select", "Game select", level_of(console.game).capitalize(), note=note)


def _puzzles(table: Table, refusal: str = "") -> Option:
    note = f"X to win in 2 to 10 moves. {len(table.solved)} of {puzzles.COUNT} solved"
    return Option("puzzles", "Puzzles", refusal=refusal, note=note)


def _puzzle_options(table: Table, number: int, refusal: str) -> list[Option]:
    note = "You have solved this one" if number in table.solved else "Not solved yet"
    moves = puzzles.puzzles()[number].moves
    return [
        Option("select", "Puzzle", str(number + 1), refusal=refusal, note=note),
        Option("length", "Win in", str(moves), refusal=refusal, note=note),
        Option("reset", "Try again", refusal=refusal),
        Option("leave", "Leave the puzzles", refusal=refusal),
    ]


def _right(table: Table, refusal: str = "") -> Option:
    names = ("X", "O") if table.console.players == 2 else ("You", "Computer")
    note = "Right difficulty switch: who begins a game"
    return Option("right", "First", names[table.console.o_starts], refusal=refusal, note=note)


def _left(table: Table, refusal: str = "") -> Option:
    mode = "Set up" if table.console.setting_up else "Play"
    note = "Left difficulty switch: set up any position"
    return Option("left", "Mode", mode, refusal=refusal, note=note)


def _coach(table: Table) -> Option:
    note = "Lights rows and threes. A coached win has no score"
    return Option("coach", "Coach", "On" if table.console.coach else "Off", note=note)
