"""The short menus of Mind Strike and Speed Strike, and the way from Play to a rival."""

from collections.abc import Sequence

from msgspec.structs import replace

from games.kit.actions import Action
from games.kit.contract import Tick
from games.kit.cues import Show
from games.kit.easing import ticks
from games.kit.host import Mode
from games.kit.ladder_screen import LadderScreen
from games.kit.menu import CLOSE, Choice, Option
from games.kit.tutorial import TutorialOffer, is_first_time
from games.mind_strike.flow import campaign, marquee
from games.mind_strike.flow.board_map import BoardMapScreen
from games.mind_strike.flow.commands import CommandInterpreter
from games.mind_strike.flow.context import GameContext
from games.mind_strike.flow.menus import CommandMenu, MenuScreen
from games.mind_strike.flow.tutorial import TutorialScreen
from games.mind_strike.flow.workshop import WorkshopMenu, speed_rows, stepped_speed
from games.mind_strike.saves import Options, Variant, new_match

_TUTORIAL = Option("tutorial", "Tutorial", note="Learn by playing, in about a minute.")
_FRIEND = Option("friend", "Two players", note="The left control is Green, and the right is White.")
_HANDICAP = "For two players: lower is slower, with a weaker castle."
_DEMO_DELAY_TICKS = ticks(20)


class HomeMenu(CommandMenu):
    """Mind Strike's title, with its four choices."""

    top = 212

    def __init__(self, context: GameContext, commands: CommandInterpreter) -> None:
        super().__init__(context, commands)
        self._is_untouched = True

    @property
    def is_outermost(self) -> bool:
        return not self.context.using_keyboard

    def rows(self) -> list[Option]:
        stars = campaign.board_stars(self.context)
        earned = f"{sum(stars.values())} of {3 * len(stars)} stars"
        return [
            Option("play", "Play", note="Take on the next rival, or a friend."),
            Option("speed", "Speed Strike", note="The same game with no turns."),
            Option("boards", "Boards", note=f"A map of all {len(stars)}. You have {earned}."),
            Option("workshop", "Workshop", note="Set up any game, edit boards, and reprogram Max."),
        ]

    def handle(self, action: Action) -> None:
        self._is_untouched = False
        super().handle(action)

    def step(self, tick: Tick) -> None:
        super().step(tick)
        # Someone who starts the game with a stick gets this menu in place of the title.
        is_idle = self._is_untouched and tick.number == self.age - 1 == _DEMO_DELAY_TICKS
        if is_idle and self.commands.demonstrate_if_unattended():
            del self.context.screens[1:]

    def pick(self, choice: Choice) -> None:
        context = self.context
        if choice.name == "play":
            play(context, Variant.MIND)
        elif choice.name == "speed":
            context.screens.open(SpeedMenu(context))
        elif choice.name == "boards":
            context.screens.open(BoardMapScreen(context))
        else:
            context.screens.open(WorkshopMenu(context, self.commands))

    def options(self) -> Sequence[Option]:
        return (_TUTORIAL,)

    def choose(self, choice: Choice) -> bool:
        _start_tutorial(self.context, Variant.MIND)
        return True


class SpeedMenu(MenuScreen):
    """Speed Strike's title and set-up."""

    top = 178

    @property
    def is_outermost(self) -> bool:
        return self.context.screens[0] is self

    def rows(self) -> list[Option]:
        board = self.context.board
        return [
            Option("play", "One player", note="Race the computer."),
            _FRIEND,
            Option("board", "Board", str(board.number), note=board.name),
            *(replace(row, note=_HANDICAP) for row in speed_rows(self.context.options)),
            _TUTORIAL,
        ]

    def pick(self, choice: Choice) -> None:
        context, options = self.context, self.context.options
        if choice.name == "play":
            play(context, Variant.SPEED)
        elif choice.name == _FRIEND.name:
            start_speed_duel(context)
        elif choice.name == _TUTORIAL.name:
            _start_tutorial(context, Variant.SPEED)
        elif choice.name == "board":
            context.show_board(context.adjacent_board(choice.step))
        else:
            speed, (left, right) = stepped_speed(options, choice), options.speeds
            options.speeds = (speed, right) if choice.name.endswith("1") else (left, speed)
        context.save_options()

    def marquee(self) -> Show:
        return marquee.SPEED_LOGO


def start_speed_duel(context: GameContext) -> None:
    options = Options(Variant.SPEED, players=2, speeds=context.options.speeds)
    context.start_match(new_match(options, context.board))


def play(context: GameContext, variant: Variant) -> None:
    """Offer the tutorial to a first-time player, and the ladder to anyone else."""
    store = campaign.progress(context, variant)

    def on_choice(choice: Choice) -> None:
        context.screens.close()
        if choice == TutorialOffer.LEARN:
            _start_tutorial(context, variant)
        elif choice == TutorialOffer.PLAY:
            context.start_match(campaign.match_on_ladder(context, variant))

    if context.host.mode is Mode.QUICK and not context.has_opened_match:
        context.start_match(campaign.match_on_ladder(context, variant))
    elif is_first_time(store):
        context.screens.open(TutorialOffer(context.host.play, store, on_choice))
    else:
        open_ladder(context, variant)


def open_ladder(context: GameContext, variant: Variant) -> None:
    def on_choice(choice: Choice) -> None:
        if choice == CLOSE:
            context.screens.close()
        elif choice.name == _TUTORIAL.name:
            _start_tutorial(context, variant)
        elif choice.name != _FRIEND.name:
            context.start_match(campaign.match_on_ladder(context, variant, choice.name))
        elif variant is Variant.SPEED:
            start_speed_duel(context)
        else:
            context.screens.open(BoardMapScreen(context, players=2))

    rules = enumerate(campaign.STAR_RULES[variant], 1)
    screen = LadderScreen(
        context.host.play,
        campaign.rivals(variant),
        campaign.progress(context, variant),
        on_choice,
        buttons=(_FRIEND, _TUTORIAL),
        star_rule="    ".join(f"{'★' * count} {rule}" for count, rule in rules),
    )
    context.screens.open(screen)


def _start_tutorial(context: GameContext, variant: Variant) -> None:
    context.begin(lambda: context.screens.open(TutorialScreen(context, variant)))
