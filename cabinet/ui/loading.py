"""Gets a game ready in the spare time of other frames, so that starting it drops none."""

from collections.abc import Callable

from cabinet.ui.card_layout import draw_card, lay_out
from cabinet.ui.control_cards import SIDE_PANEL_WIDTH
from cabinet.ui.screen import Navigator, Screen, ScreenContext
from games.kit.actions import Action
from games.kit.canvas import HEIGHT, Canvas, picture
from games.kit.cues import Controls, Show
from games.kit.host import Mode, Setup, Surroundings
from games.kit.later import Later
from games.kit.preparation import prepare
from games.kit.replay import Moment


def prepare_game(
    context: ScreenContext,
    game: str,
    mode: Mode = Mode.PLAY,
    resumes: bool = False,
    players: int | None = None,
    urgent: bool = False,
) -> bool:
    """Ask for a game's first frame, and then its other pictures. Returns whether it can start."""
    if context.installed[game].prepare is None:
        return True
    is_ready = prepare(_rehearse, context.navigator, game, mode, resumes, players, urgent=urgent)
    prepare_pictures(context, game)
    return is_ready


def prepare_pictures(context: ScreenContext, game: str) -> None:
    """Ask for the pictures of a game's later screens."""
    paint = context.installed[game].prepare
    if paint is not None:
        prepare(paint)
        prepare(_rehearse, context.navigator, game, Mode.QUICK, False, None)


def prepare_code(context: ScreenContext) -> None:
    """Ask for every game's code to be imported, which is most of the wait for a first game."""
    for game in context.enabled_games:
        cartridge = context.installed[game]
        for lazy in (cartridge.start, cartridge.prepare) if cartridge.prepare else ():
            if isinstance(lazy, Later):
                prepare(lazy.resolve)


def _rehearse(
    navigator: Navigator, game: str, mode: Mode, resumes: bool, players: int | None
) -> None:
    context = navigator.base.context
    frame = context.frame
    surroundings = Surroundings(
        frame.devices, last_used=frame.last_used, has_side_panels=frame.wide
    )
    setup = Setup(
        mode=mode,
        players=players,
        surroundings=Surroundings() if mode is Mode.DEMO else surroundings,
    )
    session, canvas = context.game_manager.rehearse(game, setup, resumes), picture()
    session.live(Moment(0))  # `tick` would run a job that the game has started, such as a search
    session.game.draw(canvas)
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
