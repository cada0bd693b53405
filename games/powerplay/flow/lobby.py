"""The lobby, where people press FIRE to join and can then start at once."""

from enum import StrEnum

from games.kit import sounds
from games.kit.actions import Action, Device, DeviceKind, Point
from games.kit.contract import Tick
from games.kit.cues import Controls
from games.kit.easing import TICKS_PER_SECOND, ticks
from games.kit.menu import confirms, step_of
from games.powerplay.flow import layout
from games.powerplay.flow import sounds as own_sounds
from games.powerplay.flow.context import GameContext, ScriptedScreen
from games.powerplay.flow.devices import control_name, icon_name
from games.powerplay.flow.inputs import is_back
from games.powerplay.flow.plan import MAX_PLAYERS, Plan
from games.powerplay.flow.theme import MIST, SEAT_COLOURS
from games.powerplay.rules.handicaps import Handicap

_COUNTDOWN_TICKS = ticks(3)


class LobbyButton(StrEnum):
    """The row of buttons under the seats. The values are their labels."""

    PLAY = "Play"
    GAME = "Game"
    QUESTIONS = "Questions"
    SET_UP = "Full set-up"
    TUTORIAL = "Tutorial"


BUTTONS = list(LobbyButton)
_NEXT_HANDICAP = {
    Handicap.ADULT: Handicap.CHILD,
    Handicap.CHILD: Handicap.EXPERT,
    Handicap.EXPERT: Handicap.ADULT,
}


class LobbyScreen(ScriptedScreen):
    """Four seats above a row of buttons, with one cursor that all who have joined can move.

    The result is `button`.
    """

    def __init__(self, context: GameContext, plan: Plan) -> None:
        self.context, self.plan = context, plan
        self.button = LobbyButton.PLAY
        self.seat: int | None = None
        """The seat that the cursor is on, or None while it is on `button`."""
        self.countdown_ticks: int | None = None
        """After Play, the time in which more can join and anyone can cancel."""
        context.host.say("JOIN")

    def control_of(self, seat: int) -> tuple[str, str]:
        """The icon and the name of a seat's device."""
        devices = self.context.devices
        for device in devices:
            if device.name == self.plan.players[seat].device:
                return icon_name(device), control_name(device, devices)
        return "empty", "Unplugged"

    def controls(self, player: int) -> Controls | None:
        """A card for each device that has joined, and then for one or two that could."""
        devices = self.context.devices
        joined = [device for device in devices if self.plan.sharers(device.name)]
        free = [device for device in devices if device not in joined]
        shown = sorted([*joined, *free][: max(2, len(joined))], key=lambda d: d.panel or 1.5)
        if player > len(shown):
            has_free_phone = any(device.phone and device not in shown for device in free)
            is_next = player == len(shown) + 1 and has_free_phone
            return Controls(fire="Join", title="Join in", colour=MIST) if is_next else None
        name, players = shown[player - 1].name, self.plan.players
        seat = next((seat for seat, each in enumerate(players) if each.device == name), None)
        if seat is None:
            return Controls(fire="Join", point="Join", title="Join in", colour=MIST, device=name)
        title, colour = players[seat].god.title(), SEAT_COLOURS[seat]
        if self.countdown_ticks is not None:
            return Controls(back="Cancel", title=title, colour=colour, device=name)
        return Controls(
            "Choose", "Select", "Leave", "Select", title=title, colour=colour, device=name
        )

    def uses_back(self, device: Device) -> bool:
        return self.plan.sharers(device.name) > 0

    def step(self, tick: Tick) -> None:
        super().step(tick)
        if self.countdown_ticks is not None:
            if self.countdown_ticks % TICKS_PER_SECOND == 0:
                self.context.host.play(own_sounds.COUNTDOWN)
            self.countdown_ticks -= 1
            self.done = self.countdown_ticks == 0

    def handle(self, action: Action) -> None:
        device = action.device
        if is_back(action):
            self._go_back(device)
        elif isinstance(action, Point) and self.plan.players and self._point_at(action):
            if confirms(action):
                self._select(device)
        elif confirms(action) and not self.plan.sharers(device.name):
            self.join(device)
        elif confirms(action) and not isinstance(action, Point):
            self._select(device)
        elif (step := step_of(action)) and self.countdown_ticks is None:
            self._move_cursor(*step)

    def join(self, device: Device) -> None:
        """Seat a device. If all four seats are taken, one who shares a device moves to it."""
        plan = self.plan
        if device.kind is DeviceKind.CONSOLE:
            return
        if len(plan.players) < MAX_PLAYERS:
            plan.add_player(device.name)
        elif sharers := [each for each in plan.players if plan.sharers(each.device) > 1]:
            sharers[-1].device = device.name
        else:
            self.context.notice.refuse("All four seats are taken")
            return
        self.context.host.play(own_sounds.YOUR_TURN)
        if self.countdown_ticks is not None:
            self.countdown_ticks = _COUNTDOWN_TICKS

    def _go_back(self, device: Device) -> None:
        self.context.host.play(sounds.BACK)
        if self.countdown_ticks is not None:
            self.countdown_ticks = None
            return
        seats = [seat for seat, each in enumerate(self.plan.players) if each.device == device.name]
        self.plan.remove_player(self.seat if self.seat in seats and self.seat else seats[-1])
        self.seat = None

    def _select(self, device: Device) -> None:
        plan = self.plan
        if self.countdown_ticks is not None:
            return
        if self.seat is None and self.button is LobbyButton.PLAY:
            self.countdown_ticks = _COUNTDOWN_TICKS
        elif self.seat is None:
            self.context.host.play(sounds.CHOOSE)
            self.done = True
        elif self.seat < len(plan.players):
            player = plan.players[self.seat]
            player.handicap = _NEXT_HANDICAP[player.handicap]
            self.context.host.play(sounds.CHANGE)
        else:
            # The least crowded device, so that two sticks take it in turns.
            names = [*(each.device for each in plan.players), device.name]
            plan.add_player(min(names, key=plan.sharers))
            self.context.host.play(own_sounds.YOUR_TURN)
            is_full = len(plan.players) == MAX_PLAYERS
            self.seat, self.button = None if is_full else len(plan.players), LobbyButton.PLAY

    def _move_cursor(self, dx: int, dy: int) -> None:
        last_seat = min(len(self.plan.players), MAX_PLAYERS - 1)
        if not self.plan.players:
            self.context.notice.refuse(self.context.name_buttons("Press {fire} to join first"))
        elif dy:
            self._set_cursor(last_seat if dy < 0 else None, self.button)
        elif self.seat is not None:
            self._set_cursor((self.seat + dx) % (last_seat + 1), self.button)
        else:
            self._set_cursor(None, BUTTONS[(BUTTONS.index(self.button) + dx) % len(BUTTONS)])

    def _point_at(self, point: Point) -> bool:
        """Move the cursor to what the pointer is over, and return whether there is anything."""
        seat = layout.hit_test(layout.LOBBY_SEAT_BOXES, point.x, point.y)
        index = layout.hit_test(layout.LOBBY_BUTTON_BOXES, point.x, point.y)
        if self.countdown_ticks is not None or (seat is None and index is None):
            return False
        if seat is not None:
            self._set_cursor(min(seat, len(self.plan.players)), self.button)
        elif index is not None:
            self._set_cursor(None, BUTTONS[index])
        return True

    def _set_cursor(self, seat: int | None, button: LobbyButton) -> None:
        if (seat, button) != (self.seat, self.button):
            self.seat, self.button = seat, button
            self.context.host.play(sounds.STEP)
