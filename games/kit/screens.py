"""Screens, timed notices and board cursors: the parts that the flow of most games needs.

A game with a title, a board and some dialogs subclasses `Screen` once for each, and keeps the
open ones on a `ScreenStack`. Nothing here draws: the game's view reads these objects.
"""

import math
from collections.abc import Callable, Sequence
from typing import TypeVar

from games.kit import sounds
from games.kit.actions import Action
from games.kit.contract import Game, Tick
from games.kit.cues import Controls, Show
from games.kit.easing import Glide, ticks
from games.kit.menu import Choice, Option
from games.kit.sound import Sound

_S = TypeVar("_S", bound="Screen")

MENU_CONTROLS = Controls(steer="Choose", fire="Select", back="Back", point="Select")
"""The controls of a screen that shows a `Menu` which the player can close."""


class Screen:
    """One mode of a game, such as its title, its board or a dialog. Every method is optional."""

    age = 0
    """How many times `step` has been called: the ticks spent on top of the stack."""
    is_overlay = False
    """True for a panel, with the screen below visible around it."""

    @property
    def uses_escape(self) -> bool:
        """Whether this screen needs ESC, which otherwise pauses. A class attribute can set it."""
        return False

    @property
    def digits_commit(self) -> bool:
        """Whether a number key makes a move: see `Game.digits_commit`."""
        return False

    def handle(self, action: Action) -> None:
        """React to one action of a player."""

    def step(self, tick: Tick) -> None:
        """Advance by one tick. An override calls this too if it needs `age`."""
        self.age += 1

    def on_uncovered(self) -> None:
        """Called when the screen above has closed, and this one is on top again."""

    def controls(self, player: int) -> Controls | None:
        """What a player (from 1) can do on this screen, or None if there is no such player."""
        return None

    def marquee(self) -> Show | None:
        """What the marquee shows during this screen, or None to leave that to the game."""
        return None

    def options(self) -> Sequence[Option]:
        """The lines that this screen adds to the pause menu."""
        return ()

    def choose(self, choice: Choice) -> bool:
        """Act on one of `options`. Return True to close the pause menu."""
        return False


class ScreenStack(list[Screen]):
    """The open screens, from bottom to top. Only the top one gets actions and ticks."""

    @property
    def top(self) -> Screen:
        """The active screen."""
        return self[-1]

    @property
    def visible(self) -> list[Screen]:
        """The screens to draw, in order: the highest full screen, then the overlays on it."""
        return self[max(index for index, screen in enumerate(self) if not screen.is_overlay) :]

    def open(self, screen: Screen) -> None:
        """Put a screen on top."""
        self.append(screen)

    def close(self) -> None:
        """Remove the top screen, and call `on_uncovered` on the one below."""
        self.pop()
        self.top.on_uncovered()

    def find(self, kind: type[_S]) -> _S | None:
        """The lowest open screen of a class, or None."""
        return next((screen for screen in self if isinstance(screen, kind)), None)


class ScreenGame(Game):
    """A `Game` whose controls and pause menu are those of its top screen.

    A subclass sets `screens`. Its `tick` calls `handle` and `step` on `screens.top`, in the
    order that suits the game.
    """

    screens: ScreenStack
    """The open screens. There must always be at least one."""

    def controls(self, player: int) -> Controls | None:
        """The top screen's controls."""
        return self.screens.top.controls(player)

    def options(self) -> Sequence[Option]:
        """The top screen's lines in the pause menu."""
        return self.screens.top.options()

    def choose(self, choice: Choice) -> bool:
        """Pass a choice from the pause menu to the top screen."""
        return self.screens.top.choose(choice)

    @property
    def uses_escape(self) -> bool:
        """Whether the top screen uses ESC."""
        return self.screens.top.uses_escape

    @property
    def digits_commit(self) -> bool:
        """Whether a number key makes a move on the top screen."""
        return self.screens.top.digits_commit


class Notice:
    """A line of text that disappears after `seconds`. Pass `Host.play`, and `step` each tick."""

    def __init__(self, play: Callable[[Sound], None], seconds: float) -> None:
        self.text = ""
        """Empty while there is nothing to show."""
        self.is_refusal = False
        """The text says why a player's action was refused."""
        self.age = 0
        """Ticks since the text appeared."""
        self._play = play
        self._duration_ticks = ticks(seconds)

    def show(self, text: str, sound: Sound | None = None) -> None:
        """Replace the text, restart the timer, and play `sound` if there is one."""
        self.text, self.is_refusal, self.age = text, sound is sounds.REFUSE, 0
        if sound is not None:
            self._play(sound)

    def refuse(self, reason: str) -> None:
        """Show why an action was refused, with the standard sound."""
        self.show(reason, sounds.REFUSE)

    def clear(self) -> None:
        """Remove the text now."""
        self.text = ""

    def step(self) -> None:
        """Advance the timer by one tick."""
        self.age += 1
        if self.age >= self._duration_ticks:
            self.clear()


class BoardCursor:
    """A cursor on a board of numbered squares, drawn gliding from one to the next.

    `locate` gives a square's (x, y), in any unit. A move longer than `longest_glide` on either
    axis, such as a wrap round the edge, is drawn at once. Call `step` each tick.
    """

    def __init__(
        self,
        square: int,
        locate: Callable[[int], tuple[float, float]],
        longest_glide: float = math.inf,
    ) -> None:
        self.square = square
        """The square that it is on. Change it with `move_to`."""
        self.age = 0
        """Ticks since it moved. A blink timed by this is never dark just after a move."""
        self._locate = locate
        self._longest_glide = longest_glide
        self._x, self._y = (Glide(value, rate=0.5) for value in locate(square))

    @property
    def place(self) -> tuple[float, float]:
        """Where to draw it now, in the unit of `locate`."""
        return self._x.value, self._y.value

    def move_to(self, square: int) -> bool:
        """Go to a square. Return False if it was already there."""
        if square == self.square:
            return False
        self.square, self.age = square, 0
        self._x.target, self._y.target = x, y = self._locate(square)
        if max(abs(x - self._x.value), abs(y - self._y.value)) > self._longest_glide:
            self._x.jump(x)
            self._y.jump(y)
        return True

    def step(self) -> None:
        """Advance the glide by one tick."""
        self.age += 1
        self._x.step()
        self._y.step()
