"""What all the screens share, and the pile of screens itself."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from games.kit import legend
from games.kit.actions import Action
from games.kit.contract import Tick
from games.kit.cues import Controls, Show
from games.kit.host import OPTIONS, Host, Mode
from games.kit.menu import Choice, Option
from games.mind_strike.boards import NamedBoard
from games.mind_strike.icons import LOGO
from games.mind_strike.options import Computer, Options
from games.mind_strike.passes import Decision
from games.mind_strike.rules import Position
from games.mind_strike.shelf import Shelf


class Screen(ABC):
    uses_escape = False

    def __init__(self, desk: "Desk") -> None:
        self.desk = desk
        self.host = desk.host
        self.age = 0
        """Ticks spent on top of the pile."""

    @abstractmethod
    def handle(self, action: Action) -> None: ...

    @abstractmethod
    def controls(self, player: int) -> Controls | None: ...

    def step(self, tick: Tick) -> None:
        """Called after the tick's actions."""
        self.age += 1

    def uncovered(self) -> None:
        """The screen above has closed."""
        return

    def marquee(self) -> Show:
        return LOGO

    def options(self) -> Sequence[Option]:
        return ()

    def choose(self, choice: Choice) -> None:
        return


@dataclass(frozen=True)
class Thoughts:
    """What Max or Gus last weighed up."""

    thinker: Computer
    position: Position
    decision: Decision


class Desk:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.shelf = Shelf(host.store)
        self.options = host.store.get(OPTIONS, Options, Options())
        self.screens: list[Screen] = []
        self.thoughts: Thoughts | None = None
        self.typing = any(device.kind.types for device in host.surroundings.devices)
        """The last thing touched was a keyboard, so prompts are wanted and not menus."""
        try:
            self.board = self.shelf.board(self.options.board)
        except ValueError:
            self.board = self.shelf.board(1)
        self.board_before = self.board

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    def worded(self, text: str) -> str:
        """With {fire} and {back} named for the device in hand."""
        return legend.worded(text, self.host.surroundings.in_hand())

    def open(self, screen: Screen) -> None:
        self.screens.append(screen)

    def close(self) -> None:
        self.screens.pop()
        self.screen.uncovered()

    def show_board(self, board: NamedBoard) -> None:
        if board.number != self.board.number:
            self.board_before = self.board
        self.board = board

    def keep_options(self) -> None:
        self.options.board = self.board.number
        if self.host.mode is not Mode.DEMO:
            self.host.store.put(OPTIONS, self.options)
