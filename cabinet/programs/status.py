"""What a `ProgramRunner` and the screen that shows it tell each other."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from cabinet.input.phone_messages import View
from cabinet.programs.guide import ControlGuide
from cabinet.programs.launch import Launchable
from games.kit.actions import Device


class Phase(Enum):
    """How far a run has got. It only moves forwards."""

    CARD = auto()
    RUNNING = auto()
    ENDING = auto()
    """The program has been asked to quit, and still has the display."""
    OVER = auto()


@dataclass(frozen=True)
class Failure:
    """Why a run ended badly."""

    summary: str
    details: Sequence[str] = ()
    """What is missing, or the program's own last lines."""
    is_output: bool = False
    refunded: int = 0


@dataclass
class ProgramStatus:
    """One run of one program."""

    program: Launchable
    free: bool
    on_start: Callable[[], object] | None = None
    starter: Device | None = None
    """The device that chose the program."""
    ready: bool = False
    """Set by the screen once the player has had time to read the card."""
    wants_exit: bool = False
    phase: Phase = Phase.CARD
    guide: ControlGuide | None = None
    """None until the runner takes it on, which waits for any earlier program to end."""
    windowed: bool = False
    seconds_left: int | None = None
    """Until the program is ended for being idle."""
    follows_volume: bool = False
    failure: Failure | None = None
    phone_views: Mapping[str, View] = field(default_factory=dict)
    """What each guest's phone shows while the program runs, by its input's name."""

    @property
    def running(self) -> bool:
        return self.phase in (Phase.RUNNING, Phase.ENDING)
