"""Changes files in the target file system: the real root, or the folder given with --root."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from cabinet.errors import CabinetError
from cabinet.paths import copy_permissions


@dataclass(frozen=True)
class ReportLine:
    """One line of the installer's report."""

    text: str
    is_change: bool = True
    needs_reboot: bool = False
    is_warning: bool = False


class InstallRoot:
    """The target file system. A `name` is an absolute path on the installed machine.

    `write`, `link` and `remove` return whether they changed anything.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = Path(os.path.realpath(folder))

    def path(self, name: Path) -> Path:
        """Where `name` is on this machine."""
        path = self._folder / name.relative_to("/")
        self._require_inside(path.parent)
        return path

    def resolve(self, name: Path) -> Path:
        """The name that is left once every link has been followed."""
        self._require_inside(path := self._folder / name.relative_to("/"))
        return "/" / Path(os.path.realpath(path)).relative_to(self._folder)

    def exists(self, name: Path) -> bool:
        return os.path.lexists(self.path(name))

    def read(self, name: Path) -> bytes | None:
        path = self.path(name)
        self._require_inside(path)
        with _explain_errors(path, "read"):
            return path.read_bytes() if path.exists() else None

    def write(self, name: Path, content: bytes) -> bool:
        """Replace the file atomically, since a Pi may not boot with half a config.txt."""
        if self.read(name) == content:
            return False
        path = Path(os.path.realpath(self.path(name)))
        partial = path.with_name(path.name + ".partial")
        with _explain_errors(path, "written"):
            path.parent.mkdir(parents=True, exist_ok=True)
            partial.unlink(missing_ok=True)
            try:
                with partial.open("xb") as file:
                    file.write(content)
                    file.flush()
                    os.fsync(file.fileno())
                copy_permissions(path, partial)
                partial.replace(path)
            finally:
                partial.unlink(missing_ok=True)
        return True

    def link(self, name: Path, target: Path) -> bool:
        path = self.path(name)
        if path.is_symlink() and path.readlink() == target:
            return False
        with _explain_errors(path, "written"):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.unlink(missing_ok=True)
            path.symlink_to(target)
        return True

    def links_to(self, name: Path, target: Path) -> bool:
        path = self.path(name)
        return path.is_symlink() and (
            path.readlink() == target
            or os.path.realpath(path) == os.path.realpath(self.path(target))
        )

    def relative_target(self, name: Path, target: Path) -> Path:
        """A relative link target, which is valid both here and on the installed machine."""
        return Path(os.path.relpath(self.path(target), os.path.realpath(self.path(name).parent)))

    def make_folder(self, name: Path, mode: int, owner_uid: int | None = None) -> None:
        with _explain_errors(self.path(name), "written"):
            self.path(name).mkdir(mode, parents=True, exist_ok=True)
            if owner_uid is not None:
                os.chown(self.path(name), owner_uid, -1, follow_symlinks=False)

    def back_up(self, name: Path) -> Path:
        """Copy a file to NAME.old, and return that name."""
        backup = name.with_name(f"{name.name}.old")
        with _explain_errors(self.path(backup), "written"):
            self.path(backup).unlink(missing_ok=True)
            shutil.copy(self.path(name), self.path(backup))
        return backup

    def remove(self, name: Path) -> bool:
        if not self.exists(name):
            return False
        with _explain_errors(self.path(name), "removed"):
            self.path(name).unlink()
        return True

    def _require_inside(self, path: Path) -> None:
        if not Path(os.path.realpath(path)).is_relative_to(self._folder):
            raise CabinetError(
                f"{path} is reached by a link that leads out of {self._folder}. "
                "Make the link a relative one, or remove it."
            )


@contextmanager
def _explain_errors(path: Path, participle: str) -> Iterator[None]:
    """Turn an `OSError` into a message such as "PATH cannot be written", with a fix."""
    try:
        yield
    except OSError as error:
        fix = "Use sudo." if isinstance(error, PermissionError) else "Fix that, and try again."
        raise CabinetError(f"{path} cannot be {participle}: {error.strerror}. {fix}") from error
