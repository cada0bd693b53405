"""What a system's emulator knows about its files: which are games, and their real titles."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec
import platformdirs

from cabinet.emulators.mame_sets import describe_roms
from cabinet.emulators.system import EmulatedSystem
from cabinet.library.stamps import Stamp, stamp_of


class _Cache(msgspec.Struct):
    """MAME takes seconds to answer, so its answers are kept until it is upgraded."""

    program_stamp: Stamp
    titles: dict[str, str | None]
    """By file name. None is a file that is not a game."""


def known_titles(system: EmulatedSystem, files: Sequence[str]) -> dict[str, str]:
    """The files that are games, each with its title, or with "" if the emulator has none."""
    profile, names = system.profile, {file: file.rpartition("/")[2].lower() for file in files}
    bios = [*profile.bios, *profile.optional_bios]
    bios += [name for tag in profile.tags.values() for name in tag.bios]
    path = platformdirs.user_cache_path("cabinet") / f"{system.table.system}-titles.json"
    cache = _read_cache(path, stamp_of(str(system.find_program())))
    new = {Path(name) for name in names.values() if name not in cache.titles}
    facts = describe_roms(system, new)
    if facts.titles:
        for rom in new:
            if rom.name.isprintable():  # JSON cannot hold a name that is not UTF-8
                is_game = rom not in facts.not_games
                cache.titles[rom.name] = facts.titles.get(rom, "") if is_game else None
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(msgspec.json.encode(cache))
    titles = cache.titles | dict.fromkeys(map(str.lower, bios))
    return {
        file: title
        for file, name in names.items()
        # No-Intro sets include BIOS files, under this tag.
        if (title := titles.get(name, "")) is not None and not name.startswith("[bios]")
    }


def _read_cache(path: Path, program_stamp: Stamp) -> _Cache:
    with suppress(OSError, msgspec.MsgspecError, UnicodeError):
        cache = msgspec.json.decode(path.read_bytes(), type=_Cache)
        if cache.program_stamp == program_stamp:
            return cache
    return _Cache(program_stamp, {})
