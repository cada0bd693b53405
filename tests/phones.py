"""A guest's phone for the simulated cabinet, with a clock and a network delay of its own."""

import heapq
from itertools import count

import msgspec

from cabinet.core.web_links import WebLinks
from cabinet.input.phone_messages import Hello, Layout, Move, Pong, Switch
from cabinet.input.phones import PING_INTERVAL_NS
from cabinet.web.phone_links import make_link
from drivers.clock import MILLISECOND
from tests.harness import Controller

HOME_URL = "http://192.168.100.100:8080"
GUEST_URL = f"{HOME_URL}/join/0123456789abcdef"


def show_links(cabinet):
    """Act as a running web service, on the longest IPv4 address."""
    links = {"addresses": [HOME_URL], "home": make_link(HOME_URL), "guest": make_link(GUEST_URL)}
    cabinet.machine.operator.web_links = msgspec.convert(links, WebLinks)
    cabinet.wait(frames=1)


class Phone(Controller):
    """It answers pings as the page does. Each message takes `delay_ms` to arrive, in order."""

    def __init__(self, cabinet, key="first phone", layout="stick", delay_ms=3, offset_ms=-5e6):
        self.key, self.layout, self.delay_ms, self.offset_ms = key, layout, delay_ms, offset_ms
        self.lie_ms = 0
        """Added to the time of each press."""
        self.is_locked = False
        self.inputs = cabinet.machine.input.phones
        self._network = vars(cabinet).get("network") or _Network(cabinet)
        self._last_arrival = 0
        self.connect()
        super().__init__(cabinet, self.connection.phone.name)
        self._network.at(cabinet.clock.now(), self._ping)
        cabinet.wait(frames=2 + int(2 * delay_ms) // 16)

    @property
    def view(self):
        return self.connection.view

    def connect(self, number=0):
        self.is_locked = False
        self.connection = self.inputs.connect(Hello(self.key, Layout(self.layout), number))

    def switch(self, layout):
        self.layout = layout
        self._send(Switch(Layout(layout)))
        self.cabinet.wait(frames=2)
        return self

    def _set_pressed(self, controls, pressed, after_ms):
        def move():
            for control in controls:
                self._send(Move(control, pressed, self._time() + self.lie_ms))

        self._network.at(self.cabinet.clock.now() + int((after_ms or 0) * MILLISECOND), move)
        if after_ms is None:
            self.cabinet.wait(frames=2 + int(self.delay_ms) // 16)
        return self

    def _time(self):
        return self.cabinet.clock.now() / MILLISECOND + self.offset_ms

    def _ping(self):
        now = self.cabinet.clock.now()
        arrival = now + int(self.delay_ms * MILLISECOND)
        self._network.at(arrival, lambda: self._send(Pong(now / MILLISECOND, self._time())))
        self._network.at(now + PING_INTERVAL_NS, self._ping)

    def _send(self, message):
        if not self.is_locked:
            arrival = self.cabinet.clock.now() + int(self.delay_ms * MILLISECOND)
            self._last_arrival, connection = max(arrival, self._last_arrival), self.connection
            self._network.at(self._last_arrival, lambda: self.inputs.receive(connection, message))


class _Network:
    """Runs actions at their times on the virtual clock, between the cabinet's frames."""

    def __init__(self, cabinet):
        self._queue, self._order = [], count()
        self._run_hardware = cabinet.hardware.run_until
        cabinet.hardware.run_until, cabinet.network = self._run_until, self

    def at(self, time, action):
        heapq.heappush(self._queue, (time, next(self._order), action))

    def _run_until(self, end):
        while self._queue and self._queue[0][0] <= end:
            time, _, action = heapq.heappop(self._queue)
            self._run_hardware(time)
            action()
        self._run_hardware(end)
