"""Assigns devices to players for one run of a game."""

from collections.abc import Sequence

from msgspec.structs import replace

from games.kit.actions import Device, DeviceKind


def _is_shared(device: Device) -> bool:
    """A keyboard, mouse or console with no configured player can act for any player."""
    personal = (DeviceKind.STICK, DeviceKind.HAND, DeviceKind.KEYPAD)
    has_owner = device.player or device.phone or device.kind in personal
    return device.kind is DeviceKind.CONSOLE or not has_owner


def _owner(device: Device) -> int | str:
    """Devices that are configured for the same player share one seat."""
    return device.player or device.name


class Seats:
    """Tracks player numbers.

    The device that starts a game is player 1; others join with a press.
    """

    def __init__(self, players: int, starter: Device | None = None) -> None:
        self._players = players
        self._seats: dict[int | str, int] = {}
        self._last_used: dict[int, Device] = {}
        if starter is not None:
            if not _is_shared(starter):
                self._seats[_owner(starter)] = 1
            self.join(starter)

    def join(self, device: Device) -> Device:
        """Give the device a seat if it has none, and return it with that player number."""
        if not _is_shared(device) and _owner(device) not in self._seats:
            free = [n for n in range(1, self._players + 1) if n not in self._seats.values()]
            if device.phone and not free:  # the panel's seats, where nobody has played yet
                free = [n for n in range(1, self._players + 1) if n not in self._last_used]
            wanted = device.player if device.player in free else min(free, default=self._players)
            self._seats[_owner(device)] = wanted
        seated = self.seated(device)
        if device.kind is not DeviceKind.CONSOLE:
            self._last_used.pop(seated.player, None)  # keeps the dict in order of use
            self._last_used[seated.player] = device
        return seated

    def follow_panel(self, attached: Sequence[Device]) -> None:
        """Move each device that is configured for a player to that player's seat."""
        seats = {d.player for d in attached if not _is_shared(d) and 0 < d.player <= self._players}
        others = {
            owner: seat
            for owner, seat in self._seats.items()
            if owner not in seats and seat not in seats
        }
        self._seats = others | {seat: seat for seat in seats}
        phones = [d for _, d in sorted(self._last_used.items()) if d.phone and d.name not in others]
        self._last_used = {
            self.seated(d).player: d for d in self._last_used.values() if d not in phones
        }
        for phone in phones:
            self.join(phone)

    def is_taken(self, seat: int) -> bool:
        return seat in self._seats.values()

    def seated(self, device: Device) -> Device:
        """Return the device with its seat as the player number, or 0 if it has not joined."""
        seat = 0 if _is_shared(device) else self._seats.get(_owner(device), 0)
        return replace(device, player=seat, panel=device.player)

    def device_of(self, seat: int, attached: Sequence[Device]) -> Device | None:
        """Return the device that a player last used, or would most likely use."""
        usual = (device for device in attached if device.player == seat)
        unclaimed = next((d for d in usual if not self.seated(d).player), None)
        # A shared device belongs to player 1, or to a player who has no other device.
        seats = (seat, 0) if seat == 1 or not self.is_taken(seat) else (seat,)
        used = (device for n, device in reversed(self._last_used.items()) if n in seats)
        return next(used, None) or unclaimed or self._last_used.get(1)
