"""Starts Sway, and then becomes the emulator: python start_sway.py SWAY CONFIG COMMAND...

The emulator keeps this process, so its exit status and its signals need no forwarding. Sway stays
in the process group, and is ended with it. Only the standard library can be imported here.
"""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

_DISPLAY, _CONTROL_SOCKET, _LOG = Path("wayland-1"), Path("sway.sock"), Path("sway.log")
_POLL_SECONDS = 0.02
_TIMEOUT_SECONDS = 30
_WIDTH, _HEIGHT = 640, 480
"""jzIntv does not scale its picture to the screen, so Sway scales the screen to fit this size."""
_SCALE_STEP = 1 / 8
_SWAY_VARIABLES = {
    # The service has no login session. It opens the devices itself, through its groups.
    "LIBSEAT_BACKEND": "noop",
    "WLR_LIBINPUT_NO_DEVICES": "1",
    # The working directory, by a name that leaves room in a socket's address.
    "XDG_RUNTIME_DIR": "/proc/self/cwd",
    "SWAYSOCK": str(_CONTROL_SOCKET),
}


def main(sway: str, config: str, *command: str) -> int:
    """Returns only if Sway or the emulator does not start."""
    try:
        _start(Path(sway), config)
    except (OSError, subprocess.SubprocessError):
        sys.stderr.write(_LOG.read_text("utf-8", "replace"))
        sys.stderr.write("Sway, which rotates and mirrors the picture, did not start.\n")
        return os.EX_UNAVAILABLE
    for number in (signal.SIGPIPE, signal.SIGXFSZ):  # which Python ignores
        signal.signal(number, signal.SIG_DFL)
    variables = {
        "WAYLAND_DISPLAY": str(_DISPLAY.absolute()),
        "SDL_VIDEODRIVER": "wayland",
        "EGL_PLATFORM": "wayland",  # which libEGL cannot detect inside the service's sandbox
        # Otherwise SDL resizes the window's buffer to Sway's scale, and Stella does not notice.
        "SDL_VIDEO_HIGHDPI_DISABLED": "1",
        "SDL_VIDEO_WAYLAND_MODE_EMULATION": "0",  # which would stretch the picture
    }
    try:
        os.execve(command[0], command, os.environ | variables)
    except OSError as error:
        sys.stderr.write(f"{command[0]} cannot be run: {error.strerror}.\n")
    return os.EX_UNAVAILABLE


def _start(sway: Path, config: str) -> None:
    # In the emulator's output, Sway's warnings would hide the reason for a failure.
    with _LOG.open("wb") as log:
        server = subprocess.Popen(
            [sway, "--config", config], env=os.environ | _SWAY_VARIABLES, stdout=log, stderr=log
        )
    deadline = time.monotonic() + _TIMEOUT_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        time.sleep(_POLL_SECONDS)
        if _CONTROL_SOCKET.exists() and (scale := _fitting_scale(sway)):
            _ask(sway, f"output * scale {scale}").check_returncode()
            return
    raise ChildProcessError


def _fitting_scale(sway: Path) -> float:
    """It is 0 until Sway has a screen."""
    outputs = json.loads(_ask(sway, "--type=get_outputs").stdout or "[]")
    scales = (
        output["scale"] * min(output["rect"]["width"] / _WIDTH, output["rect"]["height"] / _HEIGHT)
        for output in outputs
        if output.get("active")
    )
    return float(min(scales, default=0) // _SCALE_STEP * _SCALE_STEP)


def _ask(sway: Path, request: str) -> subprocess.CompletedProcess[bytes]:
    command = (sway.with_name("swaymsg"), "--socket", _CONTROL_SOCKET, "--raw", request)
    return subprocess.run(command, capture_output=True, timeout=_TIMEOUT_SECONDS, check=False)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
