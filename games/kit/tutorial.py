"""A tutorial of one-move lessons, and the offer of it to a first-time player.

The game plays each lesson on its own board, and tells the `Tutorial` which move was made. Nothing
here draws: see `tutorial_view`.
"""

import tomllib
from collections.abc import Callable, Sequence
from enum import StrEnum
from importlib.resources.abc import Traversable
from typing import Annotated

import msgspec
from msgspec import Struct

from games.kit import sounds
from games.kit.actions import Action
from games.kit.contract import Tick
from games.kit.cues import Controls
from games.kit.easing import ticks
from games.kit.host import Store
from games.kit.menu import Choice, Menu, Option, confirms, step_of
from games.kit.preparation import checkpoint
from games.kit.screens import Screen
from games.kit.sound import Sound, Wave, melody

SKIP = Option("skip-tutorial", "Skip tutorial", note="Go straight to a game.")
"""The line for the pause menu during a tutorial. When it is chosen, call `Tutorial.skip`."""

_SEEN_KEY = "tutorial"  # the cabinet clears this for each new guest
_RIGHT_SOUND = Sound("lesson-right", melody("C5 E5 G5 C6:3", 0.06, Wave.TRIANGLE))
_REPLY_TICKS = ticks(3)
_MIN_REPLY_TICKS = ticks(0.6)  # so that a double press does not dismiss the reply unread


class Exercise(Struct, frozen=True, forbid_unknown_fields=True):
    """One lesson, finished by one move. Its texts may use {steer}, {fire} and {back}."""

    instruction: str
    """What to do, in at most two lines of the banner: about 130 characters."""
    position: str
    """Where it starts, in the game's notation."""
    moves: tuple[str, ...] = ()
    """The right moves, in the game's notation. If there are none, every move is right."""
    praise: str = "Well done!"
    """The reply to a right move."""
    retry: str = "Not that one. Try again."
    """The reply to a wrong move."""
    marks: tuple[str, ...] = ()
    """Squares for the game to point out, in its own notation."""


class _TutorialFile(Struct, forbid_unknown_fields=True):
    lesson: Annotated[tuple[Exercise, ...], msgspec.Meta(min_length=1)]


def read_exercises(file: Traversable) -> tuple[Exercise, ...]:
    """Read a TOML file of `[[lesson]]` tables. Raises ValueError, naming the file."""
    checkpoint(needs_ms=5)
    try:
        return msgspec.convert(tomllib.loads(file.read_text("utf-8-sig")), _TutorialFile).lesson
    except (ValueError, msgspec.ValidationError) as error:
        raise ValueError(f"{file.name}: {error}") from None


def is_first_time(store: Store) -> bool:
    """Whether this player has yet to finish, skip or decline the tutorial."""
    return not store.get(_SEEN_KEY, bool, False)


class Phase(StrEnum):
    """What a tutorial is doing."""

    ASKING = "asking"
    """Waiting for a move."""
    RIGHT = "right"
    """Praising a move, before the next lesson."""
    WRONG = "wrong"
    """Replying to a wrong move, before the same lesson begins again."""
    DONE = "done"
    """Finished or skipped."""


class Tutorial:
    """Runs the lessons. Pass each action to `handle` first, and call `step` each tick.

    `set_up` is called to put a lesson on the board: at once for the first, then for each next one
    and each retry. `on_done` is called after the last, or on `skip`. `store` is `Host.progress`.
    """

    def __init__(
        self,
        play: Callable[[Sound], None],
        exercises: Sequence[Exercise],
        store: Store,
        set_up: Callable[[Exercise], None],
        on_done: Callable[[], None],
    ) -> None:
        self.exercises = exercises
        self.index = 0
        """The current lesson, from 0."""
        self.phase = Phase.ASKING
        self.text = exercises[0].instruction
        """The instruction or the reply, for the banner."""
        self.age = 0
        """Ticks since `phase` changed."""
        self._play, self._store = play, store
        self._set_up, self._on_done = set_up, on_done
        set_up(exercises[0])

    @property
    def exercise(self) -> Exercise:
        """The current lesson."""
        return self.exercises[self.index]

    def attempt(self, move: str) -> bool:
        """Judge a move by the lesson's `moves`, reply, and return whether it was right."""
        right = not self.exercise.moves or move in self.exercise.moves
        self.reply(right)
        return right

    def reply(self, right: bool, text: str = "") -> None:
        """Reply to a move that the game has judged itself, with `text` or the lesson's reply."""
        self._play(_RIGHT_SOUND if right else sounds.REFUSE)
        self.phase, self.age = Phase.RIGHT if right else Phase.WRONG, 0
        self.text = text or (self.exercise.praise if right else self.exercise.retry)

    def handle(self, action: Action) -> bool:
        """Return True if the game must ignore the action. During a reply, FIRE goes on.

        So does steering after a wrong move, since that reply tells the player where to steer.
        """
        if self.phase is Phase.ASKING:
            return False
        retries = self.phase is Phase.WRONG and step_of(action) is not None
        if (retries or confirms(action)) and self.age >= _MIN_REPLY_TICKS:
            self._go_on()
        return True

    def step(self) -> None:
        """Advance by one tick. A reply ends after three seconds, or longer for a long one."""
        self.age += 1
        if self.phase is not Phase.ASKING and self.age >= max(_REPLY_TICKS, 4 * len(self.text)):
            self._go_on()

    def skip(self) -> None:
        """End the tutorial now. It is not offered to this player again."""
        if self.phase is not Phase.DONE:
            self.phase = Phase.DONE
            self._store.put(_SEEN_KEY, True)
            self._on_done()

    def _go_on(self) -> None:
        index = self.index + (self.phase is Phase.RIGHT)
        if self.phase is Phase.DONE or index == len(self.exercises):
            self.skip()
            return
        self.index, self.phase, self.age = index, Phase.ASKING, 0
        self.text = self.exercise.instruction
        self._play(sounds.CHANGE)
        self._set_up(self.exercise)


class TutorialOffer(Screen):
    """A dialog that asks a first-time player whether to learn or to play.

    `on_choice` gets `LEARN`, `PLAY`, or `menu.CLOSE` for BACK, and must close this screen itself.
    """

    LEARN = Choice("learn")
    PLAY = Choice("play")
    is_overlay = True
    uses_escape = True

    def __init__(
        self, play: Callable[[Sound], None], store: Store, on_choice: Callable[[Choice], None]
    ) -> None:
        options = (
            Option(self.LEARN.name, "Learn by playing", note="A few moves, in about a minute."),
            Option(self.PLAY.name, "Skip and play", note="Go straight to a game."),
        )
        self.menu = Menu(play, options, x=90, y=160, width=300)
        self._store = store
        self._on_choice = on_choice

    def handle(self, action: Action) -> None:
        """Pass the action to the menu. Declining is remembered."""
        if (choice := self.menu.handle(action)) is None:
            return
        if choice == self.PLAY:
            self._store.put(_SEEN_KEY, True)
        self._on_choice(choice)

    def step(self, tick: Tick) -> None:
        """Advance the menu's animation."""
        super().step(tick)
        self.menu.step()

    def controls(self, player: int) -> Controls | None:
        """The first player chooses."""
        card = Controls(steer="Choose", fire="Select", back="Back", point="Select")
        return card if player == 1 else None
