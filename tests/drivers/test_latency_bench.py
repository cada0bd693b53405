"""Checks that the latency benchmark runs. Its times are not asserted."""

import pytest

from cabinet.tools.bench import contact_to_picture, input_latency
from cabinet.tools.bench.input_latency_daemon import BOARD_SETUPS


@pytest.mark.long
def test_it_times_each_kind_on_each_bank(monkeypatch):
    monkeypatch.setattr(input_latency, "_ROUNDS", 10)

    lines = list(input_latency.measure())

    timed = [line for line in lines if line.name.endswith("99th percentile")]
    assert len(timed) == 3 * len(BOARD_SETUPS)
    assert all(line.value > 0 and line.baseline > 0 for line in timed)


@pytest.mark.long
def test_contact_to_picture_times_the_daemon_and_its_baseline(monkeypatch):
    monkeypatch.setattr(contact_to_picture, "_PRESSES", 5)
    lines = list(contact_to_picture.measure())
    assert len(lines) == 4
    assert all(line.value > 0 and line.baseline > 0 for line in lines)
