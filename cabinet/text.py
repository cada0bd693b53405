"""Reads users' text files in any common encoding, and suggests fixes for mistyped words."""

import codecs
import difflib
import io
import os
import re
import select
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from cabinet.errors import CabinetError

MEGABYTE = 1_000_000
PIPE_TIMEOUT_SECONDS = 10

# What spreadsheets and editors save. Leaving out rare encodings makes detection more accurate on
# small files. Latin-1 is there for files that mix UTF-8 and Windows-1252 lines, which often hold a
# byte that Windows-1252 does not define.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le"),
    *("utf-32-be", "cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"),
    *("latin-1", "iso8859-2", "iso8859-9", "koi8-r", "cp850", "cp866", "cp874"),
    *("cp932", "euc-jp", "gb18030", "big5", "cp949"),
)
# chardet's models are of prose, with spaces between words and not a table's delimiters. It would
# also take DOS's end-of-file mark, or pasted terminal colour codes, as binary data.
_AS_PROSE = bytes.maketrans(b",;\t\x1a\x1b", b"     ")
_CONTROL_CHARACTER = re.compile(
    "[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"  # with bidirectional overrides
)


class UnreadableFileError(Exception):
    """A whole file is rejected. The message gives the cause and the fix, but not the path."""


class DecodedText(NamedTuple):
    """A file's text, with plain newlines, and the encoding that it was read in."""

    text: str
    encoding: str


def read_text(path: Path, max_megabytes: int, encoding: str | None = None) -> str:
    """Read and decode a file. Raises a `CabinetError` that names it if that fails."""
    try:
        return decode(read_bytes(path, max_megabytes), encoding).text
    except UnreadableFileError as error:
        raise CabinetError(f"{path}: {error}") from None


def read_bytes(path: Path, max_megabytes: int) -> bytes:
    """Read a file or a pipe. Raises `UnreadableFileError` if it is missing, too large or silent."""
    data = io.BytesIO()
    try:
        # Without O_NONBLOCK, opening a named pipe waits for ever for a writer.
        with io.FileIO(
            path, opener=lambda name, flags: os.open(name, flags | os.O_NONBLOCK)
        ) as file:
            while data.tell() <= max_megabytes * MEGABYTE:
                if not select.select([file], [], [], PIPE_TIMEOUT_SECONDS)[0]:
                    raise UnreadableFileError(
                        f"nothing was written to this pipe for {PIPE_TIMEOUT_SECONDS} s. "
                        "Name a file."
                    )
                if (chunk := file.read(MEGABYTE)) == b"":
                    return data.getvalue()
                data.write(chunk or b"")
    except FileNotFoundError:
        raise UnreadableFileError("there is no such file. Check its name.") from None
    except OSError as error:
        raise UnreadableFileError(f"{error.strerror}. Name a file that you can read.") from None
    raise UnreadableFileError(f"it is over {max_megabytes} MB. Use a smaller file.")


def decode(data: bytes, encoding: str | None = None) -> DecodedText:
    """Turn bytes into text, detecting the encoding unless one is given."""
    if encoding is None:
        # This takes 0.1 s and 37 MB, which a daemon with an unchanged configuration never spends.
        import chardet

        size = len(data.rstrip(b"\0")) or 1  # the whole file, less any padding
        encoding = chardet.detect(
            data.translate(_AS_PROSE), include_encodings=_ENCODINGS, max_bytes=size
        )["encoding"]
    if encoding is None:
        raise UnreadableFileError("it is not plain text. Save it as plain text, in UTF-8.")
    try:
        codec = codecs.lookup(encoding).name
        # Latin-1 keeps every byte, and ftfy then turns its control codes into Windows-1252's text.
        text = normalise_newlines(data.decode("latin-1" if codec == "cp1252" else codec))
    except (LookupError, ValueError) as error:
        raise UnreadableFileError(f"it is not {encoding} ({error}). Save it as UTF-8.") from None
    if not text.isascii() and not codec.startswith("utf"):
        text = _restore_utf_8_lines(text)
    return DecodedText(text.lstrip("\ufeff"), encoding)


def _restore_utf_8_lines(text: str) -> str:
    """Published question files mix UTF-8 lines with Windows-1252 ones, which ftfy repairs."""
    import ftfy

    # Only whole lines, since the partial fixes can damage correct text such as "IRMÃ E IRMÃO".
    config = ftfy.TextFixerConfig(restore_byte_a0=False, decode_inconsistent_utf8=False)
    restored = io.StringIO()
    for line in lines_of(text):
        restored.write(line if line.isascii() else ftfy.fix_encoding(line, config))
    return restored.getvalue()


def normalise_newlines(text: str) -> str:
    """Convert Windows and classic Mac line endings, and remove a leading byte-order mark."""
    text = text.lstrip("\ufeff")
    for ending in ("\r\r\n", "\r\n", "\r"):  # the first is a Windows ending, converted twice
        text = text.replace(ending, "\n")
    return text


def lines_of(text: str, offset: int = 0) -> Iterator[str]:
    """Yield the lines from `offset` on, each with its newline, without making a list of them."""
    while offset < len(text):
        end = text.find("\n", offset) + 1 or len(text)
        yield text[offset:end]
        offset = end


def escape_controls(text: str) -> str:
    """One line that is safe to print: its control characters are written as escapes."""
    return _CONTROL_CHARACTER.sub(lambda control: ascii(control[0])[1:-1], text)


def closest_match(word: str, choices: Iterable[str]) -> str | None:
    """The choice that `word` is most likely a mistyping of, if any is close."""
    return next(iter(difflib.get_close_matches(word[:60], list(choices), n=1)), None)


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence that suggests the closest choice, or "" if none is close."""
    match = closest_match(word, choices)
    return f'Did you mean "{match}"?' if match else ""


def match_name(what: str, name: str, names: Collection[str]) -> str:
    """Return `name` in lower case if it is one of `names`, or raise an error that suggests one."""
    if name.lower() in names:
        return name.lower()
    hint = did_you_mean(name.lower(), names) or f"Choose from: {', '.join(names)}."
    raise CabinetError(
        f"There is no {what} called {name!r}. {hint if names else 'There are none.'}"
    )
