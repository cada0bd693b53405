"""Presses the bridge's buttons on the cabinet's own behalf."""

from collections import deque

from drivers.bridge.bridge import Bridge
from drivers.bridge.layout import DeviceEffect


class Tapper:
    """Taps one thing after another, slowly enough for a program that polls once a frame."""

    def __init__(self, bridge: Bridge, down_ns: int, up_ns: int) -> None:
        self._bridge = bridge
        self._down_ns, self._up_ns = down_ns, up_ns
        self._steps: deque[tuple[DeviceEffect, ...]] = deque()
        self._due_ns = 0

    def is_idle(self, now: int) -> bool:
        return not self._steps and now >= self._due_ns

    def tap(self, *effects: DeviceEffect) -> None:
        self._steps += (effects, ())

    def update(self, now: int) -> None:
        if self._steps and now >= self._due_ns:
            effects = self._steps.popleft()
            self._bridge.hold(self, effects)
            self._due_ns = now + (self._down_ns if effects else self._up_ns)
