"""The tutorials of both games: one-move lessons, each played on a small board of its own."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from games.kit.actions import Action
from games.kit.contract import Tick
from games.kit.cues import Controls, Show
from games.kit.easing import ticks
from games.kit.menu import Choice, Option
from games.kit.rivals import Mood
from games.kit.tutorial import SKIP, Exercise, Phase, Tutorial, read_exercises
from games.mind_strike.flow import campaign, marquee
from games.mind_strike.flow.context import ContextScreen, GameContext
from games.mind_strike.flow.play import PlayScreen
from games.mind_strike.flow.speed_play import SpeedPlayScreen
from games.mind_strike.flow.turn_play import TurnPlayScreen
from games.mind_strike.rules import moves, notation
from games.mind_strike.rules.board import NO_SQUARE, Side, Square
from games.mind_strike.rules.moves import Move
from games.mind_strike.rules.position import Position
from games.mind_strike.rules.speed_strike import Flight
from games.mind_strike.saves import MatchRecord, Options, Origin, Variant

_ATTACK_FIELD = "attack="
"""A field of a Speed Strike lesson's position, such as `attack=f2c2`, launches a white piece."""
_ATTACK_TICKS = ticks(12)


@cache
def exercises(variant: Variant) -> tuple[Exercise, ...]:
    name = "tutorial.toml" if variant is Variant.MIND else "speed-tutorial.toml"
    return read_exercises(files("games.mind_strike") / "data" / name)


def play_screen_for(context: GameContext, match: MatchRecord) -> PlayScreen:
    """The screen that plays a match of either game."""
    kind = TurnPlayScreen if match.options.variant is Variant.MIND else SpeedPlayScreen
    return kind(context, match)


class TutorialScreen(ContextScreen):
    """Runs the lessons, and then starts a match against the player's next rival."""

    play: PlayScreen
    """The current lesson's board. It is not on the stack, so it is never saved."""

    def __init__(self, context: GameContext, variant: Variant) -> None:
        super().__init__(context)
        self.variant = variant
        store = campaign.progress(context, variant)
        self.tutorial = Tutorial(self.host.play, exercises(variant), store, self._set_up, self._end)

    @property
    def marked_square(self) -> Square:
        """The square to point at: the lesson's piece until it is picked up, and then its target."""
        marks = self.tutorial.exercise.marks
        if self.tutorial.phase is not Phase.ASKING or not marks:
            return NO_SQUARE
        source, target = (notation.parse_square(self.play.board, name) for name in marks)
        return target if self.play.selectors[Side.GREEN].active == source else source

    @property
    def digits_commit(self) -> bool:
        return self.play.digits_commit

    def handle(self, action: Action) -> None:
        if not self.tutorial.handle(action):
            self.play.handle(action)

    def step(self, tick: Tick) -> None:
        super().step(tick)
        self.play.step(tick)
        if self.tutorial.phase is Phase.ASKING and self.play.outcome:
            self.tutorial.reply(False, "Too late! Try again.")
        self.tutorial.step()

    def controls(self, player: int) -> Controls | None:
        if self.tutorial.phase is Phase.ASKING:
            return self.play.controls(player)
        title, colour = Side.GREEN.label, marquee.COLOURS[Side.GREEN]
        card = Controls(fire="Go on", point="Go on", title=title, colour=colour)
        return card if player == 1 else None

    def marquee(self) -> Show:
        return Show(f"LESSON {self.tutorial.index + 1}")

    def options(self) -> Sequence[Option]:
        return (SKIP,)

    def choose(self, choice: Choice) -> bool:
        self.tutorial.skip()
        return True

    def _set_up(self, exercise: Exercise) -> None:
        coach = campaign.rivals(self.variant).rivals[0].key
        match = MatchRecord(
            Options(self.variant), "", False, exercise.position, rival=coach, origin=Origin.TUTORIAL
        )
        self.play = play = play_screen_for(self.context, match)
        play.on_move = self._judge
        play.open()
        if play.reactions and hasattr(self, "tutorial"):
            play.reactions.react(Mood.NEUTRAL, "")  # one greeting is enough
        for field in exercise.position.split():
            if field.startswith(_ATTACK_FIELD):
                names = field.removeprefix(_ATTACK_FIELD)
                source, target = (
                    notation.parse_square(play.board, n) for n in (names[:2], names[2:])
                )
                piece = moves.lift(play.pieces, Move(source, target, abs(play.pieces[source])))
                play.flights.append(Flight(piece, source, target, 0, _ATTACK_TICKS))

    def _judge(self, move: Move) -> None:
        """A lesson's move with no size, such as `b2e2`, accepts any part of the piece."""
        text = notation.format_move(Position(self.play.board, self.play.pieces), move)
        unsized = text.partition("=")[0]
        self.tutorial.attempt(unsized if unsized in self.tutorial.exercise.moves else text)

    def _end(self) -> None:
        self.context.screens.close()
        self.context.start_match(campaign.match_on_ladder(self.context, self.variant))
