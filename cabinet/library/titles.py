"""Turns file names into titles, sorts them, and tells apart ROMs that have the same title."""

import re
import unicodedata
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath

from cabinet.library.roms import LETTERS, Rom

MAX_TITLE_CHARACTERS = 100
_MAX_VARIANT_CHARACTERS = 60
_TAG = re.compile(r"\(([^()]*)\)|\[([^\[\]]*)\]")
_TRAILING_ARTICLE = re.compile(r"^(.+?), (The|An?)(?=$| - |: )")
_SMALL_WORDS = frozenset(("a", "an", "and", "at", "for", "in", "of", "on", "or", "the", "to", "vs"))
_PLAIN_LETTERS = str.maketrans({"-": " ", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d"})
"""Unicode does not decompose these."""
_ROMAN_NUMERAL = re.compile("x{0,2}(ix|iv|v?i{0,3})")


def one_line(text: str, most_characters: int = MAX_TITLE_CHARACTERS) -> str:
    """Text that is safe to draw and to store. A byte that is not UTF-8 becomes "?"."""
    text = unicodedata.normalize("NFC", text.encode(errors="replace").decode())
    if not text.isprintable():
        text = "".join(character if character.isprintable() else " " for character in text)
    return " ".join(text.split())[:most_characters]


def tidy_title(name: str) -> str:
    """The title in a file's stem: "Deep_Cave (World) [b1]" is "Deep Cave"."""
    spaced = title = name.replace("_", " ")
    count = 1
    while count:  # tags can be nested, as in "[T+Eng (v2)]"
        title, count = _TAG.subn(" ", title)
    title = one_line(title) or one_line(spaced) or one_line(name) or "?"
    title = _TRAILING_ARTICLE.sub(r"\2 \1", title)
    if title.islower():
        title = " ".join(_capitalise(word, not place) for place, word in enumerate(title.split()))
    return title


def _capitalise(word: str, is_first: bool) -> str:
    if _ROMAN_NUMERAL.fullmatch(word):
        return word.upper()
    if word in _SMALL_WORDS and not is_first:
        return word
    return "-".join(map(str.capitalize, word.split("-")))


def tags_of(name: str) -> list[str]:
    """The text of each pair of brackets, such as ["World", "b1"]."""
    tags = (one_line("".join(match).replace("_", " ")) for match in _TAG.findall(name))
    return [tag for tag in tags if tag]


def search_text(title: str) -> str:
    """A title as it is sorted and typed: no case, accents, punctuation or leading "The"."""
    letters = unicodedata.normalize("NFKD", title.casefold()).translate(_PLAIN_LETTERS)
    words = "".join(letter for letter in letters if letter.isalnum() or letter == " ").split()
    return " ".join(words[1:] if words[1:] and words[0] == "the" else words)


def letter_of(title: str) -> int:
    """The place in `LETTERS` of the group that a title is listed under."""
    first = search_text(title)[:1]
    if not first.isalpha():
        return 0
    return LETTERS.index(first.upper()) if first.isascii() else len(LETTERS) - 1


def sort_key(rom: Rom) -> tuple[int, str, str, str]:
    return rom.letter, _sortable(rom.title), _sortable(rom.variant), rom.path


def _sortable(text: str) -> str:
    """Numbers are compared by value, so that "Cave 2" comes before "Cave 10"."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), search_text(text))


def place_of_title(roms: Sequence[Rom], start: str) -> int:
    """Where a title that starts with this text is, or would be, in a sorted list."""
    return bisect_left(roms, (letter_of(start), _sortable(start), "", ""), key=sort_key)


def with_variants(roms: Iterable[tuple[Rom, Sequence[str]]]) -> list[Rom]:
    """Give ROMs that share a title a `variant` each. Each comes with its tags."""
    groups = defaultdict(list)
    for rom, tags in roms:
        groups[rom.title.casefold()].append((rom, tags))
    return [rom for group in groups.values() for rom in _tell_apart(group)]


def _tell_apart(group: Sequence[tuple[Rom, Sequence[str]]]) -> list[Rom]:
    """Use the tags that differ. Where they are not enough, add the folder, the type or the name."""
    if len(group) == 1:
        return [group[0][0]]
    shared = set.intersection(*(set(tags) for _, tags in group))
    variants = [_join(*(tag for tag in tags if tag not in shared)) for _, tags in group]
    paths = [PurePosixPath(rom.path) for rom, _ in group]
    for parts in (
        [path.parent.name for path in paths],
        [path.suffix[1:].lower() for path in paths],
        [path.stem for path in paths],
    ):
        parts_by_variant = defaultdict(set)
        for variant, part in zip(variants, parts, strict=True):
            parts_by_variant[variant.casefold()].add(_join(part).casefold())
        variants = [
            _join(variant, part) if len(parts_by_variant[variant.casefold()]) > 1 else variant
            for variant, part in zip(variants, parts, strict=True)
        ]
    seen: Counter[str] = Counter()
    roms = []
    for (rom, _), variant in zip(group, variants, strict=True):
        seen[variant.casefold()] += 1
        number = seen[variant.casefold()]
        numbered = f"{variant} #{number}".strip() if number > 1 else variant
        roms.append(rom._replace(variant=numbered))
    return roms


def _join(*parts: str) -> str:
    return one_line(", ".join(filter(None, parts)), _MAX_VARIANT_CHARACTERS)
