"""`cabinet install`"""

import os
import sysconfig
from pathlib import Path

import click

from cabinet.cli import _options


@click.command("install")
@click.option("--root", type=_options.FOLDER, help="Put the files under this folder; run nothing.")
@click.option("--profile", metavar="NAME", help="A ready-made configuration, such as two-sticks.")
def command(root: Path | None, profile: str | None) -> None:
    """Make this machine start as a cabinet.

    `sudo make install` runs this. Run it again after moving a marquee or an MCP23017 in the
    configuration. It never changes a configuration, scores or saves that are there.
    """
    from cabinet.install import files, system
    from cabinet.install.root import Root

    program = Path(sysconfig.get_path("scripts"), "cabinet")
    target = Root(root or Path("/"))
    if root is None:
        system.check_ready("install")
        system.check_reachable(program)
    elif target.has(files.USUAL_PROGRAM):
        program = files.USUAL_PROGRAM

    os.umask(0o022)  # the service must be able to read its configuration
    notes = []
    for note in files.install(target, program, profile):
        click.echo(note.text)
        notes.append(note)
    if not any(note.is_change for note in notes):
        click.echo("The system's files were up to date.")
    if root is None:
        _bring_up(program, reboot=any(note.needs_reboot for note in notes))
    else:
        click.echo(f"Staged under {root}. Cabinet starts when that system next boots.")


def _bring_up(program: Path, reboot: bool) -> None:
    from cabinet.install import files, flashing, system
    from cabinet.install.root import Root

    system.take_up()
    try:
        flashing.offer(program, files.settings_for(Root(Path("/")), None))
    except click.Abort:
        click.echo("\nNothing more is flashed.")
    if system.has_desktop():
        click.echo(
            "A desktop holds the screen. To give it to Cabinet: "
            "sudo systemctl set-default multi-user.target && sudo reboot"
        )
    elif system.is_on_tty1():
        click.echo("Cabinet will take over this screen. Reboot to start it: sudo reboot")
    else:
        system.start()
        click.echo("Cabinet is running. `sudo cabinet doctor` checks it over.")
        if reboot:
            click.echo("Reboot for the settings above to take effect: sudo reboot")
