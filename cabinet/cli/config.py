"""`cabinet config`"""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cabinet.cli._learn import learn
from cabinet.problem import Problem

if TYPE_CHECKING:
    from cabinet.settings.schema import Settings

# The loader explains a missing or unreadable file better than click does.
_FILE = click.Path(path_type=Path, readable=False)


@click.group("config")
def command() -> None:
    """Learn, check, chart and convert configuration files."""


command.add_command(learn)


@command.command()
@click.argument("file", type=_FILE)
@click.option("--json", "as_json", is_flag=True, help="Print the settings, defaults filled in.")
def check(file: Path, as_json: bool) -> None:
    """Find every fault in FILE. No hardware is needed."""
    import msgspec

    from cabinet.settings.cautions import doubts
    from cabinet.settings.loading import SettingsError, load

    try:
        settings = load(file)
    except SettingsError as error:
        if as_json:
            click.echo(json.dumps({"faults": error.faults}, indent=2))
        raise
    for doubt in doubts(settings):
        click.echo(f"Warning: {file}: {doubt}", err=True)
    if as_json:
        click.echo(json.dumps(msgspec.to_builtins(settings), indent=2))
    elif settings.inputs:
        click.echo(f"{file} is good. Inputs: {', '.join(settings.inputs)}.")
    else:
        click.echo(f"{file} is good, but names no inputs.")


@command.command()
@click.argument("file", type=_FILE)
@click.option("--svg", type=_FILE, metavar="PICTURE.svg", help="Also draw the chart in this file.")
def wiring(file: Path, svg: Path | None) -> None:
    """Print where each wire of FILE goes, and the voltages to beware of."""
    from cabinet.settings.diagram import diagram
    from cabinet.settings.loading import load

    settings = load(file)
    if svg and svg.suffix.lower() != ".svg":
        raise Problem(f"{svg} would be overwritten with a picture. Give a name that ends in .svg.")
    _print_chart(settings)
    if svg:
        try:
            svg.write_text(diagram(settings, file.name), encoding="utf-8")
        except OSError as error:
            raise Problem(f"{svg}: {error.strerror}. Choose another place for it.") from None
        click.echo(f"\nDrawn in {svg}.")


@command.command("import")
@click.argument("file", type=_FILE)
def import_(file: Path) -> None:
    """Convert FILE, a retrogame.cfg, and print it as TOML."""
    from cabinet.settings.loading import SettingsError, parse, read_text
    from cabinet.settings.retrogame import convert

    conversion = convert(read_text(file), str(file))
    click.echo(conversion.toml, nl=False)
    for note in conversion.notes:
        click.echo(f"Warning: {file}: {note}", err=True)
    try:
        parse(conversion.toml, "the converted file")
    except SettingsError as error:
        raise Problem(f"{file} was converted, but needs mending:\n{error}") from None


def _print_chart(settings: "Settings") -> None:
    from rich.console import Console
    from rich.table import Table

    from cabinet.settings import cautions, chart

    console = Console(markup=False, emoji=False, highlight=False)
    for name, board in settings.boards.items():
        headings, rows = chart.table(settings, name)
        if rows:
            table = Table(box=None, padding=(0, 0, 0, 2))
            for heading in headings:
                table.add_column(heading, overflow="fold")
            for row in rows:
                table.add_row(*row)
            console.print(chart.board_title(name, board), style="bold")
            console.print(table)
            console.print()
    for number, (heading, lines) in enumerate(cautions.closing_notes(settings)):
        console.print("\n" * bool(number) + heading, style="bold")
        console.print("\n".join(f"  {line}" for line in lines), soft_wrap=True)
