"""The result of a check, and its layout in the terminal."""

import re
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from typing import Any, Literal


@dataclass(frozen=True)
class Finding:
    """One result of a check, with the fix if it is not "ok"."""

    status: Literal["ok", "warning", "problem"]
    """The cabinet still works with a warning, but may not with a problem."""
    detail: str
    cure: str | None = None
    """The fix. This name is a key of `cabinet doctor --json`."""


def ok(detail: str) -> Finding:
    return Finding("ok", detail)


def warning(detail: str, fix: str | None = None) -> Finding:
    return Finding("warning", *_detail_and_fix(detail, fix))


def problem(detail: str, fix: str | None = None) -> Finding:
    return Finding("problem", *_detail_and_fix(detail, fix))


def findings_as_json(findings: list[tuple[str, Finding]]) -> dict[str, Any]:
    return {
        "ok": all(finding.status != "problem" for _, finding in findings),
        "checks": [{"name": name, **asdict(finding)} for name, finding in findings],
    }


def format_findings(
    findings: list[tuple[str, Finding]], style: Callable[[str], str] = str
) -> Iterator[str]:
    """Format named findings in columns. `style` colours the status."""
    width = max((len(name) for name, _ in findings), default=0)
    for name, finding in findings:
        lines = finding.detail.splitlines() + ([f"Fix: {finding.cure}"] if finding.cure else [])
        status = style(f"{finding.status:7}")
        yield f"{status}  {name:{width}}  " + f"\n{'':{width + 11}}".join(lines)


def _detail_and_fix(detail: str, fix: str | None) -> tuple[str, str]:
    """With no separate fix, split a driver's message: the cause is its first sentence."""
    if fix is not None:
        return detail, fix
    cause, *rest = re.split(r"(?<=\.) (?=[A-Z`])", detail, maxsplit=1)
    return cause, rest[0] if rest else "See docs/owners/troubleshooting.md."
