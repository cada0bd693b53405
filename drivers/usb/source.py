"""Reads every USB keyboard, pointer and pad, with hotplug."""

import logging
import re
import select
import threading
from collections.abc import Mapping
from contextlib import ExitStack

from msgspec.structs import replace

from drivers.clock import MILLISECOND, SECOND, Clock
from drivers.events import InputKind, InputState, Sink
from drivers.usb.assignment import DeviceAssignment, DeviceIdentity
from drivers.usb.device_reader import DeviceReader
from drivers.usb.kernel import (
    EvdevUnavailableError,
    EventNode,
    InputSubsystem,
    LinuxInputSubsystem,
    describe_open_error,
)
from drivers.usb.spec import UsbSpec
from drivers.wakeup import Wakeup

log = logging.getLogger(__name__)

_SCAN_INTERVAL_NS = 500 * MILLISECOND
ALL_DEVICES = "usb@any"
"""A placeholder input that carries the fault while some devices cannot be read."""

# A new node belongs to root until udev has processed it, so early failures are not reported.
_OPEN_GRACE_NS = 2 * SECOND
_CRASH_RETRY_SECONDS = 2
_STOP_TIMEOUT_SECONDS = 0.5


class UsbInputs:
    """The `InputSource` for USB devices.

    On a real clock, call `start`. On a virtual clock, call `poll` as time advances.
    """

    def __init__(
        self, spec: UsbSpec, sink: Sink, clock: Clock, kernel: InputSubsystem | None = None
    ) -> None:
        self.fault: str | None = None
        """Why some devices cannot be read, and the fix."""
        self._sink = sink
        self._clock = clock
        self._kernel = kernel or LinuxInputSubsystem()
        self._enabled = spec.others or bool(spec.inputs)
        self._layout = spec.layout
        self._assignment = DeviceAssignment(spec)
        self._readers: dict[EventNode, DeviceReader] = {}
        self._ignored: set[EventNode] = set()
        self._open_errors: dict[EventNode, tuple[int, str]] = {}
        """For each node that fails to open, the time of the first failure and the reason."""
        self._scan_at = 0
        self._grabs = False
        states = self._assignment.states(None)
        self._states = {name: replace(state, fault=None) for name, state in states.items()}
        self._stopped = False
        self._running: tuple[threading.Thread, Wakeup] | None = None

    def inputs(self) -> Mapping[str, InputState]:
        return self._states

    def start(self) -> None:
        if self._running is None and self._enabled:
            wakeup = Wakeup()
            thread = threading.Thread(target=self._run, args=(wakeup,), name="usb", daemon=True)
            self._running = thread, wakeup
            thread.start()

    def stop(self) -> None:
        running, self._running = self._running, None
        self._stopped = True
        if running is None:
            self._detach_all()
            return
        thread, wakeup = running
        wakeup.set()
        thread.join(_STOP_TIMEOUT_SECONDS)
        if not thread.is_alive():
            wakeup.close()

    def rescan(self) -> None:
        """Look for new devices now, rather than at the next scan."""
        self._scan_at = 0
        if self._running:
            self._running[1].set()

    def grab(self, grabs: bool) -> None:
        """Set whether the devices that are read here, now or later, are hidden from programs."""
        self._grabs = grabs
        if self._running:
            self._running[1].set()

    def poll(self) -> None:
        if self._stopped or not self._enabled:
            return
        for node, reader in list(self._readers.items()):
            try:
                reader.read(self._clock.now())
            except OSError:
                self._detach(node)
                self._publish(self.fault)
        if self._clock.now() >= self._scan_at:
            self._scan_at = self._clock.now() + _SCAN_INTERVAL_NS
            self._scan()
        for reader in self._readers.values():
            reader.set_grabbed(self._grabs)

    def _run(self, wakeup: Wakeup) -> None:
        while not self._stopped:
            try:
                self.poll()
                self._wait(wakeup)
            except Exception as error:  # the other controls, and the game, must carry on
                log.exception("The USB driver failed.")
                self._detach_all()
                self._publish(f"The USB driver failed: {error!r}")
                select.select([wakeup], [], [], _CRASH_RETRY_SECONDS)
            wakeup.clear()
        self._detach_all()

    def _wait(self, wakeup: Wakeup) -> None:
        poller = select.poll()
        poller.register(wakeup.fileno(), select.POLLIN)
        due = self._scan_at
        for reader in self._readers.values():
            poller.register(reader.device.fileno(), select.POLLIN)
            due = min(due, reader.deadline() or due)
        poller.poll(max(0, due - self._clock.now()) / MILLISECOND)

    def _scan(self) -> None:
        try:
            nodes = set(self._kernel.nodes())
        except EvdevUnavailableError as error:
            self._publish(str(error))
            return
        for node in self._readers.keys() - nodes:
            self._detach(node)
        self._ignored &= nodes
        self._open_errors = {n: error for n, error in self._open_errors.items() if n in nodes}
        new = nodes - self._ignored - self._readers.keys()
        # Sort by USB port, since the kernel's own order changes from boot to boot.
        for node in sorted(new, key=lambda node: (_port_sort_key(self._kernel.port(node)), node)):
            self._attach(node)
        overdue = self._clock.now() - _OPEN_GRACE_NS
        faults = (reason for since, reason in self._open_errors.values() if since <= overdue)
        self._publish(next(faults, None))

    def _attach(self, node: EventNode) -> None:
        try:
            with ExitStack() as cleanup:
                device = self._kernel.open(node)
                cleanup.callback(device.close)
                cleanup.callback(self._assignment.unassign, node)
                identity = DeviceIdentity(device, node, self._kernel)
                self._displace_extra_interface(identity)
                if inputs := self._assignment.assign(identity):
                    self._readers[node] = DeviceReader(device, inputs, self._layout, self._sink)
                    cleanup.pop_all()
                    log.info("%r is %s.", device.name, ", ".join(each.name for each in inputs))
                else:
                    self._ignored.add(node)
        except OSError as error:
            reason = describe_open_error(f"/dev/input/event{node.number}", error)
            self._open_errors.setdefault(node, (self._clock.now(), reason))
        else:
            self._open_errors.pop(node, None)

    def _displace_extra_interface(self, device: DeviceIdentity) -> None:
        """Take an input back from an unused secondary interface. The next scan reattaches that."""
        for node in self._assignment.displaceable_by(device):
            if not self._readers[node].has_sent_events:
                self._detach(node)
                self._scan_at = 0
                return

    def _detach(self, node: EventNode) -> None:
        reader = self._readers.pop(node)
        self._assignment.unassign(node)
        reader.close(self._clock.now())
        # A device that was ignored may now be needed in this one's place.
        self._ignored.clear()

    def _detach_all(self) -> None:
        for node in list(self._readers):
            self._detach(node)

    def _publish(self, fault: str | None) -> None:
        states = self._assignment.states(fault)
        if fault:
            states[ALL_DEVICES] = InputState(InputKind.KEYBOARD, fault=fault)
        known = {state.fault for state in self._states.values()}
        for new_fault in {state.fault for state in states.values()} - known - {None}:
            log.warning("%s", new_fault)
        self.fault, self._states = fault, states


def _port_sort_key(port: str | None) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", port or "")]
