"""Reads EmulationStation's gamelist.xml.

EmulationStation's parser is lenient, so real files are often not well-formed XML: ES-DE writes two
root elements, and people type a bare "&".
"""

import html
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

from cabinet.library.titles import one_line
from cabinet.text import UnreadableFileError, decode, read_bytes

FILE_NAME = "gamelist.xml"
MAX_MEGABYTES = 100
_PICTURE_TAGS = ("image", "thumbnail", "boxart", "titleshot", "marquee")
_MAX_DETAIL_CHARACTERS = 40
_CHUNK_CHARACTERS = 1 << 16
_PROLOG = re.compile(r"<\?xml[^<>]*>|<!DOCTYPE[^<>\[]*>")
_CONTROL_CHARACTERS = re.compile("[\0-\x08\x0b-\x1f\ufffe\uffff]")
_AMPERSAND = re.compile(r"<!\[CDATA\[[^\]]*|&(#?\w{1,32};)?")


class GamelistEntry(NamedTuple):
    """One `<game>`. Its paths are as written, but with forward slashes."""

    folder: str
    """Where its gamelist.xml is, relative to the system's folder."""
    path: str
    name: str
    pictures: tuple[str, ...]
    """The best first."""
    details: tuple[str, ...]
    is_favourite: bool
    is_hidden: bool


def read_gamelist(path: Path, folder: str = "") -> Iterator[GamelistEntry]:
    """Yield the games, and raise `UnreadableFileError` on reaching anything that cannot be read."""
    data = read_bytes(path, MAX_MEGABYTES)
    text = _repaired(decode(data).text) if data.strip() else "<gameList/>"
    parser: XMLPullParser[Element] = XMLPullParser()
    has_list = False
    try:
        # Inside an element, a file cannot declare entities that expand without limit.
        for chunk in ("<file>", *_chunks(text), "</file>"):
            parser.feed(chunk)
            for event in parser.read_events():
                element = event[-1]
                assert isinstance(element, Element)
                has_list |= element.tag.lower() == "gamelist"
                if element.tag.lower() == "game":
                    yield _entry(element, folder)
                    element.clear()
        parser.close()
    except ParseError as error:
        reason = str(error).rpartition(": line")[0]
        raise UnreadableFileError(
            f"line {error.position[0]}: {reason}. The games after it are listed by their file "
            "names. Correct the line, or scrape again."
        ) from None
    if not has_list:
        raise UnreadableFileError("it has no <gameList>. Scrape again, for EmulationStation.")


def _chunks(text: str) -> Iterator[str]:
    return (text[at : at + _CHUNK_CHARACTERS] for at in range(0, len(text), _CHUNK_CHARACTERS))


def _repaired(text: str) -> str:
    """Every line keeps its number."""
    text = _PROLOG.sub(lambda prolog: "\n" * prolog[0].count("\n"), text)
    return _CONTROL_CHARACTERS.sub("", _AMPERSAND.sub(_valid_reference, text))


def _valid_reference(match: re.Match[str]) -> str:
    """HTML's names, such as &eacute;, are understood too. CDATA is left alone."""
    if match[0].startswith("<"):
        return match[0]
    return html.escape(html.unescape(match[0]), quote=False).replace("\n", " ")


def _entry(game: Element, folder: str) -> GamelistEntry:
    fields = {child.tag.lower(): "".join(child.itertext()).strip() for child in game}
    pictures = (fields.get(tag, "").replace("\\", "/") for tag in _PICTURE_TAGS)
    return GamelistEntry(
        folder=folder,
        path=fields.get("path", "").replace("\\", "/"),
        name=one_line(fields.get("name", "")),
        pictures=tuple(filter(None, pictures)),
        details=_details(fields),
        is_favourite=_is_true(fields.get("favorite", "")),
        is_hidden=_is_true(fields.get("hidden", "")),
    )


def _is_true(text: str) -> bool:
    return text.lower() in ("true", "yes", "1")


def _details(fields: dict[str, str]) -> tuple[str, ...]:
    date = fields.get("releasedate", "")
    # EmulationStation writes the start of 1970 for a date that it does not know.
    year = re.search(r"(?<!\d)(19(?!700101)[5-9]\d|20\d\d)", date)
    players = fields.get("players", "")
    if re.fullmatch(r"[1-9][\d+ -]*", players):
        players += " player" if players == "1" else " players"
    makers = (fields.get("developer", ""), fields.get("publisher", ""))
    maker = next(filter(_is_known, makers), "")
    lines = (f"{year[0] if year else ''} {maker}", fields.get("genre", ""), players)
    return tuple(one_line(line, _MAX_DETAIL_CHARACTERS) for line in lines if _is_known(line))


def _is_known(text: str) -> bool:
    return text.strip().lower() not in ("", "0", "unknown")
