"""`cabinet train`: train the neural network of Attacks' Master level."""

import time
from itertools import repeat
from pathlib import Path

import click
from click.core import ParameterSource

from cabinet.errors import CabinetError
from games.attacks.tools.training.rounds import (
    FULL_SCHEDULE,
    WEIGHTS,
    RoundPlan,
    count_rounds,
    play_round,
)

_COUNT = click.IntRange(1, 10**10)


@click.command("train", context_settings={"show_default": True})
@click.argument("game", type=click.Choice(["attacks"]))
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--full", is_flag=True, help="Run the schedule that trained the shipped weights.")
@click.option("--rounds", type=_COUNT, default=1, help="Rounds to add.")
@click.option("--positions", type=_COUNT, default=300_000, help="New positions per round.")
@click.option("--nodes", type=_COUNT, default=300, help="Nodes searched for each move.")
@click.option("--steps", type=_COUNT, default=3_000_000, help="Training steps per round.")
@click.option("--memory", type=_COUNT, default=4, help="Recent rounds to sample from.")
@click.option("--rate", type=click.FloatRange(0.001, 1), default=0.1, help="Learning rate.")
@click.option(
    "--hindsight",
    type=click.FloatRange(0, 1),
    default=0.8,
    help="Fraction of each position's label that comes from later in the game.",
)
def command(
    game: str, folder: Path, full: bool, rounds: int, rate: float, hindsight: float, **plan: int
) -> None:
    """Train the Attacks AI by self-play.

    Continues from any earlier rounds in FOLDER, and writes the weights there.
    """
    source_of = click.get_current_context().get_parameter_source
    for name in ("rounds", "rate", "hindsight", *plan):
        if full and source_of(name) is not ParameterSource.DEFAULT:
            raise click.UsageError(f"--full sets every round, so it cannot be used with --{name}.")
    plans = repeat(RoundPlan(rate=rate, hindsight=hindsight, **plan), rounds)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for each in FULL_SCHEDULE[count_rounds(folder) :] if full else plans:
            started = time.process_time()
            report = play_round(folder, each)
            click.echo(
                f"Round {report.number}: error {report.before[0]:.4f} to {report.after[0]:.4f}, "
                f"move cross-entropy {report.before[1]:.3f} to {report.after[1]:.3f}, "
                f"{time.process_time() - started:.0f} s of CPU time"
            )
    except OSError as error:
        raise CabinetError(f"Cannot use {error.filename or folder}: {error.strerror}") from error
    except ValueError as error:
        raise CabinetError(str(error)) from error
    click.echo(f"The weights are in {folder / WEIGHTS}")
