"""The benchmarks of `cabinet bench`.

Each topic is a module with a `measure()` that yields `Measurement`s. To add one, write the module
and list it in `TOPICS`.
"""

import importlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

TOPICS = (
    *("attacks", "contact-to-picture", "daemon", "frames", "input-latency", "input-presses"),
    *("library", "marquee", "mind-strike", "powerplay", "programs", "tic-tac-toe-3d", "usb", "web"),
)


@dataclass(frozen=True)
class Measurement:
    """One result, with its baseline from the same run. The field names are JSON keys."""

    name: str
    value: float
    unit: str
    baseline: float | None = None
    baseline_name: str = ""
    limit: float | None = None
    """The highest acceptable `value`, in the same unit."""

    @property
    def ratio(self) -> float | None:
        """The value divided by the baseline, if there is one."""
        return self.value / self.baseline if self.baseline else None

    @property
    def met(self) -> bool | None:
        """Whether the value is within the limit, if there is one."""
        return None if self.limit is None else self.value <= self.limit


def measure(topic: str) -> Iterator[Measurement]:
    """Import a topic's module and run its benchmarks."""
    yield from importlib.import_module(f"{__name__}.{topic.replace('-', '_')}").measure()


def percentile(samples: Sequence[float], percent: float) -> float:
    """The sample that `percent` per cent of the samples are below."""
    return sorted(samples)[min(len(samples) - 1, int(len(samples) * percent / 100))]
