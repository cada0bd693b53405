"""Loads a configuration file. All of its errors are raised together, as one `SettingsError`."""

import zlib
from importlib import resources
from pathlib import Path

from cabinet.settings.convert import to_settings
from cabinet.settings.errors import ErrorCollector
from cabinet.settings.errors import SettingsError as SettingsError
from cabinet.settings.schema import Settings
from cabinet.settings.toml_errors import parse_leniently
from cabinet.settings.validate import validate_settings
from cabinet.text import UnreadableFileError, decode, normalise_newlines, read_bytes

MAX_MEGABYTES = 1
MAX_TABLES = {"boards": 64, "inputs": 128}
"""Each of these is checked against all the others."""


def load(path: Path | str) -> Settings:
    """Read and validate a configuration file."""
    return parse(read_text(path), str(path))


def read_text(path: Path | str, cache: dict[str, str] | None = None) -> str:
    """The text of a file of up to 1 MB, in whichever encoding it was saved.

    `cache` holds the text of the last file read. Pass the same dict each time, and the encoding is
    detected again only when the file changes.
    """
    cache = {} if cache is None else cache
    try:
        data = read_bytes(Path(path), MAX_MEGABYTES)
        if data and not data.strip(b"\0"):
            raise UnreadableFileError(
                "it holds only NUL bytes, as a power cut can leave. Write it again, or restore it."
            )
        cached = [text for key, text in cache.items() if key == _checksum(data, text)]
        text = cached[0] if cached else decode(data).text if data else ""
        if "\0" in text or text.startswith("{\\rtf"):
            raise UnreadableFileError("it is not plain text. Save it as plain text, in UTF-8.")
    except UnreadableFileError as error:
        raise SettingsError([f"{path}: {error}"]) from None
    cache.clear()
    cache[_checksum(data, text)] = text
    return text


def _checksum(data: bytes, text: str) -> str:
    """It covers the text too, so that damage to a stored cache is a miss, and not a new setting."""
    return f"{len(data)} {zlib.crc32(data):08x} {zlib.crc32(text.encode(errors='replace')):08x}"


def parse(text: str, origin: str) -> Settings:
    """Validate a configuration. `origin` names it in error messages, and is usually its path."""
    errors = ErrorCollector(origin, text := normalise_newlines(text))
    _, tables = parse_leniently(text, errors)
    settings = to_settings(tables, errors)
    for name, limit in MAX_TABLES.items():
        if len(getattr(settings, name)) > limit:
            errors.add((name,), f"there are over {limit}. Remove some.")
            errors.raise_any()
    settings = validate_settings(settings, errors)
    errors.raise_any()
    return settings


def extract_valid_toml(text: str, origin: str) -> tuple[str, list[str]]:
    """The text as valid TOML, and an error message for each table that had to be left out."""
    errors = ErrorCollector(origin, text := normalise_newlines(text))
    try:
        return parse_leniently(text, errors)[0], errors.messages()
    except SettingsError as error:
        return "", error.faults


def profile_paths() -> dict[str, Path]:
    """The path of each profile in config/, by name."""
    folder = Path(str(resources.files("cabinet") / "config"))
    return {path.stem: path for path in sorted(folder.glob("*.toml"))}


def simulated_settings() -> Settings:
    """The settings of the cabinet that is simulated when no file is named."""
    path = profile_paths()["simulated"]
    return parse(path.read_text("utf-8"), str(path))
