"""Backs up and restores a whole cabinet: database, configuration, wiring and programs' saves."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from cabinet import paths
from cabinet.errors import CabinetError
from cabinet.store import archive, backups, integrity, pairings
from cabinet.store.archive import PlugIn
from cabinet.store.lock import lock_state_dir
from cabinet.text import MEGABYTE

_WORK_PREFIX = ".backup-work-"
_NOT_BACKED_UP = re.compile(
    r"cabinet([.-][\w.-]+)?\.(db|zip)([.-].*)?|replays|control(\.(lock|game|resume))?"
    rf"|{re.escape(pairings.FILE)}.*|{re.escape(paths.TRANSFERS)}|{paths.WEB_ENABLED.name}"
    rf"|files\.replaced-\d+|{re.escape(_WORK_PREFIX)}.*"
)
"""In the state directory: the database's files, backups, diagnostics and caches. Also the web
service's pairings and switch, so that a restore never opens a cabinet to the network."""


@dataclass(frozen=True)
class Restored:
    """What `restore` did."""

    config: Path | None
    """The file that holds the restored configuration, if the backup had one."""
    kept: list[Path]
    """Where the replaced files are now."""
    plug_ins: tuple[PlugIn, ...]


def back_up(
    state_dir: Path, config: Path | None, plug_ins: tuple[PlugIn, ...], target: Path
) -> list[str]:
    """Write an archive to a new file, and return a note on each thing that it leaves out.

    External programs save under the state directory, because it is the service's home.
    """
    backups.require_new(target)
    notes: list[str] = []
    try:
        with TemporaryDirectory(prefix=_WORK_PREFIX, dir=target.parent) as name:
            work = Path(name).resolve()
            backups.back_up(state_dir, work / archive.DATABASE)
            files = {archive.DATABASE: work / archive.DATABASE}
            if config and not paths.is_wizard_config(config, state_dir):
                files[archive.CONFIGURATION] = config
            top = [path for path in state_dir.iterdir() if not _NOT_BACKED_UP.fullmatch(path.name)]
            for member, path in _walk(top, archive.STATE, notes):
                files[member] = path
                if len(files) >= archive.MAX_FILES:
                    raise _too_much(state_dir, f"{archive.MAX_FILES:,} files")
            size = sum(path.stat().st_size for path in files.values())
            if size > (archive.MAX_MEGABYTES - 1) * MEGABYTE:
                raise _too_much(state_dir, f"{archive.MAX_MEGABYTES:,} MB")
            partial = work / "backup.zip"
            partial.touch(0o600)  # it holds the PIN, and any password that an emulator stored
            archive.write(partial, files, plug_ins)
            backups.fsync(partial)
            partial.replace(target)
        backups.fsync(target.parent)
    except OSError as error:
        is_source = error.filename and _WORK_PREFIX not in str(error.filename)
        raise CabinetError(
            f"Cannot back up to {target}: {f'{error.filename}: ' if is_source else ''}"
            f"{integrity.describe(error)}. Check that the files are readable, with sudo if need "
            "be, and that the target folder exists, is writable and has free space."
        ) from error
    return notes


def restore(backup: Path, state_dir: Path, config: Path | None) -> Restored:
    """Replace the cabinet's files with an archive's. After an error, nothing has changed.

    `config` is where to put the configuration, if not where the cabinet looks for it.
    """
    with (
        lock_state_dir(state_dir),
        backups.explain_restore_errors(backup, state_dir),
        TemporaryDirectory(prefix=_WORK_PREFIX, dir=state_dir) as name,
    ):
        work = Path(name)
        for abandoned in set(state_dir.glob(f"{_WORK_PREFIX}*")) - {state_dir / work.name}:
            shutil.rmtree(abandoned, ignore_errors=True)
        manifest = archive.unpack(backup, work)
        entries = _prepare_entries(work / archive.STATE, state_dir)
        with (
            backups.staged_database(work / archive.DATABASE, state_dir, backup),
            ExitStack() as undo,
        ):
            os.sync()  # so that a power cut cannot leave the renamed files empty
            kept = _replace_entries(entries, state_dir, undo)
            has_wiring = any(entry.name == paths.WIZARD_CONFIG for entry in entries)
            config, old_config = _replace_config(work, has_wiring, state_dir, config, undo)
            old_database = backups.replace_database(state_dir)
            undo.pop_all()
        os.sync()
    replaced = [path for path in (old_database, old_config, kept) if path]
    return Restored(config, replaced, manifest.plug_ins)


