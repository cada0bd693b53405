"""Works out what each guest's phone shows: its seat, and what its controls do now."""

from collections.abc import Sequence

from cabinet.input.phone_messages import CONTROLS, View
from cabinet.input.phones import Phone, PhoneInputs
from cabinet.input.translator import button_of, digit_of
from cabinet.ui.game_screen import GameScreen
from cabinet.ui.program_screen import ProgramScreen
from cabinet.ui.screen import Card
from cabinet.ui.shell import Shell
from games.kit.actions import Button, Device, DeviceKind
from games.kit.cues import Controls

_SERVICE_NOTICE = "The owner is using the service menu."
_NAMES = sorted(frozenset().union(*CONTROLS.values()))
_DIGITS = {name: digit for name in _NAMES if (digit := digit_of(name)) is not None}
_BUTTONS = {name: button for name in _NAMES if (button := button_of(DeviceKind.STICK, name))}


class PhoneViews:
    """Call `update` after each tick. It does little unless the screen's controls have changed."""

    def __init__(self, shell: Shell, phones: PhoneInputs) -> None:
        self._shell, self._phones = shell, phones
        self._shown: object = None

    def update(self) -> None:
        if not (connections := self._phones.connections):
            self._shown = None
            return
        shell = self._shell
        if isinstance(shell.screen, ProgramScreen) and shell.screen.status.running:
            self._shown, views = None, shell.screen.status.phone_views
            for connection in connections:
                if view := views.get(connection.phone.name):
                    connection.show(view)
            return
        game = shell.base if isinstance(shell.base, GameScreen) else None
        seats = [game.seat_of(device) for device in shell.frame.devices] if game else []
        shown = (connections, shell.screen, shell.screen.cards(), shell.frame.devices, seats)
        if shown != self._shown:
            self._shown = shown
            for connection in connections:
                connection.show(self._view_of(connection.phone, game))

    def _view_of(self, phone: Phone, game: GameScreen | None) -> View:
        screen = self._shell.screen
        if not screen.accepts_phones:
            return View(phone.number, notice=_SERVICE_NOTICE)
        device = Device(phone.name, DeviceKind.STICK, phone=phone.number)
        controls = screen.controls_of(device) or Controls()
        if game is None:
            return View(phone.number, labels=_labels(controls), shortcuts=controls.keys)
        seat, card = _seat_of(device, game.seat_of(device), game.cards())
        own_answers = card.answers if card and screen is game else ()
        return View(
            phone.number,
            game.run.cartridge.title,
            seat,
            f"#{bytes(card.colour).hex()}" if card else "",
            _labels(controls) | {"pause": "Pause" if screen is game else ""},
            controls.keys,
            own_answers or controls.answers,
        )


def _seat_of(device: Device, player: int, cards: Sequence[Card]) -> tuple[str, Controls | None]:
    """The name of a device's seat, and its card. Some games assign devices by themselves."""
    if any(card.device for _, _, card in cards):
        own = next((card for _, _, card in cards if card.device == device.name), None)
        return own.title if own else "", own
    if not player:
        return "", None
    own = next((card for number, _, card in cards if number == player), None)
    return f"Player {player}: {own.title}" if own and own.title else f"Player {player}", own


def _labels(controls: Controls) -> dict[str, str]:
    uses = {Button.FIRE: controls.fire, Button.BACK: controls.back}
    labels = {"steer": controls.steer}
    labels |= {name: controls.digits.get(digit, "") for name, digit in _DIGITS.items()}
    labels |= {name: uses.get(button, "") for name, button in _BUTTONS.items()}
    return {name: label for name, label in labels.items() if label}
