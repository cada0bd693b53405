"""`cabinet config`"""

import json
from pathlib import Path

import click

_FILE = click.Path(path_type=Path, readable=False)


@click.group("config")
def command() -> None:
    """Check, chart and convert configuration files."""


@command.command()
@click.argument("file", type=_FILE)
@click.option("--json", "as_json", is_flag=True, help="Print the settings, defaults filled in.")
def check(file: Path, as_json: bool) -> None:
    """Find every fault in FILE. No hardware is needed."""
    import msgspec

    from cabinet.settings.loading import SettingsError, load

    try:
        settings = load(file)
    except SettingsError as error:
        if as_json:
            click.echo(json.dumps({"faults": error.faults}, indent=2))
        raise
    if as_json:
        click.echo(json.dumps(msgspec.to_builtins(settings), indent=2))
    else:
        click.echo(f"{file} is good. Inputs: {', '.join(settings.inputs) or 'none but USB'}.")
