"""How long a game lasts and how many questions it uses, as measured by `tools.simulation`."""

QUESTIONS_PER_MINUTE = 5
CLASSIC_MINUTES = {
    (1, 0): (22, 8),
    (1, 1): (6, 6),
    (1, 2): (12, 9),
    (1, 3): (15, 10),
    (2, 0): (14, 12),
    (2, 1): (22, 12),
    (2, 2): (27, 16),
    (3, 0): (25, 17),
    (3, 1): (31, 20),
    (4, 0): (36, 24),
}
"""A full game and a short one, by the number of people and of computer gods. (1, 0) is Zeus."""


def classic_minutes(people: int, computers: int, short: bool) -> int:
    """The usual length of a Classic game."""
    return CLASSIC_MINUTES[people, computers][short]


def repeat_note(questions: int) -> str:
    """Says how soon a deck of this many questions repeats."""
    count = f"{questions:,} question{'s' * (questions != 1)}"
    minutes = questions // QUESTIONS_PER_MINUTE
    if minutes < 2:
        return f"{count}: repeats within 2 minutes" if questions else ""
    time = f"{minutes} minutes" if minutes < 120 else f"{minutes // 60} hours"
    return f"{count}: repeats after about {time}"
