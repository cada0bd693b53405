"""`cabinet restore`: replaces the database, or the whole cabinet, with a backup."""

import shlex
import sys
from importlib.metadata import distributions
from pathlib import Path

import click

from cabinet import paths
from cabinet.cli import _options
from cabinet.errors import CabinetError
from cabinet.settings import loading
from cabinet.store import archive, backups, full_backup
from cabinet.text import escape_controls


@click.command("restore")
@click.argument("file", type=_options.FILE)
@click.option(
    "--config",
    type=_options.FILE,
    help="Where to put a full backup's configuration. The default is where the cabinet reads it.",
)
@_options.state_dir
def command(file: Path, config: Path | None, state_dir: Path) -> None:
    """Restore a backup, made with or without --full.

    Stop the cabinet first. Whatever FILE replaces is kept.
    """
    if not archive.is_archive(file):
        if config:
            raise click.UsageError(f"{file} is not a full backup, so it has no use for --config.")
        old = backups.restore(file, state_dir)
        click.echo(f"Restored {file}." + (f" The previous state is kept as {old}." if old else ""))
        return
    restored = full_backup.restore(file, state_dir, config)
    click.echo(f"Restored {file}.")
    for path in restored.kept:
        click.echo(f"What it replaced is kept as {path}.")
    is_service = state_dir.resolve() == paths.SERVICE_STATE
    if restored.config:
        _describe_config(restored.config, state_dir.resolve())
    _describe_missing_plug_ins(restored.plug_ins, ["sudo"] if is_service else [])
    if is_service:
        click.echo("Now run `sudo cabinet install`, which sets up this card for the wiring.")


def _describe_config(config: Path, state_dir: Path) -> None:
    click.echo(f"The configuration is {config}.")
    default = paths.config(state_dir)
    if default is None or not default.samefile(config):
        click.echo("The cabinet does not read that file by default. Name it with --config.")
    try:
        loading.load(config)
    except CabinetError as error:
        click.echo(f"Warning: until it is fixed, the last good settings apply.\n{error}", err=True)


def _describe_missing_plug_ins(plug_ins: tuple[archive.PlugIn, ...], prefix: list[str]) -> None:
    installed = {package.name for package in distributions()}
    if missing := [plug_in for plug_in in plug_ins if plug_in.name not in installed]:
        click.echo("These plug-ins are not installed. Their saves and scores are waiting for them.")
    for plug_in in missing:
        words = [*prefix, f"{sys.prefix}/bin/pip", "install", plug_in.requirement]
        click.echo(escape_controls(f"  {plug_in.name} {plug_in.version}: {shlex.join(words)}"))
