"""Installed fonts, for the scripts and emoji that the pixel font lacks. Not plug-in API.

Nothing here needs a display, and nothing is loaded until such text is met.
"""

import logging
import threading
import unicodedata
from functools import cache, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING

from games.kit import font
from games.kit.colours import Colour

if TYPE_CHECKING:
    import pygame

    from games.kit.pango import Pango

_EM_PER_CAPITAL = 1.42
"""Capitals are 0.71 em high in Noto Sans, and 0.73 in DejaVu Sans."""
_PANGO_PACKAGE = "libpangocairo-1.0-0"
_EMOJI = range(0x1F000, 0x1FB00)
_LAST_CYRILLIC = "\u04ff"
"""Without Pango, pygame's own font draws the alphabets up to here."""

log = logging.getLogger(__name__)
_loading = threading.Lock()


def undrawable(text: str) -> str:
    """The distinct characters of a text that no font on this machine can draw, if any."""
    if text.isascii():
        return ""
    characters = dict.fromkeys(unicodedata.normalize("NFC", text))
    return "".join(character for character in characters if not _is_drawable(character))


def packages_for(characters: str) -> list[str]:
    """The Debian packages to install for characters that are `undrawable`."""
    packages = {package for character in characters if (package := _font_package(character))}
    if packages and _pango() is None:
        packages.add(_PANGO_PACKAGE)
    return sorted(packages)


def width(text: str, capital: int, bold: bool) -> int:
    """The width in pixels of one line whose capitals are `capital` pixels high."""
    if library := _pango():
        return library.width(text, _description(capital, bold))
    return _pygame_font(capital).size(text)[0]


def render(
    text: str, colour: Colour, capital: int, bold: bool, height: int, baseline: int
) -> "pygame.Surface":
    """One line, on a transparent surface `height` pixels high with its baseline at `baseline`."""
    import pygame
    from PIL import Image

    size = (width(text, capital, bold), height)
    image = pygame.Surface(size, pygame.SRCALPHA)
    if not size[0]:
        return image
    if library := _pango():
        pixels = library.draw(text, _description(capital, bold), colour, size, baseline)
        straight_alpha = Image.frombytes("RGBA", size, pixels, "raw", "BGRa").tobytes()
        image.blit(pygame.image.frombuffer(straight_alpha, size, "RGBA"), (0, 0))
    else:
        face = _pygame_font(capital)
        image.blit(face.render(text, True, colour), (0, baseline - face.get_ascent()))
    return image


def words(text: str) -> list[str]:
    """Split a paragraph wherever a line may break. Each piece keeps the space that follows it."""
    library = _pango()
    after_spaces = (index + 1 for index, character in enumerate(text) if character == " ")
    return _split(text, library.line_breaks(text) if library else list(after_spaces))


def clusters(text: str) -> list[str]:
    """Split text into what must stay together: a letter with its marks, or a whole emoji."""
    library = _pango()
    return _split(text, library.cluster_breaks(text)) if library else list(text)


@lru_cache(maxsize=32)
def load_in_background(text: str) -> None:
    """Start loading Pango and the fonts for a text, which would otherwise take several frames."""
    threading.Thread(target=_load_fonts, args=(text,), name="fonts", daemon=True).start()


def _load_fonts(text: str) -> None:
    if _pango():  # pygame's own font is for one thread only
        render(text, (0, 0, 0), font.MEDIUM_FACE.capital, False, 1, 0)


def _pango() -> "Pango | None":
    with _loading:
        return _load_pango()


@cache
def _load_pango() -> "Pango | None":
    from games.kit.pango import Pango

    try:
        return Pango()
    except OSError as error:
        log.warning("Install %s to draw every script: %s", _PANGO_PACKAGE, error)
        return None


def _split(text: str, breaks: list[int]) -> list[str]:
    return [text[start:end] for start, end in pairwise((0, *breaks, len(text)))]


def _description(capital: int, bold: bool) -> str:
    return f"Sans {'Bold ' * bold}{round(capital * _EM_PER_CAPITAL)}px"


@lru_cache(maxsize=8192)
def _is_drawable(character: str) -> bool:
    if font.glyph(character) or unicodedata.category(character) in ("Cc", "Cf", "Cs"):
        return True
    if library := _pango():
        return library.has_glyphs(character, _description(2 * font.CAPITAL, False))
    return character <= _LAST_CYRILLIC


def _font_package(character: str) -> str | None:
    category = unicodedata.category(character)
    is_east_asian = unicodedata.east_asian_width(character) in ("W", "F", "H")
    if ord(character) in _EMOJI or (category == "So" and is_east_asian and character < "\u2e80"):
        return "fonts-noto-color-emoji"
    if category in ("Cn", "Co"):  # unassigned, or for private use
        return None
    return "fonts-noto-cjk" if is_east_asian else "fonts-noto-core"


@lru_cache(maxsize=4)
def _pygame_font(capital: int) -> "pygame.font.Font":
    import pygame

    pygame.font.init()
    return pygame.font.Font(None, 2 * capital)
