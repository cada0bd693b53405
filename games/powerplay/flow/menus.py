"""The credits, the set-up menus, and the menu on which a player bets on a duel."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.kit import sounds
from games.kit.actions import Action, Device, Digit, Point, Press
from games.kit.contract import Tick
from games.kit.cues import Controls
from games.kit.menu import CLOSE, Menu, Option, cancels, confirms, step_of
from games.powerplay.flow import estimates, layout
from games.powerplay.flow.animations import Delay
from games.powerplay.flow.context import GameContext, ScriptedScreen
from games.powerplay.flow.inputs import is_back, is_fire, key_name
from games.powerplay.rules.warriors import God


class Card(NamedTuple):
    """One choice in a menu. `gods`, `family`, `hourglass` or `icon` gives its picture."""

    name: str
    note: str = ""
    gods: tuple[God, ...] = ()
    family: God | None = None
    hourglass: float | None = None
    """How full the hourglass is, from 0 to 1."""
    icon: str = ""
    teams: tuple[int, ...] = ()
    """For each of `gods`, the team that it is drawn in."""
    warrior: tuple[God, int] | None = None
    """The family and grade of a warrior that stands beside the god."""
    seat: int | None = None
    """The player whose colour it has, if not the menu's."""
    refusal: str = ""
    """Why it cannot be chosen, if it cannot."""


class CreditsScreen(Delay):
    """The opening credits, which any button skips."""

    uses_escape = True
    fired_by: Device | None = None
    """The device whose FIRE skipped them. That press also joins the game."""

    def seat_controls(self, seat: int) -> Controls:
        return Controls(fire="Join", point="Join", back="Skip", keys={"ESC": "Skip"})

    def uses_back(self, device: Device) -> bool:
        return True

    def handle(self, action: Action) -> None:
        self.done = isinstance(action, Press) or confirms(action) or cancels(action)
        self.fired_by = action.device if confirms(action) else None


@dataclass(eq=False, repr=False)
class SetupMenu(ScriptedScreen):
    """A title above a row of cards, one of which is selected."""

    context: GameContext
    title: str
    cards: Sequence[Card]
    seat: int | None = None
    """The player who is choosing, or None if the choice is for everyone."""
    index: int = 0
    """The selected position in the row."""
    accepted: bool = False
    """Once the screen is done, False means that the player went back."""
    note: str = ""
    """A line under the title."""

    def uses_back(self, device: Device) -> bool:
        return True

    @property
    def boxes(self) -> list[layout.Box]:
        """The area of each position in the row."""
        return layout.card_boxes(len(self.cards))

    def _select(self, index: int) -> None:
        if index != self.index:
            self.index = index
            self.context.host.play(sounds.STEP)

    def _close(self, accepted: bool) -> None:
        self.context.host.play(sounds.CHOOSE if accepted else sounds.BACK)
        self.accepted, self.done = accepted, True


class CardMenu(SetupMenu):
    """The player chooses one of the cards. The result is `index`."""

    digits_commit = True

    def seat_controls(self, seat: int) -> Controls:
        digits = {number: card.name for number, card in enumerate(self.cards, 1)}
        return Controls("Choose", "OK", "Back", "Choose", digits)

    def handle(self, action: Action) -> None:
        if is_back(action):
            self._close(accepted=False)
        elif isinstance(action, Digit):
            if 1 <= action.number <= len(self.cards):
                self.index = action.number - 1
                self._try_accept()
        elif isinstance(action, Point):
            index = layout.hit_test(self.boxes, action.x, action.y)
            if index is not None:
                self._select(index)
                if confirms(action):
                    self._try_accept()
        elif confirms(action):
            self._try_accept()
        elif step := step_of(action):
            self._select((self.index + (step[0] or step[1])) % len(self.cards))

    def _try_accept(self) -> None:
        if refusal := self.cards[self.index].refusal:
            self.context.notice.refuse(refusal)
        else:
            self._close(accepted=True)


