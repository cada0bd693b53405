"""Turns the installed web service on and off.

Its unit starts only while `paths.WEB_ENABLED` exists, so the choice outlasts a reboot. polkit lets
the daemon start and stop that one unit.
"""

import logging
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from cabinet import paths
from cabinet.core.power import run_systemctl
from cabinet.store.backups import fsync

# One thread, so that changes happen in the order in which they were asked for.
_executor = ThreadPoolExecutor(1, "web service")

log = logging.getLogger(__name__)


class WebServiceSwitch:
    """The web service's on/off state. `root` is the folder that holds this machine's /etc."""

    def __init__(self, root: Path) -> None:
        self._flag = root / paths.WEB_ENABLED.relative_to("/")
        self.is_installed = (root / paths.WEB_UNIT.relative_to("/")).exists()
        try:
            self.is_on = self._flag.exists()
        except PermissionError:  # this is not the installed service, whose folder that is
            self.is_installed = self.is_on = False
        self.fault: str | None = None
        """Why the last change failed."""

    def turn(self, on: bool) -> Future[None]:
        """Start or stop the service, in the background, and keep it so across reboots."""
        self.is_on, self.fault = on, None
        return _executor.submit(self._change, on)

    def _change(self, on: bool) -> None:
        try:
            if on:
                self._flag.touch()
            else:
                self._flag.unlink(missing_ok=True)
            fsync(self._flag.parent)
        except OSError as error:
            self.fault = f"Cannot change {paths.WEB_ENABLED}: {error.strerror}."
            self.is_on = not on
        else:
            self.fault = run_systemctl("--no-block", "start" if on else "stop", paths.WEB_UNIT.name)
        if self.fault:
            log.error("%s", self.fault)
