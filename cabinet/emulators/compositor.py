"""Rotates and mirrors the picture of an emulator that cannot, by running it under Sway.

Weston would do too, but Debian 12 builds it without libseat, so it needs root or a login session.
"""

import sys
from dataclasses import replace
from pathlib import Path

from cabinet.emulators.run_folder import RunFolder
from cabinet.programs.launch import Launch, LaunchContext

PROGRAM = "sway"
INSTALL = "Run `sudo apt install --no-install-recommends sway`."
_STARTER = Path(__file__).with_name("start_sway.py")


def wrap(launch: Launch, sway: Path, folder: RunFolder, context: LaunchContext) -> Launch:
    """Return the same launch, under a Sway that has no key bindings and runs nothing else."""
    config = [
        f"output * transform {_transform(context.rotate, context.mirror)}",
        "default_border none",
        "seat * hide_cursor 100",
        "xwayland disable",
        "swaybg_command -",
        "swaynag_command -",
    ]
    starter = (sys.executable, "-IS", str(_STARTER), str(sway), folder.write("sway.conf", config))
    return replace(launch, command=(*starter, *launch.command), has_helpers=True)


def _transform(rotate: int, mirror: bool) -> str:
    return (f"flipped-{rotate}" if mirror else str(rotate)).removesuffix("-0")
