"""`cabinet doctor`"""

import dataclasses
import json
import logging
from pathlib import Path

import click

from cabinet.cli import _options

_COLOURS = {"ok": "green", "warning": "yellow", "problem": "red"}


@click.command("doctor")
@_options.config
@_options.state_dir
@_options.socket
@click.option("--json", "as_json", is_flag=True, help="Print JSON alone.")
def command(config: Path | None, state_dir: Path, socket: Path, as_json: bool) -> None:
    """Look the cabinet over, and give the cure for what is wrong.

    Exits with 1 if it finds a problem. The cabinet plays despite a warning.
    """
    from cabinet.doctor import CHECKS, examine
    from cabinet.doctor.patient import admit

    # The drivers would log each fault that is about to be reported.
    logging.getLogger("drivers").addHandler(logging.NullHandler())
    findings = examine(admit(config, state_dir, socket))
    problems = sum(finding.status == "problem" for _, finding in findings)
    if as_json:
        checks = [{"name": name, **dataclasses.asdict(finding)} for name, finding in findings]
        click.echo(json.dumps({"ok": not problems, "checks": checks}, indent=2))
    else:
        width = max(map(len, CHECKS))
        for name, finding in findings:
            lines = finding.detail.splitlines() + ([f"Cure: {finding.cure}"] * bool(finding.cure))
            status = click.style(f"{finding.status:7}", _COLOURS[finding.status])
            click.echo(f"{status}  {name:{width}}  " + f"\n{'':{width + 11}}".join(lines))
        click.echo(f"\n{problems or 'No'} problem{'s' * (problems != 1)} found.")
    raise SystemExit(1 if problems else 0)
