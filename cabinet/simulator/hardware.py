"""The real drivers on mock hardware, whose controls can be pressed from software."""

import os
import shutil
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

from msgspec.structs import replace

from cabinet.core.hardware import Peripherals
from drivers.decoders import control_masks
from drivers.lights.marquee import Marquee
from drivers.lights.spec import MarqueeSpec
from drivers.mocks.marquee import MockLedChain, simulated_marquee
from drivers.mocks.panel import SimulatedPanel
from drivers.mocks.pi_files import PiFiles
from drivers.mocks.usb import SimulatedUsb
from drivers.usb.spec import US_LAYOUT, UsbSpec
from drivers.wiring import Wiring


class SimulatedPeripherals(Peripherals):
    """`Peripherals` for `cabinet play`, `cabinet run --simulate` and the tests."""

    panel: SimulatedPanel
    usb: SimulatedUsb
    chain: MockLedChain
    """The marquee's mock chips, if there is a marquee."""
    _pi_folder: TemporaryDirectory[str] | None = None

    @cached_property
    def pi(self) -> PiFiles:
        """The /proc, /sys and /dev of a Pi 4 with its UART on, created on first use."""
        _remove_abandoned_pi_folders()
        self._pi_folder = TemporaryDirectory(prefix=f"cabinet-pi-{os.getpid()}-")
        pi = PiFiles(Path(self._pi_folder.name))
        pi.enable_uart()
        return pi

    @property
    def system_root(self) -> Path:
        return self.pi.root

    def stop(self) -> None:
        super().stop()
        if self._pi_folder:
            self._pi_folder.cleanup()

    def move(
        self, name: str, control: str, pressed: bool, at: int | None = None, text: str = ""
    ) -> None:
        if pressed:
            self._source_of(name).hold(name, control, at)
        else:
            self._source_of(name).release(name, control, at)

    def controls(self) -> dict[str, tuple[str, ...]]:
        """The controls that each input has contacts for."""
        wired = {name: tuple(control_masks(each)) for name, each in self.wiring.inputs.items()}
        attached = self.usb.inputs()
        return wired | {n: has for n, has in self.usb.controls().items() if n in attached}

    def held(self, name: str) -> frozenset[str]:
        return self._source_of(name).held(name)

    def run_until(self, moment: int) -> None:
        """Advance a virtual clock, and do what the drivers' threads would have done."""
        self.panel.run_until(moment)
        self.usb.poll()
        if self.marquee:
            self.marquee.poll()

    def _source_of(self, name: str) -> SimulatedPanel | SimulatedUsb:
        return self.usb if name in self.usb.inputs() else self.panel

    def _make_panel(self, wiring: Wiring) -> SimulatedPanel:
        return SimulatedPanel(wiring, self.sink, self.clock)

    def _make_usb(self, spec: UsbSpec) -> SimulatedUsb:
        # Simulated keys are pressed by name, and the names are those of a US keyboard.
        return SimulatedUsb(replace(spec, layout=US_LAYOUT), self.sink, self.clock)

    def _make_marquee(self, spec: MarqueeSpec) -> Marquee:
        marquee, self.chain = simulated_marquee(spec, self.clock)
        return marquee


def _remove_abandoned_pi_folders() -> None:
    """A killed process cannot remove its own folder, so the next simulation does."""
    for folder in Path(gettempdir()).glob("cabinet-pi-*-*"):
        with suppress(ValueError, OverflowError, PermissionError):
            try:
                os.kill(int(folder.name.split("-")[2]), 0)  # signal 0 only checks that it exists
            except ProcessLookupError:
                shutil.rmtree(folder, ignore_errors=True)
