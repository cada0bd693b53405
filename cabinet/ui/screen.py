"""The base class of every screen, and the read-only context that screens are given."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

from cabinet.core.credits import Credits
from cabinet.core.feedback import Feedback
from cabinet.core.game_run import GameManager
from cabinet.core.scores import HighScores
from cabinet.core.web_links import Link
from cabinet.input.requests import Request, RequestKind
from cabinet.library.library import Library
from cabinet.settings.schema import Settings
from cabinet.ui import theme
from drivers.clock import Clock
from drivers.events import ControlEvent
from drivers.lights.animation import Animation
from games.kit import sounds
from games.kit.actions import Action, Button, Device, DeviceKind, Press
from games.kit.canvas import Canvas
from games.kit.contract import Cartridge
from games.kit.cues import Controls, Show
from games.kit.sound import Sound

if TYPE_CHECKING:
    from games.kit.rivals import RivalCard

Card = tuple[int, Device | None, Controls]
"""For the side panels: a player's number (0 for anyone), their device, and what it does."""

_BUTTON_FOR_REQUEST = {RequestKind.START: Button.FIRE, RequestKind.EXIT: Button.BACK}


class Navigator(Protocol):
    """What a screen can ask of the `Shell`."""

    guest_initials: str
    """The initials last entered for a high score, until the players leave their game."""

    @property
    def screen(self) -> "Screen": ...

    @property
    def base(self) -> "Screen": ...

    def push(self, screen: "Screen") -> None: ...

    def pop(self) -> None: ...

    def replace_all(self, screen: "Screen") -> None: ...

    def open_menu(self, game: str | None = None) -> None: ...

    def step_volume(self, step: int) -> None: ...


@dataclass(frozen=True)
class FrameInfo:
    """The state of the controls and hardware in the current frame."""

    devices: tuple[Device, ...] = ()
    last_used: Device | None = None
    toggles: frozenset[str] = frozenset()
    """The toggle switches that are closed."""
    faults: Mapping[str, str] = field(default_factory=dict)
    """The active faults, by the name of the part."""
    wide: bool = True
    """Whether the display has room for the side panels."""
    guest_link: Link | None = None
    """What a guest scans to play by phone, while the web service is running."""


@dataclass(frozen=True)
class ScreenContext:
    """What screens can see. They change things only through the methods of these objects."""

    navigator: Navigator
    installed: Mapping[str, Cartridge]
    game_manager: GameManager
    credits: Credits
    scores: HighScores
    library: Library
    feedback: Feedback
    clock: Clock
    """Gives the time at which the current tick was due."""
    get_settings: Callable[[], Settings]
    get_frame: Callable[[], FrameInfo]

    @property
    def settings(self) -> Settings:
        return self.get_settings()

    @property
    def frame(self) -> FrameInfo:
        return self.get_frame()

    @property
    def enabled_games(self) -> list[str]:
        return [name for name in self.installed if name not in self.settings.games.off]

    @property
    def device_kind(self) -> DeviceKind:
        """The kind of device that was last used, or else the first one available."""
        usable = (device for device in self.frame.devices if device.kind is not DeviceKind.CONSOLE)
        device = self.frame.last_used or next(usable, None)
        return device.kind if device else DeviceKind.STICK


class Screen(ABC):
    """One screen on the `Shell`'s stack. Only the top one gets input and ticks."""

    name = "menu"
    """What `cabinet ctl status` calls it."""
    idle_timeout_factor = 1
    """It counts as abandoned after this many times `attract.idle_seconds`; 0 is never."""
    shows_old_faults = False
    """Whether faults stay on screen after their first few seconds."""
    explained_fault = ""
    """The part whose fault this screen explains by itself, so that it needs no banner."""
    has_heading = False
    """Whether it has a heading at the top, which a notice must hide completely."""
    ignores_button_map = False
    accepts_phones = True
    """Whether guests' phones can use it."""
    pauses_game = True
    """Whether a game under this screen is reported as paused."""
    marquee_animation: Animation | None = None
    """If set, the marquee plays this instead of `marquee`."""
    lit_lamps: Set[str] | None = None
    """If set, these lamps are lit instead of those of the usable controls."""

    def __init__(self, context: ScreenContext) -> None:
        self.context = context
        self.navigator, self.feedback = context.navigator, context.feedback
        self.age_ticks = 0

    @abstractmethod
    def handle_action(self, action: Action) -> None: ...

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    @property
    @abstractmethod
    def marquee(self) -> Show: ...

    def tick(self) -> None:
        self.age_ticks += 1

    def handle_request(self, request: Request) -> None:
        """By default a start switch acts as FIRE, and the exit switch as BACK."""
        if button := _BUTTON_FOR_REQUEST.get(request.kind):
            self.handle_action(Press(request.device, self.context.clock.now() // 1000, button))

    def capture(self, event: ControlEvent) -> bool:
        """Inspect a raw event before it is translated. Returning True consumes a press."""
        return False

    def prepare(self) -> None:  # noqa: B027
        """Ask `games.kit.preparation` for what may be needed next. Called after each `draw`."""

    def on_uncover(self) -> None:  # noqa: B027
        """Called when the screen above this one is closed."""

    def close(self) -> None:  # noqa: B027
        """Called when this screen leaves the stack."""

    def go_back(self, sound: Sound = sounds.BACK) -> None:
        self.feedback.play(sound)
        self.navigator.pop()

    def controls(self) -> Controls | None:
        """Return what each control does now, for the side panels and the lamps."""
        return Controls(steer="Choose", fire="Select", back="Back")

    def controls_of(self, device: Device) -> Controls | None:
        return self.controls()

    def cards(self) -> list[Card]:
        controls = self.controls()
        return [(0, self.context.frame.last_used, controls)] if controls else []

    def draw_footer(self, canvas: Canvas) -> None:
        theme.draw_footer(canvas, self.context.credits, self.age_ticks)
        # Controls with a title apply to some devices only, which the footer has no room to say.
        if not self.context.frame.wide and (controls := self.controls()) and not controls.title:
            theme.draw_legend(canvas, self.context.device_kind, controls)

    @property
    def game(self) -> str | None:
        """The game or program that is being played or offered."""
        return None

    @property
    def featured_game(self) -> str | None:
        """The game whose art is on screen. Other games' pictures are dropped when it changes."""
        return self.game

    @property
    def position(self) -> str | None:
        return None

    @property
    def rival_card(self) -> "RivalCard | None":
        """The computer player to show in the empty side panel, if any."""
        base = self.navigator.base
        return base.rival_card if base.name == "game" and self.name != "service" else None

    def fail_game(self, error: Exception) -> None:
        """End the game or demo that this screen is running, as if it had raised the error."""
        return

    @property
    def music(self) -> tuple[str | None, float]:
        """The game whose theme is to play, or None for the menu's, and the tempo: 0 is silence."""
        base = self.navigator.base
        if base.name == "game":
            return base.game, 0.0
        return None, 0.0 if self.name in ("service", "program") else 1.0

    @property
    def invites_phones(self) -> bool:
        """Whether a side panel that has room shows the QR code for guests' phones."""
        return self.name == "menu"

    @property
    def draws_pointer(self) -> bool:
        return False

    @property
    def digits_commit(self) -> bool:
        return False
