"""The wait for the computer's move."""

from games.kit.easing import ticks
from games.kit.host import Host, Mode
from games.kit.later import later
from games.kit.thinking import Answer
from games.tic_tac_toe_3d import sounds
from games.tic_tac_toe_3d.rules import Position

SHORTEST_THOUGHT = ticks(0.6)
"""A move is held back this long, so that the eye can follow the game."""
LONGEST_THOUGHT = ticks(2.5)
"""The search is then hurried, which keeps a slow machine inside three seconds."""
FADE = 10
"""The ticks that the thinking colours take to come or go."""
_DEMO_THOUGHT = ticks(1.2)
_THINK = later("games.tic_tac_toe_3d.player:think")
"""Only the thinker's process loads the search and the book."""


class Opponent:
    """One move's thinking. It begins when it is made."""

    def __init__(self, host: Host, position: Position, level: str) -> None:
        self.reply: int | None = None
        self._host = host
        self._waited = 0
        self._shortest = _DEMO_THOUGHT if host.mode is Mode.DEMO else SHORTEST_THOUGHT
        host.think(_THINK, position.text, level, host.random.getrandbits(32))
        host.play(sounds.THINK)

    @property
    def glows(self) -> bool:
        """The colours come after the player's mark, and are gone before the reply lands."""
        return self._waited > 1 and (self.reply is None or self._waited < self._shortest - FADE)

    def hear(self, answer: Answer) -> None:
        self.reply = answer.read(int)

    def hurry(self) -> None:
        self._shortest = 0
        self._host.hurry()

    def wait(self) -> int | None:
        """Let a tick pass. Returns the move once it is due."""
        self._waited += 1
        if self._waited == LONGEST_THOUGHT:
            self.hurry()
        return self.reply if self._waited > self._shortest else None
