"""The screen on which games end: the replay, the score, initials, and then what to do next."""

from collections import Counter
from enum import Enum, auto
from typing import Protocol

from cabinet.core.game_run import Ending, GameRun
from cabinet.core.profiles import Tally
from cabinet.input.requests import Request, RequestKind
from cabinet.ui import result_view
from cabinet.ui.button_row import ButtonRow
from cabinet.ui.new_game_prompt import credits_text
from cabinet.ui.screen import Screen, ScreenContext
from games.kit import sounds
from games.kit.actions import Action, Digit, Key, Press
from games.kit.canvas import Canvas
from games.kit.cues import COMPUTER, NEXT, REMATCH, Controls, Show
from games.kit.easing import ease_out, progress, ticks
from games.kit.menu import Choice, Option, cancels, confirms

QUIET_TICKS = ticks(0.5)
"""After a game, nothing can be chosen until no button has been pressed for this long."""
_COUNT_TICKS = ticks(1.2)
_MENU = "cabinet.menu"


def is_button(action: Action) -> bool:
    """Whether an action is a press of the kind that a player may still be repeating."""
    is_key = isinstance(action, Key) and not action.repeat
    return is_key or isinstance(action, Press | Digit) or confirms(action)


class FinishedGame(Protocol):
    """What the result screen needs of the game's screen."""

    run: GameRun

    @property
    def marquee(self) -> Show: ...

    def draw_result(self, canvas: Canvas, age_ticks: int) -> None: ...

    def choose(self, choice: Choice) -> bool: ...

    def request_new_game(self, name: str, label: str = "") -> None: ...

    def ask_for_initials(self) -> None: ...

    def follow_up(self) -> None: ...

    def quit(self) -> None: ...


class Phase(Enum):
    """The parts of the result screen, in order. Initials come before the choices."""

    REPLAY = auto()
    SCORE = auto()
    CHOICES = auto()


