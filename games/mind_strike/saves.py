"""Everything that the game stores: options, the saved game, and players' boards and minds.

The JSON field names and enum values here are in users' databases, and must not change.
"""

import itertools
import re
from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from games.kit.host import Store
from games.mind_strike.ai import strategy
from games.mind_strike.ai.speed_moves import Reflex
from games.mind_strike.ai.strategy import Mind, Setting
from games.mind_strike.rules import built_in_boards, notation
from games.mind_strike.rules.board import Side
from games.mind_strike.rules.built_in_boards import BOARD_COUNT, NamedBoard
from games.mind_strike.rules.draft import why_unplayable
from games.mind_strike.rules.position import Position
from games.mind_strike.rules.speed_strike import MAX_SPEED, SpeedSnapshot

MAX_NAME_LENGTH = 12
_BOARD_PREFIX, _MIND_PREFIX = "board/", "mind/"

Speed = Annotated[int, Meta(ge=1, le=MAX_SPEED)]


class Variant(StrEnum):
    """Which of the two games is played."""

    MIND = "Mind Strike"
    SPEED = "Speed Strike"


class AiPlayer(StrEnum):
    """The computer opponents. Max and Gus have strategy settings; Ace searches."""

    MAX = "Max"
    GUS = "Gus"
    ACE = "Ace"


class Origin(StrEnum):
    """Where a match was chosen, which decides what comes next."""

    WORKSHOP = "workshop"
    """The typed dialogue, or any menu that sets the same options."""
    LADDER = "ladder"
    MAP = "map"
    TUTORIAL = "tutorial"


class Options(Struct, rename={"selected_ai": "current"}):
    """Everything that the dialogue sets before a game starts."""

    variant: Variant = Variant.MIND
    players: Annotated[int, Meta(ge=0, le=2)] = 1
    board: int = 1
    rival: AiPlayer = AiPlayer.MAX
    reflex: Reflex = Reflex.BRISK
    speeds: tuple[Speed, Speed] = (MAX_SPEED, MAX_SPEED)
    selected_ai: AiPlayer = AiPlayer.MAX
    """The AI whose settings SHOW, COPY and the other commands act on."""
    minds: dict[AiPlayer, dict[Setting, tuple[int, int]]] = field(default_factory=dict)
    """Each AI's settings. One that is missing has the defaults."""

    def mind_of(self, ai_player: AiPlayer) -> Mind:
        return strategy.normalised(self.minds.get(ai_player, {}))

    @property
    def selected_mind(self) -> Mind:
        return self.mind_of(self.selected_ai)

    def set_mind(self, mind: Mind) -> None:
        """Replace the selected AI's settings."""
        self.minds[self.selected_ai] = dict(mind)

    def is_changed(self, ai_player: AiPlayer) -> bool:
        """Whether Max or Gus has any setting that differs from the manual's."""
        stored = ai_player in self.minds and ai_player is not AiPlayer.ACE
        return stored and self.mind_of(ai_player) != strategy.DEFAULT_MIND

    @property
    def changed_notice(self) -> str:
        """Such as "Max is changed", for the AIs that these options would play, or ""."""
        playing = self.ai_players().values() if self.variant is Variant.MIND else ()
        names = [name for name in playing if self.is_changed(name)]
        return f"{' and '.join(names)} {'are' if names[1:] else 'is'} changed" if names else ""

    @property
    def other_ai(self) -> AiPlayer:
        """Whichever of Max and Gus is not selected."""
        return AiPlayer.GUS if self.selected_ai is AiPlayer.MAX else AiPlayer.MAX

    def ai_players(self) -> dict[Side, AiPlayer]:
        """The AI for each side that no person plays."""
        if self.players == 0:
            return {Side.GREEN: AiPlayer.MAX, Side.WHITE: AiPlayer.GUS}
        rival = self.rival if self.variant is Variant.MIND else AiPlayer.MAX
        return {Side.WHITE: rival} if self.players == 1 else {}

    @property
    def summary(self) -> str:
        return f"{self.variant}: {self.players_label}"

    @property
    def players_label(self) -> str:
        """Who plays whom, such as "You vs Max"."""
        names = list(self.ai_players().values())
        return " vs ".join(["You", *names][-2:]) if names else "Two players"


