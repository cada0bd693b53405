"""`cabinet match`: plays two UAI engines against each other and prints the score."""

import random
from contextlib import ExitStack, closing
from itertools import cycle, islice
from pathlib import Path

import click

from cabinet.cli import _options
from cabinet.errors import CabinetError
from cabinet.text import lines_of, read_text
from cabinet.tools.match import EngineProcess, MatchScore, play_games
from games.attacks.rules import notation
from games.attacks.tools.openings import match_openings
from games.kit import catalogue
from games.kit.uai import Engine

_ENGINES = catalogue.offered(catalogue.ENGINES)
_MAX_OPENINGS_MEGABYTES = 20
_GO_HELP = "Search limit for each move. Give it twice to set one for each engine."
_SPRT_HELP = "Stop once a sequential test shows whether the first engine is this much stronger."
_VERDICTS = {True: "passed", False: "failed", None: "undecided; allow more --games"}


@click.command("match", context_settings={"show_default": True})
@click.argument("commands", nargs=2, metavar="COMMAND COMMAND")
@click.option("--game", type=click.Choice(list(_ENGINES)), default="attacks")
@click.option("--games", type=click.IntRange(2, 10**6), default=200, help="An even number.")
@click.option("--go", "limits", multiple=True, default=["movetime 20"], help=_GO_HELP)
@click.option("--boards", type=click.Choice(["open", "blocked"]), help="Random Attacks openings.")
@click.option("--openings", type=click.Path(path_type=Path), help="A file with a FEN on each line.")
@_options.encoding
@click.option("--seed", default=1, help="Seed for the random openings.")
@click.option("--first", multiple=True, metavar="NAME=VALUE", help="Option for the first engine.")
@click.option("--second", multiple=True, metavar="NAME=VALUE", help="Option for the second engine.")
@click.option("--patience", type=click.IntRange(1, 10**6), default=60, help="Timeout in seconds.")
@click.option("--sprt", type=click.IntRange(1, 1000), metavar="ELO", help=_SPRT_HELP)
def command(
    commands: tuple[str, str],
    game: str,
    games: int,
    limits: tuple[str, ...],
    boards: str | None,
    openings: Path | None,
    encoding: str | None,
    seed: int,
    first: tuple[str, ...],
    second: tuple[str, ...],
    patience: int,
    sprt: int | None,
) -> None:
    """Play a match between two UAI engines, and print the first one's score.

    Each COMMAND starts an engine, for example "cabinet engine attacks".
    """
    if games % 2:
        raise click.UsageError("--games must be even, since each opening is played both ways.")
    if len(limits) > 2:
        raise click.UsageError("Give --go once for both engines, or once for each.")
    if boards and openings:
        raise click.UsageError("Give --boards or --openings, not both.")
    if game != "attacks" and not openings:
        raise click.UsageError(f"Give --openings; there are no random ones for {game}.")
    both_options = _parse_engine_options(first), _parse_engine_options(second)
    referee = _ENGINES[game].load()()
    if openings:
        fens = list(islice(cycle(_read_openings(openings, encoding, referee)), games // 2))
    else:
        fens = [
            *map(notation.fen, match_openings(games // 2, boards == "blocked", random.Random(seed)))
        ]
    score, engines = MatchScore(), []
    with ExitStack() as stack:
        for line, limit, options in zip(commands, cycle(limits), both_options):
            engines.append(stack.enter_context(closing(EngineProcess(line, limit, patience))))
            engines[-1].handshake(options)
        # The score so far is printed even if an engine fails.
        stack.callback(_print_score, score, engines)
        for result in play_games(referee, engines[0], engines[1], fens):
            score.results.append(result)
            if result.forfeit:
                click.echo(result.forfeit, err=True)
            if sprt and score.is_stronger(sprt) is not None:
                break
            if len(score.results) % 20 == 0 and len(score.results) < games:
                click.echo(f"So far, {score}", err=True)
    if sprt:
        click.echo(f"SPRT of +{sprt} Elo against 0: {_VERDICTS[score.is_stronger(sprt)]}")


def _print_score(score: MatchScore, engines: list[EngineProcess]) -> None:
    if score.results:
        click.echo(f"{engines[0].name} against {engines[1].name}: {score}")
        for engine in engines:
            milliseconds = 1000 * engine.search_seconds / (engine.move_count or 1)
            click.echo(f"{engine.name} took {milliseconds:.1f} ms a move")


def _parse_engine_options(options: tuple[str, ...]) -> list[tuple[str, str]]:
    for option in options:
        if "=" not in option:
            raise click.UsageError(f"An option is NAME=VALUE, such as Level=good, not {option!r}.")
    return [option.partition("=")[::2] for option in options]


def _read_openings(path: Path, encoding: str | None, referee: Engine) -> list[str]:
    fens = []
    lines = lines_of(read_text(path, _MAX_OPENINGS_MEGABYTES, encoding))
    for number, line in enumerate(lines, 1):
        if (fen := line.strip()) and not fen.startswith("#"):
            try:
                referee.set_position(fen, ())
            except ValueError as error:
                raise CabinetError(f"{path}, line {number}: {error}") from error
            if referee.result() != "*":
                raise CabinetError(f"{path}, line {number}: that game is already over")
            fens.append(fen)
    if not fens:
        raise CabinetError(f"{path} has no positions")
    return fens
