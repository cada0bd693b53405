"""Records what a finished game has earned, and describes it for the cabinet's result screen."""

from games.kit.cues import COMPUTER, Result, Score
from games.kit.host import Host
from games.kit.menu import Option
from games.tic_tac_toe_3d.flow import puzzles, rivals
from games.tic_tac_toe_3d.rules import Position, Side
from games.tic_tac_toe_3d.saves import ConsoleSwitches, GameRecord, level_of

REVIEW = Option("review", "Review", note="Look at the finished cube")
RIVALS = Option("rivals", "Rivals", note="Choose another rival")
PUZZLES = Option("puzzles", "Puzzles", note="Choose another puzzle")
TITLE = Option("title", "Modes", note="Rivals, two players, puzzles or the tutorial")


def report(host: Host, console: ConsoleSwitches, record: GameRecord, position: Position) -> None:
    if console.puzzle is not None:
        host.finish(_puzzle_result(host, console.puzzle, record, position))
    elif console.players == 2:
        host.finish(_two_player_result(host, record, position))
    else:
        host.finish(_one_player_result(host, console, record, position))


def _puzzle_result(host: Host, number: int, record: GameRecord, position: Position) -> Result:
    won = position.winner is Side.X
    is_new = won and number not in puzzles.solved(host.progress)
    if is_new:
        puzzles.mark_solved(host.progress, number)
    count = f"{len(puzzles.solved(host.progress))} of {puzzles.COUNT}"
    failure = (
        "The computer made four in a row" if position.over else "That move lost the forced win"
    )
    return Result(
        "Solved" if won else "Not solved",
        no_score="Puzzles earn a tick, not points" if won else failure,
        figures=(("Puzzle", str(number + 1)), ("Solved", count)),
        next_label="Next puzzle" if won else "",
        next_is_free=is_new and not record.aid,
        rematch_label="" if won else "Try again",
        choices=(REVIEW, PUZZLES),
        outro_seconds=1.0 if won else 1.8,
    )


def _two_player_result(host: Host, record: GameRecord, position: Position) -> Result:
    """The headline names the player, since "O wins" reads as a count."""
    winner = position.winner
    player = 1 if winner is Side.X else 2
    name = host.initials(player) or f"Player {player}"
    return Result(
        f"{name} wins" if winner else "Draw",
        no_score="Scores are for beating a rival",
        winners=() if winner is None else (player,),
        people=2,
        figures=_figures(record),
        choices=(REVIEW, TITLE),
    )


def _one_player_result(
    host: Host, console: ConsoleSwitches, record: GameRecord, position: Position
) -> Result:
    ladder, opponent = rivals.ladder(), rivals.opponent(console)
    assert opponent is not None
    winner, rival = position.winner, ladder.find(console.rival)
    won = winner is Side.X
    stars = rivals.stars_for_win(record) if won else 0
    if rival and won:
        ladder.record(host.progress, rival, stars)
    figures = _figures(record)
    if rival and stars == 2:
        figures += (("3 stars need", str(rivals.QUICK_WIN_MOVES)),)
    score = None
    if won and not record.aided and rival:
        score = Score(1, rivals.POINTS[rival.key] + record.bonus_points, rival.name)
    elif won and not record.aided and (game := record.lowest_game):
        score = Score(1, 1000 * game + record.bonus_points, level_of(game).capitalize())
    return Result(
        "You win" if won else f"{opponent.name} wins" if winner else "Draw",
        score,
        no_score=(record.aid or "Help was used") if won else "Only a win scores",
        winners=(1,) if won else (COMPUTER,) if winner else (),
        rival=opponent.name,
        stars=stars if rival else None,
        figures=figures,
        next_label="Next rival" if won and rival and ladder.after(rival) else "",
        choices=(REVIEW, RIVALS if rival else TITLE),
    )


def _figures(record: GameRecord) -> tuple[tuple[str, str], ...]:
    return (("Moves", str(record.winners_moves)),)
