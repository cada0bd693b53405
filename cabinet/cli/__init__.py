"""The `cabinet` command.

Each subcommand is the `command` of the module with its name, which is imported only when it runs.
To add one, write the module and list it in `COMMANDS`.
"""

import importlib
import os
from typing import Any

import click

from cabinet.errors import CabinetError

COMMANDS = {
    "For players": {
        "play": "Play on a simulated cabinet in a window.",
        "questions": "Add your own question packs to Powerplay.",
    },
    "For owners": {
        "install": "Install Cabinet as a service that starts at boot.",
        "uninstall": "Remove the service, keeping settings, scores and saves.",
        "config": "Create, check, chart and convert configuration files.",
        "doctor": "Diagnose problems and suggest fixes.",
        "monitor": "Print each button press and release.",
        "firmware": "Build and flash the Arduino firmware.",
        "run": "Run the daemon, full screen.",
        "ctl": "Query or control the running daemon.",
        "web": "Serve the owner's pages and the phone controller.",
        "bridge": "Offer the wired controls to other programs as input devices.",
        "backup": "Save the stored data, or the whole cabinet, to a file.",
        "restore": "Restore a backup.",
    },
    "For developers": {
        "bench": "Run benchmarks on this machine.",
        "replay": "Replay a recorded game at full speed.",
        "engine": "Run a game's AI as a UAI engine.",
        "match": "Play a match between two UAI engines.",
        "train": "Train the neural network of the Master level in Attacks.",
        "prove": "Prove that the first player wins 3-D Tic-Tac-Toe.",
    },
}
"""The summaries for `cabinet --help`, which therefore imports none of the commands."""


class _LazyGroup(click.Group):
    """Imports each subcommand on demand, and prints users' errors without a traceback."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for section in COMMANDS.values() for name in section]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        # pygame prints a banner on standard output, where it would corrupt JSON.
        os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        # click wraps an explicit summary, but clips one that it takes from a docstring.
        for subcommand in getattr(command, "commands", {}).values():
            subcommand.short_help = subcommand.get_short_help_str(limit=1000)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, section in COMMANDS.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(9), summary) for name, summary in section.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except CabinetError as error:
            raise click.ClickException(str(error)) from error
        except OSError as error:
            if error.filename is None:
                raise
            fix = "Use sudo, or choose" if isinstance(error, PermissionError) else "Choose"
            message = f"Cannot use {error.filename}: {error.strerror}. {fix} another path."
            raise click.ClickException(message) from error


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="cabinet")
def main() -> None:
    """Turn a Raspberry Pi into an arcade machine."""