class BetMenu(CardMenu):
    """A player who has no control during a Party duel backs one of the two in it."""

    def seat_controls(self, seat: int) -> Controls:
        return Controls("Choose", "Bet", point="Bet") if seat == self.seat else Controls()

    def uses_back(self, device: Device) -> bool:
        return False

    def step(self, tick: Tick) -> None:
        super().step(tick)
        self.done = self.done or self.context.ticks_to_decide(self) == 0

    def handle(self, action: Action) -> None:
        own = None if self.seat is None else self.context.device_of(self.seat)
        if own is None or own.name == action.device.name:
            super().handle(action)
        elif confirms(action):
            self.context.notice.refuse(self.note)


@dataclass(eq=False, repr=False, kw_only=True)
class SlotMenu(SetupMenu):
    """The player chooses a card for each of several slots, with the manual's SPACE, RETURN, ESC."""

    choices: list[int]
    """The index in `cards` for each slot. The menu changes this list in place."""
    headings: Sequence[str]
    """The label of each slot."""
    uses_escape = True

    @property
    def boxes(self) -> list[layout.Box]:
        return layout.card_boxes(len(self.choices))

    def seat_controls(self, seat: int) -> Controls:
        keys = {"SPACE": "Change", "RETURN": "Next", "ESC": "Done"}
        return Controls("Change", "Done", "Back", "Change", keys=keys)

    def handle(self, action: Action) -> None:
        dx, dy = step_of(action) or (0, 0)
        if isinstance(action, Point):
            self._handle_pointer(action)
        elif is_back(action):
            self._close(accepted=False)
        elif key_name(action) == "esc" or (is_fire(action) and not action.device.kind.types):
            self._close(accepted=True)
        elif dx or is_fire(action):
            self._select((self.index + (dx or 1)) % len(self.choices))
        elif dy or key_name(action) == "space":
            self._change_card(dy or 1)

    def _handle_pointer(self, point: Point) -> None:
        index = layout.hit_test(self.boxes, point.x, point.y)
        if index is not None:
            self._select(index)
            if confirms(point):
                self._change_card(1)
        elif confirms(point) and layout.hit_test([layout.DONE_BUTTON], point.x, point.y) == 0:
            self._close(accepted=True)

    def _change_card(self, step: int) -> None:
        self.choices[self.index] = (self.choices[self.index] + step) % len(self.cards)
        self.context.host.play(sounds.CHANGE)


@dataclass(eq=False, repr=False)
class DeviceMenu(SlotMenu):
    """Chooses a device for each player. It ends with `outdated` set if the devices change."""

    outdated = False

    def __post_init__(self) -> None:
        self._device_names = [device.name for device in self.context.devices]

    def step(self, tick: Tick) -> None:
        # Checked before the actions, so that the press that adds a device does not accept the menu.
        if self._device_names != [device.name for device in self.context.devices]:
            self.outdated = self.done = True
        super().step(tick)


class PackMenu(ScriptedScreen):
    """Ticks the packs to play with. The result is `chosen`, if `accepted`."""

    _DONE = "/done"

    def __init__(self, context: GameContext, sizes: Mapping[str, int], chosen: set[str]) -> None:
        self.context, self.chosen, self._sizes = context, chosen, sizes
        self.accepted = False
        self.menu = Menu(context.host.play, x=60, y=88, width=360, rows=9)
        self._list_packs()

    def seat_controls(self, seat: int) -> Controls:
        return Controls("Choose", "Select", "Back", "Select")

    def uses_back(self, device: Device) -> bool:
        return True

    def step(self, tick: Tick) -> None:
        super().step(tick)
        self.menu.step()

    def handle(self, action: Action) -> None:
        if (choice := self.menu.handle(action)) is None:
            return
        if choice == CLOSE or choice.name == self._DONE:
            self.accepted, self.done = choice != CLOSE, True
        else:
            self.chosen ^= {choice.name}
            self._list_packs()

    def _list_packs(self) -> None:
        note = estimates.repeat_note(sum(self._sizes[name] for name in self.chosen))
        refusal = "" if self.chosen else "Tick at least one pack below"
        packs = (
            Option(name, name, checked=name in self.chosen, shortcut=f"{size:,}", note=note)
            for name, size in self._sizes.items()
        )
        self.menu.options = [Option(self._DONE, "Done", note=note, refusal=refusal), *packs]
