"""All that the dialogue sets before a game starts."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct, field

from games.mind_strike import mind
from games.mind_strike.board import Side
from games.mind_strike.mind import Setting
from games.mind_strike.reflex import Reflex
from games.mind_strike.speed import TOP_SPEED

Speed = Annotated[int, Meta(ge=1, le=TOP_SPEED)]


class Variant(StrEnum):
    MIND = "Mind Strike"
    SPEED = "Speed Strike"


class Computer(StrEnum):
    MAX = "Max"
    GUS = "Gus"
    ACE = "Ace"


class Options(Struct):
    variant: Variant = Variant.MIND
    players: Annotated[int, Meta(ge=0, le=2)] = 1
    board: int = 1
    rival: Computer = Computer.MAX
    reflex: Reflex = Reflex.BRISK
    speeds: tuple[Speed, Speed] = (TOP_SPEED, TOP_SPEED)
    current: Computer = Computer.MAX
    """Whose settings SHOW and the others mean."""
    minds: dict[Computer, dict[Setting, tuple[int, int]]] = field(default_factory=dict)
    """Only those that have been changed."""

    def mind_of(self, computer: Computer) -> mind.Mind:
        return mind.mended(self.minds[computer]) if computer in self.minds else mind.DEFAULT

    def set_mind(self, changed: mind.Mind) -> None:
        self.minds[self.current] = dict(changed)

    @property
    def other(self) -> Computer:
        return Computer.GUS if self.current is Computer.MAX else Computer.MAX

    def computers(self) -> dict[Side, Computer]:
        """Who plays the sides that people do not."""
        if self.players == 0:
            return {Side.GREEN: Computer.MAX, Side.WHITE: Computer.GUS}
        rival = self.rival if self.variant is Variant.MIND else Computer.MAX
        return {Side.WHITE: rival} if self.players == 1 else {}

    @property
    def pairing(self) -> str:
        names = list(self.computers().values())
        return " vs ".join(["You", *names][-2:]) if names else "Two players"
