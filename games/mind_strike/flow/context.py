"""The state that all of the game's screens share, and their base class."""

from collections.abc import Callable
from dataclasses import dataclass

from games.kit import legend
from games.kit import sounds as kit_sounds
from games.kit.actions import Action
from games.kit.host import OPTIONS, Host, Mode
from games.kit.screens import Screen, ScreenStack
from games.mind_strike.ai.max import Decision
from games.mind_strike.rules.built_in_boards import NamedBoard
from games.mind_strike.rules.position import Position
from games.mind_strike.saves import MatchRecord, Options, UserContent

PENDING = "pending"
"""The name under which `GameContext.begin` asks the cabinet for a new game."""


@dataclass(frozen=True)
class DecisionRecord:
    """A decision by Max, Gus or a rival, kept for the WHY command."""

    ai_player: str
    position: Position
    decision: Decision


class GameContext:
    """The options, the selected board and the screen stack."""

    def __init__(
        self, host: Host, defaults: Options, open_match: Callable[[MatchRecord], None]
    ) -> None:
        self.host = host
        self.open_match = open_match
        """Shows a match at once, in place of any other. `start_match` asks the cabinet first."""
        self.pending: Callable[[], None] = lambda: None
        """What to do if the cabinet grants `PENDING`."""
        self.own_variant = defaults.variant
        """The game whose cartridge is running."""
        self.user_content = UserContent(host.store)
        self.options = host.store.get(OPTIONS, Options, defaults)
        self.screens = ScreenStack()
        self.last_decision: DecisionRecord | None = None
        self.using_keyboard = any(device.kind.types for device in host.surroundings.devices)
        """Whether the last input came from a keyboard. If not, menus replace the prompts."""
        self.has_opened_match = False
        self.was_abandoned = False
        """Whether the latest match was ended early, and so has no result to show."""
        self.is_at_prompt = False
        """Whether the match is played over the typed dialogue, and not over a menu."""
        self.seats_in_use: set[int] = set()
        """The players who have touched a control of their own since the match was opened."""
        try:
            self.board = self.user_content.board(self.options.board)
        except ValueError:
            self.board = self.user_content.board(1)
        self.previous_board = self.board

    def name_buttons(self, text: str) -> str:
        """Replace {fire} and {back} with their names on the device in use."""
        return legend.worded(text, self.host.surroundings.in_hand())

    def acts_for(self, action: Action, player: int) -> bool:
        """Whether an action counts for a player. The left control is shared until another joins."""
        return self.host.may_act(action, player) or (player == 2 and 2 not in self.seats_in_use)

    def begin(self, start: Callable[[], None]) -> None:
        """Start a match or a tutorial. After a result, that needs the cabinet's agreement."""
        if self.host.finished:
            self.ask_to_replace_game(start)
        else:
            self.host.play(kit_sounds.START)
            start()

    def ask_to_replace_game(self, start: Callable[[], None]) -> None:
        self.pending = start
        self.host.request_new_game(PENDING)

    def start_match(self, match: MatchRecord) -> None:
        self.begin(lambda: self.open_match(match))

    def adjacent_board(self, step: int) -> NamedBoard:
        return self.user_content.adjacent_board(self.board.number, step)

    def show_board(self, board: NamedBoard) -> None:
        if board.number != self.board.number:
            self.previous_board = self.board
        self.board = board

    def save_options(self) -> None:
        self.options.board = self.board.number
        if self.host.mode is not Mode.DEMO:
            self.host.store.put(OPTIONS, self.options)


class ContextScreen(Screen):
    """A screen with access to the `GameContext`."""

    def __init__(self, context: GameContext) -> None:
        self.context = context
        self.host = context.host

    def cancel(self) -> None:
        """Close this screen, with the "back" sound."""
        self.host.play(kit_sounds.BACK)
        self.context.screens.close()
