"""`cabinet install`: installs the system service and starts it."""

import os
import sysconfig
from pathlib import Path

import click

from cabinet import paths
from cabinet.cli import _options
from cabinet.install import config_file, files, flashing, i2c, system
from cabinet.install.root import InstallRoot
from drivers.banks.libraries import HardwareLibraries


@click.command("install")
@click.option("--root", type=_options.FOLDER, help="Only write the files, under this folder.")
@click.option("--profile", metavar="NAME", help="A bundled configuration, such as two-sticks.")
@click.option(
    "--web/--no-web", default=None, help="Turn the web service on or off. Default: leave it."
)
@click.option("--release-i2c", is_flag=True, hidden=True, help="For cabinet-i2c.service.")
def command(root: Path | None, profile: str | None, web: bool | None, release_i2c: bool) -> None:
    """Install Cabinet as a service that starts at boot.

    `sudo make install` runs this. Run it again after adding or moving a marquee, an MCP23017, a
    serial board or a library in the configuration. Your settings, scores and saves are kept.
    """
    target = InstallRoot(root or Path("/"))
    if release_i2c:
        click.echo(i2c.release_if_unused(target, HardwareLibraries()))
        return
    program = Path(sysconfig.get_path("scripts"), "cabinet")
    if root is None:
        system.require_root_and_systemd("install")
        system.require_visible_to_service(program)
    elif target.exists(files.DEFAULT_PROGRAM):
        program = files.DEFAULT_PROGRAM

    os.umask(0o022)  # the service must be able to read its configuration
    notes = []
    for note in files.install(target, program, profile, web, None if root else system.sudo_uid()):
        click.echo(f"Warning: {note.text}" if note.is_warning else note.text)
        notes.append(note)
    if not any(note.is_change for note in notes):
        click.echo("The system files were up to date.")
    if root is None:
        if any(note.needs_reboot for note in notes):
            target.write(paths.REBOOT_PENDING, b"")
        _start_service(target, program)
    else:
        click.echo(f"Staged under {root}. Cabinet starts when that system next boots.")


def _start_service(target: InstallRoot, program: Path) -> None:
    settings = config_file.load(target)
    system.apply_install()
    try:
        flashing.offer_firmware(program, settings)
    except click.Abort:
        click.echo("\nFlashing was cancelled.")
    if system.has_desktop():
        click.echo(
            "A desktop is using the screen. To start Cabinet instead: "
            "sudo systemctl set-default multi-user.target && sudo reboot"
        )
    elif system.is_on_tty1():
        click.echo("Cabinet will take over this screen. Reboot to start it: sudo reboot")
    else:
        system.start_service()
        click.echo("Cabinet is running. To check it, run `sudo cabinet doctor`.")
        if target.exists(paths.REBOOT_PENDING):
            if not settings.inputs:
                click.echo("The wiring wizard starts after a reboot, which enables SPI and I2C.")
            click.echo("Reboot for the settings above to take effect: sudo reboot")
