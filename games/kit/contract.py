"""The interface between a game and the cabinet.

A package offers a `Cartridge` under the entry point group `cabinet.games`. Its `Game` must be
deterministic: no wall clock, no files except its own data, and no randomness except `Host.random`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from games.kit.actions import Action, Device
from games.kit.colours import Colour
from games.kit.cues import Controls, Show
from games.kit.host import Host
from games.kit.menu import Choice, Option
from games.kit.thinking import Answer

if TYPE_CHECKING:
    from games.kit.canvas import Canvas
    from games.kit.rivals import RivalCard

    _overridable = property
else:

    class _overridable:
        """A property that an instance may assign to. A game may already use a new member's name."""

        def __init__(self, getter: Callable[[Any], Any]) -> None:
            self._getter = getter
            self.__doc__ = getter.__doc__

        def __get__(self, game: Any, owner: type) -> Any:
            return self if game is None else self._getter(game)


CONTRACT = 1
"""The version of this contract. The cabinet runs cartridges made for it or an earlier one."""


class Tick(Struct, frozen=True):
    """One sixtieth of a second of play, with the input that arrived during it."""

    number: int
    """Counts from 0 each time that the game is started or resumed from a save."""
    time: int
    """Microseconds of play. It does not advance while the game is paused."""
    actions: Sequence[Action] = ()
    """In the order that their contacts closed. Those from a slow device may have earlier times than
    the previous tick's."""
    notes: Sequence[Answer] = ()
    """Progress reports from the job started with `Host.think`."""
    answer: Answer | None = None
    """The job's result, in the one tick in which it arrives."""
    resumed: bool = False
    """The game was paused since the last tick, so treat every control as released."""


class Game(ABC):
    """One running game. `Cartridge.start` creates it, and the cabinet calls its methods.

    For a game with several screens, `screens.ScreenGame` implements some of these.
    """

    draws_pointer = False
    """Set this while the game draws the mouse pointer itself."""
    uses_result_screen = False
    """Set this to end on the cabinet's result screen, and implement `on_new_game`."""

    @abstractmethod
    def tick(self, tick: Tick) -> None:
        """Handle input and advance the game by one tick."""

    @abstractmethod
    def draw(self, canvas: "Canvas") -> None:
        """Paint the whole canvas. This must not change the game, because frames may be skipped."""

    def draw_paused(self, canvas: "Canvas") -> None:
        """Paint what shows behind the pause menu. Override to hide what must not be studied."""
        self.draw(canvas)

    def draw_result(self, canvas: "Canvas", age_ticks: int) -> None:
        """Paint the whole canvas for the result screen: the winning move, replayed from age 0.

        The game gets no ticks meanwhile. The age may start again, or pass `Result.replay_seconds`.
        """
        self.draw(canvas)

    def on_new_game(self, name: str) -> None:
        """Begin a new game, which the cabinet has already confirmed and charged for.

        `name` is `cues.NEXT`, `cues.REMATCH`, `pause_options.RESTART`, or whatever the game gave to
        `Host.request_new_game`.
        """
        raise NotImplementedError(f"{type(self).__name__} has no on_new_game method.")

    @_overridable
    def has_player_moved(self) -> bool | None:
        """Whether a person has made a move in this game. Until then, replacing it is free.

        Return False during set-up and tutorials. With None, any change of `position` is a move.
        """
        return None

    @_overridable
    def rival_card(self) -> "RivalCard | None":
        """The computer player to show in the empty side panel, if any."""
        return None

    @property
    @abstractmethod
    def position(self) -> str | None:
        """The position after the last completed move, in the game's notation; None before play.

        It is read every tick, and the game is saved whenever it changes.
        """

    @abstractmethod
    def save(self) -> object | None:
        """The state to resume from, which `Host.saved` will return.

        It must be encodable as JSON by msgspec. None resumes at the beginning.
        """

    @abstractmethod
    def controls(self, player: int) -> Controls | None:
        """What a player (from 1) can do now, or None if there is no such player."""

    def options(self) -> Sequence[Option]:
        """The lines that the game adds to the pause menu. See also `pause_options`."""
        return ()

    def choose(self, choice: Choice) -> bool:
        """Act on one of `options` or `Result.choices`. Return True to close that menu."""
        return False

    def may_pause(self, device: Device) -> bool:
        """Whether a device may pause now. This must not change the game.

        A start switch comes as the console, with the switch's number as its player.
        """
        return True

    @_overridable
    def back_on_release(self) -> bool:
        """Whether a press of BACK arrives only when it is released, and never if it pauses.

        By default that is so in a game that uses the result screen. Keyboards are not delayed.
        """
        return self.uses_result_screen

    @property
    def uses_escape(self) -> bool:
        """Whether the game needs ESC at the moment. If not, ESC pauses."""
        return False

    @property
    def digits_commit(self) -> bool:
        """Whether a number key would make a move at the moment.

        If so, a hand controller's 1, 3, 7 and 9 are delayed briefly, because pairs of them pause.
        """
        return False


class Lesson(Struct, frozen=True):
    """One page of a game's "how to play" instructions."""

    heading: str
    text: str
    """{steer}, {fire} and {back} are replaced by their names on the device in use."""
    illustrate: "Callable[[Canvas, int], None] | None" = None
    """Called with a 200 x 230 canvas and a tick number, to draw the picture beside the text."""


class Cartridge(Struct, frozen=True):
    """Describes a game to the cabinet. This is the object that an entry point names."""

    contract: int
    """The `CONTRACT` that it was written for, as a plain number."""
    title: str
    """The game's name, as players see it."""
    tagline: str
    """One line that describes the game in the cabinet's menu."""
    credit: str
    """Who made the original."""
    players: int
    """The maximum number of players."""
    colour: Colour
    """The game's accent colour in the cabinet's menus."""
    start: Callable[[Host], Game]
    """Creates the game: usually the `Game` subclass, named with `later.later`."""
    poster: "Callable[[Canvas, int], None]"
    """Called with a 300 x 170 canvas and a tick number, to fill it with the game's logo and art."""
    marquee: Show
    """What the marquee shows to advertise the game."""
    lessons: Sequence[Lesson]
    """The "how to play" pages."""
    upgrades: Sequence[Callable[[Any], Any]] = ()
    """Save migrations: the nth converts a save of version n to version n + 1."""
    music: Callable[[], str] | None = None
    """Returns the text of the game's theme tune. Name it with `later.later`, or use a lambda."""
    prepare: Callable[[], object] | None = None
    """Paints the pictures that the game will soon need, as `preparation.prepare` describes.

    With this, the cabinet also rehearses the poster, the lessons and the game's first frame in
    that way, so they and `start` must be safe to call an extra time, on another thread.
    """

    @property
    def save_version(self) -> int:
        """The version of the saves that the game writes now, from 1."""
        return len(self.upgrades) + 1

    def upgraded(self, state: Any, version: int) -> Any:
        """Migrate a save from `version` to the current one. Raises ValueError if it is newer."""
        if version > self.save_version:
            raise ValueError(f"the saved game is from a newer {self.title}")
        if state is not None:
            for upgrade in self.upgrades[version - 1 :]:
                state = upgrade(state)
        return state
