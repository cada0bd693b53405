"""`cabinet doctor`: runs the checks of `cabinet.doctor` and prints the findings."""

import json
import logging
from pathlib import Path

import click

from cabinet.cli import _options
from cabinet.doctor import run_checks
from cabinet.doctor.findings import findings_as_json, format_findings
from cabinet.doctor.report import format_report
from cabinet.doctor.snapshot import take_snapshot

_COLOURS = {"ok": "green", "warning": "yellow", "problem": "red"}


@click.command("doctor")
@_options.config
@_options.state_dir
@_options.socket
@_options.as_json
@click.option("--report", "as_report", is_flag=True, help="Print a bug report, without the PIN.")
def command(
    config: Path | None, state_dir: Path, socket: Path, as_json: bool, as_report: bool
) -> None:
    """Diagnose problems and suggest fixes.

    Exits with status 1 if it finds a problem. A warning does not stop the cabinet from working.
    """
    if as_json and as_report:
        raise click.UsageError("Give --json or --report, not both.")

    # Otherwise the drivers would also log each fault that is reported below.
    logging.getLogger("drivers").addHandler(logging.NullHandler())
    snapshot = take_snapshot(config, state_dir, socket)
    findings = run_checks(snapshot)
    problems = sum(finding.status == "problem" for _, finding in findings)
    if as_json:
        click.echo(json.dumps(findings_as_json(findings), indent=2))
    elif as_report:
        click.echo(format_report(snapshot, findings))
    else:
        for line in format_findings(
            findings, lambda word: click.style(word, _COLOURS[word.strip()])
        ):
            click.echo(line)
        click.echo(f"\n{problems or 'No'} problem{'s' * (problems != 1)} found.")
    raise SystemExit(1 if problems else 0)
