"""Maps a file's own category and difficulty names to Powerplay's subjects and grades."""

import re
from functools import lru_cache

from cabinet.questions.cleanup import normalise_label
from games.powerplay.questions import CHILD_GRADE, Subject

CHILD_GRADE_LABEL = "ages 6-10"
"""A file's name for `CHILD_GRADE`. In files, 0 is often the easiest of ordinary levels."""
MAX_LABEL_CHARACTERS = 200

# The first match wins, so "Science fiction" is not science. A word that is common in titles, such
# as "game", "world" or "space", counts only in a known phrase or as the whole name.
_ALONE = r"(?:^|(?<=: ))(?:the )?(?:{})(?: (?:round|quiz|trivia|questions|facts|\d+))*$"
_SUBJECT_PATTERNS = (
    (Subject.GENERAL, r"fiction|animal (crossing|farm)"),
    (Subject.SCIENCE, r"natural history"),
    (
        Subject.SPORT,
        r"sports?|deportes?|leisure|hobb(y|ies)|food|olympics?|world cup|premier league"
        r"|(video|board|card|computer|party|pub|toys( and)?) ?games?|games (and )?(toys|puzzles)"
        r"|(foot|base|basket|net|volley|hand)ball|soccer|cricket|tennis|golf|rugby|hockey|athletics"
        r"|boxing|cycling|swimming|snooker|darts|chess|formula (1|one)|f1|nba|nfl|"
        + _ALONE.format("games?|gaming"),
    ),
    (
        Subject.HISTORY,
        r"histor\w*|histoire|geschichte|g[eé]ogra(ph|f)\w*|politics|capitals|countries|flags|travel"
        r"|world (wars?|cities|leaders|landmarks)|(ancient|around the) world|"
        + _ALONE.format("world"),
    ),
    (
        Subject.SCIENCE,
        r"sciences?|ciencias?|(natur)?wissenschaft(en)?|tech|technolog\w*|nature|animals?"
        r"|maths?|mathemati\w*|comput\w*|physics|chemistry|biology|astronomy|medicine|gadgets"
        r"|vehicles|outer space|space (exploration|flight|race)|" + _ALONE.format("space"),
    ),
    (
        Subject.GENERAL,
        r"general|entertainment|arts?|music|films?|movies?|television|tv|books?|literature"
        r"|mythology|celebrit\w*|people|religion|humanities|culture|languages?",
    ),
)
_GRADE_PATTERNS = (
    (4, r"4|expert|champion|very (hard|difficult)"),
    (3, r"3|hard|difficult|advanced"),
    (2, r"2|medium|moderate|normal|intermediate"),
    (1, r"1|(very )?easy|beginner|child|kids?"),
    (CHILD_GRADE, r"ages? 6 ?(-|–|to) ?10"),
)


def subject_of(category: str) -> Subject | None:
    """The subject for a category such as "Geography", or None if it is not recognised."""
    return _subject_of(category[-MAX_LABEL_CHARACTERS:])


@lru_cache(maxsize=256)
def _subject_of(category: str) -> Subject | None:
    # "Entertainment: Games" and "top/Games" are paths, whose last part is a whole name.
    parts = re.split("[:/]", normalise_label(category))
    words = ": ".join(" ".join(re.findall(r"[^\W_]+", part)) for part in parts)
    found = (name for name, pattern in _SUBJECT_PATTERNS if re.search(rf"\b({pattern})\b", words))
    return next(found, None)


def if_recognised(name: str) -> str:
    """The name of a file, a sheet or a Moodle folder if it names a subject, and otherwise ""."""
    return name if subject_of(name) else ""


@lru_cache(maxsize=256)
def grade_of(difficulty: str) -> int | None:
    """The grade for a difficulty such as "easy" or "Level 3", or None if it is not recognised."""
    word = re.sub(r"^(grade|level) ?", "", normalise_label(difficulty))
    return next((grade for grade, pattern in _GRADE_PATTERNS if re.fullmatch(pattern, word)), None)


def grade_label(grade: int | None) -> str:
    """The cell that `grade_of` reads as this grade."""
    return CHILD_GRADE_LABEL if grade == CHILD_GRADE else str(grade or "")
