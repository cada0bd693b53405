"""The stack of screens, and what they all share."""

from abc import ABC, abstractmethod

from games.attacks.layout import Spot
from games.attacks.notice import Notice
from games.attacks.records import Settings
from games.attacks.table import Table
from games.kit import legend
from games.kit.actions import Action, DeviceKind
from games.kit.contract import Tick
from games.kit.cues import Controls
from games.kit.host import Host


class Screen(ABC):
    """Only the top screen gets actions and steps."""

    covers_all = True
    """False for a panel, with the screen below showing round it."""

    def __init__(self, stage: "Stage") -> None:
        self.stage = stage

    @abstractmethod
    def handle(self, action: Action) -> None: ...

    @abstractmethod
    def step(self, tick: Tick) -> None: ...

    @abstractmethod
    def controls(self, player: int) -> Controls: ...

    @property
    def uses_escape(self) -> bool:
        return True

    def close(self) -> None:
        self.stage.screens.remove(self)


class Stage:
    def __init__(self, host: Host, settings: Settings) -> None:
        self.host = host
        self.notice = Notice(host.play)
        self.table = Table(host, self.notice, settings)
        self.screens: list[Screen] = []
        self.ticks = 0
        self.pointer: Spot | None = None
        """Where the mouse is, while it is the device in use."""

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    def open(self, screen: Screen) -> None:
        self.screens.append(screen)

    @property
    def in_hand(self) -> DeviceKind:
        """What the person to move is holding."""
        people, turn = self.table.settings.people, self.table.position.turn
        return self.host.surroundings.in_hand(people.index(turn) + 1 if turn in people else 0)

    def worded(self, text: str) -> str:
        return legend.worded(text, self.in_hand)

    def holds_keypad(self, player: int) -> bool:
        """A bare keypad steers with its digits, so they cannot be shortcuts."""
        devices = self.host.surroundings.devices
        return any(d.player == player and d.kind is DeviceKind.KEYPAD for d in devices)
