"""Creates the ROM folders, and lets the web service write in those and nowhere else.

Two files do that. A drop-in opens each folder in the unit's read-only file system, and a
tmpfiles.d file gives the folder to the group `cabinet`, which both services have. Folders keep
their owner, and the files in them are not touched.
"""

import glob
import os
import re
import stat
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cabinet import paths
from cabinet.emulators.loading import builtin_profiles, load_profile
from cabinet.errors import CabinetError
from cabinet.install.root import InstallRoot, ReportLine
from cabinet.settings.schema import Settings

DROP_IN = Path(f"{paths.WEB_UNIT}.d/libraries.conf")
TMPFILES = Path("/etc/tmpfiles.d/cabinet.conf")

_HEADING = "# `cabinet install` writes this file, from the configuration's libraries.\n"
_DATA_FOLDERS = ("srv", "mnt", "media")
"""Under the root, the Filesystem Hierarchy Standard's folders for data and for other drives."""
_SYSTEM_FOLDER = re.compile(
    r"s?bin|boot|dev|etc|lib(x?32|64)?|lost\+found|opt|proc|run|snap|sys|tmp|usr|var"
)
_UNSAFE_CHARACTER = re.compile(r"""["'\\{}]""")
_SYSTEM_UIDS = range(1, 1000)
_NEW_FOLDER_MODE = 0o755
_MOVE = "Keep the ROMs in a folder of their own under /srv, /mnt or /media."


class LibraryFolder(NamedTuple):
    """A library's folder, with its links resolved."""

    path: Path
    refusal: str
    """Why the web service may not write there, with the fix, or "" if it may."""
    mode: int = 0
    """Its permissions, once the group has been given its own."""


def library_folders(root: InstallRoot, settings: Settings) -> list[LibraryFolder]:
    """The folder of each `[[library]]`, and the default one of each other built-in system."""
    names = _default_folders() | {table.system: Path(table.folder) for table in settings.library}
    protected = list(_files_that_are_run(root, settings))
    return list(dict.fromkeys(_examine(root, name, protected) for name in names.values()))


def permission_files(folders: list[LibraryFolder]) -> dict[Path, bytes]:
    """The contents of the two files."""
    modes = {str(path).replace("%", "%%"): mode for path, refusal, mode in folders if not refusal}
    # Each "-" lets a folder be missing, or be on a drive that has no permissions, such as FAT.
    writable = "".join(f'ReadWritePaths="-{name}"\n' for name in modes)
    shared = "".join(
        f'z- "{glob.escape(name)}" {mode:o} - cabinet\n' for name, mode in modes.items()
    )
    return {
        DROP_IN: f"{_HEADING}[Service]\n{writable}".encode(),
        TMPFILES: f"{_HEADING}{shared}".encode(),
    }


def set_up(root: InstallRoot, settings: Settings, owner_uid: int | None) -> Iterator[ReportLine]:
    """A new folder belongs to `owner_uid`, who can then copy files in without sudo."""
    folders = library_folders(root, settings)
    for path, refusal, _ in (*folders, LibraryFolder(paths.BIOS_FOLDER, "")):
        if refusal:
            yield ReportLine(refusal, is_change=False, is_warning=True)
        elif root.exists(path):
            continue
        elif path.is_relative_to("/srv"):
            root.make_folder(path, _NEW_FOLDER_MODE, owner_uid)
            contents = "BIOS files" if path == paths.BIOS_FOLDER else "ROMs"
            yield ReportLine(f"Created {path}: copy {contents} there.")
        else:  # on the card, it would hide that its drive is missing
            fix = "Mount its drive or create it, and run `sudo cabinet install` again."
            yield ReportLine(f"There is no folder {path}. {fix}", is_change=False, is_warning=True)
    for name, content in permission_files(folders).items():
        if root.write(name, content):
            yield ReportLine(f"Wrote {name}: the web service may write in the ROM folders.")


