"""Writes uploaded ROMs and pictures into library folders, and deletes them.

The daemon decides whether a file may be uploaded or deleted, and where it is. An upload appears
whole or not at all.
"""

import asyncio
import errno
import fcntl
import os
import secrets
import shutil
import threading
from contextlib import suppress
from pathlib import Path

from aiohttp import web

from cabinet.errors import CabinetError
from cabinet.web.daemon_client import DAEMON
from cabinet.web.request_body import file_chunks, file_size

_PARTIAL_NAME = ".cabinet-upload-{}.part"
_RETRY_SECONDS = 1
_folder_lock = threading.RLock()
"""Held while claiming space or a name, so that two uploads cannot both take the last of it."""

routes = web.RouteTableDef()


class PartialFile:
    """A hidden file beside `path`, with all of its space allocated. Its methods block."""

    def __init__(self, path: Path, size: int, reserve_bytes: int) -> None:
        self._path = path
        self._partial = path.with_name(_PARTIAL_NAME.format(secrets.token_hex(8)))
        with _folder_lock:
            _remove_abandoned_files(path.parent)
            if shutil.disk_usage(path.parent).free - size < reserve_bytes:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            self._file = self._partial.open("xb")
            try:
                fcntl.flock(self._file, fcntl.LOCK_EX)
                os.posix_fallocate(self._file.fileno(), 0, max(1, size))
            except OSError:
                self.close()
                raise

    def write(self, chunk: bytes) -> None:
        self._file.write(chunk)

    def finish(self, replace: bool) -> None:
        self._file.truncate()
        os.fsync(self._file)
        with _folder_lock:
            if os.path.lexists(self._path) and not replace:
                raise FileExistsError
            self._partial.replace(self._path)
        folder = os.open(self._path.parent, os.O_DIRECTORY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)

    def close(self) -> None:
        """Remove the file, unless it was finished."""
        with suppress(OSError), self._file:
            self._partial.unlink(missing_ok=True)


def _remove_abandoned_files(folder: Path) -> None:
    """A power cut or a kill can leave a partial file. One that is still being written is locked."""
    with _folder_lock, suppress(OSError):
        for path in folder.glob(_PARTIAL_NAME.format("*")):
            with suppress(OSError), path.open("rb") as file:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                path.unlink()


async def clean_up_folders(app: web.Application) -> None:
    """Remove abandoned files from every library, as soon as the daemon says where those are."""
    while True:
        with suppress(CabinetError):
            for library in await app[DAEMON].call("libraries"):
                await asyncio.to_thread(_remove_abandoned_files, Path(library["folder"]))
            return
        await asyncio.sleep(_RETRY_SECONDS)


@routes.get("/api/libraries/{library}/upload-check", allow_head=False)
async def check_upload(request: web.Request) -> web.Response:
    """A browser reads no answer until it has sent the whole file, so the page asks first."""
    path, _ = await _destination(request, request.query.get("size", ""))
    return web.json_response({"file": path.name})


@routes.post("/api/libraries/{library}/files")
async def upload(request: web.Request) -> web.Response:
    size = file_size(request)
    path, reserve_bytes = await _destination(request, str(size))
    try:
        file = await asyncio.to_thread(PartialFile, path, size, reserve_bytes)
        try:
            async for chunk in file_chunks(request):
                await asyncio.to_thread(file.write, chunk)
            await asyncio.to_thread(file.finish, _may_replace(request))
        finally:
            await asyncio.to_thread(file.close)
    except FileExistsError:
        raise _conflict(path) from None
    except OSError as error:
        raise CabinetError(f"Cannot save {path.name}: {_explain(error, path.parent)}") from None
    await _rescan(request)
    return web.json_response({"file": path.name})


@routes.delete("/api/libraries/{library}/files")
async def delete(request: web.Request) -> web.Response:
    library, name = request.match_info["library"], request.query.get("file", "")
    allowed = await request.app[DAEMON].call("check-delete", library, name)
    paths = [Path(path) for path in allowed["paths"]]
    try:
        for path in paths:
            await asyncio.to_thread(path.unlink, missing_ok=True)
    except OSError as error:
        raise CabinetError(f"Cannot delete {path.name}: {_explain(error, path.parent)}") from None
    finally:
        await _rescan(request)
    return web.json_response({"deleted": [path.name for path in paths]})


async def _rescan(request: web.Request) -> None:
    with suppress(CabinetError):  # the folder has changed, and a daemon that starts scans anyway
        await request.app[DAEMON].call("rescan")


async def _destination(request: web.Request, size: str) -> tuple[Path, int]:
    """Where the file goes, and how many bytes must stay free there."""
    library, name = request.match_info["library"], request.query.get("file", "")
    place = await request.app[DAEMON].call("check-upload", library, name, size)
    path = Path(place["path"])
    if place["exists"] and not _may_replace(request):
        raise _conflict(path)
    return path, place["reserve_bytes"]


def _may_replace(request: web.Request) -> bool:
    return request.query.get("replace") == "true"


def _conflict(path: Path) -> web.HTTPConflict:
    return web.HTTPConflict(text=f"{path.name} is already in this library.")


def _explain(error: OSError, folder: Path) -> str:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return "it would leave too little free space. Delete some files, or use a larger card."
    if error.errno in (errno.EROFS, errno.EACCES, errno.EPERM):
        return (
            f"the web service may not write to {folder}. Run `sudo cabinet install`, which gives "
            "it access to each library's folder."
        )
    return f"{error.strerror}. Check {folder} with `cabinet doctor`."
