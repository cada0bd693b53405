"""Joins pairs of gpio-sim's lines, such as 5-6, by copying the first's level to the second."""

import sys
import time
from pathlib import Path

CHIP = Path("/sys/devices/platform/gpio-sim.0/gpiochip0")

pairs = [pair.split("-") for pair in sys.argv[1].split(",")]
while True:
    for source, target in pairs:
        high = (CHIP / f"sim_gpio{source}/value").read_text() == "1\n"
        (CHIP / f"sim_gpio{target}/pull").write_text("pull-up" if high else "pull-down")
    time.sleep(0.005)