def remove(root: InstallRoot) -> Iterator[ReportLine]:
    """Remove the two files, and the default folders that are empty."""
    for name in (DROP_IN, TMPFILES):
        if root.remove(name):
            yield ReportLine(f"Removed {name}.")
    top = paths.ROM_FOLDERS.parent
    defaults = [*_default_folders().values(), paths.ROM_FOLDERS, paths.BIOS_FOLDER, top]
    for name in (DROP_IN.parent, *defaults):
        with suppress(OSError, CabinetError):
            root.path(name).rmdir()
    if root.exists(top):
        yield ReportLine(f"Kept {top}: your ROMs and BIOS files.", is_change=False)


def _default_folders() -> dict[str, Path]:
    return {system: paths.ROM_FOLDERS / system for system in builtin_profiles()}


def _examine(root: InstallRoot, name: Path, protected: list[Path]) -> LibraryFolder:
    mode = _NEW_FOLDER_MODE
    try:
        path = root.resolve(name)
        cause = _unsuitable(path) or _holds_protected_file(root, path, protected)
        if not cause and root.exists(path):
            status = root.path(path).stat()
            cause, mode = _in_other_use(root, status), stat.S_IMODE(status.st_mode)
    except CabinetError as error:
        return LibraryFolder(name, str(error))
    except OSError as error:
        return LibraryFolder(name, f"{name} cannot be used: {error.strerror}. Check its drive.")
    if cause:
        return LibraryFolder(path, f"{path} takes no uploads, since {cause}. {_MOVE}")
    return LibraryFolder(path, "", mode | stat.S_ISGID | stat.S_IRWXG)


def _unsuitable(path: Path) -> str | None:
    top, *rest = path.parts[1:] or ("",)
    if top in ("home", "root"):
        return "home folders are hidden from the services"
    if not top or _SYSTEM_FOLDER.fullmatch(top) or (top in _DATA_FOLDERS and not rest):
        return "it is among the system's own folders"
    if paths.ROM_FOLDERS.is_relative_to(path):
        return "it holds the folders of every system"
    if _UNSAFE_CHARACTER.search(str(path)) or not str(path).isprintable():
        return "its name has a quotation mark, a brace, a backslash or a control character"
    return None


def _in_other_use(root: InstallRoot, status: os.stat_result) -> str | None:
    if not stat.S_ISDIR(status.st_mode):
        return "it is not a folder"
    if status.st_uid in _SYSTEM_UIDS and status.st_uid not in _own_uids(root):
        return "it belongs to another service"
    return None


def _holds_protected_file(root: InstallRoot, path: Path, protected: list[Path]) -> str | None:
    for needed in protected:
        with suppress(CabinetError):
            if needed.is_relative_to(path) or root.resolve(needed).is_relative_to(path):
                return f"it holds {needed}, which decides what the cabinet runs"
    return None


def _own_uids(root: InstallRoot) -> set[int]:
    users = root.read(Path("/etc/passwd")) or b""
    return set(map(int, re.findall(rb"^cabinet(?:-web)?:[^:]*:(\d+):", users, re.M)))


def _files_that_are_run(root: InstallRoot, settings: Settings) -> Iterator[Path]:
    """Profiles, emulators, BIOS folders, and the files in programs' commands that are not ROMs."""
    yield paths.BIOS_FOLDER
    profiles = map(load_profile, builtin_profiles()) if settings.programs else ()
    rom_types = {extension for profile in profiles for extension in profile.extensions}
    for table in settings.library:
        words = [table.profile, table.bios]
        with suppress(CabinetError):  # `cabinet doctor` reports an invalid profile
            profile = load_profile(table.system, table.profile and root.path(Path(table.profile)))
            words += [*profile.command, profile.core]
            rom_types.update(profile.extensions)
        yield from (Path(word) for word in words if word and word.startswith("/"))
    for program in settings.programs:
        for index, word in enumerate(program.command):
            file = Path("/", program.directory or "", word)
            if (not index or file.suffix.lower() not in rom_types) and _is_file(root, file):
                yield file


def _is_file(root: InstallRoot, name: Path) -> bool:
    try:
        return root.path(name).is_file()
    except (CabinetError, OSError):  # an argument can be any text
        return False
