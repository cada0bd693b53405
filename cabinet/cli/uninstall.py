"""`cabinet uninstall`: stops and removes the system service."""

from pathlib import Path

import click

from cabinet.cli import _options
from cabinet.install import files, system
from cabinet.install.root import InstallRoot


@click.command("uninstall")
@click.option("--root", type=_options.FOLDER, help="Remove the files under this folder instead.")
def command(root: Path | None) -> None:
    """Undo `cabinet install`, keeping the configuration, scores, saves and ROMs.

    `sudo make uninstall` runs this, and removes /opt/cabinet as well.
    """
    if root is None:
        system.require_root_and_systemd("uninstall")
        system.stop_services()
    notes = []
    for note in files.uninstall(InstallRoot(root or Path("/"))):
        click.echo(note.text)
        notes.append(note)
    if not any(note.is_change for note in notes):
        click.echo("Cabinet was not installed.")
    elif root is None:
        system.apply_uninstall()
        if any(note.needs_reboot for note in notes):
            click.echo("The earlier SPI and I2C settings take effect at the next boot.")
