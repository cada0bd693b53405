"""Two ways to see through the bounce of one contact."""

from msgspec import Struct


class FirstEdge(Struct):
    """Believes an edge at once, then nothing until the contact has been still for `quiet`.

    It then takes the level that is there, so a tap shorter than `quiet` still gets its release.
    """

    quiet: int
    closed: bool = False
    deadline: int | None = None
    _level: bool = False

    def update(self, time: int, level: bool) -> int | None:
        """Returns the time of the change, if `closed` has changed."""
        if level != self._level:
            bouncing = self.deadline is not None and time < self.deadline
            self._level, self.deadline = level, time + self.quiet
            if bouncing:
                return None
        elif self.deadline is not None and time >= self.deadline:
            time, self.deadline = self.deadline - self.quiet, None
        else:
            return None
        if level == self.closed:
            return None
        self.closed = level
        return time


class Pulse(Struct):
    """Believes a level only once it has lasted, so that a spark or a knock counts for nothing."""

    width: int
    gap: int
    closed: bool = False
    deadline: int | None = None
    _level: bool = False
    _first_edge: int = 0

    def update(self, time: int, level: bool) -> int | None:
        """Returns the time of the change's first edge, if `closed` has changed."""
        if level != self._level:
            if self.deadline is None:
                self._first_edge = time
            self._level, self.deadline = level, time + (self.width if level else self.gap)
        if self.deadline is None or time < self.deadline:
            return None
        self.deadline = None
        if level == self.closed:
            return None
        self.closed = level
        return self._first_edge
