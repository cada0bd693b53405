"""Names the input devices, and decides who holds which, in the courtyard and in a challenge."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from games.kit.actions import Device, DeviceKind
from games.kit.host import Surroundings
from games.powerplay.flow.inputs import InputChannel
from games.powerplay.rules.match import Match

_KIND_NAMES = {
    DeviceKind.STICK: "stick",
    DeviceKind.HAND: "controller",
    DeviceKind.KEYBOARD: "keyboard",
    DeviceKind.ECS: "ECS keyboard",
    DeviceKind.POINTER: "mouse",
    DeviceKind.KEYPAD: "keypad",
}
"""The kinds of device that can answer a question, in order of preference."""


def playable_devices(surroundings: Surroundings) -> list[Device]:
    """The attached devices that can answer a question, by kind and then from left to right."""
    attached = sorted(surroundings.devices, key=lambda device: (not device.panel, device.panel))
    return [device for kind in _KIND_NAMES for device in attached if device.kind is kind]


def control_name(device: Device, devices: Sequence[Device]) -> str:
    """What players call a device, such as "LEFT stick", "stick 3", "phone 2" or "mouse"."""
    if device.phone:
        return f"phone {device.phone}"
    kind = _KIND_NAMES[device.kind]
    alike = _names_like(device, devices)
    if len(alike) < 2:
        return kind
    on_panel = [other for other in devices if other.kind is device.kind and other.panel]
    if device.panel and len(on_panel) == 2 and on_panel[0].panel != on_panel[1].panel:
        return f"{'LEFT' if device.name == on_panel[0].name else 'RIGHT'} {kind}"
    return f"{kind} {alike.index(device.name) + 1}"


def place_on_panel(device: Device, devices: Sequence[Device]) -> int:
    """A device's place from the left, from 1, or 0 if nothing says where it is."""
    alike = [] if device.phone else _names_like(device, devices)
    return device.panel or (alike.index(device.name) + 1 if len(alike) > 1 else 0)


def icon_name(device: Device) -> str:
    return "phone" if device.phone else device.kind


def _names_like(device: Device, devices: Sequence[Device]) -> list[str]:
    return [other.name for other in devices if other.kind is device.kind and not other.phone]


def assign_devices(devices: Sequence[Device], players: int, first: str = "") -> list[str]:
    """A device name for each player, starting with `first`. They share only if they must."""
    # Another device of the first one's kind is probably next to it, and makes the race fair.
    kind = next((device.kind for device in devices if device.name == first), None)
    ranked = sorted(devices, key=lambda device: (device.name != first, device.kind != kind))
    return [ranked[seat % len(ranked)].name if ranked else "" for seat in range(players)]


def seat_device(match: Match, seat: int, devices: Sequence[Device]) -> Device | None:
    """A player's own device. None means any: there is only one human, or theirs is unplugged.

    In Party all answer at once, so a player whose device is unplugged is given another.
    """
    if len(match.human_seats) < 2 or match.sides[seat].computer:
        return None
    own = next((device for device in devices if device.name == match.sides[seat].device), None)
    if own is None and match.party:
        owners = Counter(side.device for side in match.sides)
        # Nobody is asked to pass their own phone round while the cabinet has a control.
        return min(devices, key=lambda each: (each.phone > 0, owners[each.name]), default=None)
    return own


@dataclass
class Holders:
    """Which controls the human players hold, for one turn or one challenge."""

    channels: dict[int, InputChannel] = field(default_factory=dict)
    """By seat. A player who may use any device, or who has none just now, has no entry."""
    borrowers: list[int] = field(default_factory=list)
    """The seats that are not on their own device. They may pick up any other that is free."""
    take_turns: bool = False
    """There is one device for both players of a challenge, so they answer alternate questions."""

    def shares_keyboard(self, seat: int) -> bool:
        """Whether a player has one of two sets of keys."""
        names = [channel.device for channel in self.channels.values()]
        return seat in self.channels and names.count(self.channels[seat].device) > 1

    def accepts(self, seat: int, channel: InputChannel) -> bool:
        """Whether a press on `channel` counts as this seat's answer."""
        own = self.channels.get(seat, channel)
        return channel == own if self.shares_keyboard(seat) else channel.device == own.device

    def hand_out(self, match: Match, seats: Sequence[int], devices: Sequence[Device]) -> None:
        """Give each seat in turn its own device if that is free, or a keyboard's second keys."""
        for seat in seats:
            device = seat_device(match, seat, devices)
            if device is not None and seat not in self.channels:
                self.take(seat, device)

    def take(self, seat: int, device: Device) -> bool:
        """Give a device to a seat, and return False if it has no room for another player."""
        others = [other for other, held in self.channels.items() if held.device == device.name]
        if len(others) >= (2 if device.kind.types else 1):
            return False
        # By seat, so that two who share a keyboard keep the same keys all through a game.
        for index, holder in enumerate(sorted([*others, seat])):
            self.channels[holder] = InputChannel(device.name, second_keys=index > 0)
        return True


def assign_challenge_devices(
    match: Match, seats: Sequence[int], devices: Sequence[Device]
) -> Holders:
    """Give the two seats separate controls if possible: their own, a set of keys, or a spare."""
    humans, holders = [seat for seat in seats if not match.sides[seat].computer], Holders()
    holders.hand_out(match, humans, devices)
    if len(humans) < 2:
        return holders
    owned = {side.device for side in match.sides}
    for seat in humans:
        if seat not in holders.channels:
            held = {channel.device for channel in holders.channels.values()}
            kinds = {device.kind for device in devices if device.name in held}
            spares = sorted(
                devices, key=lambda d: (d.name in held, d.kind not in kinds, d.name in owned)
            )
            if not any(holders.take(seat, spare) for spare in spares):
                return Holders(take_turns=True)
            if not holders.shares_keyboard(seat):
                holders.borrowers.append(seat)
    return holders