class ResultScreen(Screen):
    """Shows a finished game's result. The game gets no ticks while it is open."""

    idle_timeout_factor = 3
    has_heading = True
    pauses_game = False

    def __init__(self, context: ScreenContext, game: FinishedGame, ending: Ending) -> None:
        super().__init__(context)
        self._game, self.ending = game, ending
        self.result = result = ending.result
        self.phase = Phase.REPLAY
        self._replay_ticks = ticks(result.replay_seconds)
        self._count_ticks = _COUNT_TICKS if result.score or result.stars else ticks(0.4)
        self._quiet_ticks = 0
        if ending.was_shown:
            self.phase, self.age_ticks = Phase.CHOICES, self._replay_ticks + self._count_ticks
        ending.was_shown = True
        swaps_sides = result.winners is not None and result.rematch_label == "Rematch"
        options = [
            Option(NEXT, result.next_label),
            Option(
                REMATCH, result.rematch_label, note="Play again, with sides swapped" * swaps_sides
            ),
            *result.choices,
            Option(_MENU, "Menu", note="Back to the list of games"),
        ]
        self.menu = ButtonRow(self.feedback.play, [o for o in options if o.label], y=307)
        self.series = self._series_text()
        """Such as "Series: ANN 2, BOB 1", or empty for a first game."""
        self.record = self._record_text()
        """The tally between the two profiles, or against the rival, or empty."""
        self._view = result_view.ResultView(result, game.run.cartridge.colour, game.draw_result)

    def handle_action(self, action: Action) -> None:
        if self.phase is not Phase.CHOICES:
            self._quiet_ticks *= not is_button(action)
        elif cancels(action):
            self._go_towards_menu()
        elif option := self.menu.handle(action):
            self._choose(option)

    def handle_request(self, request: Request) -> None:
        if request.kind is RequestKind.EXIT:
            self.feedback.play(sounds.BACK)
            self._game.quit()
        else:
            super().handle_request(request)

    def tick(self) -> None:
        points, stars = self._points, self._stars
        super().tick()
        self._quiet_ticks += 1
        if self._stars != stars:
            self.feedback.play(sounds.CHOOSE)
        elif self._points != points and self.age_ticks % 4 == 0:
            self.feedback.play(sounds.TYPE)
        if self.phase is Phase.REPLAY and self.age_ticks >= self._replay_ticks:
            self.phase = Phase.SCORE
        elif self.phase is Phase.SCORE and self._quiet_ticks >= QUIET_TICKS:
            self._end_score_phase()
        self._game.follow_up()

    def on_uncover(self) -> None:
        self._quiet_ticks = 0

    def draw(self, canvas: Canvas) -> None:
        if self.phase is Phase.REPLAY:
            self._view.draw_replay(canvas, self.age_ticks)
            return
        lines = [line for line in (self.series, self.record) if line]
        summary = result_view.Summary(self._points, self._stars, self.ending.place, lines)
        self._view.draw_summary(canvas, self.age_ticks, summary)
        if self.phase is Phase.CHOICES:
            self._view.draw_note(canvas, self.note)
            self.menu.draw(canvas, self._game.run.cartridge.colour)
        self.draw_footer(canvas)

    @property
    def note(self) -> str:
        """What the selected button does, and what it costs."""
        option, price = self.menu.selected, self._price
        cost = f"Costs {credits_text(price)}" if price else ""
        return option.refusal or ". ".join(filter(None, (option.note, cost)))

    @property
    def marquee(self) -> Show:
        return self._game.marquee

    @property
    def music(self) -> tuple[str | None, float]:
        return self._game.run.game, 1.0 if self.phase is Phase.CHOICES else 0.0

    def controls(self) -> Controls | None:
        if self.phase is not Phase.CHOICES:
            return None
        fire = credits_text(self._price) if self._price else "Select"
        return Controls(steer="Choose", fire=fire, back="Back", point="Select")

    @property
    def _price(self) -> int:
        name = self.menu.selected.name
        return self._game.run.price_of(name) if name in (NEXT, REMATCH) else 0

    @property
    def _counted(self) -> float:
        return progress(self.age_ticks - self._replay_ticks, self._count_ticks)

    @property
    def _points(self) -> int:
        score = self.result.score
        return round(score.points * ease_out(self._counted)) if score else 0

    @property
    def _stars(self) -> int:
        return min(self.result.stars or 0, int(self._counted * 3))

    def _end_score_phase(self) -> None:
        needs_initials = self._game.run.new_score_place is not None
        # The total stays in view for a moment before the initials cover it.
        if self.age_ticks < self._replay_ticks + self._count_ticks + needs_initials * ticks(0.8):
            return
        if needs_initials:
            self._game.ask_for_initials()
        else:
            self.phase = Phase.CHOICES
            self.feedback.play(sounds.CHANGE)

    def _go_towards_menu(self) -> None:
        """The first press only selects Menu, because leaving ends the series."""
        if self.menu.selected.name == _MENU:
            self._choose(self.menu.selected)
        else:
            self.menu.select(len(self.menu.options) - 1)

    def _choose(self, option: Option) -> None:
        if option.refusal:
            self.feedback.refuse(option.refusal)
            return
        self.feedback.play(sounds.CHOOSE)
        if option.name == _MENU:
            self._game.quit()
        elif option.name in (NEXT, REMATCH):
            self._game.request_new_game(option.name, option.label)
        else:
            closes = self._game.choose(Choice(option.name)) or self._game.run.ending is None
            # A choice that asks for a new game comes back here if the player says no.
            if closes and self._game.run.wanted_new_game is None:
                self.navigator.pop()
            self._game.follow_up()

    def _name_of(self, player: int) -> str:
        if player == COMPUTER:
            return self.result.rival or "Computer"
        unnamed = "You" if self.result.people == 1 else f"P{player}"
        return self._game.run.session.host.initials(player) or unnamed

    def _series_text(self) -> str:
        series, people = self._game.run.series, self.result.people
        if len(series) < 2 or self.result.winners is None:
            return ""
        wins = Counter(player for winners in series for player in winners)
        players = [*range(1, people + 1), *[COMPUTER] * (people < 2 or COMPUTER in wins)]
        return "Series: " + ", ".join(f"{self._name_of(n)} {wins[n]}" for n in players)

    def _record_text(self) -> str:
        run, result, profiles = self._game.run, self.result, self.context.game_manager.profiles
        first, second = run.seats[:2]
        if result.people == 2 and first and second:
            opponent, tally = second, profiles.tally(run.game, first, second)
        elif result.people == 1 and first and result.rival:
            opponent, tally = result.rival, profiles.rival_tally(run.game, first, result.rival)
        else:
            return ""
        drawn = f", drawn {tally.draws}" if tally.draws else ""
        text = f"All time: {first} {tally.wins}, {opponent} {tally.losses}{drawn}"
        return "" if tally == Tally() else text
