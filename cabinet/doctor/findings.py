"""What a check reports."""

import re
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Finding:
    status: Literal["ok", "warning", "problem"]
    """The cabinet plays despite a warning."""
    detail: str
    cure: str | None = None


def ok(detail: str) -> Finding:
    return Finding("ok", detail)


def warning(detail: str, cure: str | None = None) -> Finding:
    return Finding("warning", *_parted(detail, cure))


def problem(detail: str, cure: str | None = None) -> Finding:
    return Finding("problem", *_parted(detail, cure))


def _parted(detail: str, cure: str | None) -> tuple[str, str]:
    """A driver's fault is a sentence of cause and then the cure."""
    if cure is not None:
        return detail, cure
    cause, *rest = re.split(r"(?<=\.) (?=[A-Z`])", detail, maxsplit=1)
    return cause, rest[0] if rest else "See docs/troubleshooting.md."
