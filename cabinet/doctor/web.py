"""Checks of the web service, and of the folders that it uploads to."""

import os
from collections.abc import Iterator
from dataclasses import replace

from cabinet import paths
from cabinet.doctor.access import first_denied_part
from cabinet.doctor.findings import Finding, ok, warning
from cabinet.doctor.snapshot import DaemonUser, SystemSnapshot, service_user
from cabinet.install import library_folders, system
from cabinet.install.root import InstallRoot

_INSTALL_AGAIN = "Run `sudo cabinet install`."
_SEE_LOG = "See `journalctl -b -u cabinet-web` for the cause."


def check_web(snapshot: SystemSnapshot) -> Iterator[Finding]:
    """Each finding is at most a warning, since the games work without the web service."""
    if not snapshot.is_installed:
        return
    if not snapshot.path(paths.WEB_UNIT).exists():
        yield warning("The web service is not installed.", _INSTALL_AGAIN)
        return
    if is_on := snapshot.path(paths.WEB_ENABLED).exists():
        yield from _check_running(snapshot)
    else:
        yield ok("It is off. The service menu turns it on.")
    if not snapshot.config_error:
        yield from _check_folders(snapshot, is_on)


def _check_running(snapshot: SystemSnapshot) -> Iterator[Finding]:
    unit = system.unit_properties("ActiveState", "NRestarts", unit=system.WEB_SERVICE)
    addresses = snapshot.status.get("web", []) if snapshot.status else None
    if addresses:
        yield ok(f"It is running, at {' and '.join(addresses)}.")
    elif unit.get("ActiveState") == "inactive":
        fix = "Run `sudo systemctl start cabinet-web`."
        yield warning("The web service is turned on, but has been stopped.", fix)
    elif addresses is None and unit.get("ActiveState") == "active":
        yield ok("It is running, and waiting for the daemon.")
    else:
        yield warning("The web service is turned on, but is not serving yet.", _SEE_LOG)
    if restarts := int(unit.get("NRestarts", 0)):
        times = f"{restarts} time{'s' * (restarts > 1)}"
        yield warning(f"The web service has been restarted {times}.", _SEE_LOG)


def _check_folders(snapshot: SystemSnapshot, is_on: bool) -> Iterator[Finding]:
    root = InstallRoot(snapshot.root)
    folders = library_folders.library_folders(root, snapshot.settings)
    files = library_folders.permission_files(folders)
    if any(root.read(name) != content for name, content in files.items()):
        yield warning("The ROM folders have changed since the installer ran.", _INSTALL_AGAIN)
    elif is_on:
        user = service_user(system.WEB_SERVICE)
        for folder in folders:
            if folder.refusal:
                yield warning(folder.refusal)
            elif user:
                yield from _check_writable(snapshot, user, folder)


def _check_writable(
    snapshot: SystemSnapshot, user: DaemonUser, folder: library_folders.LibraryFolder
) -> Iterator[Finding]:
    blocked = first_denied_part(replace(snapshot, user=user), folder.path, os.W_OK | os.X_OK)
    if blocked == folder.path:
        yield warning(
            f"The web service may not write in {blocked}.",
            f"{_INSTALL_AGAIN} Mount a FAT or exFAT drive with the options gid=cabinet,umask=002.",
        )
    elif blocked:
        yield warning(
            f"The web service may not enter {blocked}.", f"Run `sudo chmod a+x {blocked}`."
        )
