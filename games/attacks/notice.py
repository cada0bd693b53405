"""The line above the board that says, for a while, what has just happened or been refused."""

from collections.abc import Callable

from games.kit import sounds
from games.kit.easing import ticks
from games.kit.sound import Sound

_LASTS = ticks(2.2)


class Notice:
    def __init__(self, play: Callable[[Sound], None]) -> None:
        self.text = ""
        self.is_refusal = False
        self.age = 0
        self._play = play

    def say(self, text: str, sound: Sound) -> None:
        self.text, self.is_refusal, self.age = text, sound is sounds.REFUSE, 0
        self._play(sound)

    def refuse(self, reason: str) -> None:
        self.say(reason, sounds.REFUSE)

    def clear(self) -> None:
        self.text = ""

    def step(self) -> None:
        self.age += 1
        if self.age >= _LASTS:
            self.clear()
