"""Powerplay's plug-in entry: its menu details and lessons. The game is imported on first use."""

from games.kit.contract import Cartridge, Lesson
from games.kit.later import later, later_text
from games.powerplay.flow.theme import CREDIT, GOLD, LOGO_MARQUEE

_VIEW = "games.powerplay.view"

CARTRIDGE = Cartridge(
    contract=1,
    title="Powerplay",
    tagline="A quiz to the death among the gods",
    credit=CREDIT,
    players=4,
    colour=GOLD,
    start=later("games.powerplay.game:PowerplayGame"),
    poster=later(f"{_VIEW}.title_screens:draw_poster"),
    marquee=LOGO_MARQUEE,
    music=later_text("games.powerplay", "data/music.toml"),
    prepare=later("games.powerplay.view.pictures:prepare"),
    lessons=(
        Lesson(
            "Choose a warrior",
            "Its square sets the subject, and its grade sets how hard the question is.\n\n"
            "Use them all: a warrior left idle gets fed up, and takes your turn to wander.",
            later(f"{_VIEW}.lessons:draw_subjects"),
        ),
        Lesson(
            "Answer to move",
            "Push towards your answer. Be right, and the warrior gains wisdom and moves one "
            "square.\n\nThe faster you are, the more wisdom.",
            later(f"{_VIEW}.lessons:draw_answering"),
        ),
        Lesson(
            "Mutate",
            "For 25 wisdom a warrior rises a grade. It holds more strength and can survive a "
            "defeat, but its questions are harder.",
            later(f"{_VIEW}.lessons:draw_grades"),
        ),
        Lesson(
            "Challenge",
            "Move onto a rival, and race to answer. A lead of three wins, and the loser drops a "
            "grade or dies.\n\nThe last god with a warrior wins.",
            later(f"{_VIEW}.lessons:draw_challenge"),
        ),
        Lesson(
            "Party",
            "Everyone answers every question, for points. If you miss yours, the fastest right "
            "answer steals your move.\n\nNobody is knocked out. Most points wins.",
            later(f"{_VIEW}.lessons:draw_party"),
        ),
    ),
)
