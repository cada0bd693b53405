"""What the cabinet needs to know to run a program: a `[[programs]]` entry, or a library's ROM."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from drivers.bridge.layout import BridgeLayout


@dataclass(frozen=True)
class LaunchContext:
    """The cabinet's devices and settings at the time of a launch."""

    layout: BridgeLayout
    pad_paths: tuple[str, ...]
    """The node of each pad in /dev/input, in player order. Empty if the pads are simulated."""
    state_dir: Path
    """An existing folder for generated files and saves, shared by all programs."""
    volume: int = 80
    """From 0 to 100."""
    sound_environment: Mapping[str, str] = field(default_factory=dict)
    """The variables that select the sound output, such as AUDIODEV. The program inherits them."""
    rotate: int = 0
    """As `display.rotate`."""
    mirror: bool = False
    price: int = 0
    windowed: bool = False
    """Under `cabinet play`. The program opens a window and reads the PC's keys by itself."""

    @property
    def gain(self) -> float:
        return volume_gain(self.volume)


def volume_gain(volume: int) -> float:
    """A volume as a factor of amplitude, on the same curve as the cabinet's own sounds."""
    return (volume / 100) ** 2


@dataclass(frozen=True)
class Launch:
    """How to start a program, and how to ask it to quit."""

    command: tuple[str, ...]
    directory: str | None = None
    environment: Mapping[str, str] = field(default_factory=dict)
    """Added to the daemon's own variables, the sound output's and SDL_JOYSTICK_DEVICE."""
    quit_key: str | None = None
    """A key of the bridge's keyboard, such as "KEY_ESC", that makes it save and quit.

    With None, it is sent SIGTERM.
    """
    normal_statuses: frozenset[int] = frozenset({0})
    """The exit statuses of a normal quit."""
    change_volume: Callable[[int, int], Sequence[str]] | None = None
    """Given the old and new volume, returns the keys to tap on the bridge's keyboard.

    It is called in the frame loop. With None, a new volume applies from the next launch.
    """
    boot_seconds: float = 10
    """How long after it opens pad 1 an arcade game may ignore a coin, which is held back."""
    overlay: Mapping[str, str] = field(default_factory=dict)
    """This game's own labels for a phone's hand controller, by key, side button or "disc"."""
    quit_file: Path | None = None
    """It also saves and quits once this file exists, which works without the bridge's keyboard."""
    has_helpers: bool = False
    """It needs its other processes in order to save, so they get SIGTERM once it has exited."""


class Launchable(Protocol):
    """Something that `start_program` can run."""

    @property
    def name(self) -> str:
        """What `cabinet ctl status`, the log and the audits call it."""

    @property
    def title(self) -> str:
        """What players see, on the card and the marquee."""

    @property
    def menu_entry(self) -> str:
        """The entry of the game menu to return to."""

    @property
    def idle_seconds(self) -> int:
        """It is ended after this long without input; 0 is never."""

    @property
    def managed(self) -> bool:
        """Whether every control reaches it through the bridge, USB ones too, as they are mapped."""

    @property
    def controls(self) -> Mapping[str, str]:
        """What each control that it uses does, for the card and the lamps.

        The keys are "stick", "keypad", "keyboard" and the names in `PAD_BUTTONS`. Without
        "keyboard", keyboards work pad 1. Without "keypad", a keypad gives start and select.
        """

    @property
    def takes_coins(self) -> bool:
        """Whether it is an arcade game, whose coin slots are the pads' select buttons."""

    @property
    def console_keys(self) -> bool:
        """Whether START, coin and reset also press MAME's default keys on the bridge's keyboard."""

    def problems(self) -> Sequence[str]:
        """What is missing, each with its fix. It is not called in the frame loop."""

    def prepare(self, context: LaunchContext) -> Launch:
        """Write any files that it needs, or raise `CabinetError`. Not called in the frame loop."""
