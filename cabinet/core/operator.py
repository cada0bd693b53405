"""The operator API: credits, settings, the PIN, pairing, audits, deleting and power.

The rules live here, so every front end (the service menu, `cabinet ctl`) follows the same ones.
A `*_refusal` method returns why something is not allowed now, or "" if it is. Doing it anyway
raises `CabinetError` with the same reason, and changes nothing.
"""

from collections.abc import Callable
from typing import Any

import msgspec

from cabinet.core.audits import AuditSection, audit_report, plays_by_day
from cabinet.core.configuration import Configuration, with_value
from cabinet.core.credits import Credits
from cabinet.core.events import EventLog
from cabinet.core.operator_settings import OPERATOR_SETTINGS, OperatorSetting
from cabinet.core.pairing import Pairing
from cabinet.core.power import PowerAction
from cabinet.core.profiles import Profiles
from cabinet.core.scores import HighScores
from cabinet.core.web_links import WebLinks
from cabinet.errors import CabinetError
from cabinet.settings.kinds.switches import SwitchesConfig
from cabinet.settings.operation import PIN_PATTERN
from cabinet.settings.schema import Settings
from cabinet.store.state import State
from drivers.clock import SECOND, Clock

PIN_ATTEMPTS = 3
PIN_LOCKOUT_NS = 60 * SECOND
_PIN_NEEDED = "With a price and no service switch, only a PIN opens this menu."


