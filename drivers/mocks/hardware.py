"""A simulated board for each one in the wiring, behind the libraries' own interfaces."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, cast

from drivers.banks.hardware import Hardware
from drivers.mocks.timeline import Timeline
from drivers.mocks.wires import Wires
from drivers.wiring import Board, Header

if TYPE_CHECKING:
    import gpiod

    from drivers.mocks.gpio_chip import MockChip


class MockHardware(Hardware):
    def __init__(self, boards: Mapping[str, Board], timeline: Timeline) -> None:
        self.wires = {name: Wires(timeline) for name in boards}
        self.chips: dict[str, MockChip] = {}
        for name, board in boards.items():
            if isinstance(board, Header):
                self._fit_header(board, self.wires[name])

    def gpio_chip_paths(self) -> list[str]:
        return [path for path, chip in self.chips.items() if chip.wires.plugged]

    def gpio_chip(self, path: str) -> gpiod.Chip:
        if path not in self.gpio_chip_paths():
            raise FileNotFoundError(2, "No such file or directory", path)
        return cast("gpiod.Chip", self.chips[path])

    def pause(self, nanoseconds: int) -> None:
        """Simulated wires rise at once."""

    def _fit_header(self, header: Header, wires: Wires) -> None:
        from drivers.mocks.gpio_chip import MockChip

        if header.chip and header.chip.startswith("/"):
            self.chips[header.chip] = MockChip(wires)
        else:
            chip = MockChip(wires, header.chip) if header.chip else MockChip(wires)
            self.chips[f"/dev/gpiochip{len(self.chips)}"] = chip
