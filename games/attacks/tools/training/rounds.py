"""Training in rounds of self-play and fitting. Its state is kept in a folder, so it can resume."""

import random
from array import array
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import TypeVar

from games.attacks.tools.training import selfplay
from games.attacks.tools.training.fitting import Learner, check

T = TypeVar("T")

WEIGHTS = "master.weights"
_LEARNER = "learner.floats"


@dataclass(frozen=True)
class RoundPlan:
    """The settings for one round of training."""

    positions: int
    nodes: int
    steps: int
    """How many samples to learn from. One may be drawn several times."""
    memory: int
    """How many rounds the samples are drawn from, including the new one."""
    rate: float
    """The learning rate at the start of the round."""
    hindsight: float
    """How much of a position's label comes from the next one's, and not from its own search."""


FULL_SCHEDULE = (
    *[RoundPlan(100_000, 15, 600_000, 2, 0.12, 0.75)] * 8,
    *[RoundPlan(500_000, 40, 4_000_000, 4, 0.1, 0.8)] * 8,
    *[RoundPlan(2_000_000, 100, 14_000_000, 5, 0.08, 0.8)] * 4,
    *[RoundPlan(2_000_000, 200, 16_000_000, 8, 0.06, 0.8)] * 4,
)
"""The rounds that trained the shipped weights. Labels are deeper once the network can use them."""


@dataclass(frozen=True)
class RoundReport:
    """A round's number, and `Learner.errors` before and after it, on held-out games."""

    number: int
    before: tuple[float, float]
    after: tuple[float, float]


def count_rounds(folder: Path) -> int:
    """The number of rounds that are finished."""
    return next(done for done in count() if not _samples_path(folder, done + 1).exists())


def play_round(folder: Path, plan: RoundPlan) -> RoundReport:
    """Run the next round. Raises ValueError, changing nothing, if a file is damaged."""
    number = count_rounds(folder) + 1
    if number == 1:
        learner = Learner()
    else:
        learner = _load(folder / _LEARNER, 4, lambda data: Learner(array("f", data)))
    samples = array("Q")
    for earlier in range(max(1, number - plan.memory + 1), number):
        samples += _load(_samples_path(folder, earlier), 8 * selfplay.WORDS, _parse_samples)

    rng, weights = random.Random(number), learner.rounded()
    fresh = selfplay.samples(weights, plan.positions, plan.nodes, plan.hindsight, rng)
    unseen = selfplay.samples(weights, 1 + plan.positions // 50, plan.nodes, plan.hindsight, rng)
    before = learner.errors(unseen)
    samples += fresh
    learner.fit(samples, plan.steps, plan.rate, number)

    _write_atomically(folder / WEIGHTS, learner.rounded().to_bytes())
    _write_atomically(folder / _LEARNER, learner.to_bytes())
    _write_atomically(_samples_path(folder, number), fresh.tobytes())
    return RoundReport(number, before, learner.errors(unseen))


def _samples_path(folder: Path, number: int) -> Path:
    return folder / f"round-{number}.samples"


def _load(path: Path, record_bytes: int, parse: Callable[[bytes], T]) -> T:
    data = path.read_bytes()
    try:
        if not data or len(data) % record_bytes:
            raise ValueError("it is cut short")
        return parse(data)
    except ValueError as error:
        raise ValueError(f"{path} is damaged: {error}") from error


def _parse_samples(data: bytes) -> "array[int]":
    check(samples := array("Q", data))
    return samples


def _write_atomically(path: Path, data: bytes) -> None:
    temporary = path.with_suffix(".draft")
    temporary.write_bytes(data)
    temporary.replace(path)
