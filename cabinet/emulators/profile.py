"""The keys of a system profile: the data file that says how one system's ROMs are run."""

import re
from pathlib import PurePath
from typing import Annotated, Literal, Self

from msgspec import Meta, field
from msgspec.structs import replace

from cabinet.settings.kinds.base import ConfigTable


class Control(ConfigTable, frozen=True):
    """What one of the cabinet's controls does in the emulator, and its name on the card."""

    label: str = ""
    action: str = ""


class Tag(ConfigTable, frozen=True):
    """What is added to a profile for the ROMs that have one tag."""

    arguments: tuple[str, ...] = ()
    bios: tuple[str, ...] = ()
    controls: dict[str, Control] = field(default_factory=dict)


class SystemProfile(ConfigTable, frozen=True):
    """A whole file. After loading, each extension is in lower case and starts with a dot."""

    title: str = ""
    extensions: tuple[str, ...] = ()
    emulator: Literal["jzintv", "mame", "retroarch", "stella", "other"] = "other"
    """Whose keymap and flags are generated."""
    command: tuple[str, ...] = ()
    """The program, and the arguments that follow the generated ones."""
    core: str = ""
    """The name or full path of a libretro core."""
    install: str = ""
    """The fix for a missing program or core."""
    bios: tuple[str, ...] = ()
    optional_bios: tuple[str, ...] = ()
    aspect_ratio: Annotated[float, Meta(ge=0.25, le=4)] = 4 / 3
    quit_key: str | None = None
    normal_statuses: tuple[Annotated[int, Meta(ge=0, le=255)], ...] = (0,)
    takes_coins: bool = False
    boot_seconds: Annotated[float, Meta(ge=0, le=600)] = 10
    controls: dict[str, Control] = field(default_factory=dict)
    settings: dict[str, str | bool | int | float] = field(default_factory=dict)
    """Lines of RetroArch's configuration."""
    tags: dict[str, Tag] = field(default_factory=dict)

    @property
    def actions(self) -> dict[str, str]:
        """The emulator's action for each button."""
        return {name: control.action for name, control in self.controls.items() if control.action}

    def for_rom(self, path: PurePath) -> Self:
        """Apply the tags of a ROM, whose path is relative to its system's folder.

        A ROM's tags are the names of its folders, and the words in brackets in its name.
        """
        bracketed = re.findall(r"[(\[]([^()\[\]]*)[)\]]", path.stem)
        words = [*path.parent.parts, *",".join(bracketed).split(",")]
        names, profile = {word.strip().lower() for word in words}, self
        for tag in (tag for name, tag in self.tags.items() if name in names):
            profile = replace(
                profile,
                command=profile.command + tag.arguments,
                bios=profile.bios + tag.bios,
                controls=profile.controls | tag.controls,
            )
        return profile
