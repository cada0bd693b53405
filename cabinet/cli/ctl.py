"""`cabinet ctl`: sends commands to the running daemon."""

import base64
import json
from pathlib import Path
from typing import Any, BinaryIO

import click

from cabinet.cli import _options
from cabinet.daemon import control_client
from cabinet.daemon.control_client import (
    JOB_TIMEOUT_SECONDS,
    TIMEOUT_SECONDS,
    read_stream,
    send_command,
)
from cabinet.errors import CabinetError

_ANY_TEXT = {"ignore_unknown_options": True}


def _set_socket(context: click.Context, _: click.Parameter, socket: Path | None) -> None:
    context.obj = socket or context.obj


class _Verb(click.Command):
    """A subcommand that also accepts --socket after its name."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        option = click.option(
            "--socket", type=_options.FILE, callback=_set_socket, expose_value=False, hidden=True
        )
        option(self)


class _Verbs(click.Group):
    command_class = _Verb


@click.group("ctl", cls=_Verbs)
@_options.socket
@click.pass_context
def command(context: click.Context, socket: Path) -> None:
    """Query or control the running daemon."""
    context.obj = socket


@command.command()
@click.option("--json", is_flag=True, hidden=True, expose_value=False)
@click.pass_obj
def status(socket: Path) -> None:
    """Print the cabinet's status as JSON."""
    click.echo(json.dumps(send_command(socket, "status")))


@command.command()
@click.argument("file", type=_options.FILE)
@click.pass_obj
def screenshot(socket: Path, file: Path) -> None:
    """Save a screenshot to FILE, as a PNG."""
    _write(file, base64.b64decode(send_command(socket, "screenshot")))


@command.command()
@click.argument("file", type=_options.FILE, required=False)
@click.pass_obj
def backup(socket: Path, file: Path | None) -> None:
    """Save the database as FILE, or under a dated name."""
    result, data = control_client.download(socket, "backup")
    _write(file := file or Path(result["name"]), data, mode="xb")
    click.echo(f"Backed up to {file}.")


@command.command()
@click.argument("file", type=click.File("rb"))
@click.pass_obj
def restore(socket: Path, file: BinaryIO) -> None:
    """Replace the database with the one in the backup FILE, without stopping the cabinet."""
    click.echo(json.dumps(control_client.upload(socket, "restore", data=file.read())))


def _write(file: Path, data: bytes, mode: str = "wb") -> None:
    try:
        with file.open(mode) as stream:
            stream.write(data)
    except OSError as error:
        raise CabinetError(f"Cannot write {file}: {error.strerror}. Name another file.") from error


@command.command("type", context_settings=_ANY_TEXT)
@click.argument("text")
@click.pass_obj
def type_(socket: Path, text: str) -> None:
    """Type TEXT on the cabinet's keyboard. A newline presses RETURN."""
    send_command(socket, "type", text, timeout_seconds=TIMEOUT_SECONDS + len(text))


def _add_stream_verb(verb: str, help: str) -> None:
    @command.command(verb, help=help)
    @click.pass_obj
    def print_stream(socket: Path) -> None:
        for message in read_stream(socket, verb):
            click.echo(json.dumps(message))


def _add_pack_verb(verb: str, help: str) -> None:
    @command.command(verb, help=help)
    @click.argument("file", type=click.File("rb"))
    @click.argument("options", default="{}", metavar="[JSON]")
    @click.pass_obj
    def send_pack(socket: Path, file: BinaryIO, options: str) -> None:
        name = Path(file.name).name
        click.echo(json.dumps(control_client.upload(socket, verb, name, options, data=file.read())))


def _add_verb(usage: str, help: str, timeout_seconds: float = TIMEOUT_SECONDS) -> None:
    """Add a subcommand that sends its arguments unchanged, and prints any result as JSON."""
    verb, *names = usage.lower().split()

    @click.pass_obj
    def send(socket: Path, /, **arguments: str) -> None:
        words = (arguments[name] for name in names)
        result = send_command(socket, verb, *words, timeout_seconds=timeout_seconds)
        if result is not None:
            click.echo(json.dumps(result))

    params = [click.Argument([name]) for name in names]
    settings = _ANY_TEXT if "text" in names or "value" in names else {}
    command.command(verb, help=help, params=params, context_settings=settings)(send)


_add_verb("launch GAME", "Start a new GAME, or SYSTEM/ROM, without spending a credit.")
_add_verb("menu", "Go to the menu, saving any game in progress.")
_add_verb("marquee TEXT", "Show TEXT on the marquee for 30 seconds.")
_add_verb("reload", "Reload the configuration file.")
_add_verb("press INPUT CONTROL", "Press and release CONTROL on INPUT.")
_add_verb("hold INPUT CONTROL", "Hold down CONTROL on INPUT.")
_add_verb("release INPUT CONTROL", "Release CONTROL on INPUT.")
_add_verb("settings", "Print the service menu's settings as JSON.")
_add_verb("set KEY VALUE", "Change a setting, as the service menu does.")
_add_verb("reset KEY", "Return a setting to the configuration file's value.")
_add_verb("credits ACTION", "Add one credit (add) or remove them all (clear).")
_add_verb("audits", "Print the audits as JSON.")
_add_verb("delete WHAT", "Delete audits, profile/INITIALS, GAME/scores[/PLACE] or GAME/board/NAME.")
_add_verb("power ACTION", "Shut down (off) or reboot (restart) the computer.")
_add_verb("pair-code", "Print a code that pairs one phone or laptop with the web service.")
_add_verb("pairings", "Print how many devices are paired.")
_add_verb("unpair", "Revoke every pairing, and the guest link.")
_add_verb("guest-link", "Print the token of the guests' link.")
_add_verb("new-guest-link", "Replace the guests' link, which disconnects every guest.")
_add_verb("describe-settings", "Print each setting with its label, type and choices.")
_add_verb("faults", "Print the recent faults as JSON.")
_add_verb("clear-faults", "Forget the faults that are over.")
_add_verb("scores", "Print the high scores as JSON.")
_add_verb("plays", "Print the plays of each of the last 30 days as JSON.")
_add_verb("wiring", "Print the wiring chart as JSON.")
_add_verb("doctor", "Run `cabinet doctor` with the daemon's rights.", JOB_TIMEOUT_SECONDS)
_add_verb("packs", "Print the question packs as JSON.", JOB_TIMEOUT_SECONDS)
_add_verb("remove-pack NAME", "Remove a question pack.", JOB_TIMEOUT_SECONDS)
_add_verb("libraries", "Print each system of the ROM library as JSON.")
_add_verb("roms LIBRARY", "Print the ROMs of one system as JSON.")
_add_verb("rescan", "Scan the ROM folders again.")
_add_pack_verb("check-pack", "Print how the question pack FILE would be read.")
_add_pack_verb("add-pack", "Add the question pack FILE.")
_add_stream_verb("events", "Print screens, results, coins and faults as JSON lines.")
_add_stream_verb("switches", "Print the state of every control as a JSON line, at each change.")
