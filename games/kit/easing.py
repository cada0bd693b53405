"""Curves from 0 to 1, and motion counted in ticks."""

import math

TICKS_PER_SECOND = 60


def ticks(seconds: float) -> int:
    return round(seconds * TICKS_PER_SECOND)


def progress(elapsed: float, length: float) -> float:
    return min(1.0, max(0.0, elapsed / length))


def between(start: float, end: float, amount: float) -> float:
    return start + (end - start) * amount


def ease_out(t: float) -> float:
    return 1 - (1 - t) ** 3


def ease_in_out(t: float) -> float:
    return t * t * (3 - 2 * t)


def overshoot(t: float) -> float:
    """Goes a little past 1 and settles back."""
    return 1 + 2.7 * (t - 1) ** 3 + 1.7 * (t - 1) ** 2


def arc(t: float) -> float:
    """Up to 1 and down again, like a thing thrown."""
    return 4 * t * (1 - t)


def pulse(tick: int, seconds: float = 1.0) -> float:
    """A smooth beat between 0 and 1, never faster than three a second, for players' safety."""
    return 0.5 - 0.5 * math.cos(math.tau * tick / max(20, ticks(seconds)))


def blink(tick: int, seconds: float = 0.7) -> bool:
    """On for two thirds of each beat, beginning with on."""
    period = max(20, ticks(seconds))
    return tick % period < period * 2 / 3


class Glide:
    """A number that eases towards its target, one `step` a tick."""

    def __init__(self, value: float, rate: float = 0.35) -> None:
        self.value = value
        self.target = value
        self._rate = rate

    def step(self) -> None:
        gap = self.target - self.value
        self.value = self.target if abs(gap) < 0.005 else self.value + gap * self._rate

    def jump(self, value: float) -> None:
        self.value = self.target = value
