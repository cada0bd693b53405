"""What all the screens of Attacks share, and their base class."""

from games.attacks.flow.layout import Pixel
from games.attacks.flow.state import GameState
from games.attacks.saves import Settings
from games.kit import legend
from games.kit.actions import Action, DeviceKind, Point, Press, Step
from games.kit.host import Host
from games.kit.screens import Notice, Screen, ScreenStack


class GameContext:
    """The game in progress, the open screens, the notice line and the devices in use."""

    def __init__(self, host: Host, settings: Settings) -> None:
        self.host = host
        self.notice = Notice(host.play, seconds=2.2)
        self.state = GameState(host, self.notice, settings)
        self.screens = ScreenStack()
        self.ticks = 0
        self.pointer: Pixel | None = None
        """Where the mouse is, while it is the device in use."""

    @property
    def device_kind(self) -> DeviceKind:
        """The kind of device that the player to move is using."""
        humans, turn = self.state.settings.humans, self.state.position.turn
        return self.host.surroundings.in_hand(humans.index(turn) + 1 if turn in humans else 0)

    def name_controls(self, text: str) -> str:
        """Replace {steer}, {fire} and {back} with their names on the device in use."""
        return legend.worded(text, self.device_kind)

    def has_keypad(self, player: int) -> bool:
        """A bare keypad steers with its digits, so they cannot be shortcuts."""
        devices = self.host.surroundings.devices
        return any(d.player == player and d.kind is DeviceKind.KEYPAD for d in devices)

    def track_pointer(self, action: Action) -> None:
        if isinstance(action, Point):
            self.pointer = (action.x, action.y)
        elif isinstance(action, Step | Press) and action.device.kind is not DeviceKind.POINTER:
            self.pointer = None


class AttacksScreen(Screen):
    """A screen with the shared context."""

    def __init__(self, context: GameContext) -> None:
        self.context, self.host, self.state = context, context.host, context.state
        self.screens, self.notice = context.screens, context.notice
