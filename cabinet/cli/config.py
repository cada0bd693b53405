"""`cabinet config`: creates, checks, charts and imports configuration files."""

import json
import os
import re
import sys
from contextlib import closing
from pathlib import Path

import click
import msgspec
from rich.console import Console
from rich.table import Column, Table

from cabinet import paths
from cabinet.cli import _options
from cabinet.emulators.loading import builtin_profiles
from cabinet.errors import CabinetError
from cabinet.library.systems import find_systems
from cabinet.settings import chart, retrogame, warnings
from cabinet.settings.diagram import wiring_svg
from cabinet.settings.kinds import AnyMarquee
from cabinet.settings.loading import SettingsError, load, parse, profile_paths, read_text
from cabinet.settings.schema import Settings
from cabinet.store.lock import lock_state_dir
from cabinet.text import escape_controls
from cabinet.wizard import discovery, terminal, writing
from cabinet.wizard.script import WizardScript
from cabinet.wizard.session import WizardSession, marquees_to_try
from drivers.clock import SECOND, MonotonicClock

# The loader explains a missing or unreadable file better than click does.
_FILE = click.Path(path_type=Path, readable=False)


@click.group("config")
def command() -> None:
    """Create, check, chart and import configuration files."""


@command.command()
@click.option(
    "--output",
    type=_options.FILE,
    help="The file to write, or - to print it. The default is the one that the cabinet reads.",
)
@click.option(
    "--timeout",
    type=click.IntRange(2, 600),
    default=8,
    show_default=True,
    metavar="SECONDS",
    help="How long to wait for a control before skipping it.",
)
@click.option("--marquee", metavar="KIND:WIDTHxHEIGHT", help="Such as ws2812:32x16, or none.")
@_options.state_dir
def learn(output: Path | None, timeout: int, marquee: str | None, state_dir: Path) -> None:
    """Detect the wiring by asking for each control in turn.

    Stop the cabinet first. An existing file keeps its other settings, and is backed up as
    FILE.old.
    """

    host = discovery.HostMachine()
    if host.is_reboot_pending():
        raise CabinetError(discovery.REBOOT_FIRST)
    path = output or paths.config_to_write(state_dir)
    target = None if str(path) == "-" else _check_writable(path)
    earlier = writing.read_earlier(target) if target else ""
    marquees = marquees_to_try(earlier) if marquee is None else _parse_marquee_option(marquee)
    clock, script = MonotonicClock(), WizardScript(marquees, timeout * SECOND, sys.stdin.isatty())
    with lock_state_dir(state_dir), closing(WizardSession(host, clock, script)) as session:
        if session.probe.has_boards:
            terminal.TerminalWizard(session, clock).run()
    _write_result(session, earlier, target)


@command.command()
@click.argument("file", type=_FILE, required=False)
@click.option("--json", "as_json", is_flag=True, help="Print the settings, with defaults.")
def check(file: Path | None, as_json: bool) -> None:
    """Report every error in FILE. No hardware is needed.

    FILE may be the name of a profile, such as bartop. The default is the cabinet's own file.
    """

    file = _locate_config(file)
    try:
        settings = load(file)
    except SettingsError as error:
        if as_json:
            click.echo(json.dumps({"faults": error.faults}, indent=2))
        raise
    for warning in warnings.config_warnings(settings):
        click.echo(escape_controls(f"Warning: {file}: {warning}"), err=True)
    for system in find_systems(settings, with_defaults=False):  # its profile may be on the Pi alone
        for line in system.error.splitlines():
            click.echo(f"Warning: {line}", err=True)
    for note in warnings.boot_notes(settings):
        click.echo(f"Note: {file}: {note}", err=True)
    if as_json:
        click.echo(json.dumps(msgspec.to_builtins(settings), indent=2))
    elif settings.inputs:
        click.echo(f"{file} is valid. Inputs: {', '.join(settings.inputs)}.")
    else:
        click.echo(f"{file} is valid, but names no inputs.")


@command.command()
@click.argument("file", type=_FILE, required=False)
@click.option("--svg", type=_FILE, metavar="PICTURE.svg", help="Also draw the chart in this file.")
def wiring(file: Path | None, svg: Path | None) -> None:
    """Print where each wire of FILE goes, and the safety warnings.

    FILE may be the name of a profile, such as bartop. The default is the cabinet's own file.
    """

    file = _locate_config(file)
    settings = load(file)
    if svg and svg.suffix.lower() != ".svg":
        raise CabinetError(f"{svg} would be overwritten with a picture. Use a name ending in .svg.")
    _print_chart(settings)
    if svg:
        try:
            svg.write_text(wiring_svg(settings, file.name), encoding="utf-8")
        except OSError as error:
            raise CabinetError(f"{svg}: {error.strerror}. Choose another path.") from None
        click.echo(f"\nDrawn in {svg}.")


