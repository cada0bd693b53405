"""Shuts down or restarts the computer."""

import logging
import subprocess
import threading
from collections.abc import Callable
from enum import Enum

log = logging.getLogger(__name__)


class PowerAction(Enum):
    """Each value is a `systemctl` command."""

    OFF = "poweroff"
    RESTART = "reboot"


def start_power_action(action: PowerAction, on_failure: Callable[[str], None]) -> None:
    """Run `systemctl` in the background. systemd then stops the daemon in the usual way."""

    def run() -> None:
        if fault := run_systemctl(action.value):
            log.error("%s", fault)
            on_failure(fault)

    threading.Thread(target=run, name="power", daemon=True).start()


def run_systemctl(*words: str) -> str | None:
    """Run a command that the installer's polkit rule allows. Returns why it failed, or None."""
    command = ["systemctl", "--no-ask-password", *words]
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
        if not done.returncode:
            return None
        reason = done.stderr.strip()
    except (OSError, subprocess.TimeoutExpired) as error:
        reason = str(error)
    return f"`systemctl {' '.join(words)}` failed: {reason} `cabinet install` allows it."
