"""From a file's bytes to TOML's tables, however an editor saved them."""

import codecs
import re
import tomllib
from pathlib import Path
from typing import Any

from cabinet.settings.faults import SettingsError, shown

LARGEST = 1_000_000

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What word processors and web pages put in place of plain quotes, spaces and minus signs.
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("“”„", '"')
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("\u00a0\u2009\u202f\u3000", " ")
    | dict.fromkeys("\u2212\u2013", "-")
    | dict.fromkeys("\u200b\ufeff\x1a", "")
)
_FENCE = re.compile(r"^\s*```\w*\s*$")
"""The line that comes along when an example is copied from Markdown."""
_CURES = (
    (r"=\s*(?!true|false)(?i:true|false)\b", "Write true and false in lower case."),
    (r"(?i)^pin\s*=\s*0", 'Put a PIN that starts with 0 in "double quotes".'),
    (r"[=\[,]\s*-?0\d", "Write numbers with no zero in front."),
    (r"=\s*\d+,\d+\s*(#|$)", "Write fractions with a point, and lists in [ ]."),
    (r'"[^"]*\\', "Put text that has a backslash in 'single quotes'."),
    (r"=\s*(?!true|false)[A-Za-z/]|\[\s*[A-Za-z]\w*\s*,", 'Put words in "double quotes".'),
    (r"^\s*(;|//)", "Start a comment with #."),
    (r"\{[^}]*$|,\s*\}", "Keep { ... } on one line, with no comma before the }."),
)


def read_text(path: Path | str) -> str:
    try:
        with Path(path).open("rb") as file:
            data = file.read(LARGEST + 1)
    except FileNotFoundError:
        raise SettingsError([f"{path}: there is no such file. Check its name."]) from None
    except OSError as error:
        cure = "Name a file that this user may read."
        raise SettingsError([f"{path}: {error.strerror}. {cure}"]) from None
    if len(data) > LARGEST:
        raise SettingsError([f"{path}: it is over 1 MB. Check that this is the right file."])
    text = _decode(data)
    if text is None or "\0" in text or text.startswith("{\\rtf"):
        raise SettingsError([f"{path}: it is not plain text. Save it as plain text, in UTF-8."])
    return plain_lines(text)


def _decode(data: bytes) -> str | None:
    encodings = [encoding for mark, encoding in _MARKS if data.startswith(mark)][:1]
    if not encodings and data.count(0) > len(data) // 4:
        encodings = ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            return data.removeprefix(codecs.BOM_UTF8).decode(encoding)
        except UnicodeDecodeError:
            continue
    return None


def plain_lines(text: str) -> str:
    return re.sub(r"\r+\n|\r", "\n", text.lstrip("\ufeff"))


def tables(text: str, origin: str) -> dict[str, Any]:
    """Parse TOML. Typographic marks are made plain only on lines that fail as they stand."""
    lines = text.split("\n")
    for _ in range(1000):
        try:
            return tomllib.loads("\n".join(lines))
        except tomllib.TOMLDecodeError as error:
            place = re.search(r" \(at (?:line (\d+), .*|end of document)\)$", str(error))
            why = str(error)[: place.start()] if place else str(error)
            number = int(place[1]) if place and place[1] else len(lines)
        except (RecursionError, ValueError):
            raise SettingsError(
                [f"{origin}: a value is far too long or deep. Check that this is the right file."]
            ) from None
        plain = _FENCE.sub("", lines[number - 1].translate(_TYPOGRAPHY))
        if plain == lines[number - 1]:
            break
        lines[number - 1] = plain
    line = lines[number - 1].strip()
    where = f" in {shown(line)}" if line else ""
    raise SettingsError([f"{origin}, line {number}: {why[:200]}{where}. {_cure(why, line[:500])}"])


def _cure(why: str, line: str) -> str:
    if "overwrite" in why or "twice" in why or "Duplicate" in why:
        return "It is given twice: remove or rename one."
    for pattern, cure in _CURES:
        if re.search(pattern, line):
            return cure
    return "Write each line as [table] or key = value, and close every quote and bracket."
