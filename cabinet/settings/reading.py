"""From a file's bytes to TOML's tables, however an editor saved them."""

import codecs
import re
import tomllib
from pathlib import Path
from typing import Any

from cabinet.settings.faults import SettingsError

LARGEST = 1_000_000
_REPAIR_BUDGET = 4_000_000
"""Each repair parses the file again, up to this many characters in all."""

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What word processors and web pages put in place of plain spaces and minus signs.
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\u00a0\u2009\u202f\u3000", " ")
    | dict.fromkeys("\u2212\u2013", "-")
    | dict.fromkeys("\u200b\ufeff\x1a", "")
)
_FENCE = re.compile(r"^\s*```\w*\s*$")
"""The line that comes along when an example is copied from Markdown."""
_CURES = (
    ("[“”]", 'Use plain "double quotes".'),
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
    """Parse TOML. A typographic mark is made plain only where it stops that, so text is kept."""
    lines = text.split("\n")
    for _ in range(1 + _REPAIR_BUDGET // (len(text) + 1)):
        try:
            return tomllib.loads("\n".join(lines))
        except tomllib.TOMLDecodeError as error:
            why, place = str(error).rsplit(" (at ", 1)
        except (RecursionError, ValueError):
            raise SettingsError(
                [f"{origin}: a value is far too long or deep. Check that this is the right file."]
            ) from None
        number, column = map(int, re.findall(r"\d+", place) or (len(lines), len(lines[-1]) + 1))
        line = lines[number - 1]
        lines[number - 1] = _repaired(line, column - 1)
        if lines[number - 1] == line:
            break
    where = f" in: {line.strip()[:80]}" if line.strip() and line.strip().isprintable() else ""
    cure = _cure(why, line.strip()[:500])
    raise SettingsError([f"{origin}, line {number}: {why[:200]}{where}. {cure}"])


def _repaired(line: str, at: int) -> str:
    before, rest = line[:at], line[at:]
    if _FENCE.match(line):
        return ""
    if quoted := re.match("[“”„]([^“”\"]*)[“”\"]|[‘’]([^‘’']*)[‘’']", rest):
        return f'{before}"{quoted[1] or quoted[2] or ""}"{rest[quoted.end() :]}'
    return before + rest[:1].translate(_TYPOGRAPHY) + rest[1:]


def _cure(why: str, line: str) -> str:
    if "overwrite" in why or "twice" in why or "Duplicate" in why:
        return "It is given twice: remove or rename one."
    for pattern, cure in _CURES:
        if re.search(pattern, line):
            return cure
    return "Write each line as [table] or key = value, and close every quote and bracket."
