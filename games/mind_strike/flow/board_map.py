"""The map of the fifty boards: one sector for each rival, with the boards along a route."""

from games.kit import sounds as kit_sounds
from games.kit.actions import Action, Point, Touch
from games.kit.contract import Tick
from games.kit.cues import Controls, Show
from games.kit.easing import Glide
from games.kit.menu import cancels, confirms, step_of
from games.mind_strike.ai import ladder
from games.mind_strike.ai.ladder import Sector
from games.mind_strike.flow import campaign, layout
from games.mind_strike.flow.context import ContextScreen, GameContext
from games.mind_strike.flow.layout import Area
from games.mind_strike.rules import built_in_boards
from games.mind_strike.saves import Options, Origin, new_match

TAB_AREAS = layout.split_area(8, (100, 2, 304, 40))
"""The strip of portraits, one for each sector."""
_ISLAND_HEIGHTS = (0, -6, 8, 4, -4, 8, 2)


def island_area(sector: Sector, number: int) -> Area:
    """Where a board floats in its sector. The route zigzags, starting in the lower row."""
    index = sector.boards.index(number)
    middle = 128 + 304 * index // (len(sector.boards) - 1)
    top = (84 if index % 2 else 182) + _ISLAND_HEIGHTS[index]
    return middle - 42, top - 12, 84, 88


class BoardMapScreen(ContextScreen):
    """Chooses a board to play against its rival, or against a friend. No board is locked."""

    uses_escape = True

    def __init__(self, context: GameContext, players: int = 1, number: int = 0) -> None:
        super().__init__(context)
        self.players = players
        self.route = ladder.route()
        self.sectors = list(ladder.sectors().values())
        self.stars = campaign.board_stars(context)
        self.number = number if number in self.route else campaign.next_board(context)
        """The selected board."""
        self.on_tabs = False
        """Whether left and right move a whole sector at a time."""
        self.scroll = Glide(self.sectors.index(self.sector), rate=0.2)
        """The sector in view, which is fractional while the map slides."""

    @property
    def sector(self) -> Sector:
        return self.route[self.number]

    def handle(self, action: Action) -> None:
        if cancels(action):
            self.cancel()
        elif isinstance(action, Point):
            self._handle_pointer(action)
        elif confirms(action) and self.on_tabs:
            self._select(self.number)
        elif confirms(action):
            self._play()
        elif direction := step_of(action):
            self._steer(*direction)

    def step(self, tick: Tick) -> None:
        super().step(tick)
        self.scroll.step()

    def on_uncovered(self) -> None:
        self.stars = campaign.board_stars(self.context)

    def controls(self, player: int) -> Controls | None:
        fire = "Select" if self.on_tabs else "Play"
        card = Controls(steer="Choose", fire=fire, back="Back", point="Play")
        return card if player == 1 else None

    def marquee(self) -> Show:
        return Show(f"BOARD {self.number}")

    def _steer(self, dx: int, dy: int) -> None:
        numbers, boards = list(self.route), self.sector.boards
        index = boards.index(self.number)
        if self.on_tabs and dx:
            sector = self.sectors[(self.sectors.index(self.sector) + dx) % len(self.sectors)]
            self._select(campaign.next_board(self.context, sector.rival), on_tabs=True)
        elif self.on_tabs:
            self._select(self.number, on_tabs=dy < 0)
        elif dx:
            self._select(numbers[(numbers.index(self.number) + dx) % len(numbers)])
        elif (dy > 0) == bool(index % 2):
            self._select(boards[index + 1 if index + 1 < len(boards) else index - 1])
        elif dy < 0:
            self._select(self.number, on_tabs=True)

    def _handle_pointer(self, point: Point) -> None:
        boards, is_click = self.sector.boards, point.touch is Touch.DOWN
        islands = [island_area(self.sector, number) for number in boards]
        if (tab := layout.index_under(TAB_AREAS, point.x, point.y)) is not None and is_click:
            self._select(campaign.next_board(self.context, self.sectors[tab].rival))
        elif (index := layout.index_under(islands, point.x, point.y)) is not None:
            self._select(boards[index])
            if is_click:
                self._play()

    def _select(self, number: int, *, on_tabs: bool = False) -> None:
        if (number, on_tabs) != (self.number, self.on_tabs):
            self.host.play(kit_sounds.STEP)
        self.number, self.on_tabs = number, on_tabs
        self.scroll.target = self.sectors.index(self.sector)

    def _play(self) -> None:
        match = campaign.match_on_map(self.number)
        if self.players == 2:
            match = new_match(Options(players=2), built_in_boards.load(self.number), "", Origin.MAP)
        self.context.start_match(match)
