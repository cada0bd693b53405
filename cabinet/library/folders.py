"""Lists the files under a folder, and records what is needed to notice a change later."""

import os
import stat
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from cabinet.library.stamps import Stamp, stamp_from, stamp_of

MAX_ENTRIES = 300_000
"""Files and folders. More than this is probably a whole disk, named by mistake."""
SETTLE_SECONDS = 3
"""A file changed this recently may still be being copied. FAT also rounds its times to 2 s."""
_SYSTEM_FOLDERS = frozenset(
    ("__macosx", "$recycle.bin", "system volume information", "lost+found", "@eadir", "#recycle")
)


@dataclass
class FolderListing:
    """What was found under a folder."""

    files: list[str] = field(default_factory=list)
    """Relative paths. Those in shallower folders come first."""
    stamps: dict[str, Stamp] = field(default_factory=dict)
    """Of the paths whose change calls for a new listing."""
    problems: list[str] = field(default_factory=list)
    is_settled: bool = True
    """False if something was changing, so that the listing should be made again."""

    def note(self, path: str, status: os.stat_result, watch: bool) -> None:
        self.is_settled &= abs(time.time() - status.st_ctime) > SETTLE_SECONDS
        if watch:
            self.stamps[path] = stamp_from(status)


def list_folder(root: str, is_wanted: Callable[[str], bool]) -> FolderListing:
    """List the wanted files that are not hidden or empty. Links are followed, to a folder once."""
    listing = FolderListing(stamps={root: stamp_of(root)})
    folders, linked_folders = deque([""]), deque[str]()
    seen, entry_count = set(), 0
    # Links come last, so that a folder that is also linked to keeps its own path.
    while folders or linked_folders:
        relative = (folders or linked_folders).popleft()
        folder = f"{root}/{relative}".rstrip("/") or "/"
        try:
            status = os.stat(folder)  # noqa: PTH116
            if (status.st_dev, status.st_ino) in seen:
                continue
            seen.add((status.st_dev, status.st_ino))
            listing.note(folder, status, watch=True)
            with os.scandir(folder) as found:
                entries = sorted(found, key=lambda entry: entry.name)
        except OSError as error:
            listing.problems.append(describe_error(folder, error))
            continue
        if (entry_count := entry_count + len(entries)) > MAX_ENTRIES:
            listing.problems.append(
                f"{root} holds over {MAX_ENTRIES:,} files, and the rest are left out. "
                "Name a folder that holds only this system's ROMs."
            )
            break
        for entry in entries:
            if entry.name.startswith(".") or entry.name.lower() in _SYSTEM_FOLDERS:
                continue
            try:
                status = entry.stat()
            except OSError as error:
                listing.stamps[entry.path] = ()  # a link to a drive that may be plugged in later
                if isinstance(error, PermissionError):
                    listing.problems.append(describe_error(entry.path, error))
                continue
            if stat.S_ISDIR(status.st_mode):
                queue = linked_folders if entry.is_symlink() else folders
                queue.append(f"{relative}{entry.name}/")
            elif stat.S_ISREG(status.st_mode) and is_wanted(entry.name):
                listing.note(entry.path, status, watch=not status.st_size)
                if status.st_size:
                    listing.files.append(relative + entry.name)
    return listing


def describe_error(path: str, error: OSError) -> str:
    """What is wrong with a folder, and how to fix it."""
    if path.startswith(("/home/", "/root/")) and "INVOCATION_ID" in os.environ:
        return f"The service cannot see {path}, in a home folder. Move the ROMs to /srv."
    if isinstance(error, FileNotFoundError):
        return f"There is no folder {path}. Create it, plug in its drive, or correct [[library]]."
    if isinstance(error, NotADirectoryError):
        return f"{path} is not a folder. In [[library]], name the folder that holds the ROMs."
    if isinstance(error, PermissionError):
        return f"{path} cannot be read. Let everyone read it, with chmod -R a+rX."
    return f"{path} cannot be read: {error.strerror}. Check its drive."
