"""The state of the typed dialogue."""

from dataclasses import dataclass
from enum import Enum, auto

LONGEST_LINE = 40


class Stage(Enum):
    TITLE = auto()
    GAME = auto()
    PLAYERS = auto()
    BOARD = auto()
    PROMPT = auto()
    DEMO = auto()


class Page(Enum):
    """What is shown above the prompt."""

    BOARD = auto()
    SETTINGS = auto()
    HELP = auto()


@dataclass
class Terminal:
    stage: Stage = Stage.TITLE
    page: Page = Page.BOARD
    line: str = ""
    reply: str = ""
    refused: bool = False
    age: int = 0
    """Ticks in this stage."""

    def enter(self, stage: Stage) -> None:
        self.stage, self.page, self.line, self.age = stage, Page.BOARD, "", 0
        self.answer("")

    def answer(self, reply: str, *, refused: bool = False) -> None:
        self.reply, self.refused = reply, refused
