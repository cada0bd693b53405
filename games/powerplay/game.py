"""`PowerplayGame`: runs the flow's script, and picks the view that draws each screen."""

from collections.abc import Sequence
from copy import copy

import msgspec

from games.kit import pause_options, tutorial, tutorial_view, widgets
from games.kit.actions import Device
from games.kit.canvas import Canvas
from games.kit.colours import RED
from games.kit.contract import Tick
from games.kit.cues import REMATCH, Controls
from games.kit.host import Host
from games.kit.menu import Choice, Option
from games.kit.rivals import RivalCard
from games.kit.screens import ScreenGame, ScreenStack
from games.powerplay.flow import main_script, zeus
from games.powerplay.flow.animations import Delay
from games.powerplay.flow.context import GameContext, Script, ScriptedScreen
from games.powerplay.flow.inputs import is_back
from games.powerplay.flow.layout import CENTRE_X
from games.powerplay.flow.lobby import LobbyScreen
from games.powerplay.flow.menus import CardMenu, CreditsScreen, PackMenu, SlotMenu
from games.powerplay.flow.question_screen import QuestionScreen
from games.powerplay.flow.results import NEW_GAME, PodiumScreen
from games.powerplay.flow.setup import CountingPacks
from games.powerplay.flow.theme import SEAT_COLOURS
from games.powerplay.view import board, challenge, lobby, menus, podium, title_screens

_TUTORIAL = Option("tutorial", "Tutorial", note="Learn by playing, in about a minute.")


