"""What a game is to the cabinet.

A package offers a `Cartridge` under the entry point group `cabinet.games`. Its game must be
deterministic: no wall clock, no files but its own data, and no chance but `Host.random`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from games.kit.actions import Action
from games.kit.colours import Colour
from games.kit.cues import Controls, Show
from games.kit.host import Host
from games.kit.menu import Choice, Option
from games.kit.thinking import Answer

if TYPE_CHECKING:
    from games.kit.canvas import Canvas

CONTRACT = 1
"""The version of this contract. The cabinet runs cartridges made for it or an earlier one."""


class Tick(Struct, frozen=True):
    """One sixtieth of a second, and what came from outside during it."""

    number: int
    time: int
    """Microseconds of play. It stands still while the game is paused."""
    actions: Sequence[Action] = ()
    """In the order that their contacts closed. A slow device's may be stamped before those of
    the tick before."""
    notes: Sequence[Answer] = ()
    answer: Answer | None = None
    resumed: bool = False
    """The game was paused since the last tick, so nothing is to be taken as still held."""


class Game(ABC):
    draws_pointer = False
    """Set this while the game draws the mouse pointer itself."""

    @abstractmethod
    def tick(self, tick: Tick) -> None: ...

    @abstractmethod
    def draw(self, canvas: "Canvas") -> None:
        """Paint all of the canvas. This changes nothing, and may be skipped."""

    def draw_paused(self, canvas: "Canvas") -> None:
        """Paint what shows behind the pause menu, hiding whatever must not be studied."""
        self.draw(canvas)

    @property
    @abstractmethod
    def position(self) -> str | None:
        """The last completed move's position in the game's notation. Asked every tick."""

    @abstractmethod
    def save(self) -> object | None:
        """What `Host.saved` is to give back, fit for JSON; None resumes at the beginning."""

    @abstractmethod
    def controls(self, player: int) -> Controls | None:
        """What a player can do now, or None if there is no such player."""

    def options(self) -> Sequence[Option]:
        """The game's own lines in the pause menu."""
        return ()

    def choose(self, choice: Choice) -> bool:
        """Act on one of `options`, while paused. True closes the pause menu."""
        return False

    @property
    def uses_escape(self) -> bool:
        """ESC means something here just now, and so does not pause."""
        return False

    @property
    def digits_commit(self) -> bool:
        """A number key would make a move now, so 1, 3, 7 and 9 wait to see if they are a pause."""
        return False


class Lesson(Struct, frozen=True):
    """One page of how to play."""

    heading: str
    text: str
    """{steer}, {fire} and {back} in it are named for the device in hand."""
    illustrate: "Callable[[Canvas, int], None] | None" = None
    """Draws at a tick on a canvas of 200 x 230, beside the text."""


class Cartridge(Struct, frozen=True):
    contract: int
    """The `CONTRACT` that it was written for, as a plain number."""
    title: str
    tagline: str
    credit: str
    """Who made the original."""
    players: int
    """The most who can play."""
    colour: Colour
    start: Callable[[Host], Game]
    poster: "Callable[[Canvas, int], None]"
    """Draws the title logo and its art at a tick, filling a canvas of 300 x 170."""
    marquee: Show
    lessons: Sequence[Lesson]
    upgrades: Sequence[Callable[[Any], Any]] = ()
    """The nth turns a save of version n into one of version n + 1."""

    @property
    def save_version(self) -> int:
        return len(self.upgrades) + 1

    def upgraded(self, state: Any, version: int) -> Any:
        if version > self.save_version:
            raise ValueError(f"the saved game is from a newer {self.title}")
        if state is not None:
            for upgrade in self.upgrades[version - 1 :]:
                state = upgrade(state)
        return state
