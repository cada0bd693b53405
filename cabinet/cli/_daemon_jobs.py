"""The child process in which the daemon runs slow work: `cabinet.daemon.child_jobs` starts it.

It takes a job's name and arguments, and prints one JSON reply. Its working directory is the
request's own, and holds any file that came with it. Each job imports only what it needs.
"""

import json
import logging
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import msgspec

from cabinet.daemon.worker_main import subordinate_to_daemon
from cabinet.errors import CabinetError


def doctor(state_dir: Path, socket: str, config: str) -> dict[str, Any]:
    from cabinet.doctor import run_checks
    from cabinet.doctor.findings import findings_as_json
    from cabinet.doctor.snapshot import take_snapshot

    logging.getLogger("drivers").addHandler(logging.NullHandler())
    snapshot = take_snapshot(Path(config) if config else None, state_dir, Path(socket))
    return findings_as_json(run_checks(snapshot))


def packs(state_dir: Path) -> list[dict[str, Any]]:
    from cabinet.questions.packs import PackStore

    return PackStore(state_dir).listing()


def check_pack(state_dir: Path, name: str, options: str) -> dict[str, Any]:
    from cabinet.questions import preview

    return preview.check(Path(name), preview.parse_options(options))


def add_pack(state_dir: Path, name: str, options: str) -> dict[str, Any]:
    from cabinet.questions import preview

    return preview.add(Path(name), preview.parse_options(options), state_dir)


def remove_pack(state_dir: Path, name: str) -> dict[str, int]:
    from cabinet.questions.packs import PackStore

    return {"removed": PackStore(state_dir).remove(name)}


def back_up(state_dir: Path, target: str) -> None:
    from cabinet.store import backups

    backups.back_up(state_dir, Path(target))


def prepare_restore(state_dir: Path, source: str, target: str) -> None:
    from cabinet.core import uploads
    from cabinet.core.operator import may_be_restored
    from cabinet.store import archive, live_restore

    backup, room = Path(source), uploads.room_bytes(state_dir)
    if archive.is_archive(backup):
        backup = archive.unpack_database(backup, Path(), room // (live_restore.COPIES + 1))
    uploads.check_room("The backup", state_dir, backup.stat().st_size * live_restore.COPIES)
    live_restore.prepare(backup, state_dir, Path(target), may_be_restored)


_JOBS: tuple[Callable[..., object], ...] = (
    *(doctor, packs, check_pack, add_pack, remove_pack),
    *(back_up, prepare_restore),
)


def main() -> None:
    subordinate_to_daemon()
    name, state_dir, *arguments = json.load(sys.stdin)
    job = next(job for job in _JOBS if job.__name__ == name)
    try:
        with redirect_stdout(sys.stderr):  # pygame greets, and a plug-in may print
            reply = {"result": job(Path(state_dir), *arguments)}
    except CabinetError as error:
        reply = {"error": str(error)}
    json.dump(reply, sys.stdout, default=msgspec.to_builtins)


if __name__ == "__main__":
    main()
