"""`cabinet backup`: copies the database, or with --full the whole cabinet."""

import datetime
import os
from contextlib import suppress
from importlib.metadata import distributions
from pathlib import Path

import click

from cabinet import paths
from cabinet.cli import _options
from cabinet.errors import CabinetError
from cabinet.install.lost_plugins import pip_requirement
from cabinet.settings import loading
from cabinet.store import backups, full_backup
from cabinet.store.archive import PlugIn
from cabinet.text import MEGABYTE
from games.kit import catalogue


@click.command("backup")
@click.argument("file", type=_options.FILE, required=False)
@click.option(
    "--full",
    is_flag=True,
    help="Also save the configuration, the wizard's wiring, external programs' saves and the "
    "list of plug-ins, as a ZIP archive.",
)
@_options.config
@_options.state_dir
def command(file: Path | None, full: bool, config: Path | None, state_dir: Path) -> None:
    """Back up credits, scores, saves and packs.

    FILE defaults to a dated name. This is safe while the cabinet runs.
    """
    if config and not full:
        raise click.UsageError("Only a full backup holds the configuration. Add --full.")
    file = file or Path(
        f"cabinet-{datetime.datetime.now():%Y%m%d-%H%M%S}.{'zip' if full else 'db'}"
    )
    if not full:
        backups.back_up(state_dir, file)
        click.echo(f"Backed up to {file}.")
        return
    config = config or paths.config(state_dir.resolve())
    if config:
        _check_config(config)
    plug_ins = _installed_plug_ins()
    for note in full_backup.back_up(state_dir, config, plug_ins, file):
        click.echo(f"Warning: {note}", err=True)
    with suppress(KeyError, ValueError, OSError):  # so that whoever ran sudo can copy it away
        os.chown(file, int(os.environ["SUDO_UID"]), int(os.environ["SUDO_GID"]))
    click.echo(f"Backed up to {file}.")
    click.echo(f"Configuration: {config or 'none found. If there is one, name it with --config.'}")
    click.echo(f"Plug-ins: {', '.join(plug_in.name for plug_in in plug_ins) or 'none'}")


def _check_config(config: Path) -> None:
    """An invalid file is backed up too: the database holds the settings that stand in for it."""
    if not config.is_file() or config.stat().st_size > loading.MAX_MEGABYTES * MEGABYTE:
        raise CabinetError(
            f"{config} is not a file of up to {loading.MAX_MEGABYTES} MB. See --config."
        )
    try:
        loading.load(config)
    except CabinetError:
        click.echo(f"Warning: {config} has errors. See `cabinet config check`.", err=True)


def _installed_plug_ins() -> tuple[PlugIn, ...]:
    found = {
        package.name: PlugIn(package.name, package.version, pip_requirement(package))
        for package in distributions()
        if package.entry_points.groups & {catalogue.GAMES, catalogue.ENGINES}
    }
    return tuple(found[name] for name in sorted(found) if name != "cabinet")