class Operator:
    """Everything an operator can do, with no user interface. Call it on the frame loop's thread."""

    def __init__(
        self, configuration: Configuration, state: State, clock: Clock, game_titles: dict[str, str]
    ) -> None:
        self._configuration = configuration
        self._state = state
        self._clock = clock
        self._wrong_pins = 0
        self._locked_until_ns = 0
        self.game_titles = game_titles
        """The title of each installed game, by its name."""
        self.events = EventLog()
        self.pairing = Pairing(state, clock, self.events)
        self.system_titles: Callable[[], dict[str, str]] = dict
        """Returns the title of each system in the ROM library, by its name in `games.off`."""
        self.credits = Credits(state, configuration, self.events)
        self.scores = HighScores(state)
        self.profiles = Profiles(state)
        self.web_links = WebLinks()
        self.power_request: PowerAction | None = None
        """Set this to shut down or restart. The daemon saves the state and then acts on it."""

    # Settings

    def get(self, key: str) -> Any:
        """Return the current value of one of the `OPERATOR_SETTINGS`."""
        default, (table, _, field) = _setting(key).default, key.partition(".")
        return getattr(getattr(self._configuration.settings, table), field, default)

    def set(self, key: str, value: Any) -> None:
        """Change a setting at once. None goes back to the configuration file's value."""
        label = _setting(key).label
        _check(self.setting_refusal(key, value))
        try:
            if value is not None:
                with_value(self._configuration.settings, key, value)
        except msgspec.ValidationError as error:
            reason = str(error).partition(" - at ")[0]
            raise CabinetError(f"Invalid value for {label}. {reason}.") from None
        self._configuration.override(key, value)

    def adjust(self, key: str, step: int) -> None:
        """Move a setting one step up (1) or down (-1) its range."""
        if (value := _setting(key).next_value(self.get(key), step)) != self.get(key):
            self.set(key, value)

    def setting_refusal(self, key: str, value: Any) -> str:
        """The PIN must be valid, and neither it nor the price may lock the operator out."""
        pin, price = self.get("service.pin"), self.credits.price
        if key == "coins.price" and not (price or pin or self._has_service_switch()):
            return f"Set a PIN first. {_PIN_NEEDED}"
        if key != "service.pin":
            return ""
        if value is not None:
            return "" if PIN_PATTERN.fullmatch(str(value)) else "A PIN has 4 to 8 digits"
        if key not in self._state.overrides:
            return "The configuration file sets this PIN." if pin else "No PIN is set."
        return _PIN_NEEDED if price and not self._has_service_switch() else ""

    def toggle_game(self, game: str) -> None:
        self.set("games.off", sorted({*self.get("games.off")} ^ {game}))

    def changed_settings(self) -> list[str]:
        """Return the keys that override the configuration file, button mappings included."""
        return list(self._state.overrides)

    def reset_settings(self) -> None:
        for key in self.changed_settings():
            self._configuration.override(key, None)

    def reload_configuration(self) -> None:
        self._configuration.reload()
        if error := self._configuration.error:
            raise CabinetError(f"{error}\nThe cabinet is still using its previous settings.")

    # Access

    def access_refusal(self) -> str:
        """Why someone without the service switch cannot log in now."""
        if self.get("service.pin") is None:
            reason = "With a price set, use the service switch or set a PIN"
            return reason if self.credits.price else ""
        seconds_left = -((self._clock.now() - self._locked_until_ns) // SECOND)
        return f"Wrong PIN. Try again in {seconds_left} s" if seconds_left > 0 else ""

    def check_pin(self, pin: str) -> None:
        """Raise `CabinetError` unless the PIN is right. Repeated failures cause a lockout."""
        _check(self.access_refusal())
        if pin != self.get("service.pin"):
            self._wrong_pins += 1
            self._state.count("wrong PINs")
            if self._wrong_pins % PIN_ATTEMPTS == 0:
                self._locked_until_ns = self._clock.now() + PIN_LOCKOUT_NS
            raise CabinetError(self.access_refusal() or "Wrong PIN")
        self._wrong_pins = 0

    def is_locked_out(self) -> bool:
        """Whether the current settings leave no way to open the service menu."""
        return self.credits.price > 0 and not (
            self.get("service.pin") or self._has_service_switch()
        )

    def _has_service_switch(self) -> bool:
        devices = self._configuration.settings.inputs.values()
        return any(
            isinstance(device, SwitchesConfig) and "service" in device.pins for device in devices
        )

    # Audits

    def audits(self) -> list[AuditSection]:
        return audit_report(
            self._state.audits(), self.game_titles, self.credits.balance, self.system_titles()
        )

    def plays_by_day(self) -> dict[str, dict[str, int]]:
        return plays_by_day(self._state.audits(), self.system_titles())

    def clear_audits(self) -> None:
        self._state.clear_audits()
        self.credits.carry_over()

    # The options that guests return to

    def keep_options_refusal(self, game: str) -> str:
        are_same = self.profiles.guest_options(game) == self.profiles.default_options(game)
        return "They are the defaults. Change them in the game, as a guest." if are_same else ""

    def keep_guest_options(self, game: str) -> None:
        """Make the guest's current options the defaults."""
        _check(self.keep_options_refusal(game))
        self.profiles.set_default_options(game, self.profiles.guest_options(game))

    def forget_options_refusal(self, game: str) -> str:
        is_unset = self.profiles.default_options(game) is None
        return "The built-in options are already the defaults." if is_unset else ""

    def forget_default_options(self, game: str) -> None:
        _check(self.forget_options_refusal(game))
        self.profiles.set_default_options(game, None)

    # Deleting

    def profile_deletion_refusal(self, profile: str) -> str:
        if profile not in self.profiles.names:
            return f"There is no profile called {profile!r}."
        is_playing = profile in self.profiles.in_game
        return f"{profile} is in the running game. Quit it first." if is_playing else ""

    def delete_profile(self, profile: str) -> None:
        """Delete a profile with its saves, options, progress and tallies. High scores stay."""
        _check(self.profile_deletion_refusal(profile))
        self.profiles.delete(profile)

    def player_items(self, game: str) -> list[str]:
        """Return the keys, such as "board/Maze", of the things that players have created."""
        return sorted(key for key in self._state.game_data(game) if "/" in key)

    def delete_player_item(self, game: str, key: str) -> None:
        _check("" if key in self.player_items(game) else f"{game} has no item called {key!r}.")
        self._state.change_game_data(game, {key: None})

    def score_deletion_refusal(self) -> str:
        reason = "A score is waiting for its initials. Enter them first."
        return reason if self.scores.awaiting_initials else ""

    def delete_score(self, game: str, place: int | None) -> None:
        """Delete one high score, or all of a game's if `place` is None."""
        _check(self.score_deletion_refusal())
        if place is not None and not 0 <= place < len(self.scores.table(game)):
            raise CabinetError(f"{game} has no score in place {place + 1}.")
        self.scores.delete(game, place)


def may_be_restored(key: str) -> bool:
    """Whether a running cabinet takes this override from a backup.

    It takes no part of the configuration that the operator could not have set.
    """
    return key in OPERATOR_SETTINGS or not hasattr(Settings, key.partition(".")[0])


def _setting(key: str) -> OperatorSetting:
    _check("" if key in OPERATOR_SETTINGS else f"There is no setting called {key!r}.")
    return OPERATOR_SETTINGS[key]


def _check(refusal: str) -> None:
    if refusal:
        raise CabinetError(refusal)
