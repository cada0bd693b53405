"""The screen on which a player chooses a rival. `rival_view.draw_ladder` draws it."""

from collections.abc import Callable, Sequence

from games.kit import sounds
from games.kit.actions import Action, Point
from games.kit.contract import Tick
from games.kit.cues import Controls, Show
from games.kit.host import Store
from games.kit.menu import CLOSE, Choice, Option, cancels, confirms, step_of
from games.kit.rivals import Ladder, Rival
from games.kit.screens import Screen
from games.kit.sound import Sound

_Box = tuple[int, int, int, int]


class LadderScreen(Screen):
    """A row of rivals, with the player's next one selected, above up to three `buttons`.

    `on_choice` gets a `Choice` named after the rival's key or the button, or `menu.CLOSE` for
    BACK. It must close this screen itself. `star_rule` is one line on how stars are earned.
    """

    uses_escape = True

    def __init__(
        self,
        play: Callable[[Sound], None],
        ladder: Ladder,
        store: Store,
        on_choice: Callable[[Choice], None],
        *,
        buttons: Sequence[Option] = (),
        star_rule: str = "",
    ) -> None:
        self.ladder, self.store = ladder, store
        self.buttons, self.star_rule = buttons, star_rule
        self.index = ladder.rivals.index(ladder.next_rival(store))
        """The rival who is shown large."""
        self.button: int | None = None
        """The selected button, or None while the selection is on the rivals."""
        self.selection_age = 0
        """Ticks since `index` changed."""
        self._play = play
        self._on_choice = on_choice

    @property
    def rival(self) -> Rival:
        """The rival who is shown large."""
        return self.ladder.rivals[self.index]

    def rival_box(self, index: int) -> _Box:
        """Where a rival's tile is, with its stars. Each is a step higher than the one before."""
        count = len(self.ladder.rivals)
        return 242 - 29 * count + 58 * index, 216 + 2 * (count - 1 - 2 * index), 54, 70

    def button_box(self, index: int) -> _Box:
        """Where a button is."""
        return 243 - 77 * len(self.buttons) + 154 * index, 308, 148, 24

    def step(self, tick: Tick) -> None:
        """Advance the animation."""
        super().step(tick)
        self.selection_age += 1

    def handle(self, action: Action) -> None:
        """Move the selection, or make a choice."""
        if cancels(action):
            self._play(sounds.BACK)
            self._on_choice(CLOSE)
        elif isinstance(action, Point) and not self._point_at(action):
            return
        elif confirms(action):
            self._confirm()
        elif step := step_of(action):
            self._steer(*step)

    def controls(self, player: int) -> Controls | None:
        """The first player chooses."""
        fire = "Play" if self.button is None else "Select"
        card = Controls(steer="Choose", fire=fire, back="Back", point=fire)
        return card if player == 1 else None

    def marquee(self) -> Show:
        """The selected rival's name."""
        return Show(self.rival.name, self.rival.colour)

    def _confirm(self) -> None:
        if self.button is not None and self.buttons[self.button].refusal:
            self._play(sounds.REFUSE)
            return
        self._play(sounds.CHOOSE)
        name = self.rival.key if self.button is None else self.buttons[self.button].name
        self._on_choice(Choice(name))

    def _steer(self, dx: int, dy: int) -> None:
        if dy and self.buttons:
            self._select(self.index, 0 if self.button is None else None)
        elif self.button is None:
            self._select((self.index + (dx or -dy)) % len(self.ladder.rivals), None)
        else:
            self._select(self.index, (self.button + dx) % len(self.buttons))

    def _point_at(self, point: Point) -> bool:
        """Select what is under the pointer, and return whether there is anything."""
        places: list[tuple[_Box, int, int | None]] = [
            *((self.rival_box(n), n, None) for n in range(len(self.ladder.rivals))),
            *((self.button_box(n), self.index, n) for n in range(len(self.buttons))),
        ]
        for (x, y, width, height), index, button in places:
            if 0 <= point.x - x < width and 0 <= point.y - y < height:
                self._select(index, button)
                return True
        return False

    def _select(self, index: int, button: int | None) -> None:
        if (index, button) != (self.index, self.button):
            self._play(sounds.STEP)
        if index != self.index:
            self.selection_age = 0
        self.index, self.button = index, button
