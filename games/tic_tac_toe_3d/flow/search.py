"""Waiting for a background job: the computer's move, or a hint."""

from games.kit.easing import ticks
from games.kit.host import Host
from games.kit.thinking import Answer

MAX_THINKING_TICKS = ticks(2.5)
"""The search is then told to stop, which keeps a slow machine within three seconds."""
FADE_TICKS = 10
"""How long the thinking colours take to fade in or out."""


class Search:
    """Times the job that has just been started. Its answer is held back for `min_ticks`."""

    def __init__(self, host: Host, min_ticks: int) -> None:
        self.answer: Answer | None = None
        self.min_ticks = min_ticks
        self._host = host
        self._waited_ticks = 0

    @property
    def glows(self) -> bool:
        """Whether the thinking colours are on. They fade out before the move appears."""
        fading = self.answer is not None and self._waited_ticks >= self.min_ticks - FADE_TICKS
        return self._waited_ticks > 1 and not fading

    def hurry(self) -> None:
        self.min_ticks = 0
        self._host.hurry()

    def step(self) -> Answer | None:
        """Advance by one tick. Return the answer once it is due."""
        self._waited_ticks += 1
        if self._waited_ticks == MAX_THINKING_TICKS:
            self.hurry()
        return self.answer if self._waited_ticks > self.min_ticks else None
