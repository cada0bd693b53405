"""The file system being installed into: the machine's own, or a folder that stands for it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cabinet.problem import Problem


class Root:
    """Names are as the installed machine sees them. Each change returns whether it was needed."""

    def __init__(self, folder: Path) -> None:
        self._folder = Path(os.path.realpath(folder))

    def path(self, name: Path) -> Path:
        path = self._folder / name.relative_to("/")
        self._keep_inside(path.parent)
        return path

    def has(self, name: Path) -> bool:
        return os.path.lexists(self.path(name))

    def read(self, name: Path) -> bytes | None:
        path = self.path(name)
        self._keep_inside(path)
        with _explained(path, "read"):
            return path.read_bytes() if path.exists() else None

    def write(self, name: Path, content: bytes) -> bool:
        """The file appears whole or not at all, since half a config.txt may not boot."""
        if self.read(name) == content:
            return False
        path = Path(os.path.realpath(self.path(name)))
        partial = path.with_name(path.name + ".partial")
        with _explained(path, "written"):
            path.parent.mkdir(parents=True, exist_ok=True)
            partial.unlink(missing_ok=True)
            try:
                with partial.open("xb") as file:
                    file.write(content)
                    file.flush()
                    os.fsync(file.fileno())
                partial.replace(path)
            finally:
                partial.unlink(missing_ok=True)
        return True

    def link(self, name: Path, target: Path) -> bool:
        path = self.path(name)
        if path.is_symlink() and path.readlink() == target:
            return False
        with _explained(path, "written"):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.unlink(missing_ok=True)
            path.symlink_to(target)
        return True

    def remove(self, name: Path) -> bool:
        if not self.has(name):
            return False
        with _explained(self.path(name), "removed"):
            self.path(name).unlink()
        return True

    def _keep_inside(self, path: Path) -> None:
        if not Path(os.path.realpath(path)).is_relative_to(self._folder):
            raise Problem(
                f"{path} is reached by a link that leads out of {self._folder}. "
                "Make the link a relative one, or remove it."
            )


@contextmanager
def _explained(path: Path, done: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cure = "Use sudo." if isinstance(error, PermissionError) else "Mend that, and try again."
        raise Problem(f"{path} cannot be {done}: {error.strerror}. {cure}") from error