class PowerplayGame(ScreenGame):
    """Shows one screen at a time, and takes the next from the script when that one is done."""

    uses_result_screen = True
    screen: ScriptedScreen

    def __init__(self, host: Host) -> None:
        self.context = GameContext(host)
        self._tick_number = 0
        self._run(main_script.start(self.context))

    def tick(self, tick: Tick) -> None:
        self._tick_number = tick.number
        tick = self._pause_on_back(tick)
        self.context.step(tick)
        self.screen.step(tick)
        if self.screen.done:
            self.context.notice.clear()
            self._next_screen()

    def draw(self, canvas: Canvas) -> None:
        self._draw(canvas, self.context)

    def draw_paused(self, canvas: Canvas) -> None:
        """Hides the tablet, so that a question cannot be studied while the clock is stopped."""
        context = copy(self.context)
        context.tablet = None
        self._draw(canvas, context)

    def draw_result(self, canvas: Canvas, age_ticks: int) -> None:
        if isinstance(self.screen, PodiumScreen):
            podium.draw(canvas, self.screen, age_ticks)

    @property
    def position(self) -> str | None:
        return self.context.position

    @property
    def rival_card(self) -> RivalCard | None:
        return zeus.rival_card(self.context, self._tick_number)

    @property
    def has_player_moved(self) -> bool:
        match = self.context.match
        has_answered = any(match.sides[seat].record.asked for seat in match.human_seats)
        return self.position is not None and (has_answered or match.round > 1)

    def save(self) -> object | None:
        return self.context.saved_match

    def may_pause(self, device: Device) -> bool:
        return not isinstance(self.screen, QuestionScreen) or self.screen.may_pause(device)

    def controls(self, player: int) -> Controls | None:
        context, seat_controls = self.context, self.screen.seat_controls
        if isinstance(self.screen, LobbyScreen):
            return self.screen.controls(player)
        if not context.match.sides:
            return seat_controls(0) if player == 1 else None
        if player > len(context.match.human_seats):
            return None
        groups = self._seats_by_device()
        if player > len(groups):
            return None
        # If players share a device, its card is for the one who can use it or holds it now.
        seat = max(
            groups[player - 1],
            key=lambda seat: (seat_controls(seat) != Controls(), seat in context.holders.channels),
        )
        controls, device = seat_controls(seat), context.device_of(seat)
        may_pause = device is None or self.may_pause(device)
        return msgspec.structs.replace(
            controls,
            back=controls.back or "Pause" * may_pause,
            title=context.match.sides[seat].name,
            colour=SEAT_COLOURS[seat],
            device=device.name if device else "",
            answers=self._answers_for(seat),
        )

    def options(self) -> Sequence[Option]:
        if self.context.tutorial is not None:
            return (tutorial.SKIP,)
        return (pause_options.restart(), NEW_GAME, _TUTORIAL) if self.position else (_TUTORIAL,)

    def choose(self, choice: Choice) -> bool:
        if choice.name in (NEW_GAME.name, _TUTORIAL.name):
            self.context.host.request_new_game(choice.name)
        elif choice.name == tutorial.SKIP.name and self.context.tutorial is not None:
            self.context.tutorial.skip()
            self._next_screen()
        return True

    def on_new_game(self, name: str) -> None:
        old, match = self.context, self.context.match
        context = self.context = GameContext(old.host, last_device=old.last_device)
        if old.position is None or name not in (REMATCH, pause_options.RESTART):
            self._run(main_script.new_game(context, old.last_device, teach=name == _TUTORIAL.name))
        else:
            first_seat = (match.first_seat + (name == REMATCH)) % len(match.sides)
            self._run(main_script.play_match(context, match.fresh_copy(first_seat)))

    def _answers_for(self, seat: int) -> tuple[str, ...]:
        """The answers as the tablet shows them, while it has a question for this seat."""
        tablet = self.context.tablet
        if tablet is None or not self.context.tablet_rise.target or seat not in tablet.seats:
            return ()
        if not isinstance(self.screen, QuestionScreen | Delay):
            return ()
        return tablet.options if tablet.answers_shown or tablet.answers_previewed else ("",) * 4

    def _run(self, script: Script[None]) -> None:
        self._script = script
        self._next_screen()

    def _next_screen(self) -> None:
        self.screen = next(self._script)
        self.screens = ScreenStack([self.screen])

    def _pause_on_back(self, tick: Tick) -> Tick:
        """Take out each BACK that the screen has no use for, and pause for it."""
        presses = [a for a in tick.actions if is_back(a) and not self.screen.uses_back(a.device)]
        if not presses:
            return tick
        if any(self.may_pause(press.device) for press in presses):
            self.context.host.pause()
        else:
            self.context.notice.refuse("Wait a moment to pause")
        return msgspec.structs.replace(tick, actions=[a for a in tick.actions if a not in presses])

    def _draw(self, canvas: Canvas, context: GameContext) -> None:
        tick = self._tick_number
        match screen := self.screen:
            case CreditsScreen():
                title_screens.draw_credits(canvas, context, screen)
            case LobbyScreen():
                lobby.draw(canvas, screen, tick)
            case CardMenu():
                menus.draw_card_menu(canvas, screen, tick)
            case SlotMenu():
                menus.draw_slot_menu(canvas, screen, tick)
            case PackMenu():
                menus.draw_pack_menu(canvas, screen)
            case CountingPacks():
                menus.draw_title(canvas, "One moment")
            case PodiumScreen():
                podium.draw(canvas, screen, screen.age)
            case _ if context.challenge:
                challenge.draw(canvas, context, context.challenge, screen, tick)
            case _:
                board.draw(canvas, context, screen, tick)
        if context.tutorial is not None:
            tutorial_view.draw_banner(canvas, context.tutorial, context.device_kind())
        if context.notice.text:
            widgets.draw_notice(canvas, context.notice.text, (CENTRE_X, 86), RED)

    def _seats_by_device(self) -> list[list[int]]:
        """The human seats, grouped by the device that they hold, from left to right."""
        context = self.context
        groups: dict[str | int, list[int]] = {}
        for seat in sorted(context.match.human_seats, key=lambda seat: context.place_of(seat)[0]):
            device = context.device_of(seat)
            groups.setdefault(device.name if device else seat, []).append(seat)
        return list(groups.values())
