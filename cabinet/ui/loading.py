"""Gets a game ready in the spare time of other frames, so that starting it drops none."""

from collections.abc import Callable

from msgspec import Struct

from cabinet.ui.card_layout import draw_card, lay_out
from cabinet.ui.control_cards import SIDE_PANEL_WIDTH, rival_image
from cabinet.ui.screen import Navigator, Screen, ScreenContext
from games.kit.actions import Action
from games.kit.canvas import HEIGHT, Canvas, picture
from games.kit.cues import Controls, Show
from games.kit.host import Mode, Setup, Surroundings
from games.kit.later import Later
from games.kit.preparation import checkpoint, prepare
from games.kit.replay import Moment

_START_MS = 5


class Launch(Struct, frozen=True):
    """A way to start a game. Each is rehearsed once, until the cabinet switches games."""

    game: str
    mode: Mode = Mode.PLAY
    players: int | None = None
    seed: int = 0
    resumes: bool = False
    position: str | None = None
    """Where it starts. If it `resumes`, this only tells one save from another."""


def prepare_launch(context: ScreenContext, launch: Launch, urgent: bool = False) -> bool:
    """Ask for a game's first frame to be rehearsed. Returns whether the game can start."""
    if context.installed[launch.game].prepare is None:
        return True
    return prepare(_rehearse, context.navigator, launch, urgent=urgent)


def prepare_pictures(context: ScreenContext, game: str) -> None:
    """Ask for the pictures of a game's later screens."""
    paint = context.installed[game].prepare
    if paint is not None:
        prepare(paint)
        prepare(_rehearse, context.navigator, Launch(game, Mode.QUICK))


def prepare_code(context: ScreenContext) -> None:
    """Ask for every game's code to be imported, which is most of the wait for a first game."""
    for game in context.enabled_games:
        cartridge = context.installed[game]
        for lazy in (cartridge.start, cartridge.prepare) if cartridge.prepare else ():
            if isinstance(lazy, Later):
                prepare(lazy.resolve)


def _rehearse(navigator: Navigator, launch: Launch) -> None:
    context = navigator.base.context
    frame = context.frame
    surroundings = Surroundings(
        frame.devices, last_used=frame.last_used, has_side_panels=frame.wide
    )
    setup = Setup(
        seed=launch.seed,
        mode=launch.mode,
        players=launch.players,
        position=None if launch.resumes else launch.position,
        surroundings=Surroundings() if launch.mode is Mode.DEMO else surroundings,
    )
    checkpoint(_START_MS)
    session, canvas = context.game_manager.rehearse(launch.game, setup, launch.resumes), picture()
    checkpoint()
    session.live(Moment(0))  # `tick` would run a job that the game has started, such as a search
    session.game.draw(canvas)
    if rival := session.rival_card:
        rival_image(rival)
    if controls := session.controls(1):
        draw_card(canvas, lay_out(1, context.device_kind, controls, SIDE_PANEL_WIDTH, HEIGHT), 0)


class LoadingScreen(Screen):
    """Keeps the screen under it moving, and ignores input, until `is_ready`. Then calls `start`."""

    def __init__(
        self, context: ScreenContext, is_ready: Callable[[], bool], start: Callable[[], None]
    ) -> None:
        super().__init__(context)
        self._behind = context.navigator.screen
        self._is_ready, self._start = is_ready, start

    def handle_action(self, action: Action) -> None:
        pass

    def tick(self) -> None:
        if self._is_ready():
            self.navigator.pop()
            self._start()
        else:
            self._behind.tick()

    def on_uncover(self) -> None:
        self.navigator.pop()  # the operator may have deleted the save, or switched the game off

    def draw(self, canvas: Canvas) -> None:
        self._behind.draw(canvas)

    def controls(self) -> Controls | None:
        return self._behind.controls()

    @property
    def marquee(self) -> Show:
        return self._behind.marquee