@command.command("import")
@click.argument("file", type=_FILE)
def import_(file: Path) -> None:
    """Convert FILE, a retrogame.cfg, and print it as TOML."""

    conversion = retrogame.convert(read_text(file), str(file))
    click.echo(conversion.toml, nl=False)
    for note in conversion.notes:
        click.echo(f"Warning: {file}: {note}", err=True)
    try:
        parse(conversion.toml, "the converted file")
    except SettingsError as error:
        raise CabinetError(f"{file} was converted, but needs fixing:\n{error}") from None


@command.command("system")
@click.argument("name", type=click.Choice(list(builtin_profiles()), case_sensitive=False))
def system_(name: str) -> None:
    """Print the built-in profile of an emulated system, to copy and change."""

    click.echo(builtin_profiles()[name].read_text("utf-8"), nl=False)


def _locate_config(file: Path | None) -> Path:

    if file is not None:
        return file if os.path.lexists(file) else profile_paths().get(str(file), file)
    if found := paths.config(paths.state_dir()):
        return found
    names = ", ".join(profile_paths())
    raise click.UsageError(f"There is no configuration file yet. Name one, or a profile: {names}.")


def _print_chart(settings: Settings) -> None:

    console = Console(markup=False, emoji=False, highlight=False)
    for name, board in settings.boards.items():
        headings, rows = chart.board_table(settings, name)
        if rows:
            columns = (Column(heading, overflow="fold") for heading in headings)
            table = Table(*columns, box=None, padding=(0, 0, 0, 2))
            for row in rows:
                table.add_row(*map(escape_controls, row))
            console.print(escape_controls(f"{name}: {board.title()}"), style="bold")
            console.print(table)
            console.print()
    for number, (heading, lines) in enumerate(warnings.chart_notes(settings)):
        console.print("\n" * bool(number) + heading, style="bold")
        console.print("\n".join(f"  {escape_controls(line)}" for line in lines), soft_wrap=True)


def _check_writable(path: Path) -> Path:
    """Checked first, so that the user does not go through every control for nothing."""
    folder = next(parent for parent in path.resolve().parents if os.path.exists(parent))  # noqa: PTH110
    if not folder.is_dir():
        raise CabinetError(f"Cannot write {path}: {folder} is not a folder. Give another --output.")
    if not os.access(folder, os.W_OK):
        raise CabinetError(f"This user may not write {path}. Use sudo, or give another --output.")
    return path


def _parse_marquee_option(wanted: str) -> list[AnyMarquee]:

    if wanted.lower() == "none":
        return []
    parts = re.fullmatch(r"(\w+)(?::([1-9][0-9]{0,3})x([1-9][0-9]{0,3}))?", wanted.strip().lower())
    if parts is None:
        raise click.BadParameter("write it as max7219:64x8, or none.", param_hint="--marquee")
    size = f"width = {parts[2]}\nheight = {parts[3]}" if parts[2] else ""
    try:
        marquee = parse(f'[marquee]\nkind = "{parts[1]}"\n{size}', wanted).marquee
    except CabinetError as error:
        raise click.BadParameter(str(error), param_hint="--marquee") from None
    return [marquee] if marquee else []


def _write_result(session: WizardSession, earlier: str, target: Path | None) -> None:

    if not session.wizard.results:
        fix = "Check that each switch joins its pin to ground. USB controls need no learning."
        reasons = [*session.problems, *session.probe.untested_pins]
        if session.probe.boards:
            reasons.append(fix)
        raise CabinetError("\n".join(["Nothing was learnt, so nothing is written.", *reasons]))
    for problem in session.problems:
        click.echo(f"Warning: {problem}", err=True)
    text = session.toml(earlier)
    if target is None:
        click.echo(text, nl=False)
        return
    try:
        old = writing.save(text, target)
    except CabinetError as error:
        click.echo(text, nl=False)
        raise CabinetError(f"{error} It is printed above instead.") from None
    kept = f" The earlier file is kept as {old}." if old else ""
    click.echo(f"\nWrote {target}.{kept}", err=True)