class MatchRecord(Struct, frozen=True, rename={"board_name": "name", "snapshot": "battle"}):
    """One match of either game, as it starts or as it is saved."""

    options: Options
    board_name: str
    ranked: bool
    """Whether it began on a built-in board, and so may earn a score."""
    fen: str = ""
    snapshot: SpeedSnapshot | None = None
    """The state of a Speed Strike match in progress. If present, it overrides `fen`."""
    turns: int = 0
    rival: str = ""
    """The key of a rival on the ladder, who plays in place of Max or Ace."""
    origin: Origin = Origin.WORKSHOP
    swapped: bool = False
    """Player 1 is White, as in a rematch. The players keep their ends of the board."""
    assisted: bool = False
    """A hint or an undo has been used."""
    opening: str = ""
    """The `fen` that it began from. Saves from the first release lack it."""
    history: tuple[tuple[str, int], ...] = ()
    """The `fen` and `turns` before each of the latest moves by a person, for undo."""

    def side_of(self, player: int) -> Side:
        return Side.GREEN if (player == 1) != self.swapped else Side.WHITE

    def player_of(self, side: Side) -> int:
        return (side.rival if self.swapped else side).player

    def restarted(self, *, swap: bool = False) -> "MatchRecord":
        """The same match from its start, with the colours exchanged if `swap`."""
        fen = self.opening or self.fen
        fen = notation.with_colours_exchanged(fen) if swap else fen
        fresh = replace(self, fen=fen, opening=fen, snapshot=None, turns=0, history=())
        return replace(fresh, swapped=self.swapped != swap, assisted=False)


def new_match(
    options: Options, board: NamedBoard, rival: str = "", origin: Origin = Origin.WORKSHOP
) -> MatchRecord:
    """A match on a board, with its own copy of the options."""
    options = replace(options, board=board.number, minds=dict(options.minds))
    fen, ranked = notation.format_position(board.start), board.number <= BOARD_COUNT
    return MatchRecord(options, board.name, ranked, fen, rival=rival, origin=origin, opening=fen)


class SavedState(Struct, frozen=True):
    """What is resumed after a restart: a match in progress, or an unfinished board edit."""

    match: MatchRecord | None = None
    draft: str = ""
    draft_number: int = 0
    """The number of the board being edited, or 0 for a new one."""


class UserContent:
    """Players' own boards (from 51 on) and named minds, in the game's store.

    Asking for a missing or damaged item raises ValueError with a message for the player.
    """

    def __init__(self, store: Store) -> None:
        self._store = store

    def board_numbers(self) -> list[int]:
        names = (key.removeprefix(_BOARD_PREFIX) for key in self._store.keys(_BOARD_PREFIX))
        own = sorted(int(name) for name in names if re.fullmatch("[1-9][0-9]{1,5}", name))
        return [*range(1, BOARD_COUNT + 1), *(number for number in own if number > BOARD_COUNT)]

    def board(self, number: int) -> NamedBoard:
        """A built-in or stored board."""
        if 1 <= number <= BOARD_COUNT:
            return built_in_boards.load(number)
        numbers = self.board_numbers()
        if number not in numbers:
            raise ValueError(f"There is no board {number}. They go from 1 to {numbers[-1]}")
        try:
            start = notation.parse_position(self._store.get(f"{_BOARD_PREFIX}{number}", str, ""))
        except ValueError as error:
            raise ValueError(f"Board {number} is damaged: {error}") from error
        if reason := why_unplayable(start):
            raise ValueError(f"Board {number} is damaged. {reason}")
        return NamedBoard(number, "Your own", notation.trimmed(start))

    def adjacent_board(self, number: int, step: int) -> NamedBoard:
        """The next (`step` 1) or previous (-1) undamaged board, wrapping at the ends."""
        numbers = self.board_numbers()[::step]
        for other in sorted(numbers, key=lambda other: (other - number) * step <= 0):
            try:
                return self.board(other)
            except ValueError:
                continue
        return built_in_boards.load(1)

    def save_board(self, start: Position, replacing: int | None = None) -> NamedBoard:
        """Store a board over number `replacing`, or else under the lowest free number."""
        taken = self.board_numbers()
        number = replacing or next(n for n in itertools.count(BOARD_COUNT + 1) if n not in taken)
        self._store.put(f"{_BOARD_PREFIX}{number}", notation.format_position(start))
        return self.board(number)

    def mind_names(self) -> list[str]:
        return [key.removeprefix(_MIND_PREFIX) for key in self._store.keys(_MIND_PREFIX)]

    def unused_mind_name(self) -> str:
        names = (f"MIND {number}" for number in itertools.count(1))
        return next(name for name in names if name not in self.mind_names())

    def save_mind(self, name: str, mind: Mind) -> None:
        if len(name) > MAX_NAME_LENGTH:
            raise ValueError(f"A name has at most {MAX_NAME_LENGTH} letters")
        self._store.put(_MIND_PREFIX + name, dict(mind))

    def load_mind(self, name: str) -> Mind:
        names = self.mind_names()
        if name not in names:
            kept = f"Kept: {', '.join(names)}" if names else "KEEP one first"
            raise ValueError(f"No mind is called {name}. {kept}")
        stored = self._store.get(_MIND_PREFIX + name, dict[Setting, tuple[int, int]], {})
        if not stored:
            raise ValueError(f"The mind {name} is damaged")
        return strategy.normalised(stored)
