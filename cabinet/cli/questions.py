"""`cabinet questions`: checks, adds, lists, removes and exports Powerplay's question packs."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
import msgspec
from rich.console import Console
from rich.progress import Progress
from rich.table import Column, Table

from cabinet.cli import _options
from cabinet.errors import CabinetError
from cabinet.questions import export, importer
from cabinet.questions.cleanup import clean
from cabinet.questions.importer import ImportResult, RefusedFileError
from cabinet.questions.packs import BUILT_IN, PackStore
from cabinet.questions.records import ProgressTracker
from cabinet.text import escape_controls
from games.powerplay.questions import CHILD_GRADE, Subject
from games.powerplay.rules.warriors import GRADES

_subject_option = click.option(
    "--subject",
    type=click.Choice([subject.value for subject in Subject], case_sensitive=False),
    callback=lambda context, parameter, value: value and Subject(value),
    help="Subject for questions that have none.",
)
_grade_option = click.option(
    "--grade",
    type=click.IntRange(CHILD_GRADE, max(GRADES)),
    help="Grade for questions that have none: 1 (easy) to 4, or 0 for children of 6 to 10.",
)
_columns_option = click.option(
    "--columns",
    metavar="SPEC",
    help="A table's columns, by heading or number: question=Frage,right=2,wrong=3-5 or "
    "question=1,options=2-5,correct=Key. May add subject=, grade=, picture=, and from=0 if the "
    "answer keys count from 0.",
)


@click.group("questions")
def command() -> None:
    """Add your own question packs to Powerplay.

    A pack can be CSV, TSV, xlsx (Kahoot's too), JSON, OpenTriviaQA, Aiken, GIFT or Moodle XML.
    """


@command.command()
@click.argument("file", type=_options.FILE, required=False)
@_subject_option
@_grade_option
@_options.encoding
@_columns_option
@_options.as_json
@_options.state_dir
def check(
    file: Path | None,
    subject: Subject | None,
    grade: int | None,
    encoding: str | None,
    columns: str | None,
    as_json: bool,
    state_dir: Path,
) -> None:
    """Check FILE, or the built-in questions, without changing anything."""
    del state_dir  # accepted so that the options for `add` can be tried here first
    try:
        with _progress_bar() as track:
            if file:
                result = importer.read(file, subject, grade, encoding, track, columns)
            else:
                result = importer.check_built_in()
    except CabinetError as error:
        if as_json:
            suggestions = error.suggestions if isinstance(error, RefusedFileError) else ()
            skipped = [{"where": "file", "why": str(error)}]
            found = [suggestion._asdict() for suggestion in suggestions]
            _print_json(
                {"summary": None, "questions": [], "skipped": skipped, "suggestions": found}
            )
        raise
    if as_json:
        report = {key: getattr(result, key) for key in ("summary", "questions", "skipped")}
        _print_json(report | {"encoding": result.summary.encoding})
    else:
        _print_summary(file or "The built-in bank", result, max_skipped=len(result.skipped))
    importer.require_playable(file, result)


@command.command()
@click.argument("files", type=_options.FILE, nargs=-1, required=True)
@_subject_option
@_grade_option
@_options.encoding
@_columns_option
@click.option("--name", help="Name of the pack. Default: the file's name.")
@_options.state_dir
def add(
    files: tuple[Path, ...],
    subject: Subject | None,
    grade: int | None,
    encoding: str | None,
    columns: str | None,
    name: str | None,
    state_dir: Path,
) -> None:
    """Add the playable questions in FILES. A running cabinet uses them immediately."""
    # Read every file before adding any, so that a bad file changes nothing.
    with _progress_bar() as track:
        results = {
            file: importer.read(file, subject, grade, encoding, track, columns) for file in files
        }
    for file, result in results.items():
        _print_summary(file, result, max_skipped=20)
        importer.require_playable(file, result)
    for file, result in results.items():
        pack = clean(file.stem if name is None else name)
        with _progress_bar() as track:
            added = PackStore(state_dir).add(pack, result.questions, track)
        duplicates = len(result.questions) - added
        note = f"; {duplicates:,} already there" if duplicates else ""
        click.echo(f'Added {added:,} to the pack "{pack}"{note}.')


@command.command("list")
@_options.as_json
@_options.state_dir
def list_packs(as_json: bool, state_dir: Path) -> None:
    """Count each pack's questions, by subject and by grade."""
    headings = ("All", *(subject.title() for subject in Subject), "Grades 1-4", "Child")
    columns = (Column(heading, justify="right") for heading in headings)
    table = Table(Column("Pack", overflow="fold"), *columns, box=None)
    for pack in (packs := PackStore(state_dir).listing()):
        numbers = (f"{count:,}" for count in (pack["questions"], *pack["subjects"].values()))
        graded = "/".join(map(str, pack["grades"].values()))
        table.add_row(escape_controls(pack["name"]), *numbers, graded, f"{pack['for_children']:,}")
        if pack["any_subject"] or pack["any_grade"]:
            table.caption = "A question with no subject or grade counts in All, and suits any."
    if as_json:
        _print_json(packs)
    else:
        Console(markup=False, emoji=False, highlight=False).print(table)


@command.command()
@click.argument("pack")
@_options.state_dir
def remove(pack: str, state_dir: Path) -> None:
    """Remove a pack."""
    click.echo(f"Removed {PackStore(state_dir).remove(pack):,} questions.")


@command.command("export")
@click.argument("file", type=_options.FILE, required=False)
@click.option("--pack", "names", multiple=True, help=f'Only this pack, which may be "{BUILT_IN}".')
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
@_options.state_dir
def export_packs(file: Path | None, names: tuple[str, ...], force: bool, state_dir: Path) -> None:
    """Write your packs to FILE (.xlsx, .csv or .tsv), or as CSV to standard output."""
    store = PackStore(state_dir)
    # The first pack is the built-in one, which is exported only if it is named.
    packs = {name: store.questions(name) for name in names or list(store.counts())[1:]}
    if not packs:
        raise CabinetError(f"No packs have been added. For the game's own, give --pack {BUILT_IN}.")
    if file is None:
        click.echo(export.to_csv(packs), nl=False)
        return
    if file.exists() and not force:
        raise CabinetError(f"{file} exists. Choose another name, or give --force to replace it.")
    export.save(packs, file)
    click.echo(f"Wrote {sum(map(len, packs.values())):,} questions to {file}.")


def _print_json(value: object) -> None:
    # Written piece by piece, since a large pack's report as one string takes hundreds of MB.
    json.dump(value, sys.stdout, indent=2, default=msgspec.to_builtins)
    click.echo()


def _print_summary(source: Path | str, result: ImportResult, max_skipped: int) -> None:
    for line in (f"{source}", *result.summary.lines()):
        click.echo(escape_controls(line))
    for skipped in result.skipped[:max_skipped]:
        click.echo(escape_controls(f"Skipped {skipped.where}: {skipped.why}."))
    if (unlisted := len(result.skipped) - max_skipped) > 0:
        click.echo(f"...and {unlisted:,} more, which `cabinet questions check` lists.")
    counts = f"{len(result.questions):,} playable, {len(result.skipped):,} skipped"
    click.echo(escape_controls(f"{source}: {counts}."))


@contextmanager
def _progress_bar() -> Iterator[ProgressTracker]:
    bar = Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())
    with bar:
        yield lambda items, total, label: bar.track(items, total=total, description=label)
