"""Counts a second of a key held on an ECS keyboard: `python -m ... BACKEND FILE` writes it as JSON.

The mocks of the library and the wires are counted, in place of the real library and the kernel.
"""

import json
import math
import sys
from pathlib import Path

from drivers.events import InputKind
from drivers.mocks.hardware import MockLibraries
from tests.arm.bench import meter
from tests.drivers.workbench import Workbench


def percent_of_pi_3_core(backend):
    waits_ns = []
    MockLibraries.busy_wait = waits_ns.append
    bench = Workbench(InputKind.ECS, backend)
    bench.wait(100)
    bench.hold("g", ms=200)
    waits_ns.clear()
    bench.wires.last_change_time = math.inf  # or the simulation would skip polls of still contacts
    start = meter.main_thread()
    bench.wait(1000)
    busy_ns = meter.pi_3_ns(meter.main_thread() - start) + sum(waits_ns)
    assert bench.take_events() == "+g"
    return busy_ns / 1e7


if __name__ == "__main__":
    Path(sys.argv[2]).write_text(json.dumps(percent_of_pi_3_core(sys.argv[1])))
