"""`cabinet play`: starts the daemon on simulated hardware, in a window."""

from contextlib import ExitStack
from pathlib import Path

import click

from cabinet import paths
from cabinet.cli import _options
from cabinet.daemon.signals import catch_signals
from cabinet.errors import CabinetError


@click.command("play")
@click.argument("game", required=False)
@_options.config
# These default to the user's own paths, so that it can run beside an installed cabinet.
@click.option(
    "--state-dir", type=_options.FOLDER, default=paths.user_state_dir, help="State folder."
)
@click.option("--socket", type=_options.FILE, default=paths.user_socket, help="Control socket.")
@click.option("--web", is_flag=True, help="Also serve the web pages, to this machine only.")
@click.option(
    "--listen",
    metavar="ADDRESS",
    help="Serve the web pages on this IP address, port, or both. 0.0.0.0 opens them to a phone.",
)
@catch_signals()
def command(
    game: str | None,
    config: Path | None,
    state_dir: Path,
    socket: Path,
    web: bool,
    listen: str | None,
) -> None:
    """Play a simulated cabinet in a window.

    If GAME is given, it starts at once. With --config, it can be a library's SYSTEM or SYSTEM/ROM.
    """
    # Imported here, so that a signal during these slow imports is caught.
    from cabinet.daemon.frame_loop import open_daemon
    from cabinet.settings import loading
    from cabinet.simulator.backend import SIMULATED
    from cabinet.simulator.window import SimulatorWindow
    from cabinet.ui.library_screen import launch_rom
    from cabinet.web.address import ListenAddress
    from cabinet.web.child_process import web_service
    from games.kit import catalogue

    rom_name, game = None, game and game.lower()
    if game is not None and game not in (games := catalogue.offered(catalogue.GAMES)):
        systems = [table.system for table in loading.load(config).library] if config else []
        if game.partition("/")[0] not in systems:
            choices = ", ".join((*games, *systems))
            raise click.BadParameter(f"{game!r} is not one of {choices}.", param_hint="GAME")
        rom_name, game = game, None
    _options.log_to_stderr()
    with ExitStack() as cleanup:
        if web or listen is not None:
            cleanup.enter_context(web_service(socket, ListenAddress.parse(listen or "")))
        daemon = cleanup.enter_context(
            open_daemon(config, state_dir, socket, SIMULATED, SimulatorWindow)
        )
        if not daemon.display.is_open:
            elsewhere = "" if socket == paths.socket() else f" --socket {socket}"
            click.echo(
                "There is no screen, so the cabinet runs headless. See it with "
                f"`cabinet ctl{elsewhere} screenshot FILE.png`, and stop it with Ctrl-C."
            )
        if game is not None:
            if game not in daemon.machine.context.installed:
                raise CabinetError(str(daemon.machine.other_faults[game]))
            daemon.machine.shell.launch(game)
        elif rom_name and (found := daemon.machine.library.find(rom_name)):
            launch_rom(daemon.machine.context, *found)
        daemon.run()