def _walk(entries: list[Path], folder: str, notes: list[str]) -> Iterator[tuple[str, Path]]:
    for path in sorted(entries):
        member = f"{folder}/{path.name}"
        is_wiring = member == f"{archive.STATE}/{paths.WIZARD_CONFIG}"
        if path.name.startswith(_WORK_PREFIX) or path.name == ".cache":
            continue
        if not archive.is_valid_name(member):
            notes.append(f"{str(path)!r} is left out: its name is too long, or is not text.")
        elif (path.is_symlink() and not is_wiring) or not (path.is_file() or path.is_dir()):
            notes.append(f"{path} is left out: it is a link, or not a regular file.")
        else:
            yield member, path
            if path.is_dir():
                yield from _walk(list(path.iterdir()), member, notes)


def _too_much(state_dir: Path, limit: str) -> CabinetError:
    return CabinetError(
        f"{state_dir} holds over {limit}, which is the limit of a full backup. "
        "Move ROMs and other large files elsewhere, such as /srv."
    )


def _prepare_entries(unpacked: Path, state_dir: Path) -> list[Path]:
    """Give the unpacked files their owner, and return those at the top."""
    for path in unpacked.rglob("*"):
        if path.is_dir():
            path.chmod(0o750)
        backups.give_to_owner_of(state_dir, path)
    entries = sorted(unpacked.glob("*"))
    for entry in entries:
        if _NOT_BACKED_UP.fullmatch(entry.name):
            raise integrity.DamageError(f"{entry.name} is one of the cabinet's own files")
    return entries


def _replace_entries(entries: list[Path], state_dir: Path, undo: ExitStack) -> Path | None:
    """Rename whole entries, so that nothing is ever written through a link that is there now."""
    kept = backups.unused_name(state_dir / "files", "replaced")
    for entry in entries:
        if os.path.lexists(target := state_dir / entry.name):
            if not kept.exists():
                kept.mkdir(0o750)
                undo.callback(kept.rmdir)
                backups.give_to_owner_of(state_dir, kept)
            _rename(target, kept / entry.name, undo)
        _rename(entry, target, undo)
    return kept if kept.exists() else None


def _replace_config(
    work: Path, has_wiring: bool, state_dir: Path, named: Path | None, undo: ExitStack
) -> tuple[Path | None, Path | None]:
    """Return the file that now holds the configuration, and where the one it replaced is kept."""
    own, wiring = work / archive.CONFIGURATION, state_dir / paths.WIZARD_CONFIG
    if not own.exists() and not has_wiring:
        return None, None
    is_service = state_dir.resolve() == paths.SERVICE_STATE
    target = named or (paths.SERVICE_CONFIG if is_service else paths.user_config())
    links_to_wiring = target.is_symlink() and paths.is_wizard_config(target, state_dir)
    if not own.exists() and paths.is_wizard_config(target, state_dir):
        return target, None
    old = None
    if links_to_wiring:
        undo.callback(target.symlink_to, target.readlink())
        target.unlink()
    elif os.path.lexists(target):  # it would hide the wizard's wiring, even if nothing replaces it
        _rename(target, old := backups.unused_name(target, "replaced"), undo)
    if not (own.exists() or named or is_service):
        return wiring, old
    target.parent.mkdir(parents=True, exist_ok=True)
    undo.callback(target.unlink, missing_ok=True)
    if own.exists() or named:
        shutil.copyfile(own if own.exists() else wiring, target)
        with suppress(PermissionError):  # FAT has no modes
            target.chmod(0o644)
        if old:
            paths.copy_permissions(old, target)
    else:
        target.symlink_to(os.path.relpath(wiring.resolve(), target.parent.resolve()))
    return target, old


def _rename(source: Path, target: Path, undo: ExitStack) -> None:
    source.rename(target)
    undo.callback(target.rename, source)
