"""The way in to each hardware library. The mocks stand in for this, under the real banks."""

from __future__ import annotations

import time
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import gpiod


class Hardware:
    """This machine. Each library is imported when it is first needed."""

    def gpio_chip_paths(self) -> list[str]:
        return sorted(str(path) for path in Path("/dev").glob("gpiochip*"))

    def gpio_chip(self, path: str) -> gpiod.Chip:
        import gpiod

        return gpiod.Chip(path)

    def pause(self, nanoseconds: int) -> None:
        """Wait for a wire. It spins, since a sleep this short would overrun many times over."""
        until = time.monotonic_ns() + nanoseconds
        while time.monotonic_ns() < until:
            pass
