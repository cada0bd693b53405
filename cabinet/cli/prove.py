"""`cabinet prove`: generate and check the opening book and puzzles of 3-D Tic-Tac-Toe."""

import os
import time
from pathlib import Path

import click
from rich.console import Console
from rich.progress import Progress

from cabinet.errors import CabinetError
from cabinet.text import read_text
from games.tic_tac_toe_3d.ai import book
from games.tic_tac_toe_3d.ai.prover import Prover
from games.tic_tac_toe_3d.ai.threats import ThreatSearch
from games.tic_tac_toe_3d.tools import checker, puzzle_generator

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command("prove")
@click.option("--check", is_flag=True, help="Only check a book: the shipped one, or BOOK.")
@click.option("--puzzles", is_flag=True, help="Generate the puzzles instead of the book.")
@click.option("--out", type=_FILE, help="Write the result to this file.")
@click.argument("book_path", metavar="[BOOK]", type=_FILE, required=False)
def command(check: bool, puzzles: bool, out: Path | None, book_path: Path | None) -> None:
    """Prove that the first player wins 3-D Tic-Tac-Toe.

    The proof is the Perfect level's opening book. It is checked after it is generated.
    """
    if check and (puzzles or out):
        raise click.UsageError("--check cannot be combined with --puzzles or --out.")
    if book_path and not check:
        raise click.UsageError("To check BOOK, add --check. To write it, use --out.")
    if out and not os.access(out.parent, os.W_OK):
        raise CabinetError(f"Cannot write {out}: its folder is missing or read-only.")
    if check:
        _check(_read(book_path))
        return
    text = puzzle_generator.write(puzzle_generator.find_puzzles()) if puzzles else _prove()
    if out:
        _write(out, text)
    elif puzzles:
        click.echo(text, nl=False)


def _prove() -> str:
    started, threats, shown = time.process_time(), ThreatSearch(table_bits=18), -1
    with Console(stderr=True).status("Proving") as status:

        def should_continue(expanded: int) -> bool:
            nonlocal shown
            if expanded // 100 > shown:
                shown = expanded // 100
                status.update(f"Proving: {expanded:,} positions expanded")
            return True

        prover = Prover(threats, should_continue)
        if prover.prove(0, 0) is None:
            raise CabinetError("The search ran out of moves to try, and found no proof.")
        text = book.write(prover.book(0, 0))
    seconds = time.process_time() - started
    click.echo(f"Proved in {seconds:.0f} s of CPU and {threats.nodes:,} nodes of threat search.")
    _check(book.read(text))
    return text


def _check(entries: book.Book) -> None:
    started = time.process_time()
    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Checking", total=len(entries))
        try:
            report = checker.check(entries, progress=lambda done: bar.update(task, completed=done))
        except checker.ProofError as error:
            raise CabinetError(f"The book has a gap: {error}") from error
    click.echo(
        f"No gap: {report.positions:,} book positions and {report.forced_wins:,} forced wins "
        f"checked in {time.process_time() - started:.0f} s of CPU.\n"
        f"The first player wins within {report.longest} moves. "
        f"The hardest forced win took {report.hardest:,} nodes."
    )


def _read(path: Path | None) -> book.Book:
    if path is None:
        return book.load_default()
    try:
        return book.read(read_text(path, max_megabytes=5))
    except ValueError as error:
        raise CabinetError(f"{path}: {error}.") from error


def _write(path: Path, text: str) -> None:
    try:
        path.write_text(text, "ascii")
    except OSError as error:
        raise CabinetError(f"Cannot write {path}: {error.strerror}.") from error
    click.echo(f"Wrote {path}.")
